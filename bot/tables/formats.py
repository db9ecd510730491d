"""The kinds of game. Whatever depends on a game's kind reads a field of its `Format`."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from functools import cache

from bot.engine.rules import side_of

RATED_TARGET = 31


class Kind(StrEnum):
    """What a table was opened as. The value is stored."""

    RANKED = "ranked"
    CASUAL = "casual"
    TOURNAMENT = "tournament"


class Board(Enum):
    MAIN = auto()
    PRACTICE = auto()
    NONE = auto()


@dataclass(frozen=True, slots=True)
class Format:
    board: Board
    rated: bool = False
    hints: bool = True  # for a person who plays computers alone
    timed: bool = False  # even for a person who plays computers alone. Two people always have a clock.
    pauses: bool = True
    first_seat_deals: bool = False  # Otherwise the first dealer is drawn by lot.
    waits_for_hands: bool = False  # A player's clock starts only when their first hand has arrived.
    absent_forfeit: bool = False  # A player who never moves loses, with no claim needed.
    outlives_thread: bool = False  # If its thread is deleted, it goes on as a guest in the channel.
    in_tournament: bool = False  # Its screens lead to the standings, and not to a rematch.


FORMATS = {
    Kind.RANKED: Format(Board.MAIN, rated=True),
    Kind.CASUAL: Format(Board.NONE),
    Kind.TOURNAMENT: Format(
        Board.MAIN,
        rated=True,
        hints=False,
        timed=True,
        pauses=False,
        first_seat_deals=True,
        waits_for_hands=True,
        absent_forfeit=True,
        outlives_thread=True,
        in_tournament=True,
    ),
}


@cache
def format_of(kind: Kind, in_dm: bool, target: int, is_person: tuple[bool, ...]) -> Format:
    """A kind's format, as its place, its target and its seats leave it. A DM has no board."""
    base, people, computers = FORMATS[kind], is_person.count(True), is_person.count(False)
    sides = {side_of(seat, len(is_person)) for seat, person in enumerate(is_person) if person}
    board = Board.PRACTICE if computers and len(sides) < 2 and base.board is Board.MAIN else base.board
    timed = base.timed or people > 1 or not computers
    return replace(
        base,
        board=Board.NONE if in_dm else board,
        rated=base.rated and not computers and target >= RATED_TARGET,
        hints=base.hints and people == 1,
        timed=timed,
        pauses=base.pauses and timed,
    )
