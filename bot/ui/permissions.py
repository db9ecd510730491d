"""What the bot needs in a channel, and what people need for what they ask."""

from contextlib import suppress
from typing import TypeGuard

import discord

from bot.sentences import Sentence
from bot.tables.place import Place
from bot.tables.refusal import Refusal
from bot.ui.text import bold, channel
from bot.ui.words import Words

INVITE = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)
IN_CHANNEL = ("view_channel", "send_messages")
IN_THREAD = ("view_channel", "send_messages_in_threads")
FOR_NEW_THREAD = (*IN_THREAD, "create_public_threads")
PERMISSIONS = {
    "view_channel": Sentence("View Channel"),
    "send_messages": Sentence("Send Messages"),
    "send_messages_in_threads": Sentence("Send Messages in Threads"),
    "create_public_threads": Sentence("Create Public Threads"),
    "attach_files": Sentence("Attach Files"),
    "manage_guild": Sentence("Manage Server"),
    "manage_messages": Sentence("Manage Messages"),
}
MAY_NOT_POST = Sentence("You may not post in {channel} just now, so I can't post there for you.")


def require_of_bot(say: Words, interaction: discord.Interaction, needed: tuple[str, ...]) -> None:
    if names := _missing(say, interaction.app_permissions, needed):
        raise Refusal(
            "I need {permissions} in this channel. Ask a moderator to allow that, or use another channel.",
            permissions=names,
        )


def require_of_caller(say: Words, interaction: discord.Interaction, needed: str) -> None:
    if names := _missing(say, interaction.permissions, (needed,)):
        raise Refusal(
            "That needs the {permissions} permission. Ask a moderator who has it.", permissions=names
        )


def require_membership(interaction: discord.Interaction) -> None:
    """Refuse a server that added the commands without the bot, which can then post nothing there."""
    if interaction.client.get_guild(interaction.guild_id or 0) is None:
        link = discord.utils.oauth_url(interaction.application_id, permissions=INVITE)
        raise Refusal(
            "My commands are installed here, but I am not a member of this server, so I can't keep a table. "
            "Ask a moderator to [add me](<{link}>).",
            link=link,
        )


def may_post(interaction: discord.Interaction, in_thread: bool = False) -> bool:
    """Whether the caller may post here, or with `in_thread`, in a thread of this channel."""
    member, held = interaction.user, interaction.permissions
    if not isinstance(member, discord.Member):
        return True
    in_thread = in_thread or isinstance(interaction.channel, discord.Thread)
    return not member.is_timed_out() and (held.send_messages_in_threads if in_thread else held.send_messages)


def require_may_post(interaction: discord.Interaction, or_in_thread: bool = False) -> None:
    """Refuse a caller who may not post here. With `or_in_thread`, this channel's threads will do."""
    if not (may_post(interaction) or may_post(interaction, or_in_thread)):
        raise Refusal(MAY_NOT_POST, channel=channel(interaction.channel_id))


async def require_table_here(
    say: Words, interaction: discord.Interaction, or_in_thread: bool = False
) -> None:
    """Refuse unless both the caller and the bot may post here. `or_in_thread` is for `require_may_post`."""
    require_membership(interaction)
    require_may_post(interaction, or_in_thread)
    thread = interaction.channel
    if not isinstance(thread, discord.Thread):
        require_of_bot(say, interaction, IN_CHANNEL)
        return
    if thread.locked:
        raise Refusal("This thread is locked, so I can't keep a table in it. Use another channel.")
    require_of_bot(say, interaction, IN_THREAD)
    # Discord tells a bot of just the private threads that it may enter.
    if thread.is_private() and not thread.guild.get_thread(thread.id):
        try:
            await thread.fetch_member(thread.guild.me.id)
        except (discord.NotFound, discord.Forbidden):
            raise Refusal(
                "I have not joined this private thread. Mention me here, {me}, to let me in, "
                "and then try again.",
                me=thread.guild.me.mention,
            ) from None


async def require_table_at(say: Words, interaction: discord.Interaction, place: Place) -> None:
    """Refuse unless both the caller and the bot may post in a place other than the interaction's own."""
    guild, needed = interaction.client.get_guild(place.guild_id), IN_THREAD if place.parent_id else IN_CHANNEL
    home = place.parent_id or place.channel_id
    if guild is None or (held := in_channel(guild.me, home)) is None:
        raise Refusal("I can no longer reach that game's channel. Use `/fives new` in another.")
    if names := _missing(say, held, needed):
        raise Refusal(
            "I need {permissions} in {channel}. Ask a moderator to allow that.",
            permissions=names,
            channel=channel(place.channel_id),
        )
    with suppress(discord.NotFound, discord.Forbidden):
        member = await guild.fetch_member(interaction.user.id)
        theirs = in_channel(member, home)
        if theirs and not member.is_timed_out() and not _missing(say, theirs, needed):
            there = guild.get_channel_or_thread(place.channel_id) or await guild.fetch_channel(
                place.channel_id
            )
            if isinstance(there, discord.Thread) and there.is_private() and not theirs.manage_threads:
                await there.fetch_member(member.id)
            if not (isinstance(there, discord.Thread) and there.locked):
                return
    raise Refusal(MAY_NOT_POST, channel=channel(place.channel_id))


def sees(member: discord.Member, channel_id: int) -> bool:
    """Whether the cache shows that a member can see a channel, or a public thread."""
    thread, held = member.guild.get_thread(channel_id), in_channel(member, channel_id)
    return bool(held and held.view_channel and not (thread and thread.is_private()))


def may_give(
    client: discord.Client, guild_id: int, role_id: int | None, made_role_id: int | None = None
) -> discord.Role | None:
    """The role, if the bot can give it and anyone may have it: it grants nothing, in any channel.

    Discord hides what a role opens in a channel that the bot cannot view. In a server with such a channel,
    only the role that the bot made will do.
    """
    guild = client.get_guild(guild_id)
    role = guild.get_role(role_id) if guild and role_id else None
    if not (guild and role and role.is_assignable() and guild.me.guild_permissions.manage_roles):
        return None
    sees_all = all(each.permissions_for(guild.me).view_channel for each in guild.channels)
    if role.id != made_role_id and not sees_all:
        return None
    opens_a_channel = any(each.overwrites_for(role).pair()[0].value for each in guild.channels)
    return role if role.permissions <= guild.default_role.permissions and not opens_a_channel else None


def holds_threads(place: object) -> TypeGuard[discord.TextChannel]:
    return isinstance(place, discord.TextChannel) and not place.is_news()


def can_see(user: discord.User | discord.Member, channel_id: int) -> bool:
    """Whether the person named in a command's option can see the channel."""
    if not isinstance(user, discord.Member):  # They are not in the server.
        return False
    held = user.resolved_permissions or in_channel(user, channel_id)
    return held is None or held.view_channel


def is_public(client: discord.Client, channel_id: int) -> bool:
    """Whether the role everyone can see a channel. False if the cache cannot tell."""
    found = client.get_channel(channel_id)
    if isinstance(found, discord.Thread):
        return not found.is_private() and is_public(client, found.parent_id)
    if not isinstance(found, discord.abc.GuildChannel):
        return False
    return found.permissions_for(found.guild.default_role).view_channel


def of_bot(client: discord.Client, place: Place) -> discord.Permissions | None:
    guild = client.get_guild(place.guild_id)
    return in_channel(guild.me if guild else None, place.channel_id)


def in_channel(member: discord.Member | None, channel_id: int) -> discord.Permissions | None:
    """A member's permissions in a channel or a thread. None if the cache cannot tell."""
    found = member.guild.get_channel_or_thread(channel_id) if member else None
    if member is None or found is None or (isinstance(found, discord.Thread) and not found.parent):
        return None
    return found.permissions_for(member)


def blocked_warning(say: Words, held: discord.Permissions | None, place: Place) -> str:
    names = _missing(say, held, IN_THREAD if place.parent_id else IN_CHANNEL) if held is not None else None
    return say(
        Sentence(
            "⚠ I can't update the table in {channel}: I need {permissions} there. You can play on from here."
        )
        if names
        else Sentence(
            "⚠ I can't update the table in {channel}: it is locked, or I have lost a permission there. "
            "You can play on from here."
        ),
        channel=channel(place.channel_id),
        permissions=names,
    )


def _missing(say: Words, held: discord.Permissions, needed: tuple[str, ...]) -> str | None:
    names = [bold(say(PERMISSIONS[name])) for name in needed if not getattr(held, name)]
    return say.all_of(names) if names else None
