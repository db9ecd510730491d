"""The policy at a real seat: its move for a view, and trials that it plays out."""

from collections.abc import Iterable, Sequence
from random import Random

import numpy as np

from bot.ai.bits import CARD, NUMBER
from bot.ai.learned import batch as batches
from bot.ai.learned.batch import BIT, KEEP, LANE, MOVES, REFUSE, Array, Batch
from bot.ai.learned.policy import play_out, trained
from bot.ai.position import require_turn
from bot.ai.trial import Trial
from bot.engine import Bid, Card, Move, Suit, View
from bot.engine.deal import Phase

WORK_A_CARD = 3  # a card that the policy plays takes about as long as this many by rules of thumb
_BIDS = {Bid.STAND: KEEP, Bid.GIVE: KEEP, Bid.BEG: REFUSE, Bid.RUN: REFUSE}
_STAGES = {Bid.STAND: batches.STOOD, Bid.GIVE: batches.GIVEN, Bid.RUN: batches.RUN}
_LANES = {trumps: sorted(Suit, key=lambda suit: suit is not trumps) for trumps in Suit}


def number_of(move: Move, trumps: Suit) -> int:
    """As a batch numbers it."""
    return _BIDS[move] if isinstance(move, Bid) else LANE * _LANES[trumps].index(move.suit) + move.height


def batch_of(view: View, rng: np.random.Generator) -> Batch:
    """One row, in which the other seat holds no cards, with no points scored yet."""

    def cards(some: Iterable[Card]) -> Array:
        return np.array([sum(1 << number_of(card, view.trumps) for card in some)], np.uint64)

    plays = [play for trick in (*view.tricks, view.trick) for play in trick.plays]
    eldest, dealer = (
        cards([*(card for by, card in plays if by == seat), *(view.hand if seat == view.seat else ())])
        for seat in (view.eldest, view.dealer)
    )
    stage = _STAGES[view.bids[-1]] if view.phase is Phase.PLAY else batches.STAND_OR_BEG
    batch = Batch.of(eldest, dealer, cards(view.turned), stage)
    for move in [card for _, card in plays] if view.phase is Phase.PLAY else view.bids:
        batch = batch.play(np.array([number_of(move, view.trumps)]), rng)
    return batch._replace(points=0 * batch.points, other_points=0 * batch.points)


def policy_move(view: View) -> Move:
    (best,) = trained().best(batch_of(view, np.random.default_rng(0)))
    return next(move for move in view.legal if number_of(move, view.trumps) == best)


class PolicyTrial(Trial):
    """A trial in which the policy plays on in both seats, on all the guesses at once."""

    def __init__(self, view: View, moves: Sequence[Move], rng: Random) -> None:
        super().__init__(view, moves, rng)
        self._view, self._rng = view, np.random.default_rng(rng.getrandbits(64))
        self._start = batch_of(view, self._rng)
        # A batch and `bits` number the cards differently.
        self._in_batch = np.array([number_of(card, view.trumps) for card in CARD[view.trumps].values()])
        self._in_bits = np.zeros(MOVES, np.uint8)
        self._in_bits[self._in_batch] = list(NUMBER[view.trumps].values())

    def sample(self, count: int, work: int) -> None:
        view, moves = self._view, self.moves
        work_a_guess = WORK_A_CARD * len(moves) * sum(view.hand_sizes)
        count = max(1, min(count, (work - self.work) // work_a_guess))
        self.samples += count
        self.overhead += count * work_a_guess
        guesses = np.array([self.sampler.deal()[1 - require_turn(view)] for _ in range(count)])
        held = guesses[:, None] >> np.arange(len(self._in_batch)) & 1 > 0
        batch = self._start.rows(np.zeros(count * len(moves), int))
        batch = batch._replace(other_hand=np.tile((BIT[self._in_batch] * held).sum(1), len(moves)))
        first = np.repeat([number_of(move, view.trumps) for move in moves], count)
        ending = play_out(batch, first, lambda batch, _: trained().best(batch), self._rng)
        totals = ending.points[:, [view.eldest, view.dealer]] + view.scores
        lines = self._in_bits[ending.moves]
        if view.phase is not Phase.PLAY:
            lines[ending.stage == batches.RUN] = 0
        for row, (final, line) in enumerate(zip(totals.tolist(), lines, strict=True)):
            self.record(moves[row // count], tuple(final), line.tobytes().replace(b"\0", b""))
