"""Where the 52 cards are during one hand. It holds the secrets; `View` is what may be shown."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.engine.cards import Bid, Card, Suit, in_order
from bot.engine.scoring import Award
from bot.engine.trick import Trick

PACKET = 3


class Phase(StrEnum):
    STAND_OR_BEG = "stand_or_beg"
    GIVE_OR_RUN = "give_or_run"
    DISCARD = "discard"
    PLAY = "play"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Deal:
    number: int = field(repr=False)  # Hidden from players, as it counts the decks that were skipped.
    dealer: int
    turn: int
    hands: tuple[tuple[Card, ...], ...] = field(repr=False)
    stock: tuple[Card, ...] = field(repr=False)
    discards: tuple[tuple[Card, ...], ...] = field(repr=False)
    turned: tuple[Card, ...] = ()
    phase: Phase = Phase.STAND_OR_BEG
    bids: tuple[Bid, ...] = ()
    trick: Trick = field(default_factory=Trick)
    tricks: tuple[Trick, ...] = ()
    awards: tuple[Award, ...] = ()

    @classmethod
    def of(cls, deck: tuple[Card, ...], *, number: int, dealer: int, players: int) -> Deal:
        empty = ((),) * players
        undealt = cls(number, dealer, (dealer + 1) % players, hands=empty, stock=deck, discards=empty)
        return undealt._three_each()._three_each()._turn_up()

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def eldest(self) -> int:
        return (self.dealer + 1) % self.players

    @property
    def from_eldest(self) -> list[int]:
        return [(self.eldest + step) % self.players for step in range(self.players)]

    @property
    def trumps(self) -> Suit:
        """The suit proposed, until the bidding settles it."""
        return self.turned[-1].suit

    def run_the_cards(self) -> Deal | None:
        """Deal on until another suit turns up. None if the stock runs out first."""
        deal = self
        while deal.trumps is self.trumps:
            if len(deal.stock) < PACKET * self.players + 1:
                return None
            deal = deal._three_each()._turn_up()
        return deal

    def hands_without(self, card: Card) -> tuple[tuple[Card, ...], ...]:
        hands = list(self.hands)
        hands[self.turn] = tuple(held for held in hands[self.turn] if held is not card)
        return tuple(hands)

    def _three_each(self) -> Deal:
        hands, stock = list(self.hands), self.stock
        for seat in self.from_eldest:
            hands[seat], stock = in_order(hands[seat] + stock[:PACKET]), stock[PACKET:]
        return replace(self, hands=tuple(hands), stock=stock)

    def _turn_up(self) -> Deal:
        return replace(self, turned=(*self.turned, self.stock[0]), stock=self.stock[1:])
