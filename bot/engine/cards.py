"""Cards and bids. Each is a string: its own notation."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum

RANKS = "23456789TJQKA"
TRUMP_POINTS = {"T": 10, "5": 5, "A": 4, "K": 3, "Q": 2, "J": 1}


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"

    @property
    def symbol(self) -> str:
        return "♠♥♦♣"["SHDC".index(self)]

    @property
    def word(self) -> str:
        return self.name.lower()


class Card(str):
    """One of the 52 cards, such as `Card("TD")`. Raises ValueError for any other text."""

    rank: str
    suit: Suit
    height: int  # 0 for a two, 12 for an ace

    def __new__(cls, code: str) -> Card:
        try:
            return _CARDS[code]
        except (KeyError, TypeError):
            raise ValueError(f"{code!r:.20} is not a card") from None

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a card cannot be changed")

    @property
    def face(self) -> str:
        """The rank as players see it."""
        return "10" if self.rank == "T" else self.rank

    @property
    def label(self) -> str:
        return self.face + self.suit.symbol

    def points(self, trumps: Suit) -> int:
        return TRUMP_POINTS.get(self.rank, 0) if self.suit is trumps else 0


class Bid(StrEnum):
    STAND = "stand"
    BEG = "beg"
    GIVE = "give"
    RUN = "run"


Move = Card | Bid


def _make_card(rank: str, suit: Suit) -> Card:
    card = str.__new__(Card, rank + suit)
    vars(card).update(rank=rank, suit=suit, height=RANKS.index(rank))
    return card


_CARDS = {rank + suit: _make_card(rank, suit) for suit in Suit for rank in RANKS}
DECK = tuple(_CARDS.values())
MOVES: dict[str, Move] = {**_CARDS, **{bid.value: bid for bid in Bid}}

# Black and red suits alternate, so that neighbours in a hand are easy to tell apart.
_PLACE = {card: ("SHCD".index(card.suit), -card.height) for card in DECK}


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Cards as a player holds them: by suit, highest first."""
    return tuple(sorted(cards, key=_PLACE.__getitem__))
