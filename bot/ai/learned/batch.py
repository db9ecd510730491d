"""Thousands of two-player hands, played in step with numpy. The engine is the authority.

A set of cards is 64 bits: four lanes of 16, one for each suit, with trumps first. A card's number is
16 × its lane + its height. A lane's three spare bits hold the bids among moves, and marks among cards shown.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.engine.cards import RANKS, TRUMP_POINTS
from bot.engine.deal import PACKET
from bot.engine.rules import HAND_SIZE

Array = NDArray[Any]

LANE, MOVES = 16, 64
TRUMPS = (1 << len(RANKS)) - 1
EACH_LANE = 0x0001_0001_0001_0001
CARDS = TRUMPS * EACH_LANE
KEEP, REFUSE, NO_CARD = 13, 14, 15  # to stand or give; to beg or run; the card led, before the lead
LED, VOID, THROWN = 13, 14, 15  # a seat has led this suit; has failed to follow it; has played it on another
ELDEST, DEALER = 0, 1
STAND_OR_BEG, GIVE_OR_RUN, STOOD, GIVEN, RUN = range(5)  # the stages of the bidding
DECK = np.array([number for number in range(MOVES) if CARDS >> number & 1])
SCORING = sum(1 << RANKS.index(rank) for rank in TRUMP_POINTS)


def _by_number(values: dict[int, int]) -> Array:
    return np.array([values.get(number, 0) for number in range(MOVES)], np.uint64)


BIT = _by_number({card: 1 << card for card in DECK.tolist()})
POINTS = _by_number({RANKS.index(rank): points for rank, points in TRUMP_POINTS.items()}).astype(np.int64)
_LANE_START = _by_number({card: 1 << card - card % LANE for card in DECK.tolist()})
SUIT = _LANE_START * TRUMPS
BEATS = SUIT & ~(2 * BIT - 1) | np.where(SUIT > TRUMPS, np.uint64(TRUMPS), 0)


def lanes(sets: Array) -> Array:
    """The same memory, with a last axis of four suits."""
    return sets[..., None].view(np.uint16)


class Batch(NamedTuple):
    """Each field has a row for each hand. "Other" is the seat that is not to move."""

    hand: Array
    other_hand: Array
    shown: Array  # the cards played, with marks
    other_shown: Array
    turned: Array
    led: Array
    stage: Array
    seat: Array
    points: Array  # scored so far by the seat to move
    other_points: Array

    @classmethod
    def of(cls, eldest: Array, dealer: Array, turned: Array, stage: int = STAND_OR_BEG) -> "Batch":
        """Hands in which no card has been played, with the eldest to move."""
        none, zero = np.zeros_like(eldest), np.zeros(len(eldest), np.int64)
        return cls(eldest, dealer, none, none, turned, zero + NO_CARD, zero + stage, zero, zero, zero)

    @classmethod
    def dealt(cls, count: int, rng: np.random.Generator) -> "Batch":
        turned = BIT[rng.integers(len(RANKS), size=count)]
        cards = BIT[_shuffled_without(turned, rng)[:, : 2 * HAND_SIZE]]
        return cls.of(cards[:, :HAND_SIZE].sum(1), cards[:, HAND_SIZE:].sum(1), turned)

    def rows(self, chosen: Array) -> "Batch":
        return Batch(*(field[chosen] for field in self))

    def legal(self) -> Array:
        following = self.hand & SUIT[self.led]
        cards = np.where(following, following, self.hand)
        return np.where(self.stage < STOOD, np.uint64(1 << KEEP | 1 << REFUSE), cards)

    def open(self) -> Array:
        """Whether points may yet be scored."""
        return (self.stage < STOOD) | ((self.hand | self.other_hand | BIT[self.led]) & SCORING > 0)

    def play(self, moves: Array, rng: np.random.Generator) -> "Batch":
        """The hands after a legal move in each. `rng` shuffles the stock where the cards are run."""
        card, leads, bids = BIT[moves], self.led == NO_CARD, self.stage < STOOD
        off_suit = _LANE_START[self.led] << VOID | _LANE_START[moves] << THROWN
        marks = np.where(leads, _LANE_START[moves] << LED, off_suit * (card & SUIT[self.led] == 0))
        takes = card & BEATS[self.led] > 0
        pot = (POINTS[self.led] + POINTS[moves]) * ~leads
        stage = np.where(moves == KEEP, STOOD + self.stage, self.stage)
        stage = np.where(moves == REFUSE, np.where(stage == STAND_OR_BEG, GIVE_OR_RUN, RUN), stage)
        after = self._replace(
            hand=self.hand ^ card,
            shown=self.shown | card | marks,
            led=np.where(leads & ~bids, moves, NO_CARD),
            stage=stage,
            points=self.points + pot * takes,
            other_points=self.other_points + pot * ~takes + (bids & (stage == GIVEN)),
        )._passed(~(takes | bids & (stage == STOOD)))
        runs = np.flatnonzero(bids & (stage == RUN))
        return after._run_the_cards(runs, rng) if len(runs) else after

    def _passed(self, passes: Array) -> "Batch":
        swapped = {"seat": self.seat ^ passes}
        for name in ("hand", "shown", "points"):
            own, other = getattr(self, name), getattr(self, f"other_{name}")
            change = (own ^ other) * passes
            swapped |= {name: own ^ change, f"other_{name}": other ^ change}
        return self._replace(**swapped)

    def _run_the_cards(self, runs: Array, rng: np.random.Generator) -> "Batch":
        """The new trumps change lanes with the old. A deal that is thrown in is left with no cards."""
        sets = np.stack([self.hand, self.other_hand, self.turned])
        each, size = np.arange(len(runs)), 2 * PACKET + 1
        rounds = (len(DECK) - 2 * HAND_SIZE - 1) // size
        stock = _shuffled_without(sets[:, runs].sum(0), rng)[:, : rounds * size].reshape(-1, rounds, size)
        turned_lanes = stock[:, :, -1] // LANE
        last = (turned_lanes > 0).argmax(1)
        lane = turned_lanes[each, last]
        packets = np.add.reduceat(BIT[stock], [0, PACKET, 2 * PACKET], axis=2).cumsum(1)[each, last]
        dealt = (sets[:, runs] | packets.T) * (lane > 0)
        suits = lanes(dealt)
        suits[:, each, 0], suits[:, each, lane] = suits[:, each, lane], suits[:, each, 0]
        sets[:, runs] = dealt
        return self._replace(hand=sets[0], other_hand=sets[1], turned=sets[2])


def _shuffled_without(gone: Array, rng: np.random.Generator) -> Array:
    """A deck for each row, with the cards that are `gone` at the bottom."""
    keys = rng.random((len(gone), len(DECK))) + (gone[:, None] & BIT[DECK] > 0)
    decks: Array = DECK[keys.argsort(1)]
    return decks
