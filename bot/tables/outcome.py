"""What each person takes from a game, once those who left are taken into account."""

from collections.abc import Sequence

from bot.engine import Bid, Game
from bot.engine.deal import Deal
from bot.engine.rules import side_of
from bot.engine.scoring import HandSummary
from bot.records.endings import Presence, first_placed, side_places
from bot.store.results import Feats, Placing, Played, Result
from bot.tables.formats import Board
from bot.tables.table import Table

FREE_ABORTS = 3  # in 24 hours


def may_abort(table: Table, number: int) -> bool:
    """Whether this seat's leaving counts for nothing."""
    seat = table.seats[number]
    spent = table.format.board is Board.MAIN and table.lately.aborts.count(seat.user_id) >= FREE_ABORTS
    return seat.played is Played.NO_MOVE and not spent


def gains_by_leaving(table: Table, number: int, leaver: int) -> bool:
    """Whether a seat is given a result over one that left."""
    if table.seats[leaver].played is not Played.A_HAND:
        return False
    user, other = table.seats[number].user_id, table.seats[leaver].user_id
    # Someone who has since been erased may be this same person, starting afresh.
    again = any(won == user and (lost == other or lost < 0) for won, lost in table.lately.wins)
    return table.format.board is not Board.MAIN or not again


def rivals_of(table: Table, number: int) -> int:
    """A bit for each seat that this one's result counts against."""
    seats = table.presences
    if seats[number].left and may_abort(table, number):
        return 0

    def counts(other: int) -> bool:
        if not seats[other].left:
            return True
        return not may_abort(table, other) if seats[number].left else gains_by_leaving(table, number, other)

    opponents = (n for n in range(len(seats)) if side_of(n, len(seats)) != side_of(number, len(seats)))
    return sum(1 << other for other in opponents if counts(other))


def result_of(table: Table, game: Game, feats: Sequence[Feats], now: float) -> Result:
    """`feats` are each seat's up to this moment."""
    assert table.ending is not None
    places, placings = side_places(table.presences, game.scores), []
    for number, seat in enumerate(table.seats):
        if seat.user_id is not None and table.ending.counts:
            side, left = side_of(number, game.players), seat.presence.left
            points, place = (seat.left_with, len(game.scores)) if left else (game.scores[side], places[side])
            how = (rivals_of(table, number), seat.played, seat.presence is Presence.RESIGNED)
            placings.append(Placing(number, seat.user_id, side, points, place, left, feats[number], *how))
    counted = {placing.seat for placing in placings if placing.rivals}
    first = first_placed(table.ending, table.presences, game.scores) if counted else ()
    return Result(
        ended_at=now,
        practice=table.format.board is Board.PRACTICE,
        casual=table.format.board is Board.NONE,
        rated=table.format.rated and bool(counted),
        scores=game.scores,
        winners=tuple(seat for seat in first if seat in counted or table.seats[seat].user_id is None),
        placings=tuple(placings),
    )


def with_hand(feats: Feats, hand: HandSummary | Deal, seat: int, players: int, own_bid: bool) -> Feats:
    """A seat's feats after one more hand, or part of one. `own_bid`: the eldest bid for themselves."""
    taken = [
        card.points(hand.trumps)
        for trick in hand.tricks
        if trick.taker(hand.trumps) == seat
        for card in trick.cards
    ]
    feats = feats._replace(tens=feats.tens + taken.count(10), fives=feats.fives + taken.count(5))
    if not own_bid or not hand.bids or seat != (hand.dealer + 1) % players:
        return feats
    points = [sum(award.points for award in hand.awards if award.side == side) for side in range(players)]
    margin = points.pop(side_of(seat, players)) - max(points)
    if hand.bids[0] is Bid.BEG:
        return feats._replace(begs=feats.begs + 1, beg_margin=feats.beg_margin + margin)
    return feats._replace(stands=feats.stands + 1, stand_margin=feats.stand_margin + margin)
