"""Rules of thumb that are sharper than the baseline's. The search plays out its own cards by them.

The ten and the five are safest trumping a plain lead, so the rules work toward a void and off the lead.
"""

from bot.ai import baseline
from bot.ai.bits import BEATS, BIT, HIGHEST, PLAIN_SUITS, TEN_AND_FIVE, TRUMPS, dearest

_TEN = BIT[dearest(TEN_AND_FIVE)]
_HONOURS = BEATS[dearest(TEN_AND_FIVE)]


def _shortest_plain_suit(hand: int) -> int:
    shortest, fewest = 0, 14
    for suit in PLAIN_SUITS:
        if 0 < (count := (hand & suit).bit_count()) < fewest:
            shortest, fewest = hand & suit, count
    return shortest


def lead(hand: int, live: int) -> int:
    if live & _TEN & ~hand:
        top = HIGHEST[live & TRUMPS]
        if hand & BIT[top]:
            return top
        if (hand & _HONOURS).bit_count() > 1:
            return (hand & _HONOURS).bit_length()
    if hand > TRUMPS:
        return _shortest_plain_suit(hand).bit_length()
    return baseline.lead(hand, live)


def lively_lead(hand: int, live: int) -> int:
    """The lead in a lively game for two. A hand without the ten or five leads trumps, to catch one."""
    if live & TEN_AND_FIVE and not hand & TEN_AND_FIVE and hand & TRUMPS:
        return HIGHEST[hand & TRUMPS]
    return lead(hand, live)


def follow(
    legal: int, hand: int, live: int, led: int, best: int, points: int, last: bool, partners: bool
) -> int:
    card = baseline.follow(legal, hand, live, led, best, points, last, partners)
    if BIT[card] & TRUMPS or (points and not partners and BIT[card] & BEATS[best]):
        return card
    # Nothing is to be won, so be rid of a high card, which would only take the lead later.
    if following := legal & led:
        return dearest(following & ~BEATS[best] or following)
    return dearest(_shortest_plain_suit(hand) if hand & TEN_AND_FIVE else hand & ~TRUMPS)


SHARP = baseline.Style(lead, follow)
LIVELY = baseline.Style(lively_lead, follow)
