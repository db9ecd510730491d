"""No clock runs while its player could not have moved."""

import asyncio
from dataclasses import replace

import pytest

from bot.tables.live import LATE_SECONDS
from bot.tables.place import Place
from tests.tables.playing import ADA, BO, CHANNEL, CY, DI, GUILD, table_for


@pytest.fixture
async def live(club):
    """A game whose player has 70 of their 90 seconds left."""
    live = await club.registry.open(table_for([ADA, BO]))
    club.time += 20
    return live


def standing(club):
    """The moves made, and the seconds left on a clock that is running."""
    live = club.live(CHANNEL)
    assert live.table.id not in club.registry.timekeeper.stopped
    return live.move_number, live.table.due_at - club.time


async def test_a_forward_step_of_the_wall_clock_is_given_back_and_saved(club, live):
    old = live.table.due_at
    club.time += 5000
    club.stepped += 5000
    live.schedule()
    await club.until(lambda: live.table.due_at != old)
    assert standing(club) == (0, 70)
    await club.start()
    assert standing(club) == (0, 70)


@pytest.mark.parametrize(("late", "moves"), [(0, 1), (LATE_SECONDS + 1, 0)])
async def test_a_timer_that_rings_late_gives_the_turn_afresh(club, live, monkeypatch, late, moves):
    loop, old = asyncio.get_running_loop(), live.table.due_at
    club.time, time = old + late, loop.time
    live.schedule()
    monkeypatch.setattr(loop, "time", lambda: time() + late)
    await club.until(lambda: live.table.due_at != old)
    assert standing(club) == (moves, 90)


async def test_an_outage_stops_the_clocks_of_that_server_alone(club, live):
    elsewhere = await club.registry.open(replace(table_for([ADA, BO]), place=Place.own(1, GUILD + 1)))
    await club.registry.timekeeper.server_lost(GUILD)
    club.time += 5000
    live.schedule()
    await club.skip_to(club.time, elsewhere)
    await club.registry.timekeeper.server_back(GUILD)
    assert (standing(club), elsewhere.move_number) == ((0, 70), 1)
    await club.skip_to(club.time + 70, live)
    assert live.move_number == 1


@pytest.mark.parametrize("still_out", [False, True])
async def test_an_outage_is_given_back_once_across_a_restart(club, live, still_out):
    await club.registry.timekeeper.server_lost(GUILD)
    club.time += 1000
    await club.start(down_for=2000, unavailable=[GUILD] * still_out)
    if still_out:
        club.time += 4000
        await club.registry.timekeeper.server_back(GUILD)
    assert standing(club) == (0, 70)
    await club.start(down_for=500)
    assert standing(club) == (0, 70)


async def test_a_move_made_during_an_outage_gives_the_next_player_a_whole_turn_after_it(club, live):
    await club.registry.timekeeper.server_lost(GUILD)
    club.time += 1000
    await club.move(live)
    club.time += 2000
    await club.registry.timekeeper.server_back(GUILD)
    assert standing(club) == (1, 90)


async def test_a_shards_outage_stops_its_own_servers_and_shard_0s_every_game_played_by_dm(club):
    async def table(channel, shard, people=(ADA, BO), started=True):
        place = Place.own(channel, 0 if shard is None else (2 + shard) << 22)
        return await club.registry.open(replace(table_for(people, started=started), place=place))

    async def stopped_with(*connected):
        await club.registry.timekeeper.connected(set(connected), 2)
        return sorted(
            club.registry.directory.places[game].channel_id for game in club.registry.timekeeper.stopped
        )

    for user in (CY, DI):
        await club.players.prefer(user, dms=False)
    await table(1, 0, (CY, DI))
    await table(2, 1, (CY, DI))
    by_dm = await table(3, 1, (CY, ADA))
    await table(4, None, (CY, None))
    await table(5, 1, started=False)
    assert await stopped_with(0) == [2, 3, 5]
    assert await stopped_with(1) == [1, 3, 4]
    opened = await table(6, 1)
    assert club.registry.timekeeper.stopped[opened.table.id] == club.time
    club.time += 500
    assert await stopped_with(0, 1) == []
    assert by_dm.table.due_at == club.time + 90
