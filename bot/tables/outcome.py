"""What each person takes from a game, once those who left are taken into account."""

from bot.engine import Game
from bot.engine.rules import side_of
from bot.records.endings import Presence, first_placed, side_places
from bot.store.results import Placing, Played, Result
from bot.tables.formats import Board
from bot.tables.table import Table

FREE_ABORTS = 3  # in 24 hours


def may_abort(table: Table, number: int) -> bool:
    """Whether this seat's player may leave without it counting as a loss."""
    aborts = table.aborts.count(table.seats[number].user_id)
    spent = table.format.board is Board.MAIN and aborts >= FREE_ABORTS
    return table.played(number) is Played.NO_MOVE and not spent


def rivals_of(table: Table, number: int) -> int:
    """The opponents that this seat's result counts against, as a mask with one bit for each seat."""
    seats = table.presences
    if seats[number].left and may_abort(table, number):
        return 0

    def counts(other: int) -> bool:
        if seats[other] is Presence.COMPUTER:  # The leaderboard is for beating people.
            return table.format.board is not Board.MAIN
        if not seats[other].left:
            return True
        return not may_abort(table, other) if seats[number].left else table.played(other) is Played.A_HAND

    opponents = (n for n in range(len(seats)) if side_of(n, len(seats)) != side_of(number, len(seats)))
    return sum(1 << other for other in opponents if counts(other))


def result_of(table: Table, game: Game, now: float) -> Result:
    """The result of a game that has ended. Whoever left it comes last, with no points."""
    assert table.ending is not None
    places, placings = side_places(table.presences, game.scores), []
    for number, seat in enumerate(table.seats):
        if seat.user_id is not None and table.ending.counts:
            side, left = side_of(number, game.players), seat.presence.left
            points, place = (0, len(game.scores)) if left else (game.scores[side], places[side])
            how = (rivals_of(table, number), table.played(number), seat.presence is Presence.RESIGNED)
            placings.append(Placing(number, seat.user_id, side, points, place, left, seat.catches, *how))
    counted = {placing.seat for placing in placings if placing.rivals}
    winners = first_placed(table.ending, table.presences, game.scores)
    if not table.format.in_tournament:  # In a tournament, even a forfeit that reaches no board has a winner.
        winners = tuple(n for n in winners if counted and (n in counted or table.seats[n].user_id is None))
    return Result(
        ended_at=now,
        practice=table.format.board is Board.PRACTICE,
        casual=table.format.board is Board.NONE,
        rated=table.format.rated and bool(counted),
        scores=game.scores,
        winners=winners,
        placings=tuple(placings),
    )
