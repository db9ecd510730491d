"""The `normal` level. It is frozen, because every published figure is measured against it."""

from collections.abc import Callable
from typing import NamedTuple

from bot.ai import bits
from bot.ai.bits import BEATS, BIT, CARD, HIGHEST, STRENGTH, TEN_AND_FIVE, TRUMPS, OpenTrick, live_cards
from bot.engine import Bid, Card, Move, View
from bot.engine.deal import Phase

KEEPS_TRUMPS_FROM = 3


class Style(NamedTuple):
    """A pair of rules for choosing a card, with the signatures of `lead` and `follow` below."""

    lead: Callable[[int, int], int]
    follow: Callable[[int, int, int, int, int, int, bool, bool], int]


def lead(hand: int, live: int) -> int:
    """The card to lead: the highest trump still `live` if it is held, else the cheapest card."""
    top = HIGHEST[live & TRUMPS]
    return top if hand & BIT[top] else hand.bit_length()


def follow(
    legal: int, hand: int, live: int, led: int, best: int, points: int, last: bool, partners: bool
) -> int:
    """The card to follow with. `points` are in the trick; `partners` says that `best` is a partner's card."""
    winners = legal & BEATS[best]
    if partners and legal & TEN_AND_FIVE and (last or (BIT[best] & TRUMPS and not live & BEATS[best])):
        return bits.dearest(legal)
    if winners & TEN_AND_FIVE and (last or led != TRUMPS):
        return bits.dearest(winners)
    if points and winners and not partners:
        return winners.bit_length()
    return legal.bit_length()


PLAIN = Style(lead, follow)


def bid(view: View, keep_trumps: bool) -> Bid:
    """The bid that keeps or refuses the suit proposed. A dealer who may not give must run."""
    if view.phase is Phase.STAND_OR_BEG:
        return Bid.STAND if keep_trumps else Bid.BEG
    return Bid.GIVE if keep_trumps and Bid.GIVE in view.legal else Bid.RUN


def move(view: View, style: Style = PLAIN) -> Move:
    trumps = view.trumps
    hand = bits.mask_of(view.hand, trumps)
    if view.phase in (Phase.STAND_OR_BEG, Phase.GIVE_OR_RUN):
        return bid(view, STRENGTH[hand & TRUMPS] >= KEEPS_TRUMPS_FROM)
    if view.phase is Phase.DISCARD:
        return CARD[trumps][hand.bit_length()]
    if not view.trick.plays:
        return CARD[trumps][style.lead(hand, live_cards(view))]
    trick = OpenTrick.of(view.trick, trumps)
    legal = bits.mask_of((card for card in view.legal if isinstance(card, Card)), trumps)
    last = trick.size == view.players - 1
    partners = view.side_of(trick.taker) == view.side_of(bits.require_turn(view))
    card = style.follow(legal, hand, live_cards(view), trick.led, trick.best, trick.points, last, partners)
    return CARD[trumps][card]
