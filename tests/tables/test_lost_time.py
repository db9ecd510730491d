"""No clock runs while its player could not have moved."""

import asyncio
from dataclasses import replace

import pytest

from bot.tables.room import LATE_SECONDS
from tests.tables.playing import ADA, BO, CHANNEL, GUILD, table_for


@pytest.fixture
async def room(club):
    """A game whose player has 70 of their 90 seconds left."""
    room = await club.hall.open(table_for([ADA, BO]))
    club.time += 20
    return room


def standing(club):
    """The moves made, and the seconds left on a clock that is running."""
    room = club.hall.in_channel(CHANNEL)
    assert room.table.stopped_at is None
    return room.move_number, room.table.due_at - club.time


async def test_a_forward_step_of_the_wall_clock_is_given_back_and_saved(club, room):
    old = room.table.due_at
    club.time += 5000
    club.stepped += 5000
    room.schedule()
    await club.until(lambda: room.table.due_at != old)
    assert standing(club) == (0, 70)
    await club.start()
    assert standing(club) == (0, 70)


@pytest.mark.parametrize(("late", "moves"), [(0, 1), (LATE_SECONDS + 1, 0)])
async def test_a_timer_that_rings_late_gives_the_turn_afresh(club, room, monkeypatch, late, moves):
    loop, old = asyncio.get_running_loop(), room.table.due_at
    club.time, time = old + late, loop.time
    room.schedule()
    monkeypatch.setattr(loop, "time", lambda: time() + late)
    await club.until(lambda: room.table.due_at != old)
    assert standing(club) == (moves, 90)


async def test_an_outage_stops_the_clocks_of_that_server_alone(club, room):
    elsewhere = await club.hall.open(replace(table_for([ADA, BO], channel=1), guild_id=GUILD + 1))
    await club.hall.server_lost(GUILD)
    club.time += 5000
    room.schedule()
    await club.skip_to(club.time, elsewhere)
    await club.hall.server_back(GUILD)
    assert (standing(club), elsewhere.move_number) == ((0, 70), 1)
    await club.skip_to(club.time + 70, room)
    assert room.move_number == 1


@pytest.mark.parametrize("still_out", [False, True])
async def test_an_outage_is_given_back_once_across_a_restart(club, room, still_out):
    await club.hall.server_lost(GUILD)
    club.time += 1000
    await club.start(down_for=2000, unavailable=[GUILD] * still_out)
    if still_out:
        club.time += 4000
        await club.hall.server_back(GUILD)
    assert standing(club) == (0, 70)
    await club.start(down_for=500)
    assert standing(club) == (0, 70)


async def test_a_move_made_during_an_outage_gives_the_next_player_a_whole_turn_after_it(club, room):
    await club.hall.server_lost(GUILD)
    club.time += 1000
    await club.move(room)
    club.time += 2000
    await club.hall.server_back(GUILD)
    assert standing(club) == (1, 90)
