"""One round of cards."""

from __future__ import annotations

from dataclasses import dataclass

from bot.engine.cards import Card, Suit
from bot.engine.rules import side_of


@dataclass(frozen=True, slots=True)
class Trick:
    plays: tuple[tuple[int, Card], ...] = ()  # (seat, card), the lead first

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for _, card in self.plays)

    @property
    def led(self) -> Suit | None:
        return self.plays[0][1].suit if self.plays else None

    def plus(self, seat: int, card: Card) -> Trick:
        return Trick((*self.plays, (seat, card)))

    def best(self, trumps: Suit) -> tuple[int, Card]:
        """The seat and the card that are winning the trick so far."""
        led = self.led
        return max(self.plays, key=lambda p: (p[1].suit is trumps, p[1].suit is led, p[1].height))

    def taker(self, trumps: Suit) -> int:
        return self.best(trumps)[0]

    def points(self, trumps: Suit) -> int:
        return sum(card.points(trumps) for _, card in self.plays)

    def caught(self, trumps: Suit) -> tuple[Card, ...]:
        """The scoring trumps that the taker of this whole trick took from opponents."""
        players = len(self.plays)
        side = side_of(self.taker(trumps), players)
        return tuple(c for seat, c in self.plays if c.points(trumps) and side_of(seat, players) != side)
