"""Points, item by item."""

from dataclasses import dataclass
from enum import StrEnum

from bot.engine.cards import Bid, Card, Suit
from bot.engine.trick import Trick


class Source(StrEnum):
    TRUMP = "trump"
    GIFT = "gift"
    TURNED_JACK = "turned_jack"
    GAME_POINT = "game_point"


@dataclass(frozen=True, slots=True)
class Award:
    side: int
    points: int
    source: Source
    card: Card | None = None


@dataclass(frozen=True, slots=True)
class HandSummary:
    """What everyone saw of a hand: its bids, tricks and points."""

    number: int
    dealer: int
    trumps: Suit
    bids: tuple[Bid, ...]
    tricks: tuple[Trick, ...]
    awards: tuple[Award, ...]


def trumps_taken(trick: Trick, trumps: Suit, side: int) -> tuple[Award, ...]:
    return tuple(
        Award(side, points, Source.TRUMP, card) for card in trick.cards if (points := card.points(trumps))
    )


def leader_past(target: int, scores: tuple[int, ...]) -> int | None:
    """The side that wins if a hand ends on these totals. None if the lead is shared or below the target."""
    best = max(scores)
    return scores.index(best) if best >= target and scores.count(best) == 1 else None
