import random

import pytest

from bot.engine import Rules
from bot.features.history import store as history_store
from bot.features.ranking import store as ranking_store
from bot.features.ranking.store import Stats
from bot.store import games, people, servers
from bot.store.games import SeatRow
from bot.store.ratings import PROVISIONAL_GAMES, Skill
from bot.store.results import ALL_TIME, Catches
from tests.store import made_up
from tests.store.made_up import ADA, BO, CHANNEL, CY, DI, GUILD, OTHER_GUILD, finish, name, opened
from tests.support.work import Work


def order(board):
    return [(line.place, line.user_id) for line in board.lines]


def test_a_game_adds_to_each_persons_points_games_and_wins(db):
    finish(db, [ADA, BO], (61, 30))
    finish(db, [BO, ADA], (65, 50))
    finish(db, [ADA, BO], (62, 1))
    finish(db, [ADA, BO], guild=OTHER_GUILD)
    assert [line[:6] for line in ranking_store.leaderboard(db, GUILD, ADA).lines] == [
        (1, ADA, name(ADA), 3, 173, 2),
        (2, BO, name(BO), 3, 96, 1),
    ]


def test_the_board_ranks_by_points_unless_wins_are_asked_for(db):
    finish(db, [ADA, BO], (61, 60))
    finish(db, [CY, BO], (62, 60))
    assert order(ranking_store.leaderboard(db, GUILD, ADA)) == [(1, BO), (2, CY), (3, ADA)]
    assert order(ranking_store.leaderboard(db, GUILD, ADA, "wins")) == [(1, CY), (2, ADA), (3, BO)]


def test_players_who_are_level_share_a_place(db):
    finish(db, [ADA, BO, CY, DI])
    assert order(ranking_store.leaderboard(db, GUILD, DI)) == [(1, ADA), (1, CY), (3, BO), (3, DI)]


@pytest.mark.parametrize("by", ["points", "wins", "rating"])
def test_the_pages_list_everyone_once_with_ties_that_cross_a_page(db, by):
    rng = random.Random(1)
    for user in range(1, 47, 2):
        finish(db, [user, user + 1], (rng.choice((61, 62)), rng.choice((10, 20))))
    pages = [ranking_store.leaderboard(db, GUILD, 46, by, page=page) for page in range(5)]
    lines = [line for page in pages for line in page.lines]
    merit = [line.skill.mu if line.skill else line.points for line in lines]
    assert [(page.pages, len(page.lines)) for page in pages] == [(5, 10)] * 4 + [(5, 6)]
    assert sorted(line.user_id for line in lines) == list(range(1, 47))
    assert merit == sorted(merit, reverse=True)
    assert [line.place for line in lines] == [1 + merit.index(each) for each in merit]
    assert {page.own for page in pages} == {line for line in lines if line.user_id == 46}


def test_a_page_that_does_not_exist_gives_the_nearest(db):
    for user in range(1, 13, 2):
        finish(db, [user, user + 1])
    assert [ranking_store.leaderboard(db, GUILD, ADA, page=page).page for page in (-3, 99)] == [0, 1]


@pytest.mark.parametrize("by", ["points", "wins", "rating"])
def test_an_empty_board_has_one_page_and_no_own_place(db, by):
    board = ranking_store.leaderboard(db, GUILD, ADA, by)
    assert (board.pages, board.lines, board.own, board.practice) == (1, [], None, False)


def test_the_practice_board_is_shown_first_only_while_the_other_is_empty(db):
    finish(db, [ADA, None])
    assert ranking_store.leaderboard(db, GUILD, ADA).practice
    assert ranking_store.leaderboard(db, GUILD, ADA, practice=False).lines == []
    finish(db, [BO, CY])
    assert order(ranking_store.leaderboard(db, GUILD, ADA)) == [(1, BO), (2, CY)]
    assert order(ranking_store.leaderboard(db, GUILD, ADA, practice=True)) == [(1, ADA)]


def test_provisional_ratings_rank_below_settled_ones(db):
    for _ in range(PROVISIONAL_GAMES):
        finish(db, [ADA, BO])
    finish(db, [CY, DI])
    assert order(ranking_store.leaderboard(db, GUILD, ADA, "rating")) == [(1, ADA), (2, BO), (3, CY), (4, DI)]


def test_a_board_shows_the_name_last_used_in_that_server(db):
    finish(db, [ADA, BO])
    for guild, nickname in ((GUILD, "Here"), (OTHER_GUILD, "Elsewhere")):
        games.reseat(db, opened(db, [ADA], guild, guild), [SeatRow(ADA, nickname, False)])
    assert ranking_store.leaderboard(db, GUILD, ADA).own.name == "Here"


def test_a_new_season_starts_empty_and_keeps_the_past_the_all_time_board_and_the_ratings(db):
    finish(db, [ADA, BO], (61, 30))
    rated = ranking_store.leaderboard(db, GUILD, ADA, "rating").lines
    assert servers.close_season(db, GUILD, 1)
    assert ranking_store.leaderboard(db, GUILD, ADA).lines == []
    assert ranking_store.leaderboard(db, GUILD, ADA, "rating").lines == rated
    finish(db, [ADA, BO], (70, 30))
    points = [
        ranking_store.leaderboard(db, GUILD, ADA, season=season).own.points for season in (1, None, ALL_TIME)
    ]
    assert points == [61, 70, 131]


def test_a_second_click_closes_no_second_season(db):
    assert [servers.close_season(db, GUILD, 1) for _ in range(2)] == [True, False]
    assert [servers.settings(db, guild).season for guild in (GUILD, OTHER_GUILD)] == [2, 1]


def test_changing_one_setting_keeps_the_others(db):
    servers.change(db, GUILD, {"peg": True}, "slow")
    servers.close_season(db, GUILD, 1)
    servers.change(db, GUILD, {"target": 31})
    assert servers.settings(db, GUILD)[:3] == (Rules(peg=True, target=31), "slow", 2)


def test_stats_add_up_the_games_that_count_over_all_seasons(db):
    catches = Catches(5, 6)
    finish(db, [ADA, BO], (61, 30), catches=catches)
    servers.close_season(db, GUILD, 1)
    finish(db, [BO, ADA], (61, 40), catches=catches)
    finish(db, [ADA, None], catches=catches)
    finish(db, [ADA, BO], guild=OTHER_GUILD, catches=catches)
    made_up.void(db, GUILD, finish(db, [ADA, BO], catches=catches))
    found = ranking_store.player_stats(db, GUILD, ADA, BO)
    assert (found.practice, found.games, found.wins, found.points) == (False, 2, 1, 101)
    assert found.catches == Catches(10, 12)
    assert (found.streak, found.head_to_head, len(found.curve)) == (-1, (1, 1), 3)


@pytest.mark.parametrize(("games_won", "streak"), [("W", 1), ("LWW", 2), ("WWLLL", -3), ("WLW", 1)])
def test_a_streak_is_the_latest_run_of_wins_or_losses(db, games_won, streak):
    for letter in games_won:
        finish(db, [ADA, BO] if letter == "W" else [BO, ADA])
    assert ranking_store.player_stats(db, GUILD, ADA, ADA).streak == streak


def test_head_to_head_counts_who_finished_ahead_but_not_as_partners(db):
    finish(db, [ADA, BO, CY], (40, 20, 61))
    finish(db, [ADA, CY, BO, DI], left=[0])
    finish(db, [CY, ADA])
    assert ranking_store.player_stats(db, GUILD, ADA, BO).head_to_head == (1, 0)
    assert ranking_store.player_stats(db, GUILD, ADA, ADA).head_to_head == (0, 0)


def test_stats_are_of_practice_for_someone_who_has_only_that(db):
    finish(db, [ADA, None])
    found = ranking_store.player_stats(db, GUILD, ADA, ADA)
    assert (found.practice, found.games, found.streak) == (True, 1, 1)


def test_a_newcomer_has_empty_stats(db):
    assert ranking_store.player_stats(db, GUILD, ADA, BO) == Stats(
        False, 0, 0, 0, 0, Catches(), (0, 0), Skill(), [1500], []
    )


def test_history_is_newest_first_with_one_more_if_a_page_follows(db):
    newest_first = [finish(db, [ADA, BO]) for _ in range(12)][::-1]
    pages = [[past.id for past in history_store.of_player(db, GUILD, ADA, page)] for page in range(3)]
    assert pages == [newest_first[:11], newest_first[10:], []]


def test_history_holds_only_finished_games_of_that_player_in_that_server_or_of_that_channel(db):
    own, others = finish(db, [ADA, BO]), finish(db, [BO, CY])
    finish(db, [ADA, BO], guild=OTHER_GUILD, channel=1)
    opened(db, [ADA, BO])
    (past,) = history_store.of_player(db, GUILD, ADA)
    assert (past.id, past.result.scores, past.result.winners) == (own, (61, 30), (0,))
    assert [seat.user_id for seat in past.seats] == [ADA, BO]
    assert [past.id for past in history_store.of_channel(db, CHANNEL)] == [others, own]


def ratings_on(board):
    return [(line.place, line.user_id, line.skill) for line in board.lines]


def test_a_past_seasons_ratings_are_those_at_its_close(db):
    closed = []
    for users in ([ADA, BO], [CY, ADA]):
        finish(db, users)
        finish(db, users)
        finish(db, [DI, ADA], rated=False)
        finish(db, [BO, ADA], guild=OTHER_GUILD)
        made_up.void(db, GUILD, finish(db, [DI, BO]))
        closed.append(ratings_on(ranking_store.leaderboard(db, GUILD, ADA, "rating")))
        servers.close_season(db, GUILD, len(closed))
    finish(db, [DI, CY])
    assert [len(lines) for lines in closed] == [2, 3]
    assert [
        ratings_on(ranking_store.leaderboard(db, GUILD, ADA, "rating", season=n)) for n in (1, 2)
    ] == closed
    assert ranking_store.leaderboard(db, GUILD, CY, "rating", season=1).own is None


@pytest.mark.parametrize("season", [ALL_TIME, 1, 2])
@pytest.mark.parametrize("by", ["points", "wins", "rating"])
def test_someone_unlisted_is_on_no_board_and_holds_a_place_only_in_a_closed_season(db, by, season):
    finish(db, [ADA, BO])
    servers.close_season(db, GUILD, 1)
    finish(db, [ADA, BO])
    before = ranking_store.leaderboard(db, GUILD, BO, by, season=season)
    assert order(before) == [(1, ADA), (2, BO)]
    people.prefer(db, ADA, listed=False)
    hidden = ranking_store.leaderboard(db, GUILD, BO, by, season=season)
    own = before.own._replace(place=2 if season == 1 else 1)
    assert (hidden.lines, hidden.own) == ([own], own)
    assert ranking_store.leaderboard(db, GUILD, ADA, by, season=season).own is None
    assert ranking_store.player_stats(db, GUILD, ADA, ADA).wins == 2
    people.prefer(db, ADA, listed=True)
    assert ranking_store.leaderboard(db, GUILD, BO, by, season=season) == before


def test_a_past_seasons_ratings_cost_no_more_to_read_as_later_games_multiply(db):
    def work_of_the_board(more_games):
        for _ in range(more_games):
            finish(db, [ADA, BO])
        (work := Work()).watch(db)
        assert len(ranking_store.leaderboard(db, GUILD, ADA, "rating", season=1).lines) == 2
        db.set_progress_handler(None, 0)
        return work.total

    finish(db, [ADA, BO])
    servers.close_season(db, GUILD, 1)
    assert work_of_the_board(5) * 2 > work_of_the_board(100)
