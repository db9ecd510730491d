"""Estimates what moves are worth, by playing each out on many guesses at the hidden cards."""

from collections.abc import Sequence
from functools import cache
from math import exp, inf, sqrt
from operator import mul, sub
from random import Random
from typing import NamedTuple

from bot.ai.baseline import PLAIN
from bot.ai.bits import BIT, CARD, POINTS, SCORING, numbers_in
from bot.ai.lively import LivelySampler
from bot.ai.rollout import Rollout
from bot.ai.sampling import Sampler
from bot.ai.tactics import LIVELY, SHARP
from bot.engine import Card, Move, View
from bot.engine.scoring import leader_past

OVERHEAD = 4  # the cost of a guess, and of starting a rollout, in cards played
NEAR = 25  # the points in the trump suit: from this close to the target, one hand can end the game
STEEPNESS, SLACK = 0.85, 3.0  # shape the curve of `win_chance`
POINTS_IN_A_WIN = 80  # puts chances on about the scale of points


def win_chance(totals: tuple[int, ...], side: int, target: int) -> float:
    """A side's estimated chance of winning the game, from the totals between hands."""
    winner = leader_past(target, totals)
    if winner is not None:
        return float(winner == side)
    finish = max(target, max(totals) + 1)
    # The spread of a race grows as the root of its length, hence the roots.
    odds = [exp(-STEEPNESS * sqrt(finish - total + SLACK)) for total in totals]
    return odds[side] / sum(odds)


class Difference(NamedTuple):
    """By how much one move beat another, with the standard error of that mean."""

    mean: float
    error: float

    @classmethod
    def between(cls, first: Sequence[float], second: Sequence[float]) -> "Difference":
        gaps = list(map(sub, first, second))
        count = len(gaps)
        mean = sum(gaps) / count
        if count < 2:
            return cls(mean, inf)
        variance = max(0.0, sum(map(mul, gaps, gaps)) - count * mean * mean) / (count - 1)
        return cls(mean, sqrt(variance / count))


class Simulation:
    """Plays out several moves. All get the same guesses, so that the luck of a guess cancels out."""

    def __init__(self, view: View, moves: Sequence[Move], rng: Random) -> None:
        self._view = view
        self.moves = list(moves)  # those still being tried
        self.points: dict[Move, list[float]] = {move: [] for move in moves}
        self.utility: dict[Move, list[float]] = {move: [] for move in moves}
        self._won: dict[Move, list[int]] = {move: [] for move in moves}  # `Rollout.won` on each guess
        self.samples = 0
        self._sampler = LivelySampler(view, rng) if view.rules.lively else Sampler(view, rng)
        self._rollout = Rollout(view, rng)
        self._worth = cache(self._worth_of)
        sharp = LIVELY if view.rules.lively and view.players == 2 else SHARP
        # The seat itself always plays sharply, and the others on every second guess.
        mixed = [sharp if seat == view.seat else PLAIN for seat in range(view.players)]
        self._styles = [sharp] * view.players, mixed
        self._overhead = 0  # the work that is not cards played in a rollout

    @property
    def work(self) -> int:
        """The work done so far, in cards played. A clock would not give the same move every time."""
        rejected = OVERHEAD * self._view.players * self._sampler.rejected
        return self._rollout.cards_played + self._overhead + rejected

    def sample(self, count: int, work: int) -> None:
        """Try the moves on `count` more guesses, or fewer if the work done in all reaches `work`."""
        rollout = self._rollout
        for _ in range(count):
            hands = self._sampler.deal()
            self.samples += 1
            styles = self._styles[self.samples % 2]
            for move in self.moves:
                points, utility = self._worth(rollout.totals_after(move, hands, styles))
                self.points[move].append(points)
                self.utility[move].append(utility)
                self._won[move].append(rollout.won)
            self._overhead += OVERHEAD * (len(self.moves) + len(hands))
            if self.work >= work:
                break

    def ranked(self) -> list[Move]:
        """The moves by utility, best first. A tie keeps the order in which the moves were given."""
        return sorted(self.moves, key=lambda move: -sum(self.utility[move]))

    def mean_points(self, move: Move) -> float:
        return sum(self.points[move]) / len(self.points[move])

    def gap_in_utility(self, first: Move, second: Move) -> Difference:
        return Difference.between(self.utility[first], self.utility[second])

    def gap_in_points(self, first: Move, second: Move) -> Difference:
        return Difference.between(self.points[first], self.points[second])

    def cost_by_trump(self, card: Move, better: Move) -> dict[Card, float]:
        """The expected points that `card` loses to `better` through each scoring trump, the costliest first.

        It means nothing for bids, since a run changes the trumps.
        """
        # A point that the side loses also goes to an opponent, who is one of two with three players.
        swing = 1 + 1 / (len(self._view.scores) - 1)
        costs, both = {}, list(zip(self._won[better], self._won[card], strict=True))
        for trump in numbers_in(SCORING):
            lost = sum(bool(a & BIT[trump]) - bool(b & BIT[trump]) for a, b in both) / self.samples
            costs[CARD[self._view.trumps][trump]] = swing * POINTS[trump] * lost
        return dict(sorted(costs.items(), key=lambda item: -item[1]))

    def _worth_of(self, totals: tuple[int, ...]) -> tuple[float, float]:
        """The points and the utility of ending the hand on these totals.

        Points are the side's gain less the mean of its opponents' gains. The search maximises utility:
        the points, or near the target the chance of winning, with points to break ties.
        """
        side, scores, target = self._rollout.side, self._view.scores, self._view.rules.target
        own = totals[side] - scores[side]
        points = own - (sum(totals) - sum(scores) - own) / (len(totals) - 1)
        if max(scores) + NEAR < target:
            return points, points
        return points, POINTS_IN_A_WIN * win_chance(totals, side, target) + points / 100
