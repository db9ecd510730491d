"""What the seat to move knows for certain, from the cards seen, the voids shown and the hands' sizes."""

from functools import cache, reduce
from itertools import combinations
from operator import or_

from bot.ai import baseline
from bot.ai.bits import BEATS, BIT, CARD, NUMBER, SUIT, TRUMPS, numbers_in, require_turn, unseen_cards
from bot.ai.clues import gather
from bot.engine import Card, Move, View, house
from bot.engine.cards import DECK, in_order


class Knowledge:
    """Answers questions about a position without guessing. It infers nothing from bids or style of play."""

    def __init__(self, view: View) -> None:
        self.view, self.seat = view, require_turn(view)
        self.cards = [move for move in view.legal if isinstance(move, Card)]
        self._number = NUMBER[view.trumps]
        unseen, clues = unseen_cards(view), gather(view)
        # For each other seat, the cards that it has not shown that it lacks.
        self._pools = {s: unseen & ~clues[s].void for s in range(view.players) if s != self.seat}
        self.opponents = [s for s in self._pools if view.side_of(s) != view.side_of(self.seat)]
        self._to_play = [s for s in self.opponents if s not in dict(view.trick.plays)]
        self._could_hold = cache(self._can_deal)

    def _can_deal(self, seat: int, cards: int, count: int = 1, and_none_of: int = 0) -> bool:
        """Whether some deal gives the seat `count` of `cards`, and beyond those none of `and_none_of`."""
        sizes, pool = self.view.hand_sizes, self._pools[seat]
        needs = [(pool & cards, count), (pool & ~and_none_of, sizes[seat] - count)]
        needs += [(self._pools[other], sizes[other]) for other in self._pools if other != seat]
        # Hall's theorem: the hands can be dealt unless some of them need more cards than they may share.
        return count <= sizes[seat] and all(
            reduce(or_, (mask for mask, _ in group)).bit_count() >= sum(size for _, size in group)
            for length in range(1, len(needs) + 1)
            for group in combinations(needs, length)
        )

    def opponent_may_hold(self, card: Card) -> bool:
        """Whether an opponent could hold the card."""
        return any(self._could_hold(seat, BIT[self._number[card]]) for seat in self.opponents)

    def higher(self, card: Card) -> tuple[Card, ...]:
        """The higher cards of the card's suit that an opponent could hold."""
        above = (other for other in DECK if other.suit is card.suit and other.height > card.height)
        return tuple(filter(self.opponent_may_hold, above))

    def taker(self, card: Card) -> int:
        """The seat that is winning the trick once `card` is played."""
        return self.view.trick.plus(self.seat, card).taker(self.view.trumps)

    def safe(self, card: Card) -> bool:
        """Whether, with `card` played, the trick is sure to go to the seat's side."""
        return self.taker(card) not in self.opponents and not self.threats(card)

    def threats(self, card: Card) -> tuple[Card, ...]:
        """The cards with which an opponent could still take the trick, once `card` is played."""
        view = self.view
        trick = view.trick.plus(self.seat, card)
        led, best = SUIT[self._number[trick.cards[0]]], self._number[trick.best(view.trumps)[1]]
        free = led | TRUMPS if view.rules.trump_anytime else led  # playable without a void
        return in_order(
            CARD[view.trumps][number]
            for number in numbers_in(BEATS[best])
            if any(
                self._could_hold(seat, BIT[number], and_none_of=0 if BIT[number] & free else led)
                for seat in self._to_play
            )
        )

    def may_be_led(self, card: Card, rounds: int, played: bool) -> bool:
        """Whether an opponent could lead the card's suit `rounds` times, once it is `played` or discarded."""
        suit = SUIT[self._number[card]]
        followed = played and (self.view.trick.led or card.suit) is card.suit
        return any(
            self._could_hold(seat, suit, rounds + (followed and seat in self._to_play))
            for seat in self.opponents
        )

    def equivalents(self, move: Move) -> tuple[Move, ...]:
        """The legal moves, `move` included, that score the same and beat the same cards of other seats."""
        if not isinstance(move, Card):
            return (move,)
        view = self.view
        worth = house.pips if view.rules.game_point else Card.points
        best = BIT[self._number[view.trick.best(view.trumps)[1]]] if view.trick.plays else 0

        def same(card: Card) -> bool:
            own = BIT[self._number[card]] | BIT[self._number[move]]
            between = (BEATS[self._number[card]] ^ BEATS[self._number[move]]) & ~own
            return worth(card, view.trumps) == worth(move, view.trumps) and not (
                between & best or any(self._could_hold(seat, between) for seat in self._pools)
            )

        return tuple(card for card in self.cards if card.suit is move.suit and same(card))

    def representatives(self) -> dict[Move, Move]:
        """Maps each legal move to the one that is simulated for it and its equivalents.

        Equivalent moves thus get one price. The baseline's move comes first, so that it wins a tie.
        """
        tried: dict[Move, Move] = {}
        for move in (baseline.move(self.view), *self.view.legal):
            if move not in tried:
                tried |= dict.fromkeys((move, *self.equivalents(move)), move)
        return tried
