"""The list of a person's open games, each with a button that opens it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from discord import ButtonStyle

from bot.engine import Move, View
from bot.features.play.screens.parts import GAME, MyHand, deadline, link
from bot.sentences import Plural, Sentence
from bot.tables.table import Table
from bot.ui.controls import Control
from bot.ui.names import Names
from bot.ui.screen import Screen, note, rows
from bot.ui.text import channel, dotted, escaped, h2, lines, plain, small
from bot.ui.words import Words

MOST = 25
MOST_NAMED, NAME_ROOM = 10, 24  # so that the list fits Discord's 4,000 characters


class Playable(NamedTuple):
    """One of a person's games of any kind, as lists and typed commands see it."""

    line: str
    label: str  # of the button that opens it
    opener: Control
    # Builds the control for a move (None finishes a settled hand). Without a mover, a game is only listed.
    mover: Callable[[Move | None], Control] | None = None
    view: View | None = None  # None while no move can be made
    settled: bool = False
    patient: bool = True  # The game can wait days, so beside others it gets only typed moves that fit.


def table_line(say: Words, table: Table, user_id: int, named: bool = True) -> str:
    """A game in a list: its number, its place and, if `named`, who else is playing."""
    names = Names(say, table.seats)
    others = [plain(names.raw[n][:NAME_ROOM]) for n in range(len(names)) if n != table.seat_of(user_id)]
    where = say("in our DM") if table.place.is_dm else channel(table.place.channel_id)
    return dotted(f"- **{say(GAME, game=table.id)}**", where, ", ".join(map(escaped, others)) * named)


def games_screen(
    say: Words, games: Sequence[tuple[Table, int | None]], others: Sequence[Playable], user_id: int
) -> Screen:
    """List a person's games, those waiting for them first. `games` pairs tables with the seat to move."""

    def waits(game: tuple[Table, int | None]) -> bool:
        table, seat = game[0], game[0].seat_of(user_id) or 0
        return table.seats[seat].invited or (game[1] == seat and not table.paused)

    told, buttons, count = [], [], len(games) + len(others)
    for game in sorted(games, key=lambda game: (not waits(game), game[0].due_at or 0))[:MOST]:
        table, title = game[0], say(GAME, game=game[0].id)
        if not table.started:
            state = say(Sentence("**You are invited**") if waits(game) else Sentence("Not started"))
        else:
            state = say("⏸ **Paused**") if table.paused else say("**Your turn**") if waits(game) else ""
        line = table_line(say, table, user_id, named=count <= MOST_NAMED)
        told.append(dotted(line, state, deadline(say, table) if waits(game) else None))
        style = ButtonStyle.primary if waits(game) else ButtonStyle.secondary
        buttons.append(MyHand(table.id).button(say, title, style) if table.started else link(table, title))
    for other in sorted(others, key=lambda other: not other.mover)[: MOST - len(told)]:
        told.append(other.line)
        buttons.append(other.opener.button(say, other.label))
    if not count:
        return note(
            say("You are not playing anywhere. `/fives new computers:1` starts a game, here or in our DM.")
        )
    if count > MOST:
        told.append(small(say(Plural("And {count} more.", "And {count} more."), count=count - MOST)) or "")
    return Screen.of(lines(h2(say("Your games")), *told), *rows(buttons))
