"""What the totals at the end of a hand are worth to one side."""

from math import exp, sqrt

from bot.ai.position import require_turn
from bot.engine import View
from bot.engine.scoring import leader_past

NEAR = 25  # the points in the trump suit: from this close, one hand can end the game
STEEPNESS, SLACK = 0.85, 3.0
POINTS_IN_A_WIN = 80  # puts chances on about the scale of points


def win_chance(totals: tuple[int, ...], side: int, target: int) -> float:
    """Between hands. The spread of a race grows as the root of its length, hence the roots."""
    winner = leader_past(target, totals)
    if winner is not None:
        return float(winner == side)
    finish = max(target, max(totals) + 1)
    odds = [exp(-STEEPNESS * sqrt(finish - total + SLACK)) for total in totals]
    return odds[side] / sum(odds)


class Outlook(dict[tuple[int, ...], tuple[float, float]]):
    """Maps the totals to (points, worth), computing each on first use.

    Points are the side's gain less the mean of its opponents' gains. Worth is what the search maximises:
    the points, or near the target the chance of winning, with points to break ties.
    """

    def __init__(self, view: View) -> None:
        self.side, self.scores, self.target = view.side_of(require_turn(view)), view.scores, view.rules.target
        self.near = max(view.scores) + NEAR >= self.target

    def __missing__(self, totals: tuple[int, ...]) -> tuple[float, float]:
        own = totals[self.side] - self.scores[self.side]
        points = own - (sum(totals) - sum(self.scores) - own) / (len(totals) - 1)
        worth = points
        if self.near:
            worth = POINTS_IN_A_WIN * win_chance(totals, self.side, self.target) + points / 100
        self[totals] = points, worth
        return points, worth
