"""The points that a player gave away, and their costliest decisions, judged on what they could see."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import NamedTuple

from bot.ai.bits import require_turn
from bot.ai.judging import Judgement, judge
from bot.ai.knowledge import Knowledge
from bot.ai.reasons import Reason
from bot.ai.search import candidates, nothing_at_stake
from bot.ai.simulation import Simulation
from bot.engine import Move, View
from bot.engine.deal import Phase

# WORK is a pass's budget of cards played in rollouts, shared among all the game's decisions.
SCREEN_SAMPLES, SCREEN_WORK = 200, 2_000_000
MEASURE_SAMPLES, MEASURE_WORK = 400, 800_000
SUSPECTS = 6  # the most decisions that are looked at closely
LEAST_COST = 0.5  # points; a smaller gap says more about the model of the opponents than about the player
SHOWN = 3


@dataclass(frozen=True, slots=True)
class Mistake:
    """A decision that clearly cost points."""

    index: int  # in the decisions that were reviewed
    view: View
    played: Move
    better: Move
    judgements: tuple[Judgement, ...]  # of every legal move, the best first

    def judgement(self, move: Move) -> Judgement:
        """The judgement of one move. Raises ValueError if it is not legal."""
        (found,) = (judgement for judgement in self.judgements if judgement.move == move)
        return found

    @property
    def cost(self) -> float:
        return self.judgement(self.played).cost

    @property
    def reason(self) -> Reason:
        return self.judgement(self.played).reason


@dataclass(frozen=True, slots=True)
class Review:
    """A player's review. `given_away` is the expected points lost in all `judged` decisions, shown or not.

    That estimate is unbiased, so its noise cancels over many games. After good play it may be below 0.
    """

    judged: int  # the decisions that offered a choice
    given_away: float
    mistakes: tuple[Mistake, ...]  # costliest first


class _Suspect(NamedTuple):
    """A decision that may be a mistake, with an estimate of its cost."""

    cost: float
    place: int  # its index in the decisions
    view: View
    played: Move
    better: Move


def review(decisions: Sequence[tuple[View, Move]], rng: Random) -> Review:
    """Review a player's decisions, each a view and the move that they made in it.

    Raises ValueError if a view's seat is not to move, or its move is not legal.
    """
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
    checked = (_confirm(suspect, rng) for suspect in measured[:SUSPECTS] if suspect.cost >= LEAST_COST)
    mistakes = sorted(islice(filter(None, checked), SHOWN), key=lambda mistake: -mistake.cost)
    return Review(len(choices), sum(suspect.cost for suspect in measured), tuple(mistakes))


def _costliest(suspects: list[_Suspect]) -> list[_Suspect]:
    return sorted(suspects, key=lambda suspect: -suspect.cost)


def _screen(place: int, view: View, played: Move, work: int, rng: Random) -> _Suspect | None:
    """Simulate briefly, and return a suspect if another move seems to gain points and chances of winning."""
    if nothing_at_stake(view):
        return None
    equal = Knowledge(view).equivalents(played)
    if not (others := [move for move in candidates(view) if move not in equal]):
        return None
    simulation = Simulation(view, [played, *others], rng)
    simulation.sample(SCREEN_SAMPLES, work)
    better = simulation.ranked()[0]
    cost = simulation.gap_in_points(better, played).mean
    return _Suspect(cost, place, view, played, better) if cost > 0 else None


def _one_for_each_set_of_discards(
    suspects: list[_Suspect], decisions: Sequence[tuple[View, Move]]
) -> list[_Suspect]:
    """The suspects, with only the costliest discard of each hand.

    A card that was wrongly kept is one error, however many others went in its place, and a card that went a
    moment later is no better choice.
    """
    gone = {(view.hand_number, move) for view, move in decisions if view.phase is Phase.DISCARD}
    discards = {
        suspect.view.hand_number: suspect
        for suspect in reversed(_costliest(suspects))
        if suspect.view.phase is Phase.DISCARD and (suspect.view.hand_number, suspect.better) not in gone
    }
    return [*(suspect for suspect in suspects if suspect.view.phase is not Phase.DISCARD), *discards.values()]


def _measure(suspect: _Suspect, work: int, rng: Random) -> _Suspect:
    simulation = Simulation(suspect.view, [suspect.played, suspect.better], rng)
    simulation.sample(MEASURE_SAMPLES, work)
    return suspect._replace(cost=simulation.gap_in_points(suspect.better, suspect.played).mean)


def _confirm(suspect: _Suspect, rng: Random) -> Mistake | None:
    """The mistake, if a comparison of all the legal moves bears the suspicion out."""
    _, index, view, played, _ = suspect
    judgements = judge(view, rng)
    mistake = Mistake(index, view, played, judgements[0].move, judgements)
    return mistake if mistake.cost >= LEAST_COST else None
