import asyncio
import random

import pytest

from bot.features.history import store as history_store
from bot.features.ranking import store as ranking_store
from bot.store import people, ratings, results, servers
from bot.store.ratings import Skill
from tests.store import made_up
from tests.store.made_up import ADA, BO, CY, DI, GUILD, OTHER_GUILD, derived, finish, finish_at_random

MEMBERS = range(1, 9)


def rebuilt(db):
    results.rebuild(db)
    return derived(db)


def long_history(db):
    rng = random.Random(0)
    first = finish(db, MEMBERS[:2])
    for _ in range(4 * ratings.BATCH):
        finish_at_random(db, rng, MEMBERS)
    return first


def test_a_voided_game_leaves_the_boards_and_stays_in_the_history(db):
    game_id = finish(db, [ADA, BO])
    assert made_up.void(db, GUILD, game_id)
    assert derived(db) == [[], [], []]
    assert [past.result.voided for past in history_store.of_player(db, GUILD, ADA)] == [True]
    assert results.load(db, game_id).skills == {}


def test_after_a_void_the_ratings_are_as_if_the_game_had_never_been(db):
    finish(db, [ADA, BO])
    voided = finish(db, [ADA, BO])
    finish(db, [BO, CY])
    finish(db, [DI, CY])
    for users in ([ADA, BO], [BO, CY], [DI, CY]):
        finish(db, users, guild=OTHER_GUILD)
    made_up.void(db, GUILD, voided)
    for user in (ADA, BO, CY, DI):
        assert ratings.current(db, GUILD, user) == ratings.current(db, OTHER_GUILD, user) != Skill()


async def void(database, guild_id, game_id):
    struck = await database.write(results.strike, guild_id, game_id)
    await ratings.catch_up_in_batches(database, guild_id)
    return struck


async def test_a_game_is_voided_once_and_only_by_its_own_server(database):
    game_id = await database.write(finish, [ADA, BO])
    await database.write(finish, [ADA, BO])
    assert not await void(database, OTHER_GUILD, game_id)
    assert not await void(database, GUILD, 999)
    twice = await asyncio.gather(*(void(database, GUILD, game_id) for _ in range(2)))
    assert twice == [True, False]
    assert (await database.read(ranking_store.leaderboard, GUILD, ADA)).own.games == 1


def test_a_void_comes_off_the_season_that_the_game_was_played_in(db):
    game_id = finish(db, [ADA, BO])
    servers.close_season(db, GUILD, 1)
    finish(db, [ADA, BO], (70, 5))
    made_up.void(db, GUILD, game_id)
    owns = [
        ranking_store.leaderboard(db, GUILD, ADA, season=season).own for season in (1, 2, results.ALL_TIME)
    ]
    assert [own and own.points for own in owns] == [None, 70, 70]


async def test_other_writes_go_on_while_an_old_game_is_voided(database):
    first = await database.write(long_history)
    task = asyncio.create_task(void(database, GUILD, first))
    written = 0
    while not task.done():
        await database.write(finish, MEMBERS[:2])
        written += 1
    assert task.result()
    assert written > 3
    assert await database.read(derived) == await database.write(rebuilt)


async def test_a_void_that_a_shutdown_cut_short_is_finished_after_the_next_start(database):
    first = await database.write(long_history)
    await database.write(results.strike, GUILD, first)
    assert await database.write(ratings.catch_up, GUILD, 5)
    await database.close()
    await database.open()
    halfway = await database.read(derived)
    await ratings.resume_catching_up(database)
    assert await database.read(ratings.stale_servers) == []
    assert halfway != await database.read(derived) == await database.write(rebuilt)


@pytest.mark.parametrize("seed", range(8))
def test_totals_and_ratings_rebuilt_from_the_results_match_the_running_ones(db, seed):
    rng = random.Random(seed)
    played = [(GUILD, finish(db, MEMBERS[:2]))]
    for _ in range(150):
        guild, luck = rng.choice((GUILD, OTHER_GUILD)), rng.random()
        if luck < 0.65:
            played.append((guild, finish_at_random(db, rng, MEMBERS, guild)))
        elif luck < 0.78:
            results.strike(db, *rng.choice(played))
        elif luck < 0.94:
            ratings.catch_up(db, guild, rng.randint(1, 12))
        elif luck < 0.97:
            people.erase(db, rng.choice(MEMBERS), 0)
        else:
            servers.close_season(db, guild, servers.settings(db, guild).season)
    for guild in ratings.stale_servers(db):
        ratings.catch_up(db, guild)
    running = derived(db)
    db.executescript(
        "DELETE FROM totals; DELETE FROM ratings; UPDATE placings SET mu = mu + 1, games = -games"
    )
    assert all(running)
    assert rebuilt(db) == running
