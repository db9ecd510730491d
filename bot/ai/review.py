"""The points that a player gave away, and their costliest decisions, judged on what they could see."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import NamedTuple

from bot.ai.claims import Reason
from bot.ai.judging import Comparison, Judgement
from bot.ai.knowledge import Knowledge
from bot.ai.position import require_turn
from bot.ai.search import candidates, nothing_at_stake
from bot.ai.trial import Trial
from bot.engine import Move, View
from bot.engine.deal import Phase

# Work is in cards played in rollouts. Each pass shares out its own, however long the game was.
SCREEN_SAMPLES, SCREEN_WORK = 200, 2_000_000
MEASURE_SAMPLES, MEASURE_WORK = 400, 800_000
SUSPECTS = 6  # the most decisions that are looked at closely
CERTAIN = 3.0  # standard errors: six suspects with nothing in them yield a mistake in about 1 review of 120
LEAST_COST = 0.5  # points; a smaller gap says more about the model of the opponents than about the player
SHOWN = 3


@dataclass(frozen=True, slots=True)
class Mistake:
    index: int  # in the decisions that were reviewed
    view: View
    played: Move
    better: Move
    judgements: tuple[Judgement, ...]  # of every legal move, in the view's order

    def judgement(self, move: Move) -> Judgement:
        """Raises ValueError for a move that is not legal."""
        return self.judgements[self.view.legal.index(move)]

    @property
    def cost(self) -> float:
        return self.judgement(self.played).cost

    @property
    def reason(self) -> Reason:
        return self.judgement(self.played).reason


@dataclass(frozen=True, slots=True)
class Review:
    """`given_away` is the expected points lost in all the `judged` decisions, shown as mistakes or not.

    Its noise falls on both sides, so that it cancels over many games. After good play it may be below 0.
    """

    judged: int  # the decisions that offered a choice
    given_away: float
    mistakes: tuple[Mistake, ...]  # costliest first


class _Suspect(NamedTuple):
    cost: float
    place: int  # in the decisions
    view: View
    played: Move
    better: Move


def review(decisions: Sequence[tuple[View, Move]], rng: Random) -> Review:
    """Raises ValueError if a view's seat is not to move, or its move is not legal."""
    for view, played in decisions:
        require_turn(view)
        if played not in view.legal:
            raise ValueError("a decision's move is not legal in its view")
    choices = [
        (place, view, view.legal[view.legal.index(move)])
        for place, (view, move) in enumerate(decisions)
        if len(view.legal) > 1
    ]
    screened = (_screen(*choice, SCREEN_WORK // len(choices), rng) for choice in choices)
    suspects = _one_for_each_set_of_discards([suspect for suspect in screened if suspect], decisions)
    # The best of several noisy moves looks better than it is, so each gap is measured on fresh guesses.
    measured = _costliest([_measure(suspect, MEASURE_WORK // len(suspects), rng) for suspect in suspects])
    checked = (_check(suspect, rng) for suspect in measured[:SUSPECTS] if suspect.cost >= LEAST_COST)
    mistakes = sorted(islice(filter(None, checked), SHOWN), key=lambda mistake: -mistake.cost)
    return Review(len(choices), sum(suspect.cost for suspect in measured), tuple(mistakes))


def _costliest(suspects: list[_Suspect]) -> list[_Suspect]:
    return sorted(suspects, key=lambda suspect: -suspect.cost)


def _screen(place: int, view: View, played: Move, work: int, rng: Random) -> _Suspect | None:
    """The decision, if another move seems to gain both points and chances of winning."""
    if nothing_at_stake(view):
        return None
    alike = Knowledge(view).alike(played)
    if not (others := [move for move in candidates(view) if move not in alike]):
        return None
    trial = Trial(view, [played, *others], rng)
    trial.sample(SCREEN_SAMPLES, work)
    better = trial.ranked()[0]
    cost = trial.gap_in_points(better, played).mean
    return _Suspect(cost, place, view, played, better) if cost > 0 else None


def _one_for_each_set_of_discards(
    suspects: list[_Suspect], decisions: Sequence[tuple[View, Move]]
) -> list[_Suspect]:
    """A hand's discards go together: one that went a moment later is no better choice, and a card that was
    wrongly kept is one error, however many others went in its place.
    """
    gone = {(view.hand_number, move) for view, move in decisions if view.phase is Phase.DISCARD}
    discards = {
        suspect.view.hand_number: suspect
        for suspect in reversed(_costliest(suspects))
        if suspect.view.phase is Phase.DISCARD and (suspect.view.hand_number, suspect.better) not in gone
    }
    return [*(suspect for suspect in suspects if suspect.view.phase is not Phase.DISCARD), *discards.values()]


def _measure(suspect: _Suspect, work: int, rng: Random) -> _Suspect:
    trial = Trial(suspect.view, [suspect.played, suspect.better], rng)
    trial.sample(MEASURE_SAMPLES, work)
    return suspect._replace(cost=trial.gap_in_points(suspect.better, suspect.played).mean)


def _check(suspect: _Suspect, rng: Random) -> Mistake | None:
    _, place, view, played, better = suspect
    comparison = Comparison(view, better, rng)
    moves = comparison.best, comparison.tried[played]
    cost, chances = comparison.trial.gap_in_points(*moves), comparison.trial.gap_in_worth(*moves)
    # Giving up points is no mistake if it did not also give up chances of winning.
    if cost.mean >= LEAST_COST and cost.exceeds(CERTAIN) and chances.exceeds(CERTAIN):
        return Mistake(place, view, played, comparison.best, comparison.judgements(played))
    return None
