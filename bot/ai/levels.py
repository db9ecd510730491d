"""The levels of computer player, and `choose`, which makes a move at any of them."""

from operator import attrgetter
from random import Random

from bot.ai import baseline, search
from bot.ai.bits import require_turn
from bot.engine import Card, Move, View
from bot.engine.deal import Phase

LEVELS = ("easy", "normal", "hard", "expert")
EXPERT_BUDGET = 6  # `expert` may search this many times as much as `hard`
LAPSES = 0.6  # the share of its cards that `easy` plays on impulse


def choose(view: View, level: str, rng: Random) -> Move:
    """A legal move for the view's seat. Equal arguments give equal moves, in any process.

    Raises ValueError for an unknown level, or a view whose seat is not to move.
    """
    if level not in LEVELS:
        raise ValueError(f"level must be one of {', '.join(LEVELS)}")
    require_turn(view)
    if len(view.legal) == 1:
        return view.legal[0]
    if level == "easy":
        return _easy_move(view, rng)
    if level == "normal":
        return baseline.move(view)
    return search.move(view, rng, EXPERT_BUDGET if level == "expert" else 1)


def _easy_move(view: View, rng: Random) -> Move:
    """A move by a beginner, who often plays as if tricks counted rather than points."""
    trumps, height = view.trumps, attrgetter("height")
    if view.phase in (Phase.STAND_OR_BEG, Phase.GIVE_OR_RUN):
        # A beginner counts trumps and overlooks what they are worth.
        return baseline.bid(view, sum(card.suit is trumps for card in view.hand) >= 2)
    if view.phase is Phase.DISCARD or rng.random() >= LAPSES:
        return baseline.move(view)
    cards = [card for card in view.legal if isinstance(card, Card)]
    if not view.trick.plays:
        return max(cards, key=height)
    seat = require_turn(view)
    if view.side_of(view.trick.taker(trumps)) == view.side_of(seat):
        return baseline.move(view)
    winners = [card for card in cards if view.trick.plus(seat, card).taker(trumps) == seat]
    return max(winners, key=height) if winners else min(cards, key=height)
