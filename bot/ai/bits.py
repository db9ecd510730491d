"""Cards as small numbers and sets of cards as bit masks, for code that plays thousands of hands a move.

Cards are numbered 1 to 52 from dearest to cheapest, so the numbering depends on trumps, and
`mask.bit_length()` is the cheapest card of a set. The trumps come first: `mask & TRUMPS` indexes a table.
"""

from collections.abc import Iterable

from bot.engine import Card, Suit
from bot.engine.cards import DECK
from bot.engine.house import pips


def _dearest_first(trumps: Suit) -> list[Card]:
    suits = list(Suit)
    return sorted(
        DECK,
        key=lambda card: (card.points(trumps), card.suit is trumps, card.height, suits.index(card.suit)),
        reverse=True,
    )


CARD = {trumps: dict(enumerate(_dearest_first(trumps), 1)) for trumps in Suit}
NUMBER = {trumps: {card: number for number, card in CARD[trumps].items()} for trumps in Suit}
BIT = (0, *(1 << place for place in range(52)))


def mask_of(cards: Iterable[Card], trumps: Suit) -> int:
    number = NUMBER[trumps]
    return sum(BIT[number[card]] for card in cards)


def numbers_in(mask: int) -> list[int]:
    """The cards of a set, cheapest first."""
    numbers = []
    while mask:
        numbers.append(number := mask.bit_length())
        mask ^= BIT[number]
    return numbers


def dearest(mask: int) -> int:
    return (mask & -mask).bit_length()


def cheaper_than(number: int) -> int:
    return ALL >> number << number


# The tables below are the same whichever suit is trumps, so any suit serves to build them.
_ANY = Suit.SPADES
_CARDS = list(CARD[_ANY].values())
_SUITS = {suit: mask_of((card for card in DECK if card.suit is suit), _ANY) for suit in Suit}


def _beating(best: Card) -> int:
    higher = mask_of((card for card in DECK if card.suit is best.suit and card.height > best.height), _ANY)
    return higher if best.suit is _ANY else higher | TRUMPS


ALL = (1 << 52) - 1
TRUMPS = _SUITS[_ANY]
PLAIN_SUITS = tuple(mask for mask in _SUITS.values() if mask != TRUMPS)
PRIZES = mask_of((Card("TS"), Card("5S")), _ANY)  # the ten and the five: worth most, and easily beaten
SCORING = mask_of((card for card in DECK if card.points(_ANY)), _ANY)
WITH_PIPS = mask_of((card for card in DECK if pips(card, _ANY)), _ANY)

# By card number.
SUIT = (0, *(_SUITS[card.suit] for card in _CARDS))
BEATS = (0, *map(_beating, _CARDS))  # the cards that take over a trick from this one
POINTS = (0, *(card.points(_ANY) for card in _CARDS))
PIPS = (0, *(pips(card, _ANY) for card in _CARDS))


def _by_set_of_trumps() -> tuple[tuple[int, ...], tuple[int, ...]]:
    highest, strength = [0], [0]
    for number in range(1, 14):
        highest += [top if BIT[top] & BEATS[number] else number for top in highest]
        strength += [total + 1 + POINTS[number] for total in strength]
    return tuple(highest), tuple(strength)


# By set of trumps: its highest card (0 if it is empty), and its size plus its points.
HIGHEST, STRENGTH = _by_set_of_trumps()
