"""Moves, and the other things that a player does during a game."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from discord import ButtonStyle, app_commands

from bot.engine import Bid, Card, Move
from bot.engine.reading import LONGEST, cards_starting, read_card, squeeze
from bot.engine.rules import side_of
from bot.records.endings import Presence, forced_ending
from bot.store.results import Played
from bot.tables import play
from bot.tables.outcome import FREE_ABORTS, gains_by_leaving, may_abort
from bot.tables.refusal import Refusal, Why
from bot.tables.room import Room
from bot.tables.table import Stage
from bot.ui.refusals import Sorry
from bot.ui.reply import Reply
from bot.ui.screen import Button, action, note
from bot.ui.screens.advice import hint_screen
from bot.ui.text import chip, label, lines
from bot.ui.venue import Venue

_OUT_OF_DATE = (Why.STALE, Why.GAME_OVER, Why.PAUSED, Why.OPPONENT_HERE, Why.AWAY, Why.RESIGNED)
_MOST_TABLES = 20


def tables_meant(venue: Venue, user_id: int, channel_id: int | None, in_dm: bool) -> list[Room]:
    """In a channel, its table and never another. In a DM, every game that the person is playing."""
    if not in_dm:
        return [room] if (room := venue.hall.find(channel_id)) else []
    return [
        room
        for room in venue.hall.of_player(user_id)
        if room.table.stage is Stage.PLAYING
        and room.table.seats[room.table.seat_of(user_id) or 0].presence is not Presence.RESIGNED
    ]


async def which_table(venue: Venue, reply: Reply, target: Callable[[Room], str]) -> Room | None:
    """The table that a command is for. If it could be several, the player is asked, and there is none."""
    if not reply.in_dm:
        return venue.hall.in_channel(reply.interaction.channel_id)
    rooms = tables_meant(venue, reply.user_id, None, in_dm=True)[:_MOST_TABLES]
    if not rooms:
        raise Sorry("You are not playing anywhere. Use `/fives new` in a server's channel.")
    if len(rooms) == 1:
        return rooms[0]
    places = (f"- Game {room.table.id} in <#{room.table.channel_id}>" for room in rooms)
    choices = (Button(f"Game {room.table.id}", target(room), ButtonStyle.primary) for room in rooms)
    await reply.private(note(lines(f"You are at {len(rooms)} tables. Which do you mean?", *places), *choices))
    return None


def typed_card(text: str) -> Card:
    if card := read_card(text):
        return card
    if len(text) <= LONGEST and squeeze(text) in list(Bid):
        raise Sorry(f"That is a bid, not a card. Use `/fives {squeeze(text)}`.")
    problem = "That is too long to be a card." if len(text) > LONGEST else "That is not a card I know."
    raise Sorry(f"{problem} Type a rank and a suit, such as `10h`, `Q♠` or `five of clubs`.")


def suggestions(rooms: Sequence[Room], user_id: int, typed: str) -> list[app_commands.Choice[str]]:
    meant, found = cards_starting(typed), {}
    for room in rooms:
        view = room.view(user_id)
        for move in view.legal if view and not room.table.paused else ():
            if view and isinstance(move, Card) and move in meant:
                found[move] = label(move, view.trumps if len(rooms) == 1 else None)
    return [app_commands.Choice(name=name, value=str(card)) for card, name in found.items()][:25]


async def move_by_command(venue: Venue, reply: Reply, move: Move) -> None:
    def there(room: Room) -> str:
        return action("there", room.table.id, f"{room.move_number}-{move}")

    if room := await which_table(venue, reply, there):
        await room.move(reply.user_id, [move], room.move_number)
        if reply.in_dm and room.preferences[reply.user_id].dms:
            await venue.courier.show_aside(reply, room, _made(room, move), until=None)
        else:
            await venue.courier.show_hand(reply, room)


async def move_at_chosen_table(reply: Reply, room: Room, move: Move, number: int) -> None:
    await room.move(reply.user_id, [move], number)
    await reply.update(_made(room, move))


def _made(room: Room, move: Move) -> str:
    return f"Done: {chip(move)} in <#{room.table.channel_id}>."


async def by_click(venue: Venue, reply: Reply, room: Room, change: Awaitable[None]) -> None:
    """Make a move or another change, and redraw the message that asked for it."""
    try:
        await change
    except Refusal as refusal:
        if refusal.why in _OUT_OF_DATE:
            with suppress(Refusal):
                await venue.courier.mend_clicked(reply, room)
        raise
    await venue.courier.redraw_clicked(reply, room)


def _require_in_play(room: Room, user_id: int) -> None:
    try:
        play.seat_in_play(room.table, user_id)
    except Refusal as refusal:
        refusal.table = room.table
        raise


async def show_hand(venue: Venue, reply: Reply, room: Room) -> None:
    _require_in_play(room, reply.user_id)
    await venue.courier.show_hand(reply, room)


async def show_table(venue: Venue, reply: Reply, room: Room) -> None:
    """A hand holds the whole table, so it is what a DM gets."""
    await (show_hand(venue, reply, room) if reply.in_dm else venue.courier.show_table(reply, room))


async def hint(venue: Venue, reply: Reply, room: Room) -> None:
    view, advice = await room.hint(reply.user_id)
    await venue.courier.show_aside(reply, room, hint_screen(view, advice), until=view.move_number)


async def ask_to_resign(reply: Reply, room: Room) -> None:
    if room.table.stage is Stage.LOBBY and room.table.seat_of(reply.user_id) is not None:
        raise Sorry("The game has not started. Press Leave in the lobby, or use `/fives leave`.")
    _require_in_play(room, reply.user_id)
    await room.recall_leavings()
    table, seat = room.table, room.table.seat_of(reply.user_id) or 0
    seats = [Presence.RESIGNED if n == seat else other for n, other in enumerate(table.presences)]
    after = "The game ends." if forced_ending(seats, resigning=True) else "A computer takes your seat."
    verb, cost = "Resign", f"It counts as a {'rated ' * table.rated}loss."
    opponents = [n for n in range(len(seats)) if side_of(n, len(seats)) != side_of(seat, len(seats))]
    if may_abort(table, seat):
        verb, cost = "Abort", "You have made no move, so nobody wins or loses anything by it."
    elif table.casual:
        cost = "It is casual, so it reaches no board."
    elif table.seats[seat].played is Played.NO_MOVE:
        cost = f"You have aborted {FREE_ABORTS} games in 24 hours. {cost} Nobody else gains by it."
    elif len(table.people) == 1:
        pass
    elif table.seats[seat].played is Played.A_MOVE:
        cost += " You have played no whole hand, so nobody else gains by it."
    elif any(gains_by_leaving(table, other, seat) for other in opponents):
        cost += " Your opponents keep their points, and can be given the win."
    else:
        cost += " Nobody else gains by it: that happens only once in 24 hours."
    await reply.private(
        note(
            f"{verb} the game in <#{table.channel_id}>? {cost} {after}",
            Button(verb, action(verb.lower(), table.id), ButtonStyle.danger),
            Button("Keep playing", action("dismiss")),
        )
    )


async def resign(reply: Reply, room: Room, abort: bool) -> None:
    await room.recall_leavings()
    await room.act(reply.user_id, play.abort if abort else play.resign)
    await reply.update("You left the game." if abort else "You resigned.")
