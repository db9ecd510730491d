"""What the policy learns from: its choices in new deals, with the outcome of every move open to it."""

from typing import NamedTuple

import numpy as np

from bench.train.sparring import moves_in_style
from bot.ai.baseline import PLAIN
from bot.ai.learned.batch import Array, Batch
from bot.ai.learned.policy import Policy, play_out
from bot.ai.learned.sight import OUTPUTS, Sight
from bot.ai.tactics import SHARP

DEALS = 512  # in a round
STYLES, LEARNER = (PLAIN, SHARP), -1
SHARES = (0.3, 0.15, 0.55)  # of the deals, those played against each style, and against itself
LAPSES = 0.04  # the share of its moves made at random, so that it also learns to answer bad play


class Experience(NamedTuple):
    sight: Sight
    margins: Array  # by choice and output, the mover's points less the other seat's at the end of the hand

    def rows(self, chosen: Array) -> "Experience":
        return Experience(Sight(*(field[chosen] for field in self.sight)), self.margins[chosen])


def play_round(policy: Policy, rng: np.random.Generator) -> Experience:
    """Every move of a choice is played out on the same cards, so that the luck of the deal cancels out."""
    choices, styles = _choices_met(policy, rng)
    sight = Sight.of(choices)
    rows, outputs = np.nonzero(sight.legal)
    player = _Tables(policy, styles[rows]).moves
    points = play_out(choices.rows(rows), sight.moves[rows, outputs], player, rng).points
    margins = np.zeros(sight.legal.shape, np.float32)
    margins[rows, outputs] = (points[:, 0] - points[:, 1]) * (1 - 2 * choices.seat[rows])
    return Experience(sight, margins)


class _Tables(NamedTuple):
    """Who plays in each row of a batch."""

    policy: Policy
    styles: Array  # by row and seat, an index of STYLES, or LEARNER

    def moves(self, batch: Batch, rows: Array) -> Array:
        """The move of each seat. `rows` are those of `styles` that the batch still has."""
        styles, moves = self.styles[rows, batch.seat], np.zeros(len(rows), np.int64)
        for index in np.unique(styles):
            own = np.flatnonzero(styles == index)
            part = batch.rows(own)
            moves[own] = self.policy.best(part) if index == LEARNER else moves_in_style(part, STYLES[index])
        return moves


def _choices_met(policy: Policy, rng: np.random.Generator) -> tuple[Batch, Array]:
    """The positions in which the learner had a choice in some new deals, shuffled, and who played them."""
    styles = np.full((DEALS, 2), LEARNER)
    styles[np.arange(DEALS), np.arange(DEALS) % 2] = rng.choice(
        [*range(len(STYLES)), LEARNER], DEALS, p=SHARES
    )
    batch, deals, met = Batch.dealt(DEALS, rng), np.arange(DEALS), []
    while count := len(deals):
        sight, learns = Sight.of(batch), styles[deals, batch.seat] == LEARNER
        chooses = learns & (sight.legal.sum(1) > 1)
        met.append((*batch.rows(chooses), styles[deals[chooses]]))
        lapses = (rng.random((count, 1)) < LAPSES) & sight.legal
        scores = np.where(lapses, 0, policy.activations(sight)[-1]) + rng.gumbel(size=(count, OUTPUTS))
        moves = sight.moves[np.arange(count), scores.argmax(1)].astype(np.int64)
        moves[~learns] = _Tables(policy, styles).moves(batch.rows(~learns), deals[~learns])
        batch = batch.play(moves, rng)
        batch, deals = batch.rows(batch.open()), deals[batch.open()]
    *fields, styles = map(np.concatenate, zip(*met, strict=True))
    shuffled = rng.permutation(len(styles))
    return Batch(*fields).rows(shuffled), styles[shuffled]
