"""The `easy` level: it knows the game, but often plays as if tricks counted rather than points."""

from random import Random

from bot.ai import baseline
from bot.ai.position import require_turn
from bot.engine import Card, Move, View
from bot.engine.deal import Phase

LAPSES = 0.6  # the share of its cards that it plays on impulse


def move(view: View, rng: Random) -> Move:
    trumps = view.trumps
    if view.phase in (Phase.STAND_OR_BEG, Phase.GIVE_OR_RUN):
        # It counts its trumps and overlooks what they are worth.
        return baseline.bid(view, sum(card.suit is trumps for card in view.hand) >= 2)
    if view.phase is Phase.DISCARD or rng.random() >= LAPSES:
        return baseline.move(view)
    cards = [card for card in view.legal if isinstance(card, Card)]
    if not view.trick.plays:
        return max(cards, key=lambda card: card.height)
    seat = require_turn(view)
    if view.side_of(view.trick.taker(trumps)) == view.side_of(seat):
        return baseline.move(view)
    winners = [card for card in cards if view.trick.plus(seat, card).taker(trumps) == seat]
    if winners:
        return max(winners, key=lambda card: card.height)
    return min(cards, key=lambda card: card.height)
