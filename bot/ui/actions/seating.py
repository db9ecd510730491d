"""Opening a table, and everything in its lobby."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import discord

from bot.engine import HOYLE, Rules
from bot.engine.rules import MAX_PLAYERS, MAX_TARGET, MIN_TARGET
from bot.store import servers
from bot.tables import lobby
from bot.tables.clock import Clock
from bot.tables.refusal import Refusal, Why
from bot.tables.room import Room
from bot.tables.table import Seat, Stage, Table
from bot.ui import permissions
from bot.ui.refusals import Sorry
from bot.ui.reply import UNDELIVERED, Reply
from bot.ui.screen import note
from bot.ui.text import escaped, plain
from bot.ui.venue import Venue

PRESETS = {"standard": Rules(), "hoyle": HOYLE}


@dataclass(frozen=True, slots=True)
class Wishes:
    """The options of `/fives new`."""

    computers: int
    level: str
    opponent: discord.User | discord.Member | None
    target: int | None
    rules: str | None
    clock: str | None
    thread: bool


async def open_table(venue: Venue, reply: Reply, wishes: Wishes) -> None:
    interaction, guild_id = reply.interaction, reply.guild_id
    seats = _seats(interaction.user, wishes)
    if wishes.target is not None and not MIN_TARGET <= wishes.target <= MAX_TARGET:
        raise Sorry(f"Choose a target from {MIN_TARGET} to {MAX_TARGET}.")
    defaults = await venue.database.read(servers.settings, guild_id)
    rules = PRESETS.get(wishes.rules or "", defaults.rules)
    channel = interaction.channel
    table = Table(
        guild_id=guild_id,
        channel_id=interaction.channel_id or 0,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        host_id=reply.user_id,
        rules=replace(rules, target=wishes.target or rules.target),
        clock=Clock(wishes.clock or defaults.clock),
        level=wishes.level,
        seats=seats,
        started=bool(wishes.computers) and wishes.opponent is None,
    )
    await (_open_in_thread if wishes.thread else _open_here)(venue, reply, table)


async def rematch(venue: Venue, reply: Reply, old: Room) -> None:
    if old.table.ending is None or reply.interaction.channel_id != old.table.channel_id:
        raise Sorry(f"Press Rematch on the final table in <#{old.table.channel_id}>.")
    room = venue.hall.find(old.table.channel_id)
    invited = room and room.table.rematch and room.table.seat_of(reply.user_id) is not None
    if room and invited and room.table.stage is Stage.LOBBY:
        # Two players both pressed Rematch, and the second press means yes.
        await room.arrange(reply.user_id, joining(reply))
        await reply.private("You are in the rematch.")
    else:
        await _open_here(venue, reply, lobby.rematch(old.table, reply.user_id))


def joining(reply: Reply) -> Callable[[Table], Table]:
    return lambda table: lobby.join(table, reply.user_id, reply.interaction.user.display_name)


async def by_command(venue: Venue, reply: Reply, change: Callable[[Table], Table], done: str) -> None:
    if reply.in_dm:
        raise Sorry("That command needs a server. Use it in the channel where the lobby is.")
    room = venue.hall.in_channel(reply.interaction.channel_id)
    await room.arrange(reply.user_id, change)
    if room.table.started:
        await venue.courier.show_hand(reply, room)
    else:
        await reply.private(done)


async def by_click(venue: Venue, reply: Reply, room: Room, change: Callable[[Table], Table]) -> None:
    try:
        await room.arrange(reply.user_id, change)
    except Refusal as refusal:
        if refusal.why in (Why.ALREADY_STARTED, Why.GAME_OVER, Why.SEATS_CHANGED):
            await venue.courier.mend_clicked(reply, room)
        raise
    await venue.courier.redraw_clicked(reply, room)


def _seats(host: discord.User | discord.Member, wishes: Wishes) -> tuple[Seat, ...]:
    seats, opponent = [Seat(host.id, host.display_name)], wishes.opponent
    if opponent is not None:
        if opponent.bot or opponent.id == host.id:
            raise Sorry("Invite another person. To play against me, use `/fives new computers:1`.")
        seats.append(Seat(opponent.id, opponent.display_name, invited=True))
    if not 0 <= wishes.computers <= MAX_PLAYERS - len(seats):
        raise Sorry(f"A table seats four, so there is room for {MAX_PLAYERS - len(seats)} computers at most.")
    return (*seats, *[Seat()] * wishes.computers)


async def _open_here(venue: Venue, reply: Reply, table: Table) -> None:
    channel = reply.interaction.channel
    if isinstance(channel, discord.Thread) and channel.locked:
        raise Sorry("This thread is locked, so I can't keep a table in it. Use another channel.")
    needed = permissions.IN_THREAD if table.parent_id else permissions.IN_CHANNEL
    permissions.require_of_bot(reply.interaction, needed)
    await venue.courier.show_table(reply, await venue.hall.open(table))


async def _open_in_thread(venue: Venue, reply: Reply, table: Table) -> None:
    interaction = reply.interaction
    channel, host = interaction.channel, interaction.user.display_name
    if isinstance(channel, discord.Thread):
        raise Sorry(f"A thread cannot hold another. Use that command in <#{channel.parent_id}>.")
    if not isinstance(channel, discord.TextChannel) or channel.is_news():
        raise Sorry("I can start a thread only in an ordinary text channel. Leave out `thread` to play here.")
    permissions.require_of_bot(interaction, permissions.FOR_NEW_THREAD)
    try:
        thread = await channel.create_thread(
            name=f"All Fives with {plain(host)}", type=discord.ChannelType.public_thread
        )
    except UNDELIVERED:
        raise Sorry(
            "Discord would not start a thread. Try again, or leave out `thread` to play here."
        ) from None
    await venue.hall.open(replace(table, channel_id=thread.id, parent_id=channel.id))
    opened = note(f"**{escaped(host)}** opened a table of All Fives in <#{thread.id}>.")
    await reply.public(opened, too_late=opened)
