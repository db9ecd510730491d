"""Moves tried side by side on the same guesses, so that the luck of a guess cancels out."""

from collections.abc import Sequence
from math import inf, sqrt
from operator import mul, sub
from random import Random
from typing import NamedTuple

from bot.ai.baseline import PLAIN
from bot.ai.outlook import Outlook
from bot.ai.rollout import Rollout
from bot.ai.sampling import Sampler
from bot.ai.tactics import SHARP
from bot.engine import Move, View

SHARP_EVERY = 2  # the other seats play sharply in one guess of this many
OVERHEAD = 4  # the cost of a guess, and of starting a rollout, in cards played


class Gap(NamedTuple):
    """By how much one move beat another, with the standard error of that mean."""

    mean: float
    error: float

    @classmethod
    def between(cls, first: Sequence[float], second: Sequence[float]) -> "Gap":
        gaps = list(map(sub, first, second))
        count = len(gaps)
        mean = sum(gaps) / count
        if count < 2:
            return cls(mean, inf)
        variance = max(0.0, sum(map(mul, gaps, gaps)) - count * mean * mean) / (count - 1)
        return cls(mean, sqrt(variance / count))

    def exceeds(self, errors: float) -> bool:
        return self.mean > errors * self.error


class Trial:
    def __init__(self, view: View, moves: Sequence[Move], rng: Random) -> None:
        self.moves = list(moves)  # those still being tried
        self.points: dict[Move, list[float]] = {move: [] for move in moves}
        self.worth: dict[Move, list[float]] = {move: [] for move in moves}
        # The cards played on each guess, as `bits` numbers them. There are none where the cards were run.
        self.lines: dict[Move, list[Sequence[int]]] = {move: [] for move in moves}
        self.samples = 0
        self.sampler, self._rollout, self._outlook = Sampler(view, rng), Rollout(view, rng), Outlook(view)
        self._plain = [SHARP if seat == view.seat else PLAIN for seat in range(view.players)]
        self._sharp = [SHARP] * view.players
        self.overhead = 0  # the work that is not cards played in a rollout

    @property
    def work(self) -> int:
        """In cards played."""
        return self._rollout.cards_played + self.overhead

    def sample(self, count: int, work: int) -> None:
        """Try the moves on `count` more guesses, or fewer if the work done in all reaches `work`."""
        rollout = self._rollout
        for _ in range(count):
            hands = self.sampler.deal()
            self.samples += 1
            styles = self._plain if self.samples % SHARP_EVERY else self._sharp
            for move in self.moves:
                self.record(move, rollout.totals_after(move, hands, styles), rollout.line)
            self.overhead += OVERHEAD * (len(self.moves) + len(hands))
            if self.work >= work:
                break

    def record(self, move: Move, totals: tuple[int, ...], line: Sequence[int]) -> None:
        """Note how the hand ended after `move` on one guess."""
        points, worth = self._outlook[totals]
        self.points[move].append(points)
        self.worth[move].append(worth)
        self.lines[move].append(line)

    def ranked(self) -> list[Move]:
        """Best first. A tie keeps the order in which the moves were given."""
        return sorted(self.moves, key=lambda move: -sum(self.worth[move]))

    def mean_points(self, move: Move) -> float:
        return sum(self.points[move]) / len(self.points[move])

    def gap_in_worth(self, first: Move, second: Move) -> Gap:
        return Gap.between(self.worth[first], self.worth[second])

    def gap_in_points(self, first: Move, second: Move) -> Gap:
        return Gap.between(self.points[first], self.points[second])
