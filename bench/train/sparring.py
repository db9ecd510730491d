"""The players by fixed rules, as opponents in a batch."""

import numpy as np

from bot.ai import bits
from bot.ai.baseline import KEEPS_TRUMPS_FROM, Style
from bot.ai.learned.batch import CARDS, KEEP, LANE, NO_CARD, REFUSE, STOOD, Array, Batch, lanes
from bot.engine import Suit

# A style numbers its cards as `bot.ai.bits` does. Any suit serves as trumps, so let it be the first.
_SUITS = list(Suit)
_IN_BATCH = {n: LANE * _SUITS.index(card.suit) + card.height for n, card in bits.CARD[_SUITS[0]].items()}
_IN_STYLE = {move: number for number, move in _IN_BATCH.items()}


def _masks_of_lane(lane: int) -> list[int]:
    masks = [0]
    for height in range(bits.TRUMPS.bit_count()):
        masks += [mask | bits.BIT[_IN_STYLE[LANE * lane + height]] for mask in masks]
    return masks


_MASKS = np.array([_masks_of_lane(lane) for lane in range(len(Suit))])


def _masks(sets: Array) -> list[int]:
    return list(_MASKS[np.arange(len(Suit)), lanes(sets & CARDS)].sum(1).tolist())


def moves_in_style(batch: Batch, style: Style) -> Array:
    """What `baseline.move` would choose in each hand."""

    def move(hand: int, legal: int, live: int, led: int, stage: int) -> int:
        if stage < STOOD:
            return KEEP if bits.STRENGTH[hand & bits.TRUMPS] >= KEEPS_TRUMPS_FROM else REFUSE
        if led == NO_CARD:
            return _IN_BATCH[style.lead(hand, live)]
        best = _IN_STYLE[led]
        return _IN_BATCH[
            style.follow(legal, hand, live, bits.SUIT[best], best, bits.POINTS[best], True, False)
        ]

    sets = map(_masks, (batch.hand, batch.legal(), ~(batch.shown | batch.other_shown | batch.turned)))
    return np.fromiter(map(move, *sets, batch.led.tolist(), batch.stage.tolist()), np.int64)
