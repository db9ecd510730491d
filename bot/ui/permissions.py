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
