"""Every legal move of one position, judged against the best, with a reason that does not name the best."""

from dataclasses import dataclass
from random import Random

from bot.ai.claims import Claim, Kind, Reason
from bot.ai.faults import bid_faults, card_fault
from bot.ai.knowledge import Knowledge
from bot.ai.lines import Lines
from bot.ai.search import CLEAR
from bot.ai.trial import Trial
from bot.engine import Bid, Card, Move, View

SAMPLES, WORK = 1_500, 300_000
AS_GOOD = 0.25  # points; a move that is behind by less is accepted
MAIN_SHARE = 1 / 3  # of a move's cost, the least that a trump must account for to be named in the reason


@dataclass(frozen=True, slots=True)
class Judgement:
    """An accepted move is about as good as the best, and has no cost or reason.

    `cost` is the expected points of the best move less its own, as `advice.Option` counts them. It is 0 for
    a move that loses only chances of winning.
    """

    move: Move
    accepted: bool
    cost: float = 0.0
    reason: Reason = ()


class Comparison:
    """A trial of all the legal moves. `best` is `favourite`, unless another move is clearly better."""

    def __init__(self, view: View, favourite: Move, rng: Random) -> None:
        self._known = Knowledge(view)
        self.tried = self._known.stand_ins(favourite)
        self.trial = Trial(view, list(dict.fromkeys(self.tried.values())), rng)
        self.trial.sample(SAMPLES, WORK)
        leader = self.trial.ranked()[0]
        self.best = leader if self.trial.gap_in_worth(leader, favourite).exceeds(CLEAR) else favourite

    def judgements(self, mistake: Move) -> tuple[Judgement, ...]:
        """In the order of the legal moves. Neither `mistake` nor any move that did as badly is accepted."""
        trial, view = self.trial, self._known.view
        lines, worst_accepted = (
            Lines(view, trial, self.tried),
            trial.gap_in_worth(self.best, self.tried[mistake]).mean,
        )

        def judge(move: Move) -> Judgement:
            worth = trial.gap_in_worth(self.best, self.tried[move])
            cost = max(0.0, trial.gap_in_points(self.best, self.tried[move]).mean)
            behind = worth.exceeds(CLEAR) and max(cost, worth.mean) >= AS_GOOD
            if not behind and worth.mean < worst_accepted:
                return Judgement(move, True)
            return Judgement(move, False, cost, self._reason(move, cost, lines))

        return tuple(map(judge, view.legal))

    def _reason(self, move: Move, cost: float, lines: Lines) -> Reason:
        """A fault if there is one, else a line of play, else only that the move did worse."""
        if cost < AS_GOOD:
            return (Claim(Kind.LESS_SAFE, move),)
        if isinstance(move, Bid) and (faults := bid_faults(self._known.view, move)):
            return faults
        losses = lines.losses(move, self.best)
        if isinstance(move, Card):
            for prize in (card for card, loss in losses.items() if loss >= MAIN_SHARE * cost):
                if fault := card_fault(self._known, move, Card(self.best), prize):
                    return (fault,)
        for prize in (card for card, loss in losses.items() if loss > 0):
            if example := lines.example(move, self.best, prize):
                return (example,)
        return (Claim(Kind.BEHIND, move),)
