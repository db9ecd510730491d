"""The rows of the published table."""

from collections.abc import Callable
from dataclasses import dataclass

from bench.arena.match import Timed
from bench.arena.players import BOLD, LOOSE, TIMID, Player, level
from bot.engine import HOYLE, Rules
from bot.engine.rules import STANDARD


@dataclass(frozen=True)
class Match:
    title: str
    games: int
    opponent: Callable[[Timed], Player]  # given the challenger, whose time it may want to match
    challenger: str = "hard"
    players: int = 2
    rules: Rules = STANDARD


@dataclass(frozen=True)
class LongHands:
    title: str
    games: int  # of one hand each
    players: int


def _fixed(player: Player) -> Callable[[Timed], Player]:
    return lambda _: player


def _ismcts(multiple: float) -> Callable[[Timed], Player]:
    def build(challenger: Timed) -> Player:
        from bench.arena.ismcts import Ismcts  # only these rows need OpenSpiel

        return Ismcts(challenger, multiple)

    return build


_NORMAL = _fixed(level("normal"))
ROWS: dict[str, Match | LongHands] = {
    "baseline": Match("hard v normal", 1_600, _NORMAL),
    "three": Match("hard v two normal", 600, _NORMAL, players=3),
    "bold": Match("hard v bold", 200, _fixed(BOLD)),
    "timid": Match("hard v timid", 200, _fixed(TIMID)),
    "loose": Match("hard v loose", 200, _fixed(LOOSE)),
    "ismcts": Match("hard v ISMCTS, same time", 200, _ismcts(1)),
    "ismcts5": Match("hard v ISMCTS, 5 × the time", 60, _ismcts(5)),
    "partners": Match("hard pair v normal pair", 120, _NORMAL, players=4),
    "hoyle": Match("hard v normal, Hoyle", 200, _NORMAL, rules=HOYLE),
    "easy": Match("easy v normal", 1_000, _NORMAL, challenger="easy"),
    "long2": LongHands("hard, 21-card hands, two players", 30, players=2),
    "long3": LongHands("hard, 15-card hands, three players", 30, players=3),
}
