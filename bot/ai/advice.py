"""Hints: every legal move with its expected points, and a reason for the best."""

from dataclasses import dataclass
from random import Random

from bot.ai import baseline
from bot.ai.position import require_turn
from bot.ai.reasons import explain
from bot.ai.trial import Trial
from bot.engine import Move, View

SAMPLES = 1_500
WORK = 300_000  # cards played in rollouts
CLEAR = 2.0  # standard errors, by which a better chance of winning must show before points are given up


@dataclass(frozen=True, slots=True)
class Option:
    """`points` is what the seat's side can expect to score from now to the end of this hand, less what its
    opponents can (with three players, the mean of the two). It counts the trick on the table and any gift,
    turned jack or game point to come, and nothing already scored.
    """

    move: Move
    points: float


@dataclass(frozen=True, slots=True)
class Advice:
    """`options` has every legal move: `best` first, and the rest by their points."""

    best: Move
    options: tuple[Option, ...]
    reason: str


def advise(view: View, rng: Random) -> Advice:
    """Raises ValueError for a view whose seat is not to move."""
    require_turn(view)
    usual = baseline.move(view)
    trial = Trial(view, sorted(view.legal, key=lambda move: move is not usual), rng)
    trial.sample(SAMPLES, WORK)
    by_points = sorted(trial.moves, key=lambda move: -trial.mean_points(move))
    best, richest = trial.ranked()[0], by_points[0]
    if not trial.gap_in_worth(best, richest).exceeds(CLEAR):
        best = richest
    moves = [best, *(move for move in by_points if move is not best)]
    passed_over = richest if trial.mean_points(richest) > trial.mean_points(best) else None
    options = tuple(Option(move, trial.mean_points(move)) for move in moves)
    return Advice(best, options, explain(view, best, passed_over))
