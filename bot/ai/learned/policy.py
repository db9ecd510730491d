"""A small neural network that scores the moves of a seat from what that seat can see."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bot.ai.learned.batch import NO_CARD, Array, Batch
from bot.ai.learned.sight import Sight

WEIGHTS = Path(__file__).with_name("weights.npz")
ILLEGAL = np.float32(-1e9)  # the score of a move that is not legal
# In multiples of these, float32 sums are exact in any order, so every machine gets the same scores.
WEIGHT_GRAIN, VALUE_GRAIN = 2**-9, 2**-7

# Given the hands that are still open, and their rows in the first batch, it returns a move for each.
Player = Callable[[Batch, Array], Array]


class Policy(NamedTuple):
    layers: list[tuple[Array, Array]]  # weights and biases
    rounded: bool = False  # whether it keeps to the grains, which would hinder training

    def activations(self, sight: Sight) -> list[Array]:
        """The inputs and each layer's outputs. The last are the moves' scores: their log odds."""
        found = [sight.inputs]
        for depth, (weights, biases) in enumerate(self.layers, 1):
            values = found[-1] @ weights
            values += biases
            if depth < len(self.layers):
                np.maximum(values, 0, out=values)
                if self.rounded:
                    _round(values, VALUE_GRAIN)
            found.append(values)
        found[-1] += ILLEGAL * ~sight.legal
        return found

    def best(self, batch: Batch) -> Array:
        """The move that it scores highest in each hand."""
        legal = batch.legal()
        moves: Array = np.bitwise_count(legal - 1).astype(np.int64)  # right where only one is legal
        choices = np.flatnonzero(legal & legal - 1)
        if len(choices):
            sight = Sight.of(batch.rows(choices))
            moves[choices] = sight.moves[np.arange(len(choices)), self.activations(sight)[-1].argmax(1)]
        return moves

    def save(self, path: Path) -> None:
        np.savez(path, *(array.astype(np.float16) for layer in self.layers for array in layer))


def _round(values: Array, grain: float) -> Array:
    """In place."""
    values /= grain
    np.rint(values, out=values)
    values *= grain
    return values


@cache
def trained(path: Path = WEIGHTS) -> Policy:
    with np.load(path) as file:
        arrays = [_round(array.astype(np.float32), WEIGHT_GRAIN) for array in file.values()]
    return Policy(list(zip(arrays[::2], arrays[1::2], strict=True)), rounded=True)


class Ending(NamedTuple):
    """How each hand of a batch went."""

    points: Array  # by row and seat
    moves: Array  # by row and turn, filled out with NO_CARD
    stage: Array  # at which the bidding ended


def play_out(batch: Batch, moves: Array, player: Player, rng: np.random.Generator) -> Ending:
    """Make `moves`, and let `player` go on in both seats until no points are left."""
    count = len(moves)
    rows, points, stage = np.arange(count), np.zeros((count, 2), np.int64), np.zeros(count, np.int64)
    turns = []
    while True:
        turns.append(np.full(count, NO_CARD, np.int8))
        turns[-1][rows] = moves
        batch = batch.play(moves, rng)
        points[rows, batch.seat], points[rows, 1 - batch.seat] = batch.points, batch.other_points
        stage[rows] = batch.stage
        going = np.flatnonzero(batch.open())
        if not len(going):
            return Ending(points, np.stack(turns, 1), stage)
        rows, batch = rows[going], batch.rows(going)
        moves = player(batch, rows)
