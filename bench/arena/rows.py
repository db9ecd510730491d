"""The rows of the published table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from bench.arena.long_hands import play_longest_hand
from bench.arena.players import BOLD, LOOSE, TIMID, Player, level, sharp
from bench.arena.teaching import ask_hints
from bench.arena.timing import Stopwatch, Timed
from bot.ai import LEVELS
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
class Timing:
    title: str
    games: int
    unit: str
    run: Callable[[Stopwatch, Random], None]  # one unit


@dataclass(frozen=True)
class Days:
    title: str
    games: int


@dataclass(frozen=True)
class Reviews:
    games: int  # of each level
    levels: tuple[str, ...]


def _fixed(player: Player) -> Callable[[Timed], Player]:
    return lambda _: player


def _ismcts(multiple: float) -> Callable[[Timed], Player]:
    def build(challenger: Timed) -> Player:
        from bench.arena.ismcts import Ismcts  # only these rows need OpenSpiel

        return Ismcts(challenger, multiple)

    return build


_LIVELY = Rules(lively=True)
_NORMAL, _HARD = _fixed(level("normal")), _fixed(level("hard"))
ROWS: dict[str, Match | Timing | Days | Reviews] = {
    "baseline": Match("hard v normal", 2_000, _NORMAL),
    "three": Match("hard v two normal", 600, _NORMAL, players=3),
    "bold": Match("hard v bold", 600, _fixed(BOLD)),
    "timid": Match("hard v timid", 200, _fixed(TIMID)),
    "loose": Match("hard v loose", 200, _fixed(LOOSE)),
    "sharp": Match("hard v sharp", 300, _fixed(sharp)),
    "ismcts": Match("hard v ISMCTS, same time", 400, _ismcts(1)),
    "ismcts5": Match("hard v ISMCTS, 5 × the time", 100, _ismcts(5)),
    "partners": Match("hard pair v normal pair", 200, _NORMAL, players=4),
    "hoyle": Match("hard v normal, Hoyle", 300, _NORMAL, rules=HOYLE),
    "lively": Match("hard v normal, lively", 480, _NORMAL, rules=_LIVELY),
    "lively3": Match("hard v two normal, lively", 72, _NORMAL, players=3, rules=_LIVELY),
    "lively4": Match("hard pair v normal pair, lively", 58, _NORMAL, players=4, rules=_LIVELY),
    "easy": Match("easy v normal", 1_000, _NORMAL, challenger="easy"),
    "expert": Match("expert v hard", 86, _HARD, challenger="expert"),
    "expert-partners": Match("expert pair v hard pair", 32, _HARD, challenger="expert", players=4),
    "long2": Timing("hard, 21-card hands, two players", 40, "hand", partial(play_longest_hand, 2)),
    "long3": Timing("hard, 15-card hands, three players", 40, "hand", partial(play_longest_hand, 3)),
    "hint": Timing("a hint for each choice", 4, "game", ask_hints),
    "daily": Days("the daily", 100),
    "errors": Reviews(30, LEVELS),
    "reasons": Reviews(50, ("easy", "normal")),
}
