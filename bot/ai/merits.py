"""What can be said for playing a card. Each merit is graded, so that it is told only of a card that has more
of it than another.
"""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from bot.ai.claims import Claim, Kind
from bot.ai.knowledge import Knowledge
from bot.engine import Card, View

FEW = 4  # cards, the most that are worth naming
SHORT = 2  # cards left in a suit, the most at which a void is in sight


class Merit(NamedTuple):
    grade: float
    claim: Claim | None = None


NONE = Merit(-inf)


def merits(known: Knowledge, card: Card) -> list[Merit]:
    """The weightiest first."""
    tests = (_banking, _catching, _contesting, _holding, _saving, _voiding, _keeping, _ducking, _taking)
    return [test(known, card) for test in tests]


def trump_to_cash(view: View, kept: Iterable[Card]) -> tuple[Card, ...]:
    """The dearest scoring trump kept, if a void is needed to trump with it."""
    scoring = [card for card in kept if card.points(view.trumps) and not view.rules.trump_anytime]
    return (max(scoring, key=lambda card: card.points(view.trumps)),) if scoring else ()


def _sure(known: Knowledge, card: Card) -> bool:
    return known.taker(card) == known.seat and not known.threats(card, known.to_play)


def _points(known: Knowledge, card: Card) -> int:
    return known.view.trick.plus(known.seat, card).points(known.view.trumps)


def _banking(known: Knowledge, card: Card) -> Merit:
    points = _points(known, card)
    if not (points and known.safe(card)):
        return NONE
    kind = Kind.TAKES_POINTS if _sure(known, card) else Kind.SIDE_TAKES_POINTS
    return Merit(points, Claim(kind, card, number=points))


def _catching(known: Knowledge, card: Card) -> Merit:
    trumps = known.view.trumps
    if known.view.trick.plays or card.suit is not trumps:
        return NONE
    prizes = (Card(rank + trumps) for rank in "T5")
    caught = tuple(prize for prize in prizes if prize.height < card.height and known.may_be_bare(prize))
    return Merit(len(caught), Claim(Kind.MAY_CATCH, card, caught)) if caught else NONE


def _contesting(known: Knowledge, card: Card) -> Merit:
    trick, trumps = known.view.trick, known.view.trumps
    if not (trick.points(trumps) and trick.taker(trumps) in known.opponents):
        return NONE
    if known.taker(card) != known.seat:
        return NONE
    return Merit(1, Claim(Kind.CONTESTS, card, (trick.best(trumps)[1],), number=trick.points(trumps)))


def _holding(known: Knowledge, card: Card) -> Merit:
    if known.taker(card) != known.seat:
        return NONE
    threats = known.threats(card, known.opponents)
    told = _points(known, card) and 0 < len(threats) <= FEW
    return Merit(-len(threats), Claim(Kind.FEW_THREATS, card, threats) if told else None)


def _saving(known: Knowledge, card: Card) -> Merit:
    trumps = known.view.trumps
    stake = card.points(trumps)
    dearer = tuple(c for c in known.cards if c.points(trumps) > stake and not known.safe(c))
    lost = all(known.taker(other) in known.opponents for other in known.cards)
    claim = Claim(Kind.CANNOT_WIN if lost else Kind.SAVES, card, dearer) if dearer else None
    return Merit(0) if known.safe(card) else Merit(-stake, claim)


def _voiding(known: Knowledge, card: Card) -> Merit:
    kept = [held for held in known.view.hand if held is not card]
    left = sum(held.suit is card.suit for held in kept)
    trump = trump_to_cash(known.view, kept)
    if card.suit is known.view.trumps or not trump or not known.may_be_led(card, left + 1, played=True):
        return NONE
    if len(kept) == 1 and known.safe(card):  # no opponent will lead again
        return NONE
    claim = Claim(Kind.SHORTENS if left else Kind.VOIDS, card, trump, card.suit, left)
    return Merit(-left, claim if left <= SHORT else None)


def _keeping(known: Knowledge, card: Card) -> Merit:
    return NONE if card.suit is known.view.trumps else Merit(1, Claim(Kind.KEEPS_TRUMPS, card))


def _ducking(known: Knowledge, card: Card) -> Merit:
    return NONE if known.taker(card) == known.seat else Merit(1, Claim(Kind.DUCKS, card))


def _taking(known: Knowledge, card: Card) -> Merit:
    return Merit(1, Claim(Kind.TAKES, card)) if _sure(known, card) else NONE
