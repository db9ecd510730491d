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
    hints: bool = True  # whether a lone person playing computers may ask for hints
    timed: bool = False  # True gives a clock even to a lone person. Two people always have one.
    # A tournament's game must not hold up its round, and its pairing decides who deals. So it has no pauses
    # and no rematch, its first seat deals, each clock waits for the player's first hand to arrive, a player
    # who never moves forfeits, and it goes on as a guest in the channel if its thread is deleted.
    in_tournament: bool = False

    @property
    def pauses(self) -> bool:
        return self.timed and not self.in_tournament


FORMATS = {
    Kind.RANKED: Format(Board.MAIN, rated=True),
    Kind.CASUAL: Format(Board.NONE),
    Kind.TOURNAMENT: Format(Board.MAIN, rated=True, hints=False, timed=True, in_tournament=True),
}


@cache
def format_of(kind: Kind, in_dm: bool, target: int, is_person: tuple[bool, ...]) -> Format:
    """The format of one table: that of its kind, adjusted for a DM, a short target or computers."""
    base, people, computers = FORMATS[kind], is_person.count(True), is_person.count(False)
    sides = {side_of(seat, len(is_person)) for seat, person in enumerate(is_person) if person}
    board = Board.PRACTICE if computers and len(sides) < 2 and base.board is Board.MAIN else base.board
    return replace(
        base,
        board=Board.NONE if in_dm else board,
        rated=base.rated and not computers and target >= RATED_TARGET,
        hints=base.hints and people == 1,
        timed=base.timed or people > 1 or not computers,
    )
