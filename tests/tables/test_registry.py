import asyncio
import logging
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from bot.features.ranking import store as ranking_store
from bot.records.endings import Ending, Presence
from bot.store import people
from bot.store.files import StoreError
from bot.tables import lobby, play
from bot.tables.refusal import Why
from bot.tables.table import Stage
from tests.tables.club import mover, refused
from tests.tables.playing import ADA, BO, CHANNEL, CY, DI, GUILD, PEOPLE, table_for


async def test_a_game_against_a_computer_is_counted_once_and_frees_its_channel(club, database):
    live = await club.registry.open(table_for([ADA, None], target=11))
    while not live.table.ending:
        await club.move(live)
    assert club.live(CHANNEL) is None
    assert await refused(live.end(Ending.MODERATOR)) is Why.GAME_OVER
    await club.start()
    own = (await database.read(ranking_store.leaderboard, GUILD, ADA)).own
    assert (own.games, own.points) == (1, live.view().scores[0])


async def test_a_restart_after_every_move_changes_nothing(club):
    live = await club.registry.open(table_for(PEOPLE[:3], discard_to_six=True))
    for _ in range(22):
        await club.move(live)
        old = (live.table, live.view(ADA))
        await club.start()
        live = club.live(CHANNEL)
        assert (live.table, live.view(ADA)) == old


async def test_a_double_click_moves_once(club):
    live = await club.registry.open(table_for([ADA, BO]))
    _, second = await asyncio.gather(
        live.move(mover(live), ["stand"], 0), refused(live.move(mover(live), ["stand"], 0))
    )
    assert (second, live.move_number) == (Why.STALE, 1)


async def test_of_two_tables_opened_at_once_in_a_channel_one_is_refused(club):
    table = table_for([ADA], started=False)
    _, second = await asyncio.gather(club.registry.open(table), refused(club.registry.open(table)))
    assert (second, len(club.registry.tables)) == (Why.CHANNEL_BUSY, 1)


async def test_a_lobby_passes_to_the_next_person_and_keeps_its_seats_over_a_restart(club):
    live = await club.registry.open(table_for(PEOPLE, started=False))
    await live.arrange(BO, partial(lobby.choose_partner, partner=CY))
    await live.arrange(ADA, lobby.leave)
    await club.start()
    table = club.live(CHANNEL).table
    assert (table.stage, table.host_id, table.people) == (Stage.LOBBY, BO, [BO, DI, CY])


async def test_an_idle_lobby_expires_without_revealing_its_seed(club):
    live = await club.registry.open(table_for([ADA], started=False))
    await club.skip_to(live.table.due_at, live)
    assert (live.table.ending, live.table.revealed_seed, club.registry.tables) == (Ending.EXPIRED, None, {})


async def test_a_player_is_reminded_at_half_time_and_moved_for_at_the_deadline(club):
    live = await club.registry.open(table_for([ADA, BO]))
    await club.skip_to(club.time + 45, live)
    assert (live.table.reminding, live.move_number) == (True, 0)
    await club.skip_to(club.time + 45, live)
    assert (live.table.reminding, live.move_number) == (False, 1)


async def test_a_table_that_everyone_has_left_closes_itself(club):
    live = await club.registry.open(table_for([ADA, BO]))
    while not live.table.ending:
        await club.skip_to(live.table.due_at, live)
        await club.until(lambda: live.table.ending or live.table.due_at)
    assert (live.table.ending, live.table.result.placings) == (Ending.ABANDONED, ())


async def test_time_that_the_bot_was_down_is_charged_to_nobody(club):
    await club.registry.open(table_for([ADA, BO]))
    club.time += 20
    await club.start(down_for=5000)
    assert club.live(CHANNEL).table.due_at == club.time + 70


async def test_a_pause_needs_everyone_and_ends_by_itself(club):
    live = await club.registry.open(table_for([ADA, BO]))
    await live.act(ADA, play.ask_pause)
    assert not live.table.paused
    await live.act(BO, play.ask_pause)
    assert await refused(club.move(live)) is Why.PAUSED
    await club.skip_to(live.table.due_at, live)
    assert (live.table.paused, live.move_number, live.table.due_at) == (False, 0, club.time + 90)


async def test_a_move_that_cannot_be_saved_is_not_made(club, database):
    live = await club.registry.open(table_for([ADA, BO]))
    await database.write(lambda db: db.execute("PRAGMA busy_timeout = 0").fetchall())
    with closing(sqlite3.connect(database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreError, match="locked"):
            await club.move(live)
    assert live.move_number == 0
    await club.move(live)
    await club.start()
    assert club.live(CHANNEL).move_number == 1


async def test_a_game_that_cannot_be_loaded_stops_no_other_and_gives_up_its_channel(club, database, caplog):
    damaged = await club.registry.open(table_for([ADA, BO]))
    sound = await club.registry.open(table_for([ADA, BO], channel=1))
    await club.move(damaged)
    await database.write(lambda db: db.execute("UPDATE log SET entry = 'ZZ'").rowcount)
    await club.start()
    assert list(club.registry.tables) == [sound.table.id]
    assert [record.levelno for record in caplog.records if record.levelno > logging.INFO] == [logging.ERROR]
    assert await club.registry.open(table_for([ADA, BO])) is club.live(CHANNEL)


async def test_erasure_leaves_lobbies_resigns_games_and_lets_the_others_play_on(club, database):
    waiting = await club.registry.open(table_for([ADA, BO], channel=1, started=False))
    live = await club.registry.open(table_for(PEOPLE[:3], target=11))
    while not live.table.seats[0].played:
        await club.move(live)
    await club.players.erase(ADA)
    assert waiting.table.people == [BO]
    assert (live.table.seats[0].name, live.table.seats[0].presence) == ("Former player", Presence.RESIGNED)
    while not live.table.ending:
        await club.move(live)
    export = await database.read(people.export, ADA)
    assert [part for part, found in export.items() if found] == ["user_id"]
    assert len((await database.read(ranking_store.leaderboard, GUILD, BO)).lines) == 3
