"""Moves the network toward the moves that scored more.

It sees only its own seat's cards, so over many deals it learns what is best on average.
"""

from collections import deque
from itertools import pairwise

import numpy as np
from tqdm import trange

from bench.train.experience import Experience, play_round
from bot.ai.learned.batch import KEEP, Array
from bot.ai.learned.policy import Policy
from bot.ai.learned.sight import INPUTS, OUTPUTS

WIDTHS = (INPUTS, 160, 96, 64, OUTPUTS)
REMEMBERED, REPLAYED = (
    100,
    3,
)  # rounds: those kept, and those of them that are learned again with each new one
STEP = 512  # choices in one step of the optimiser
RATE = 2.5e-3  # of learning, at the start; it falls to nothing
DECAY = 0.02  # of the weights, in proportion to the rate
FIRST_SLACK, LAST_SLACK = 0.25, 0.04  # points: a move that is this much worse is played e times less often
BID_WEIGHT = 0.3  # a bid's outcome is far noisier than a card's, so each one counts for less
LEAST_SCORE = -20  # below the best; smaller chances would slow the arithmetic


class _Adam:
    """The optimiser of that name, with its usual constants. It changes the arrays in place."""

    def __init__(self, arrays: list[Array]) -> None:
        self.arrays, self.steps = arrays, 0
        self.means = [np.zeros_like(array) for array in arrays]
        self.squares = [np.zeros_like(array) for array in arrays]

    def climb(self, slopes: list[Array], rate: float) -> None:
        self.steps += 1
        stride = rate * (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for array, mean, square, slope in zip(self.arrays, self.means, self.squares, slopes, strict=True):
            slope += 1e-12  # The means of an unused weight would otherwise shrink to slow subnormal numbers.
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope * slope - square)
            array += stride * mean / (np.sqrt(square) + 1e-8) - rate * DECAY * array


def _untrained(rng: np.random.Generator) -> Policy:
    layers = [
        (rng.standard_normal((ins, outs), np.float32) * (2 / ins) ** 0.5, np.zeros(outs, np.float32))
        for ins, outs in pairwise(WIDTHS)
    ]
    layers[-1][0][:] *= 0.1  # so that it starts with no favourite moves
    return Policy(layers)


def _slopes(policy: Policy, experience: Experience, slack: float) -> list[Array]:
    """The gradient, by array of the policy, of its expected margin plus `slack` times its entropy."""
    sight, margins = experience
    *inputs, scores = policy.activations(sight)
    scores = np.maximum(scores - scores.max(1, keepdims=True), LEAST_SCORE)
    chances = np.exp(scores) * sight.legal
    chances /= chances.sum(1, keepdims=True)
    gains = margins - slack * scores
    slope = chances * (gains - (chances * gains).sum(1, keepdims=True)) / len(scores)
    slope[sight.legal[:, KEEP]] *= BID_WEIGHT
    found: list[Array] = []
    for (weights, _), values in zip(policy.layers[::-1], inputs[::-1], strict=True):
        found = [values.T @ slope, slope.sum(0), *found]
        if values is not sight.inputs:
            slope = slope @ weights.T * (values > 0)
    return found


def train(seed: int, rounds: int) -> Policy:
    rng = np.random.default_rng(seed)
    policy, memory = _untrained(rng), deque[Experience](maxlen=REMEMBERED)
    optimiser = _Adam([array for layer in policy.layers for array in layer])
    for number in trange(rounds, unit="round", leave=False, disable=None):
        done = number / rounds
        slack = FIRST_SLACK * (LAST_SLACK / FIRST_SLACK) ** done
        memory.append(play_round(policy, rng))
        for index in (-1, *rng.integers(len(memory), size=REPLAYED)):
            count = len(memory[index].margins)
            for rows in np.array_split(np.arange(count), count // STEP):
                optimiser.climb(_slopes(policy, memory[index].rows(rows), slack), RATE * (1 - done))
    return policy
