"""Hints: every legal move with its expected points, and a reason for the best."""

from dataclasses import dataclass, replace
from random import Random

from bot.ai import baseline
from bot.ai.claims import Reason
from bot.ai.knowledge import Knowledge
from bot.ai.reasons import SLIGHT, Verdict, explain
from bot.ai.trial import Gap, Trial
from bot.engine import Card, Move, View, house
from bot.engine.deal import Phase
from bot.engine.rules import HAND_SIZE

SAMPLES = 1_500
WORK = 300_000  # cards played in rollouts
CLEAR = 2.0  # standard errors, by which one move must beat another to be called better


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
    reason: Reason
    discards: tuple[Card, ...] = ()  # when discarding, all the cards to go, from `best` on


def advise(view: View, rng: Random) -> Advice:
    """Raises ValueError for a view whose seat is not to move."""
    steps = len(view.hand) - HAND_SIZE if view.phase is Phase.DISCARD else 1
    verdict, options = _weigh(view, rng, steps)
    if view.phase is not Phase.DISCARD:
        return Advice(verdict.best, options, explain(view, verdict))
    # Each card is chosen with the earlier ones gone, so the last verdict compares whole sets of discards.
    gone, later = [Card(verdict.best)], view
    while len(gone) < steps:
        later = _without(later, gone[-1])
        verdict, _ = _weigh(later, rng, steps)
        gone.append(Card(verdict.best))
    return Advice(gone[0], options, explain(view, verdict, tuple(gone[:-1])), tuple(gone))


def _weigh(view: View, rng: Random, share: int) -> tuple[Verdict, tuple[Option, ...]]:
    tried = Knowledge(view).stand_ins(baseline.move(view))
    trial = Trial(view, list(dict.fromkeys(tried.values())), rng)
    trial.sample(SAMPLES, WORK // share)
    by_points = sorted(tried, key=lambda move: -trial.mean_points(tried[move]))
    best, richest = trial.ranked()[0], by_points[0]
    if not trial.gap_in_worth(best, richest).exceeds(CLEAR):
        best = richest
    rest = [move for move in by_points if move is not best]
    gaps = {move: trial.gap_in_points(best, tried[move]) for move in rest}
    # A gap that is told must be the one between the figures that are shown, which are in tenths.
    shown = {move: round(trial.mean_points(tried[move]), 1) for move in tried}
    worse = {
        move: round(shown[best] - shown[move], 1)
        for move, gap in gaps.items()
        if _clear(gap) or _clear(trial.gap_in_worth(best, tried[move]))
    }
    options = tuple(Option(move, trial.mean_points(tried[move])) for move in (best, *rest))
    return Verdict(best, worse, tuple(move for move in rest if move not in worse)), options


def _clear(gap: Gap) -> bool:
    return gap.mean >= SLIGHT and gap.exceeds(CLEAR)


def _without(view: View, card: Card) -> View:
    hand = tuple(held for held in view.hand if held is not card)
    return replace(
        view,
        hand=hand,
        discards=(*view.discards, card),
        legal=house.discardable(hand, view.trumps),
        hand_sizes=tuple(size - (seat == view.seat) for seat, size in enumerate(view.hand_sizes)),
    )
