"""What the seat to move knows for certain, from the cards seen, the voids shown and the hands' sizes."""

from functools import cache, reduce
from itertools import combinations
from operator import or_

from bot.ai.bits import BEATS, BIT, CARD, NUMBER, SCORING, SUIT, TRUMPS, mask_of, numbers_in
from bot.ai.clues import gather
from bot.ai.position import require_turn, unseen_cards
from bot.engine import Card, Move, Suit, View, house
from bot.engine.cards import DECK, in_order


class Knowledge:
    def __init__(self, view: View) -> None:
        self.view, self.seat = view, require_turn(view)
        self.cards = [move for move in view.legal if isinstance(move, Card)]
        self._number = NUMBER[view.trumps]
        unseen, clues = unseen_cards(view), gather(view)
        self._pools = {s: unseen & ~clues[s].void for s in range(view.players) if s != self.seat}
        self.opponents = [s for s in self._pools if view.side_of(s) != view.side_of(self.seat)]
        self.to_play = [s for s in self._pools if s not in dict(view.trick.plays)]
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

    def _held(self, cards: int) -> bool:
        return any(self._could_hold(seat, cards) for seat in self._pools)

    def held_by_opponents(self, suit: Suit) -> tuple[Card, ...]:
        """The cards of the suit that an opponent could hold."""
        return tuple(card for card in DECK if card.suit is suit and self.out(card))

    def out(self, card: Card) -> bool:
        """Whether an opponent could hold it."""
        return any(self._could_hold(seat, BIT[self._number[card]]) for seat in self.opponents)

    def higher(self, card: Card) -> tuple[Card, ...]:
        """The higher cards of its suit that an opponent could hold."""
        return tuple(other for other in self.held_by_opponents(card.suit) if other.height > card.height)

    def taker(self, card: Card) -> int:
        """The seat that is winning the trick once `card` is played."""
        return self.view.trick.plus(self.seat, card).taker(self.view.trumps)

    def safe(self, card: Card) -> bool:
        """Whether, with `card` played, the trick is sure to go to the seat's side."""
        return self.taker(card) not in self.opponents and not self.threats(card, self.opponents)

    def threats(self, card: Card, seats: list[int]) -> tuple[Card, ...]:
        """With `card` played, what those of `seats` who are still to play could take the trick with."""
        view = self.view
        trick = view.trick.plus(self.seat, card)
        led, best = SUIT[self._number[trick.cards[0]]], self._number[trick.best(view.trumps)[1]]
        free = led | TRUMPS if view.rules.trump_anytime else led  # playable without a void
        return in_order(
            CARD[view.trumps][number]
            for number in numbers_in(BEATS[best])
            if any(
                self._could_hold(seat, BIT[number], and_none_of=0 if BIT[number] & free else led)
                for seat in seats
                if seat in self.to_play
            )
        )

    def may_be_bare(self, trump: Card) -> bool:
        """Whether it could be an opponent's only trump."""
        return any(self._could_hold(s, BIT[self._number[trump]], and_none_of=TRUMPS) for s in self.opponents)

    def may_be_led(self, card: Card, rounds: int, played: bool) -> bool:
        """Whether an opponent could lead its suit `rounds` times, once it is `played` or discarded."""
        suit = SUIT[self._number[card]]
        followed = played and (self.view.trick.led or card.suit) is card.suit
        return any(
            self._could_hold(seat, suit, rounds + (followed and seat in self.to_play))
            for seat in self.opponents
        )

    def points_left(self) -> bool:
        view = self.view
        in_sight = mask_of((*view.hand, *view.trick.cards), view.trumps)
        return view.rules.game_point or bool(in_sight & SCORING) or self._held(SCORING)

    def alike(self, move: Move) -> tuple[Move, ...]:
        """The legal moves, itself among them, that count the same and beat the same cards of other seats."""
        if not isinstance(move, Card):
            return (move,)
        view = self.view
        worth = house.pips if view.rules.game_point else Card.points
        best = BIT[self._number[view.trick.best(view.trumps)[1]]] if view.trick.plays else 0

        def same(card: Card) -> bool:
            own = BIT[self._number[card]] | BIT[self._number[move]]
            between = (BEATS[self._number[card]] ^ BEATS[self._number[move]]) & ~own
            return worth(card, view.trumps) == worth(move, view.trumps) and not (
                between & best or self._held(between)
            )

        return tuple(card for card in self.cards if card.suit is move.suit and same(card))

    def stand_ins(self, first: Move) -> dict[Move, Move]:
        """For each legal move, the one to try for all that are alike, so that chance cannot price them apart.

        `first` comes first, and stands for itself.
        """
        tried: dict[Move, Move] = {}
        for move in (first, *self.view.legal):
            if move not in tried:
                tried |= dict.fromkeys((move, *self.alike(move)), move)
        return tried
