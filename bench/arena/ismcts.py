"""OpenSpiel's information-set Monte Carlo tree search as a player. Needs the `arena` extra."""

from random import Random
from time import process_time
from types import SimpleNamespace

import numpy
import pyspiel
from open_spiel.python.algorithms import ismcts

from bench.arena.spiel_hand import ACTIONS, SpielHand
from bench.arena.timing import Timed
from bot.ai.sampling import Sampler
from bot.engine import Move, View

EXPLORATION = 10.0  # in points, about the spread of a hand's result
_TYPE = SimpleNamespace(
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
)
_GAME = SimpleNamespace(get_type=lambda: _TYPE)


class _RandomRollouts:
    """OpenSpiel's usual evaluator, without the cost of asking numpy for each card."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def evaluate(self, hand: SpielHand) -> list[int]:
        return hand.play_out(self.rng)

    def prior(self, hand: SpielHand) -> list[tuple[int, float]]:
        actions = hand.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]


class Ismcts:
    """Spends `multiple` times the rival's mean CPU time a move. It is lent the search's own sampler."""

    def __init__(self, rival: Timed, multiple: float) -> None:
        self.rival, self.multiple = rival, multiple
        self.moves, self.spent, self.simulations = 0, 0.0, 0
        self.random_state = numpy.random.RandomState(0)

    def __call__(self, view: View, rng: Random) -> Move:
        start = process_time()
        sampler = Sampler(view, rng)

        def guess(*_: object) -> SpielHand:
            return SpielHand.guessed(view, sampler.deal(), sampler.unseen, rng, _GAME)

        simulations = max(len(view.legal) + 1, self._affordable())
        bot = ismcts.ISMCTSBot(
            _GAME, _RandomRollouts(rng), EXPLORATION, simulations, random_state=self.random_state
        )
        bot.set_resampler(guess)
        action = int(bot.step(guess()))
        self.moves += 1
        self.simulations += simulations
        self.spent += process_time() - start
        return ACTIONS[action]

    def _affordable(self) -> int:
        """The bot counts simulations, not time, so go by what one has cost so far."""
        return (
            round(self.multiple * self.rival.watch.mean() * self.simulations / self.spent)
            if self.spent
            else 0
        )
