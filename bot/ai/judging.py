"""Compares every legal move of a position with the best one. Hints and reviews both use this."""

from dataclasses import dataclass
from random import Random

from bot.ai.knowledge import Knowledge
from bot.ai.reasons import ClaimKind, Point, Reason, bid_faults, card_fault
from bot.ai.simulation import Simulation
from bot.engine import Bid, Card, Move, View

SAMPLES, WORK = 1_500, 300_000  # the most guesses at the hidden cards, and the most cards played on them
CERTAIN = 3.0  # standard errors; the best of many moves leads by one or two through luck alone
AS_GOOD = 0.25  # points; a move that is behind by less is accepted
MAIN_SHARE = 1 / 3  # a reason names a trump only if it accounts for this share of the move's cost


@dataclass(frozen=True, slots=True)
class Judgement:
    """How one move compares with the best.

    `points` is what the player's side can expect to score from now to the end of the hand, less what its
    opponents can (with three players, the mean of the two). `cost` is the best move's points less these,
    or 0 for a move that loses only chances of winning. An accepted move is about as good as the best, and
    has no cost or reason.
    """

    move: Move
    accepted: bool
    cost: float = 0.0
    reason: Reason = ()
    points: float = 0.0


def judge(view: View, rng: Random, effort: float = 1) -> tuple[Judgement, ...]:
    """A judgement of every legal move: the best first, and the rest by their points.

    `effort` is the share of WORK to spend. Raises ValueError for a view whose seat is not to move.
    """
    known = Knowledge(view)
    tried = known.representatives()
    simulation = Simulation(view, list(dict.fromkeys(tried.values())), rng)
    simulation.sample(SAMPLES, int(WORK * effort))
    by_points = sorted(tried, key=lambda move: -simulation.mean_points(tried[move]))
    # Near the target, the move that wins most games may not be the one that scores most.
    safest = simulation.ranked()[0]
    best = safest if _clearly_better(simulation, safest, by_points[0]) else by_points[0]

    def judgement(move: Move) -> Judgement:
        points = simulation.mean_points(tried[move])
        if not _clearly_better(simulation, best, tried[move]):
            return Judgement(move, True, points=points)
        cost = max(0.0, simulation.mean_points(best) - points)
        reason = _reason(known, move, best, cost, simulation.cost_by_trump(tried[move], best))
        return Judgement(move, False, cost, reason, points)

    return tuple(map(judgement, sorted(by_points, key=lambda move: move is not best)))


def _clearly_better(simulation: Simulation, move: Move, other: Move) -> bool:
    """Whether `move` leads in points or in chances of winning, by enough to matter and beyond luck."""
    gaps = simulation.gap_in_points(move, other), simulation.gap_in_utility(move, other)
    return any(gap.mean >= AS_GOOD and gap.mean > CERTAIN * gap.error for gap in gaps)


def _reason(known: Knowledge, move: Move, best: Move, cost: float, by_trump: dict[Card, float]) -> Reason:
    """Why `move` is worse than `best`: a fault that the position shows, or else only that it did worse."""
    if cost < AS_GOOD:
        return (Point(ClaimKind.LESS_SAFE, move),)
    if isinstance(move, Bid):
        return bid_faults(known.view, move) or (Point(ClaimKind.BEHIND, move),)
    at_stake = (trump for trump, loss in by_trump.items() if loss >= MAIN_SHARE * cost)
    faults = (card_fault(known, move, Card(best), trump) for trump in at_stake)
    return (next(filter(None, faults), Point(ClaimKind.BEHIND, move)),)
