"""The product's levels, and strangers whose habits the search knows nothing about."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from bot.ai import baseline, choose
from bot.ai.tactics import SHARP
from bot.engine import Bid, Card, Move, View
from bot.engine.deal import Phase

Player = Callable[[View, Random], Move]


def level(name: str) -> Player:
    return lambda view, rng: choose(view, name, rng)


def sharp(view: View, rng: Random) -> Move:
    """The search's own rules of thumb, without the search."""
    return baseline.move(view, SHARP)


def _plain(view: View) -> list[Card]:
    return [card for card in view.hand if card.suit is not view.trumps]


def high_card(view: View, rng: Random) -> Move:
    return max(_plain(view), key=lambda card: card.height, default=baseline.move(view))


def long_suit(view: View, rng: Random) -> Move:
    suits = [card.suit for card in view.hand]
    return max(_plain(view), key=lambda c: (suits.count(c.suit), -c.height), default=baseline.move(view))


def any_safe_card(view: View, rng: Random) -> Move:
    return rng.choice([card for card in view.hand if card.points(view.trumps) < 5] or view.hand)


@dataclass(frozen=True)
class Stranger:
    """Has its own bid threshold and leads, and throws any worthless card on a trick that it does not want."""

    keeps_trumps_from: int
    lead: Player

    def __call__(self, view: View, rng: Random) -> Move:
        trumps = view.trumps
        if isinstance(view.legal[0], Bid):
            strength = sum(1 + card.points(trumps) for card in view.hand if card.suit is trumps)
            return baseline.bid(view, strength >= self.keeps_trumps_from)
        if view.phase is Phase.PLAY and not view.trick.plays:
            return self.lead(view, rng)
        usual = baseline.move(view)
        plain = [card for card in _plain(view) if card in view.legal]
        return rng.choice(plain) if usual in plain and not view.trick.points(trumps) else usual


BOLD, TIMID, LOOSE = Stranger(1, high_card), Stranger(7, long_suit), Stranger(5, any_safe_card)
