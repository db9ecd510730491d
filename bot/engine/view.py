"""What one seat, or the public, may see."""

from dataclasses import dataclass, field

from bot.engine.cards import Bid, Card, Move, Suit
from bot.engine.deal import Phase
from bot.engine.rules import Rules, side_of
from bot.engine.scoring import Award, HandSummary
from bot.engine.trick import Trick


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    # The seat's private fields. Empty in the public view, and kept out of repr so that no log holds them.
    seat: int | None
    hand: tuple[Card, ...] = field(repr=False)
    discards: tuple[Card, ...] = field(repr=False)
    legal: tuple[Move, ...] = field(repr=False)  # empty unless it is this seat's turn

    rules: Rules
    scores: tuple[int, ...]  # by side, with the points taken so far in this hand
    winner: int | None
    move_number: int  # moves made in the game so far
    hand_number: int  # from 1; a thrown-in deal does not count
    redealt: bool  # the deal before this one was thrown in
    last_hand: HandSummary | None

    phase: Phase
    dealer: int
    turn: int | None
    hand_sizes: tuple[int, ...]
    turned: tuple[Card, ...]  # in order; the last one proposes or shows trumps
    bids: tuple[Bid, ...]
    trick: Trick
    tricks: tuple[Trick, ...]  # finished in this hand
    awards: tuple[Award, ...]  # made in this hand

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    @property
    def eldest(self) -> int:
        return (self.dealer + 1) % self.players

    @property
    def trumps(self) -> Suit:
        """The suit proposed, until the bidding settles it."""
        return self.turned[-1].suit

    @property
    def this_hand(self) -> HandSummary:
        """A summary of the hand in play so far. In a game that is over, that is the last hand."""
        return HandSummary(self.hand_number, self.dealer, self.trumps, self.bids, self.tricks, self.awards)

    def side_of(self, seat: int) -> int:
        return side_of(seat, self.players)
