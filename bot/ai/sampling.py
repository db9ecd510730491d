"""Guesses at the hidden hands: always possible, and as likely as the clues make them."""

from bisect import bisect
from itertools import accumulate
from math import comb
from random import Random
from typing import NamedTuple

from bot.ai.bits import BIT, CARD, TRUMPS, mask_of, numbers_in, renumbered, require_turn, unseen_cards
from bot.ai.clues import Clues, chance_of_keeping, gather
from bot.engine import Card, View
from bot.engine.deal import PACKET
from bot.engine.rules import HAND_SIZE

READINGS = 12  # the most interpretations of one seat's play that are kept
TRIES = 10  # the most hands that are drawn in search of one that suits the seat's bid


def bits_in(mask: int) -> list[int]:
    return [BIT[number] for number in numbers_in(mask)]


def draw(count: int, pool: list[int], free: int, rng: Random) -> int:
    """A mask of `count` random cards of `pool` that are in `free`. There must be enough."""
    drawn, size, random = 0, len(pool), rng.random
    while count:
        bit = pool[int(random() * size)]
        if bit & free:
            free ^= bit
            drawn |= bit
            count -= 1
    return drawn


class Run(NamedTuple):
    hands: list[int]  # numbered for the new trumps
    turned: tuple[Card, ...]


def run_the_cards(
    hands: list[int], turned: tuple[Card, ...], stock: int, pool: list[int], rng: Random
) -> Run | None:
    """A random run from the `stock`, whose cards must all be in `pool`. None if the deal is thrown in."""
    hands, refused = hands.copy(), turned[-1].suit
    while turned[-1].suit is refused:
        if stock.bit_count() <= PACKET * len(hands):
            return None
        for seat in range(len(hands)):
            packet = draw(PACKET, pool, stock, rng)
            hands[seat] |= packet
            stock ^= packet
        turn_up = draw(1, pool, stock, rng)
        stock ^= turn_up
        turned += (CARD[refused][turn_up.bit_length()],)
    return Run([renumbered(hand, refused, turned[-1].suit) for hand in hands], turned)


class _HiddenHand:
    """Draws guesses at one other seat's hand."""

    def __init__(self, seat: int, size: int, discarded: int, unseen: int, clues: Clues) -> None:
        self.seat, self.size, self.discarded, self.clues = seat, size, discarded, clues
        self.possible = unseen & ~clues.void
        # Each of `clues.doubts` rules its cards out or not. A reading is the cards left by one such choice.
        readings = {self.possible: 1.0}
        for cards, chance in clues.doubts:
            if not cards & self.possible:
                continue
            split: dict[int, float] = {}
            for mask, weight in readings.items():
                split[mask] = split.get(mask, 0) + weight * chance
                split[mask & ~cards] = split.get(mask & ~cards, 0) + weight * (1 - chance)
            likeliest = sorted(split, key=lambda mask: -split[mask] * comb(mask.bit_count(), size))
            readings = {mask: split[mask] for mask in likeliest[:READINGS] if mask.bit_count() >= size}
        self.pools = [(mask, bits_in(mask)) for mask in readings]
        self.odds = list(
            accumulate(weight * comb(mask.bit_count(), size) for mask, weight in readings.items())
        )

    def guess(self, free: int, rng: Random) -> int:
        """A hand from the `free` cards. It is short if too few of them are possible."""
        kept_trumps, hand = self.clues.kept_trumps, 0
        for _ in range(TRIES):
            mask, pool = self.pools[bisect(self.odds, rng.random() * self.odds[-1])]
            if (mask & free).bit_count() < self.size:
                if (self.possible & free).bit_count() <= self.size:
                    return self.possible & free
                pool = bits_in(self.possible & free)
            hand = draw(self.size, pool, free, rng)
            if kept_trumps is None:
                break
            if (rng.random() < chance_of_keeping(hand | self.clues.played)) == kept_trumps:
                break
        return hand


class Sampler:
    """Deals guesses at all the hands of one position."""

    rejected = 0  # guesses that were drawn and not used

    def __init__(self, view: View, rng: Random, clues: list[Clues] | None = None) -> None:
        seat, clues = require_turn(view), clues or gather(view)
        self.rng = rng
        self.unseen = unseen_cards(view)
        self.pool = bits_in(self.unseen)
        self.known = [0] * view.players
        self.known[seat] = mask_of(view.hand, view.trumps)
        self.discards = [0] * view.players  # by seat, in the latest guess
        self.discards[seat] = mask_of(view.discards, view.trumps)
        dealt = HAND_SIZE + PACKET * (len(view.turned) - 1)
        hidden = [
            _HiddenHand(
                other, size, dealt - size - clues[other].played.bit_count(), self.unseen, clues[other]
            )
            for other, size in enumerate(view.hand_sizes)
            if other != seat and size
        ]
        # The seat with least choice draws first, so that the others seldom take what it needs.
        self.hidden = sorted(hidden, key=lambda hand: hand.possible.bit_count())

    def deal(self) -> list[int]:
        """A mask for every seat: the viewer's own hand, and a guess at each other."""
        hands, free = self.known.copy(), self.unseen
        for hidden in self.hidden:
            hands[hidden.seat] = hand = hidden.guess(free, self.rng)
            free ^= hand
            for _ in range(hidden.size - hand.bit_count()):
                free ^= self._find_card(hidden, hands, free, (hidden,))
        for hidden in self.hidden:
            if hidden.discarded:
                free = self._keep_trumps(hidden, hands, free)
        return hands

    def _find_card(
        self, needy: _HiddenHand, hands: list[int], free: int, asked: tuple[_HiddenHand, ...]
    ) -> int:
        """Add a card to a hand, if need be from a seat that can take another. Returns the free card used."""
        if options := needy.possible & free:
            card = self.rng.choice(bits_in(options))
            hands[needy.seat] |= card
            return card
        for other in self.hidden:
            options = hands[other.seat] & needy.possible
            if (
                options
                and other not in asked
                and (used := self._find_card(other, hands, free, (*asked, other)))
            ):
                card = self.rng.choice(bits_in(options))
                hands[other.seat] ^= card
                hands[needy.seat] |= card
                return used
        return 0

    def _keep_trumps(self, hidden: _HiddenHand, hands: list[int], free: int) -> int:
        """Deal a seat its discards, and swap back the trumps, which it had to keep. Returns what is free."""
        discards = draw(hidden.discarded, self.pool, free, self.rng)
        hand = hands[hidden.seat]
        for trump in bits_in(discards & TRUMPS & hidden.possible):
            if hand > TRUMPS:
                hand ^= trump | BIT[hand.bit_length()]
        self.discards[hidden.seat] = (hands[hidden.seat] | discards) ^ hand
        hands[hidden.seat] = hand
        return free ^ discards
