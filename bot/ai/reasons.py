"""Why a move is the best: the claims that tell it from the worse ones, and which others are as good."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bot.ai.claims import Claim, Kind, Reason
from bot.ai.knowledge import Knowledge
from bot.ai.merits import Merit, merits, trump_to_cash
from bot.engine import Bid, Card, Move, View, house
from bot.engine.deal import Phase
from bot.engine.rules import HAND_SIZE

SLIGHT = 0.1  # points, too few to call a move better for


class Verdict(NamedTuple):
    """What a trial found. `worse` has the points by which each move is behind, the least first. A move
    that is not even slightly behind is there for its lower chance of winning.
    """

    best: Move
    worse: Mapping[Move, float]
    close: tuple[Move, ...] = ()


def explain(view: View, verdict: Verdict, discarded: tuple[Card, ...] = ()) -> Reason:
    """`discarded` are cards of the hand that go before the one that the verdict is about."""
    known, best = Knowledge(view), verdict.best
    if isinstance(best, Bid):
        return (bid_effect(view, best), trumps_held(view, best), *_compared(verdict, told_apart=True))
    if view.phase is Phase.DISCARD:
        claims = _discards(known, best, (*discarded, best))
        return (*claims, *_compared(verdict, told_apart=False, close=Kind.CLOSE_DISCARD))
    if len(view.legal) == 1:
        return (Claim(Kind.ONLY_CARD, best),)
    if not known.points_left():
        return (Claim(Kind.NO_POINTS_LEFT, best),)
    own = merits(known, best)
    over_each = [_advantages(known, own, Card(rival)) for rival in verdict.worse]
    over_next = over_each[0] if over_each else []
    # The weightiest thing to be said for the card, and the weightiest that the runner-up lacks.
    over_any = [claim for _, claim in own if claim and any(claim in found for found in over_each)]
    claims = list(dict.fromkeys(over_any[:1] + over_next[:1]))
    twins = tuple(card for card in known.alike(best) if card is not best)
    unlike = tuple(move for move in verdict.close if move not in twins)
    if twins and (verdict.worse or not unlike):
        claims.append(Claim(Kind.ALIKE, best, twins))
        verdict = verdict._replace(close=unlike)
    return (*claims, *_compared(verdict, told_apart=bool(over_next)))


def _advantages(known: Knowledge, own: list[Merit], rival: Card) -> list[Claim]:
    claims = [
        a.claim for a, b in zip(own, merits(known, rival), strict=True) if a.claim and a.grade > b.grade
    ]
    # A chance to trump with a card later is no reason against trumping with it now.
    return [
        c
        for c in claims
        if not (c.kind in (Kind.VOIDS, Kind.SHORTENS) and rival in c.others and known.safe(rival))
    ]


def _compared(verdict: Verdict, told_apart: bool, close: Kind = Kind.CLOSE) -> Iterator[Claim]:
    best, worse = verdict.best, verdict.worse
    if worse:
        rival, gap = next(iter(worse.items()))
        if gap < SLIGHT:
            yield Claim(Kind.SAFER, best, (rival,))
        elif not told_apart:
            yield Claim(Kind.AHEAD, best, (rival,), number=gap)
    if verdict.close:
        everything = not worse and close is Kind.CLOSE
        yield Claim(Kind.ALL_CLOSE if everything else close, best, verdict.close)


def bid_effect(view: View, bid: Bid) -> Claim:
    may_give = house.may_give(view.rules, view.scores, view.dealer, view.players)
    to_each = len(house.gifts(view.rules, view.dealer, view.players)) > 1
    kinds = {
        Bid.STAND: Kind.STAND,
        Bid.BEG: Kind.BEG if may_give else Kind.BEG_FORCES_RUN,
        Bid.GIVE: Kind.GIVE_TO_EACH if to_each else Kind.GIVE,
        Bid.RUN: Kind.RUN if may_give else Kind.MUST_RUN,
    }
    return Claim(kinds[bid], bid, suit=view.trumps)


def trumps_held(view: View, bid: Bid) -> Claim:
    held = tuple(card for card in view.hand if card.suit is view.trumps)
    points = sum(card.points(view.trumps) for card in held)
    kind = Kind.SCORING_TRUMPS if points else Kind.BLANK_TRUMPS if held else Kind.NO_TRUMPS
    return Claim(kind, bid, held, view.trumps, points)


def _discards(known: Knowledge, last: Card, gone: tuple[Card, ...]) -> list[Claim]:
    view, trumps = known.view, known.view.trumps
    kept = [card for card in view.hand if card not in gone]
    if last.suit is trumps:
        dearest = max(card.points(trumps) for card in gone)
        spared = tuple(card for card in kept if card.points(trumps) > dearest)
        return [Claim(Kind.DISCARDS_SPARE, last, spared)] if spared else []
    if sum(card.suit is trumps for card in view.hand) >= HAND_SIZE:
        return [Claim(Kind.PLAIN_CARDS_GO, last)]
    trump = trump_to_cash(view, kept)
    return [
        Claim(Kind.DISCARDS_VOID, last, trump, card.suit)
        for card in reversed(gone)
        if trump
        and all(held.suit is not card.suit for held in kept)
        and known.may_be_led(card, 1, played=False)
    ][:1]
