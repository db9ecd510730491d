"""Cards as small numbers and sets of cards as bit masks, for code that plays thousands of hands a move.

Cards are numbered 1 to 52 from dearest to cheapest, so the numbering depends on trumps, and
`mask.bit_length()` is the cheapest card of a set. The trumps come first: `mask & TRUMPS` indexes a table.
"""

from collections.abc import Iterable
from typing import NamedTuple

from bot.engine import Card, Suit, View
from bot.engine.cards import DECK
from bot.engine.house import pips
from bot.engine.trick import Trick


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
    """The numbers of the cards in a mask, cheapest first."""
    numbers = []
    while mask:
        numbers.append(number := mask.bit_length())
        mask ^= BIT[number]
    return numbers


def renumbered(mask: int, trumps: Suit, new_trumps: Suit) -> int:
    """The same cards, as a mask for other trumps."""
    return mask_of([CARD[trumps][number] for number in numbers_in(mask)], new_trumps)


def dearest(mask: int) -> int:
    """The number of the most valuable card in a mask."""
    return (mask & -mask).bit_length()


def cheaper_than(number: int) -> int:
    """The mask of all the cards that are cheaper than this one."""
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
TEN_AND_FIVE = mask_of((Card("TS"), Card("5S")), _ANY)  # the trumps that are worth most, and easily beaten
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


class OpenTrick(NamedTuple):
    """A trick in progress, in card numbers and masks. Before the lead every field is 0."""

    led: int = 0  # the mask of the suit
    best: int = 0  # the card that is winning
    taker: int = 0  # the seat that played it
    points: int = 0
    size: int = 0

    @classmethod
    def of(cls, trick: Trick, trumps: Suit) -> "OpenTrick":
        so_far = cls()
        for seat, card in trick.plays:
            so_far = so_far.plus(seat, NUMBER[trumps][card])
        return so_far

    def plus(self, seat: int, card: int) -> "OpenTrick":
        best, taker = (
            (card, seat) if not self.led or BIT[card] & BEATS[self.best] else (self.best, self.taker)
        )
        return OpenTrick(self.led or SUIT[card], best, taker, self.points + POINTS[card], self.size + 1)


def require_turn(view: View) -> int:
    """The view's seat. Raises ValueError unless it is to move."""
    if view.seat is None or view.seat != view.turn:
        raise ValueError("the view's seat is not to move")
    return view.seat


def live_cards(view: View) -> int:
    """The mask of the cards that may yet be played, for all that the seat knows, its own hand included."""
    played = [card for trick in (*view.tricks, view.trick) for _, card in trick.plays]
    return ALL ^ mask_of((*played, *view.turned, *view.discards), view.trumps)


def unseen_cards(view: View) -> int:
    """The mask of the cards that the seat has not seen: other seats' cards, and the stock."""
    return live_cards(view) ^ mask_of(view.hand, view.trumps)
