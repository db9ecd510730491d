"""The kinds of game. Whatever depends on a game's kind reads it from its `Format`."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from functools import cache

from bot.tables.clock import Clock

RATED_TARGET = 31


class Kind(StrEnum):
    """What a table was opened as. It is stored."""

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
    hints: bool = True
    clock: Clock = Clock.LIVE
    fixed_clock: bool = False  # Otherwise its lobby chooses.
    hands: int | None = None  # It ends after this many, if nobody has won by then.
    shows_seed: bool = True  # as it ends. Until its seed is shown, it has no record or replay.
    pauses: bool = True
    # Nobody at the table opened it. Its first seat deals first, a clock waits for the first hand to arrive,
    # whoever never moves forfeits, and it outlives its thread.
    organised: bool = False


FORMATS = {
    Kind.RANKED: Format(Board.MAIN, rated=True),
    Kind.CASUAL: Format(Board.NONE),
    Kind.TOURNAMENT: Format(Board.MAIN, rated=True, hints=False, pauses=False, organised=True),
}


@cache
def format_of(kind: Kind, clock: Clock, target: int, people: int, computers: int) -> Format:
    """A kind's format, as the choices made in its lobby leave it."""
    base = FORMATS[kind]
    return replace(
        base,
        board=Board.PRACTICE if computers and base.board is Board.MAIN else base.board,
        rated=base.rated and not computers and target >= RATED_TARGET,
        hints=base.hints and people == 1,
        clock=base.clock if base.fixed_clock else clock,
    )
