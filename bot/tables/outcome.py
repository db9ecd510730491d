"""Who won, once people who left are taken into account."""

from collections.abc import Sequence

from bot.engine import Bid, Game
from bot.engine.deal import Deal
from bot.engine.rules import side_of
from bot.engine.scoring import HandSummary
from bot.store.results import Feats, Placing, Result
from bot.tables.table import Ending, Presence, Seat, Table

RATED_TARGET = 31


def forced_ending(seats: Sequence[Seat], resigning: bool) -> Ending | None:
    """The ending, if the people who have left bring one about."""
    if not any(seat.attended for seat in seats):
        return Ending.RESIGNED if resigning else Ending.ABANDONED
    sides = {side_of(n, len(seats)) for n, seat in enumerate(seats) if seat.presence is not Presence.RESIGNED}
    return Ending.RESIGNED if len(sides) == 1 else None


def side_places(seats: Sequence[Seat], scores: Sequence[int]) -> dict[int, int]:
    """The place of each side that still has someone there, by total. Equal totals share a place."""
    there = {side_of(n, len(seats)) for n, seat in enumerate(seats) if seat.presence is Presence.HERE}
    return {side: 1 + sum(scores[other] > scores[side] for other in there) for side in sorted(there)}


def winner_of(ending: Ending, seats: Sequence[Seat], scores: Sequence[int]) -> int | None:
    places = side_places(seats, scores) if ending.counts else {}
    return next((side for side, place in places.items() if place == 1), None)


def result_of(table: Table, game: Game, feats: Sequence[Feats], now: float) -> Result:
    assert table.ending is not None
    places = side_places(table.seats, game.scores)
    placings = []
    for number, seat in enumerate(table.seats):
        if seat.user_id is not None and table.ending.counts:
            side, left = side_of(number, game.players), seat.presence is not Presence.HERE
            points, place = (seat.left_with, len(game.scores)) if left else (game.scores[side], places[side])
            placings.append(Placing(number, seat.user_id, side, points, place, left, feats[number]))
    serious = not table.practice and table.rules.target >= RATED_TARGET and game.last_hand is not None
    return Result(
        ended_at=now,
        practice=table.practice,
        rated=table.ending.counts and serious,
        scores=game.scores,
        winner=winner_of(table.ending, table.seats, game.scores),
        placings=tuple(placings),
    )


def with_hand(feats: Feats, hand: HandSummary | Deal, seat: int, players: int, own_bid: bool) -> Feats:
    """A seat's feats after one more hand. `own_bid` says that the eldest bid for themselves."""
    taken = [
        card.points(hand.trumps)
        for trick in hand.tricks
        if trick.taker(hand.trumps) == seat
        for card in trick.cards
    ]
    feats = feats._replace(tens=feats.tens + taken.count(10), fives=feats.fives + taken.count(5))
    if not own_bid or seat != (hand.dealer + 1) % players:
        return feats
    points = [sum(award.points for award in hand.awards if award.side == side) for side in range(players)]
    margin = points.pop(side_of(seat, players)) - max(points)
    if hand.bids[0] is Bid.BEG:
        return feats._replace(begs=feats.begs + 1, beg_margin=feats.beg_margin + margin)
    return feats._replace(stands=feats.stands + 1, stand_margin=feats.stand_margin + margin)
