"""Hints: the best move, and how every other legal move compares with it."""

from dataclasses import dataclass, replace
from random import Random

from bot.ai.bits import require_turn
from bot.ai.judging import Judgement, judge
from bot.engine import Card, Move, View, house
from bot.engine.deal import Phase
from bot.engine.rules import HAND_SIZE


@dataclass(frozen=True, slots=True)
class Advice:
    """A hint for one position. `options` judges every legal move, the best first.

    When the player must discard, `discards` has all the cards to go, and `options` are the choices for the
    last of them once the others have gone.
    """

    options: tuple[Judgement, ...]
    discards: tuple[Card, ...] = ()

    @property
    def best(self) -> Move:
        """The move to make now."""
        return self.discards[0] if self.discards else self.options[0].move


def advise(view: View, rng: Random) -> Advice:
    """The hint for a position. Raises ValueError for a view whose seat is not to move."""
    require_turn(view)
    if view.phase is not Phase.DISCARD:
        return Advice(judge(view, rng))
    count = len(view.hand) - HAND_SIZE
    discards: list[Card] = []
    for _ in range(count):
        options = judge(view, rng, effort=1 / count)
        discards.append(Card(options[0].move))
        hand = tuple(card for card in view.hand if card is not discards[-1])
        view = replace(
            view,
            hand=hand,
            discards=(*view.discards, discards[-1]),
            legal=house.discardable(hand, view.trumps),
            hand_sizes=tuple(size - (seat == view.seat) for seat, size in enumerate(view.hand_sizes)),
        )
    return Advice(options, tuple(discards))
