from dataclasses import replace

import pytest

from bot.engine import Bid
from bot.features.ranking import store as ranking_store
from bot.records.endings import Ending
from bot.store import results
from bot.store.results import Catches
from bot.tables import play
from tests.support.games import stacked
from tests.tables.playing import (
    ADA,
    BO,
    CY,
    DI,
    ENDINGS,
    GUILD,
    PEOPLE,
    archived,
    dealt,
    gone_away,
    in_hand,
    moved,
    next_time,
    played,
    resigned,
    result,
)


def leading(users, scores, **rules):
    """A game that has reached these totals after a whole hand."""
    state = played(dealt(users, **rules), in_hand(2))
    return replace(state, dealt=replace(state.game, scores=scores))


def standings(state):
    return {placing.user_id: (placing.points, placing.place) for placing in result(state).placings}


def test_those_who_play_to_the_end_get_their_totals_and_are_placed_by_them():
    state = played(leading(PEOPLE[:3], (30, 90, 0)))
    ada, bo, cy = state.game.scores
    assert standings(state) == {ADA: (ada, 2), BO: (bo, 1), CY: (cy, 3)}
    assert (state.table.ending, result(state).winners) == (Ending.PLAYED, (1,))


def test_someone_who_resigns_is_last_even_when_ahead():
    state = resigned(leading((ADA, BO), (50, 10)), ADA)
    assert standings(state) == {ADA: (0, 2), BO: (10, 1)}
    assert (state.table.ending, result(state).winners) == (Ending.RESIGNED, (1,))


def test_when_one_of_three_resigns_the_win_goes_to_the_best_player_still_there():
    state = played(resigned(leading(PEOPLE[:3], (90, 0, 30)), ADA))
    _, bo, cy = state.game.scores
    assert state.game.winner == 0
    assert standings(state) == {ADA: (0, 3), BO: (bo, 2), CY: (cy, 1)}
    assert result(state).winners == (2,)


def test_the_last_of_three_wins_when_the_others_have_resigned():
    state = resigned(resigned(leading(PEOPLE[:3], (9, 8, 7)), ADA), BO)
    assert standings(state) == {ADA: (0, 3), BO: (0, 3), CY: (7, 1)}


def test_someone_away_at_the_end_is_last_with_no_points():
    away = gone_away(leading((ADA, BO), (45, 0)), ADA)
    state = played(away)
    assert state.game.winner == 0
    assert standings(state) == {ADA: (0, 2), BO: (state.game.scores[1], 1)}


@pytest.mark.usefixtures("open_hands")
def test_time_away_costs_nothing_to_someone_who_comes_back():
    state = played(gone_away(leading((ADA, BO), (45, 0)), ADA), in_hand(3))
    state = played(play.come_back(state, next_time(state), ADA))
    assert standings(state)[ADA] == (state.game.scores[0], 1)


def test_resigning_to_someone_who_is_away_leaves_no_winner():
    found = result(ENDINGS["resigned with the other away"]())
    assert (found.winners, [placing.place for placing in found.placings]) == ((), [2, 2])


@pytest.mark.parametrize("name", ["abandoned", "moderator", "channel gone"])
async def test_a_game_that_is_closed_has_no_result_and_nothing_to_void(database, name):
    table = (await archived(database, ENDINGS[name]())).table
    assert (table.result.placings, table.result.winners, table.result.rated) == ((), (), False)
    assert (await database.read(ranking_store.leaderboard, GUILD, ADA)).lines == []
    assert not await database.write(results.strike, GUILD, table.id)


def test_partners_share_their_points_and_their_place():
    state = played(leading(PEOPLE, (0, 90)))
    lost, won = state.game.scores
    assert standings(state) == {ADA: (lost, 2), BO: (won, 1), CY: (lost, 2), DI: (won, 1)}


def test_a_partner_who_stays_can_win_without_the_one_who_resigned():
    places = standings(played(resigned(leading(PEOPLE, (90, 0)), ADA)))
    assert (places[ADA], places[CY][1]) == ((0, 2), 1)


def test_a_game_that_began_with_a_computer_is_practice_and_places_only_people():
    state = played(leading((ADA, None), (0, 90)))
    assert (result(state).practice, result(state).rated) == (True, False)
    assert standings(state) == {ADA: (state.game.scores[0], 2)}


def test_a_computer_that_takes_over_a_seat_does_not_make_the_game_practice():
    found = result(played(resigned(leading(PEOPLE[:3], (0, 0, 90)), ADA)))
    assert (found.practice, found.rated) == (False, True)


@pytest.mark.parametrize(("target", "moves", "rated"), [(31, 3, True), (30, 3, False), (61, 0, False)])
def test_a_game_is_rated_from_a_target_of_31_unless_it_is_aborted(target, moves, rated):
    state = played(dealt(target=target), lambda game: game.move_number == moves)
    assert result(resigned(state, ADA)).rated is rated


def first_trick(hands, cards, users=(ADA, BO)):
    """Hearts are trumps."""
    state = replace(dealt(users), dealt=stacked(hands, "2H"))
    for move in (Bid.STAND, *cards):
        state = moved(state, move)
    return state


def catches(state):
    best = state.table.best_catch
    return [seat.catches for seat in state.table.seats], best and (
        best.points,
        best.seat,
        best.hand,
        best.cards,
    )


def test_taking_ones_own_ten_is_no_catch():
    state = first_trick(["AH TH 5H AS KS QS", "2C 3C 4C 2D 3D 4D"], ["TH", "2C"])
    assert catches(state) == ([Catches(), Catches()], None)


def test_a_catch_is_what_a_trick_takes_from_an_opponent():
    state = first_trick(["TH 3H 4H AS KS QS", "5H 3C 4C 2D 3D 4D"], ["TH", "5H"])
    assert catches(state) == ([Catches(fives=1), Catches()], (5, 0, 1, ("5H",)))
    assert result(resigned(state, BO)).placings[0].catches == Catches(fives=1)


def test_a_partners_ten_is_not_caught():
    hands = ["AH 3H 4H AS KS QS", "5H 3C 4C 2D 3D 4D", "TH 7C 8C 6D 7D 8D", "9C JC QC 9D JD QD"]
    state = first_trick(hands, ["AH", "5H", "TH", "9C"], PEOPLE)
    assert catches(state) == ([Catches(fives=1), *[Catches()] * 3], (5, 0, 1, ("5H",)))


def test_what_a_computer_catches_for_someone_who_left_is_not_theirs():
    state = first_trick(["AH 3H 4H AS KS QS", "TH 3C 4C 2D 3D 4D", "6C 7C 8C 6D 7D 8D"], [], PEOPLE[:3])
    state = resigned(state, ADA)
    for card in ("AH", "TH", "6C"):
        state = moved(state, card)
    assert catches(state) == ([Catches()] * 3, (10, 0, 1, ("TH",)))


def test_when_both_people_resign_neither_they_nor_their_computers_win():
    assert result(resigned(resigned(leading((ADA, BO, None, None), (0, 0)), BO), ADA)).winners == ()


def test_someone_who_resigned_is_no_winner_though_their_side_is():
    assert result(played(resigned(leading(PEOPLE, (90, 0)), ADA))).winners == (2,)
