import asyncio
import logging
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from bot.records.endings import Ending, Presence
from bot.store import boards, people
from bot.store.files import StoreError
from bot.tables import lobby, play
from bot.tables.refusal import Why
from bot.tables.table import Stage
from tests.tables.club import mover, refused
from tests.tables.playing import ADA, BO, CHANNEL, CY, DI, GUILD, PEOPLE, table_for


async def test_a_game_against_a_computer_is_counted_once_and_frees_its_channel(club, database):
    room = await club.hall.open(table_for([ADA, None], target=11))
    while not room.table.ending:
        await club.move(room)
    assert club.hall.find(CHANNEL) is None
    assert await refused(room.end(Ending.MODERATOR)) is Why.GAME_OVER
    await club.start()
    own = (await database.read(boards.board, GUILD, ADA)).own
    assert (own.games, own.points) == (1, room.view().scores[0])


async def test_a_restart_after_every_move_changes_nothing(club):
    room = await club.hall.open(table_for(PEOPLE[:3], discard_to_six=True))
    for _ in range(22):
        await club.move(room)
        old = (room.table, room.view(ADA))
        await club.start()
        room = club.hall.in_channel(CHANNEL)
        assert (room.table, room.view(ADA)) == old


async def test_a_double_click_moves_once(club):
    room = await club.hall.open(table_for([ADA, BO]))
    _, second = await asyncio.gather(
        room.move(mover(room), ["stand"], 0), refused(room.move(mover(room), ["stand"], 0))
    )
    assert (second, room.move_number) == (Why.STALE, 1)


async def test_of_two_tables_opened_at_once_in_a_channel_one_is_refused(club):
    table = table_for([ADA], started=False)
    _, second = await asyncio.gather(club.hall.open(table), refused(club.hall.open(table)))
    assert (second, len(club.hall.rooms)) == (Why.CHANNEL_BUSY, 1)


async def test_a_lobby_passes_to_the_next_person_and_keeps_its_seats_over_a_restart(club):
    room = await club.hall.open(table_for(PEOPLE, started=False))
    await room.arrange(BO, partial(lobby.choose_partner, partner=CY))
    await room.arrange(ADA, lobby.leave)
    await club.start()
    table = club.hall.in_channel(CHANNEL).table
    assert (table.stage, table.host_id, table.people) == (Stage.LOBBY, BO, [BO, DI, CY])


async def test_an_idle_lobby_expires_without_revealing_its_seed(club):
    room = await club.hall.open(table_for([ADA], started=False))
    await club.skip_to(room.table.due_at, room)
    assert (room.table.ending, room.table.revealed_seed, club.hall.rooms) == (Ending.EXPIRED, None, {})


async def test_a_player_is_reminded_at_half_time_and_moved_for_at_the_deadline(club):
    room = await club.hall.open(table_for([ADA, BO]))
    await club.skip_to(club.time + 45, room)
    assert (room.table.reminding, room.move_number) == (True, 0)
    await club.skip_to(club.time + 45, room)
    assert (room.table.reminding, room.move_number) == (False, 1)


async def test_a_table_that_everyone_has_left_closes_itself(club):
    room = await club.hall.open(table_for([ADA, BO]))
    while not room.table.ending:
        await club.skip_to(room.table.due_at, room)
        await club.until(lambda: room.table.ending or room.table.due_at)
    assert (room.table.ending, room.table.result.placings) == (Ending.ABANDONED, ())


async def test_time_that_the_bot_was_down_is_charged_to_nobody(club):
    await club.hall.open(table_for([ADA, BO]))
    club.time += 20
    await club.start(down_for=5000)
    assert club.hall.in_channel(CHANNEL).table.due_at == club.time + 70


async def test_a_pause_needs_everyone_and_ends_by_itself(club):
    room = await club.hall.open(table_for([ADA, BO]))
    await room.act(ADA, play.ask_pause)
    assert not room.table.paused
    await room.act(BO, play.ask_pause)
    assert await refused(club.move(room)) is Why.PAUSED
    await club.skip_to(room.table.due_at, room)
    assert (room.table.paused, room.move_number, room.table.due_at) == (False, 0, club.time + 90)


async def test_a_move_that_cannot_be_saved_is_not_made(club, database):
    room = await club.hall.open(table_for([ADA, BO]))
    await database.write(lambda db: db.execute("PRAGMA busy_timeout = 0").fetchall())
    with closing(sqlite3.connect(database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreError, match="locked"):
            await club.move(room)
    assert room.move_number == 0
    await club.move(room)
    await club.start()
    assert club.hall.in_channel(CHANNEL).move_number == 1


async def test_a_game_that_cannot_be_loaded_stops_no_other_and_gives_up_its_channel(club, database, caplog):
    damaged = await club.hall.open(table_for([ADA, BO]))
    sound = await club.hall.open(table_for([ADA, BO], channel=1))
    await club.move(damaged)
    await database.write(lambda db: db.execute("UPDATE log SET entry = 'ZZ'").rowcount)
    await club.start()
    assert list(club.hall.rooms) == [sound.table.id]
    assert [record.levelno for record in caplog.records if record.levelno > logging.INFO] == [logging.ERROR]
    assert await club.hall.open(table_for([ADA, BO])) is club.hall.find(CHANNEL)


async def test_erasure_leaves_lobbies_resigns_games_and_lets_the_others_play_on(club, database):
    waiting = await club.hall.open(table_for([ADA, BO], channel=1, started=False))
    room = await club.hall.open(table_for(PEOPLE[:3], target=11))
    while not room.table.seats[0].played:
        await club.move(room)
    await club.hall.erase(ADA)
    assert waiting.table.people == [BO]
    assert (room.table.seats[0].name, room.table.seats[0].presence) == ("Former player", Presence.RESIGNED)
    while not room.table.ending:
        await club.move(room)
    export = await database.read(people.export, ADA)
    assert [part for part, found in export.items() if found] == ["user_id"]
    assert len((await database.read(boards.board, GUILD, BO)).lines) == 3
