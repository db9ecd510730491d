"""Opening a table, and everything in its lobby."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import discord

from bot.engine import HOYLE, Rules
from bot.engine.rules import MAX_PLAYERS, MAX_TARGET, MIN_TARGET
from bot.store import servers
from bot.store.people import Name
from bot.tables import lobby
from bot.tables.clock import Clock
from bot.tables.refusal import Refusal, Why
from bot.tables.room import Room
from bot.tables.table import Seat, Table
from bot.ui import permissions
from bot.ui.refusals import Sorry, holds_threads
from bot.ui.reply import UNDELIVERED, Reply
from bot.ui.screen import note
from bot.ui.text import alone, plain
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
    casual: bool


async def open_table(venue: Venue, reply: Reply, wishes: Wishes) -> None:
    interaction, guild_id = reply.interaction, reply.guild_id
    seats = _seats(reply, wishes)
    await permissions.require_membership(interaction)
    if wishes.target is not None and not MIN_TARGET <= wishes.target <= MAX_TARGET:
        raise Sorry(f"Choose a target from {MIN_TARGET} to {MAX_TARGET}.")
    for seat in seats:
        if seat.invited and seat.user_id:
            await venue.hall.seen(guild_id, seat.user_id, Name(seat.name, seat.username))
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
        casual=wishes.casual,
        seats=seats,
        started=bool(wishes.computers) and wishes.opponent is None,
    )
    await (_open_in_thread if wishes.thread else _open_here)(venue, reply, table)


async def rematch(venue: Venue, reply: Reply, old: Room) -> None:
    table = old.table
    if table.ending is None:
        raise Sorry("That game is still going. Its last message will offer a rematch.")
    if reply.in_dm:
        permissions.require_of_bot_at(reply.interaction.client, table)
    else:
        await permissions.require_room_for_table(reply.interaction)
    seat = table.seats[table.seat_of(reply.user_id) or 0]
    try:
        room, opened = await venue.hall.rematch(table, reply.user_id, Name(seat.name, seat.username))
    except Refusal as refusal:
        if refusal.why is Why.CHANNEL_BUSY and reply.in_dm:
            raise Sorry(f"<#{table.channel_id}> has another table now. Try again when it is free.") from None
        raise
    if opened and not reply.in_dm:
        await venue.courier.show_table(reply, room)
    else:
        await reply.private(f"You are in the rematch, in <#{table.channel_id}>.")


def joining(reply: Reply) -> Callable[[Table, int], Table]:
    return partial(lobby.join, name=reply.name)


async def by_command(venue: Venue, reply: Reply, change: Callable[[Table, int], Table], done: str) -> None:
    if reply.in_dm:
        raise Sorry("That command needs a server. Use it in the channel where the lobby is.")
    room = venue.hall.in_channel(reply.interaction.channel_id)
    await room.arrange(reply.user_id, change)
    if room.table.started:
        await venue.courier.show_hand(reply, room)
    else:
        await reply.private(done)


async def by_click(venue: Venue, reply: Reply, room: Room, change: Callable[[Table, int], Table]) -> None:
    try:
        await room.arrange(reply.user_id, change)
    except Refusal as refusal:
        if refusal.why in (Why.ALREADY_STARTED, Why.GAME_OVER, Why.SEATS_CHANGED):
            await venue.courier.mend_clicked(reply, room)
        raise
    await venue.courier.redraw_clicked(reply, room)


def _seats(reply: Reply, wishes: Wishes) -> tuple[Seat, ...]:
    seats, opponent = [lobby.seat_for(reply.user_id, reply.name)], wishes.opponent
    if opponent is not None:
        if opponent.bot or opponent.id == reply.user_id:
            raise Sorry("Invite another person. To play against me, use `/fives new computers:1`.")
        name = Name(opponent.display_name, opponent.name)
        if not permissions.can_see(opponent, reply.interaction.channel_id or 0):
            raise Sorry(
                f"{alone(name)} can't see this channel, so could not answer an invitation "
                "here. Use a channel that you both can see."
            )
        seats.append(lobby.seat_for(opponent.id, name, invited=True))
    if not 0 <= wishes.computers <= MAX_PLAYERS - len(seats):
        raise Sorry(f"A table seats four, so there is room for {MAX_PLAYERS - len(seats)} computers at most.")
    return (*seats, *[Seat()] * wishes.computers)


async def _open_here(venue: Venue, reply: Reply, table: Table) -> None:
    await permissions.require_room_for_table(reply.interaction)
    await venue.courier.show_table(reply, await venue.hall.open(table))


async def _open_in_thread(venue: Venue, reply: Reply, table: Table) -> None:
    interaction = reply.interaction
    channel, host = interaction.channel, interaction.user.display_name
    if isinstance(channel, discord.Thread) and holds_threads(channel.parent):
        raise Sorry(f"A thread cannot hold another. Use that command in <#{channel.parent_id}>.")
    if not isinstance(channel, discord.TextChannel) or not holds_threads(channel):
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
    opened = note(f"**{alone(reply.name)}** opened a table of All Fives in <#{thread.id}>.")
    await reply.public(opened, too_late=opened)
