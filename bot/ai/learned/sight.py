"""What the network is shown of a hand, and the moves that it chooses among. No hidden card is read here."""

from typing import NamedTuple

import numpy as np

from bot.ai.learned.batch import BEATS, BIT, CARDS, LANE, SUIT, TRUMPS, Array, Batch, lanes
from bot.engine.cards import RANKS

SUITS = 4
COUNTS, FLAGS = 5, 14  # the facts about each suit
INPUTS = SUITS * (COUNTS + FLAGS) + 5 * LANE
OUTPUTS = LANE + 3 * 4  # each trump and bid, and four cards of each plain suit
LONG_HAND = 10  # cards, from which all hands are shown as equally long
CARDS_IN_A_UNIT = 4  # keeps counts of cards on about the scale of the other inputs

# By the cards of one lane: the height of the highest and of the lowest, and the cards above the highest.
_SETS = range(TRUMPS + 1)
_HIGHEST = np.array([max(0, cards.bit_length() - 1) for cards in _SETS], np.uint16)
_LOWEST = _HIGHEST[[cards & -cards for cards in _SETS]]
_ABOVE = np.array([cards and TRUMPS & -(1 << cards.bit_length()) for cards in _SETS], np.uint16)


class Sight(NamedTuple):
    """A row for each hand. The plain suits are sorted, so that a lesson about one serves for all."""

    inputs: Array
    moves: Array  # by output, the move that it stands for
    legal: Array  # by output

    @classmethod
    def of(cls, batch: Batch) -> "Sight":
        count, order = len(batch.hand), _suit_order(batch)
        places = order + np.arange(0, SUITS * count, SUITS)

        def by_suit(sets: Array) -> Array:
            return lanes(sets).take(places)

        unseen = by_suit(CARDS & ~(batch.hand | batch.shown | batch.other_shown | batch.turned))
        hand, legal, beats = by_suit(batch.hand), by_suit(batch.legal()), by_suit(BEATS[batch.led])
        shown = [by_suit(batch.shown), by_suit(batch.other_shown)]
        facts = _suit_facts(hand, unseen, legal & beats, by_suit(SUIT[batch.led]) > 0, shown)
        # Trumps are also shown card by card.
        words = [hand[0], unseen[0], shown[1][0], BIT[batch.led] & TRUMPS, _table_facts(batch)]
        inputs = np.concatenate([facts.reshape(-1, count).T, _bits(words)], 1, dtype=np.float32)
        inputs[:, : SUITS * COUNTS] /= CARDS_IN_A_UNIT
        return cls(inputs, *_outputs(legal, beats, order))


def _outputs(legal: Array, beats: Array, order: Array) -> tuple[Array, Array]:
    """The move of each output, and whether it is legal.

    Of a plain suit's cards that beat the lead, and of the rest, only the lowest and highest are offered.
    """
    count = order.shape[1]
    parts = np.stack([legal[1:] & beats[1:], legal[1:] & ~beats[1:]])
    plain = np.stack([_LOWEST.take(parts), _HIGHEST.take(parts)]) + LANE * order[1:].astype(np.uint16)
    offered = np.stack([parts > 0, np.bitwise_count(parts) > 1])
    first_lane = np.broadcast_to(np.arange(LANE, dtype=np.uint16), (count, LANE))
    return (
        np.hstack([first_lane, plain.reshape(-1, count).T]),
        np.hstack([_bits([legal[0]]).view(bool), offered.reshape(-1, count).T]),
    )


def _table_facts(batch: Batch) -> Array:
    """A bit for each card held, one for the stage of the bidding, and one for the dealer."""
    length = np.minimum(np.bitwise_count(batch.hand), LONG_HAND).astype(np.int64)
    facts: Array = ((1 << length) - 1) | 1 << (LONG_HAND + batch.stage) | batch.seat << (LANE - 1)
    return facts


def _suit_order(batch: Batch) -> Array:
    """The lanes, by place and row: trumps, the suit led, then the longest and highest."""
    hand = lanes(batch.hand).astype(np.int32)
    keys = np.bitwise_count(hand).astype(np.int32) << len(RANKS) | hand
    keys[np.arange(len(keys)), batch.led // LANE] = 1 << 2 * len(RANKS)
    keys[:, 0] = 2 << 2 * len(RANKS)
    return np.ascontiguousarray((-keys).argsort(1, kind="stable").T)


def _suit_facts(hand: Array, unseen: Array, winners: Array, led: Array, shown: list[Array]) -> Array:
    """By fact, suit and row. The COUNTS of unseen cards come first, and then the FLAGS."""
    but_lowest, but_highest = hand & hand - 1, hand & ~(1 << _HIGHEST.take(hand))
    below = [(1 << _LOWEST.take(cards)) - 1 for cards in (hand, but_lowest)]
    above = [_ABOVE.take(cards) for cards in (hand, but_highest)]
    length = np.bitwise_count(hand)
    return np.stack(
        [
            *(np.bitwise_count(unseen & cards) for cards in (TRUMPS, *below, *above)),
            *(length > least for least in range(4)),
            (hand > 0) & (unseen & above[0] == 0),
            winners > 0,
            winners != hand,
            led,
            *(cards & 1 << mark > 0 for cards in shown for mark in range(len(RANKS), LANE)),
        ]
    )


def _bits(words: list[Array]) -> Array:
    """For each row, the 16 bits of each word as ones and zeros, the lowest first."""
    packed = np.stack(words, 1, dtype=np.uint16, casting="unsafe")
    return np.unpackbits(packed.view(np.uint8), axis=1, bitorder="little")
