import asyncio
import logging
import sqlite3
from contextlib import closing

import pytest

from bot.records.endings import Ending, Presence
from bot.store import boards, people
from bot.store.files import StoreError
from bot.tables import lobby, play
from bot.tables.hall import Hall
from bot.tables.refusal import Refusal, Why
from bot.tables.table import Stage
from tests.tables.playing import ADA, BO, CHANNEL, CY, DI, GUILD, PEOPLE, table_for


class Club:
    """A real hall, on a clock that the test moves."""

    def __init__(self, database):
        self.database, self.time, self.hall = database, 1000.0, None
        self._changed = asyncio.Event()

    async def start(self, down_for=0):
        if self.hall:
            await self.hall.close()
        self.time += down_for
        self.hall = Hall(self.database, lambda: self.time, computer_pause=0)
        self.hall.announce = lambda room: self._changed.set()
        await self.hall.load()
        await self.hall.resume()

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not condition():
                self._changed.clear()
                await self._changed.wait()

    async def skip_to(self, when, room):
        old, self.time = room.table, when
        room.schedule()
        await self.until(lambda: room.table != old)

    async def move(self, room):
        """Wait for a person's turn, and make their first legal move."""
        await self.until(lambda: room.table.ending or room.table.seats[room.view().turn].attended)
        if not room.table.ending:
            await room.move(mover(room), room.view(mover(room)).legal[:1], room.move_number)


def mover(room):
    return room.table.seats[room.view().turn].user_id


async def refused(awaitable):
    with pytest.raises(Refusal) as caught:
        await awaitable
    return caught.value.why


@pytest.fixture
async def club(database, caplog):
    club = Club(database)
    await club.start()
    yield club
    await club.hall.close()
    assert not [record for record in caplog.get_records("call") if record.exc_info]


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
        await club.start()
        old, room = room, club.hall.in_channel(CHANNEL)
        assert (room.table, room.view(ADA)) == (old.table, old.view(ADA))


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
    await room.arrange(BO, lambda table: lobby.choose_partner(table, BO, CY))
    await room.arrange(ADA, lambda table: lobby.leave(table, ADA))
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
    await club.hall.erase(ADA)
    assert waiting.table.people == [BO]
    assert (room.table.seats[0].name, room.table.seats[0].presence) == ("Former player", Presence.RESIGNED)
    while not room.table.ending:
        await club.move(room)
    export = await database.read(people.export, ADA)
    assert [part for part, found in export.items() if found] == ["user_id"]
    assert len((await database.read(boards.board, GUILD, BO)).lines) == 3
