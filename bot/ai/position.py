"""A seat's view in the numbers and masks of `bits`."""

from typing import NamedTuple

from bot.ai.bits import ALL, BEATS, BIT, NUMBER, POINTS, SUIT, mask_of
from bot.engine import Suit, View
from bot.engine.trick import Trick


class Pile(NamedTuple):
    """A trick in progress. Before the lead every field is 0."""

    led: int = 0  # the mask of the suit
    best: int = 0
    taker: int = 0
    points: int = 0
    size: int = 0

    @classmethod
    def of(cls, trick: Trick, trumps: Suit) -> "Pile":
        pile = cls()
        for seat, card in trick.plays:
            pile = pile.plus(seat, NUMBER[trumps][card])
        return pile

    def plus(self, seat: int, card: int) -> "Pile":
        best, taker = (
            (card, seat) if not self.led or BIT[card] & BEATS[self.best] else (self.best, self.taker)
        )
        return Pile(self.led or SUIT[card], best, taker, self.points + POINTS[card], self.size + 1)


def require_turn(view: View) -> int:
    """The view's seat. Raises ValueError unless it is to move."""
    if view.seat is None or view.seat != view.turn:
        raise ValueError("the view's seat is not to move")
    return view.seat


def live_cards(view: View) -> int:
    """The cards that may yet be played, for all that the seat knows. Its own hand is among them."""
    played = [card for trick in (*view.tricks, view.trick) for _, card in trick.plays]
    return ALL ^ mask_of((*played, *view.turned, *view.discards), view.trumps)


def unseen_cards(view: View) -> int:
    return live_cards(view) ^ mask_of(view.hand, view.trumps)
