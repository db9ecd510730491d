"""One player's cards, with enough of the table to play from. For a DM or a private message only."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.engine import Bid, Card, Move, View
from bot.engine.deal import Phase
from bot.engine.rules import HAND_SIZE
from bot.records.endings import Ending, Presence
from bot.tables.table import Table
from bot.ui.screen import FELT, GOLD, GREY, Button, Option, Row, Screen, Select, action, note, row, rows
from bot.ui.screens import parts
from bot.ui.story import Story, seat_names
from bot.ui.text import chips, counted, label, lines


def hand_screen(table: Table, view: View, in_dm: bool, warning: str | None = None) -> Screen:
    assert view.seat is not None
    seat, story = table.seats[view.seat], Story(view, seat_names(table.seats, view.seat))
    link = f"https://discord.com/channels/{table.guild_id}/{table.channel_id}"
    way_out = Button("Table", link, ButtonStyle.link) if in_dm else None
    place = f"-# All Fives in <#{table.channel_id}> · game {table.id}" if in_dm else None
    if table.ending:
        rematch = Button("Rematch", action("rematch", table.id), ButtonStyle.success)
        return Screen.of(
            lines(place, parts.outcome(table, story.names)),
            story.past(),
            # Rematch comes last, away from where a second tap on the last card would land.
            row(*parts.afterwards(table)),
            None if table.ending is Ending.CHANNEL_GONE else row(way_out, rematch),
            colour=GOLD if table.ending.counts else GREY,
        )
    if seat.presence is Presence.RESIGNED:
        return Screen.of(lines(place, "You resigned. A computer is playing your seat."), colour=GREY)

    to_move = view.turn == view.seat and seat.attended and not table.paused
    if table.paused:
        turn = "⏸ **Paused**"
    elif not seat.attended:
        turn = "**You are away.** Press I'm back to take your seat again"
    else:
        turn = _prompt(story) if to_move else f"Waiting for {story.names[view.turn or 0]} to {story.task()}"
    may_hint = len(table.people) == 1 and seat.attended
    return Screen.of(
        lines(place, f"### {story.trumps()}", story.scores()),
        lines(
            story.past(),
            None if view.tricks else story.deal(),
            parts.absences(table, story.names),
            warning,
            f"Your cards: {chips(view.hand)}",
            story.trick(),
            turn + parts.deadline(table),
        ),
        _discard_menu(table, view) if to_move and view.phase is Phase.DISCARD else None,
        *move_rows(view, lambda move: action("move", table.id, view.move_number, move), to_move),
        row(
            parts.claim_button(table, view.seat),
            Button("Hint", action("hint", table.id), disabled=not to_move) if may_hint else None,
            parts.pause_button(table, view.seat) if seat.attended else parts.back_button(table),
            way_out or Button("Refresh", action("refresh", table.id)),
        ),
        colour=GOLD if to_move else FELT,
    )


def moved_down(game_id: int) -> Screen:
    return note("-# Your hand is in a newer message.", Button("Refresh", action("refresh", game_id)))


def _prompt(story: Story) -> str:
    view, led = story.view, story.view.trick.led
    if led is None:
        return f"**Your turn** to {story.task()}"
    if not any(card.suit is led for card in view.hand):
        return f"**Your turn:** you have no {led.word}, so play any card"
    may_trump = any(isinstance(card, Card) and card.suit is not led for card in view.legal)
    return f"**Your turn:** follow {led.word}{' or trump' * may_trump}"


def move_rows(view: View, target: Callable[[Move], str], to_move: bool) -> list[Row]:
    """The bids, if one is due, and then the cards."""
    legal = view.legal if to_move else ()
    cards = [
        Button(label(card, view.trumps), target(card), _style(card, view), disabled=card not in legal)
        for card in view.hand
    ]
    bids = [
        Button(text, target(bid), ButtonStyle.success, disabled=bid not in legal)
        for bid, text in _bids(view).items()
        if to_move
    ]
    return [*rows(bids), *rows(cards)]


def _style(card: Card, view: View) -> ButtonStyle:
    return ButtonStyle.primary if card.suit is view.trumps else ButtonStyle.secondary


def _bids(view: View) -> dict[Bid, str]:
    suit = view.trumps.word
    if view.phase is Phase.STAND_OR_BEG:
        return {Bid.STAND: f"Stand: {suit} are trumps", Bid.BEG: "Beg: for a point or new trumps"}
    if view.phase is Phase.GIVE_OR_RUN:
        return {Bid.GIVE: f"Give 1 point: keep {suit}", Bid.RUN: "Run: more cards, new trumps"}
    return {}


def _discard_menu(table: Table, view: View) -> Select:
    needed = len(view.hand) - HAND_SIZE
    plain = [card for card in view.hand if card.suit is not view.trumps]
    cards = plain if len(plain) >= needed else view.hand
    return Select(
        action("discard", table.id, view.move_number),
        f"Choose {counted(needed, 'card')} to discard",
        tuple(Option(label(card, view.trumps), str(card)) for card in cards),
        least=needed,
        most=needed,
    )
