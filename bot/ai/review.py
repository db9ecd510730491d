"""A player's costliest decisions, judged on what they could see at the time."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from bot.ai.claims import Reason
from bot.ai.knowledge import Knowledge
from bot.ai.position import require_turn
from bot.ai.reasons import Verdict, explain
from bot.ai.search import candidates, nothing_at_stake
from bot.ai.trial import Trial
from bot.engine import Move, View
from bot.engine.deal import Phase

# Work is in cards played in rollouts. Each pass shares out its own, however long the game was.
SCREEN_SAMPLES, SCREEN_WORK = 200, 2_000_000
CHECK_SAMPLES, CHECK_WORK = 2_000, 1_000_000
SUSPECTS = 10
CERTAIN = 3.0  # standard errors: ten suspects with nothing in them yield a mistake in about 1 review of 75
LEAST_COST = 0.5  # points; a smaller gap says more about the model of the opponents than about the player
SHOWN = 3


@dataclass(frozen=True, slots=True)
class Mistake:
    """`cost` is the expected points of `better` less those of `played`, as `advice.Option` counts them."""

    view: View
    played: Move
    better: Move
    cost: float
    reason: Reason = ()  # for the better move, against the one played


@dataclass(frozen=True, slots=True)
class Review:
    judged: int  # the decisions that offered a choice
    mistakes: tuple[Mistake, ...]  # costliest first


def review(decisions: Sequence[tuple[View, Move]], rng: Random) -> Review:
    """Raises ValueError if a view's seat is not to move, or its move is not legal."""
    for view, played in decisions:
        require_turn(view)
        if played not in view.legal:
            raise ValueError("a decision's move is not legal in its view")
    choices = [(view, view.legal[view.legal.index(move)]) for view, move in decisions if len(view.legal) > 1]
    # Discards go together, so one that went a moment later is no better choice.
    discarded = {
        (view.phase, view.hand_number, move) for view, move in decisions if view.phase is Phase.DISCARD
    }
    suspects = [
        suspect
        for view, played in choices
        if (suspect := _screen(view, played, SCREEN_WORK // len(choices), rng))
        and (view.phase, view.hand_number, suspect.better) not in discarded
    ]
    # The worst of many noisy gaps looks worse than it is, so each is measured again on fresh guesses.
    mistakes = [mistake for suspect in _costliest(suspects, SUSPECTS) if (mistake := _check(suspect, rng))]
    return Review(len(choices), _costliest(mistakes, SHOWN))


def _costliest(mistakes: list[Mistake], count: int) -> tuple[Mistake, ...]:
    return tuple(sorted(mistakes, key=lambda mistake: -mistake.cost)[:count])


def _screen(view: View, played: Move, work: int, rng: Random) -> Mistake | None:
    if nothing_at_stake(view):
        return None
    alike = Knowledge(view).alike(played)
    trial = Trial(view, [played, *(move for move in candidates(view) if move not in alike)], rng)
    trial.sample(SCREEN_SAMPLES, work)
    better = trial.ranked()[0]
    cost = trial.gap_in_points(better, played).mean
    return Mistake(view, played, better, cost) if cost > 0 else None


def _check(suspect: Mistake, rng: Random) -> Mistake | None:
    view, played, better = suspect.view, suspect.played, suspect.better
    trial = Trial(view, [played, better], rng)
    trial.sample(CHECK_SAMPLES, CHECK_WORK // SUSPECTS)
    cost = trial.gap_in_points(better, played)
    # Giving up points is no mistake if it did not also give up chances of winning.
    if (
        cost.mean >= LEAST_COST
        and cost.exceeds(CERTAIN)
        and trial.gap_in_worth(better, played).exceeds(CERTAIN)
    ):
        return Mistake(view, played, better, cost.mean, explain(view, Verdict(better, {played: cost.mean})))
    return None
