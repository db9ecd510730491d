"""What the bot needs in a channel, and what people need for what they ask."""

import discord

from bot.tables.table import Table
from bot.ui.refusals import Sorry
from bot.ui.text import listed

INVITE = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)
IN_CHANNEL = ("view_channel", "send_messages")
IN_THREAD = ("view_channel", "send_messages_in_threads")
FOR_NEW_THREAD = (*IN_THREAD, "create_public_threads")
_NAMES = {"manage_guild": "Manage Server", "send_messages_in_threads": "Send Messages in Threads"}


def missing(held: discord.Permissions, needed: tuple[str, ...]) -> str | None:
    names = [_NAMES.get(n, n.replace("_", " ").title()) for n in needed if not getattr(held, n)]
    return listed(f"**{name}**" for name in names) if names else None


def require_of_bot(interaction: discord.Interaction, needed: tuple[str, ...]) -> None:
    if names := missing(interaction.app_permissions, needed):
        raise Sorry(f"I need {names} in this channel. Ask a moderator to allow that, or use another channel.")


def require_of_bot_at(client: discord.Client, table: Table) -> None:
    """For a request that comes from somewhere other than the table's channel."""
    guild = client.get_guild(table.guild_id)
    held = in_channel(guild.me if guild else None, table.parent_id or table.channel_id)
    if held is None:
        raise Sorry("I can no longer reach that game's channel. Use `/fives new` in another.")
    if names := missing(held, IN_THREAD if table.parent_id else IN_CHANNEL):
        raise Sorry(f"I need {names} in <#{table.channel_id}>. Ask a moderator to allow that.")


async def require_membership(interaction: discord.Interaction) -> None:
    """A server can add the commands without the bot, which could then post nothing there."""
    if interaction.client.get_guild(interaction.guild_id or 0) is None:
        link = discord.utils.oauth_url(interaction.application_id, permissions=INVITE)
        raise Sorry(
            "My commands are installed here, but I am not a member of this server, so I can't keep a table. "
            f"Ask a moderator to [add me](<{link}>)."
        )


async def require_room_for_table(interaction: discord.Interaction) -> None:
    await require_membership(interaction)
    channel = interaction.channel
    if not isinstance(channel, discord.Thread):
        require_of_bot(interaction, IN_CHANNEL)
        return
    if channel.locked:
        raise Sorry("This thread is locked, so I can't keep a table in it. Use another channel.")
    require_of_bot(interaction, IN_THREAD)
    # Discord tells a bot of just the private threads that it may enter.
    if channel.is_private() and not channel.guild.get_thread(channel.id):
        try:
            await channel.fetch_member(channel.guild.me.id)
        except (discord.NotFound, discord.Forbidden):
            raise Sorry(
                f"I have not joined this private thread. Mention me here, <@{channel.guild.me.id}>, to let "
                "me in, and then try again."
            ) from None


def can_see(user: discord.User | discord.Member, channel_id: int) -> bool:
    """For a command's option. Someone who is not in the server comes as a plain user."""
    if not isinstance(user, discord.Member):
        return False
    held = user.resolved_permissions or in_channel(user, channel_id)
    return held is None or held.view_channel


def require_of_caller(interaction: discord.Interaction, needed: str) -> None:
    if names := missing(interaction.permissions, (needed,)):
        raise Sorry(f"That needs the {names} permission. Ask a moderator who has it.")


def in_channel(member: discord.Member | None, channel_id: int) -> discord.Permissions | None:
    """None if the cache cannot tell."""
    channel = member.guild.get_channel_or_thread(channel_id) if member else None
    if member is None or channel is None or (isinstance(channel, discord.Thread) and not channel.parent):
        return None
    return channel.permissions_for(member)


def blocked_warning(held: discord.Permissions | None, table: Table) -> str:
    names = missing(held, IN_THREAD if table.parent_id else IN_CHANNEL) if held is not None else None
    reason = f"I need {names} there" if names else "it is locked, or I have lost a permission there"
    return f"⚠ I can't update the table in <#{table.channel_id}>: {reason}. You can play on from here."
