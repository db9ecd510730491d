"""All the live tables: opening them, finding them and bringing them back after a restart."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from typing import Any

from bot.engine.shuffle import SEED_BYTES, seed_hash
from bot.store import games, people, voiding
from bot.store.database import Database
from bot.store.files import StoreError
from bot.store.people import Preferences
from bot.tables import lobby, play, saving
from bot.tables.refusal import Refusal, Why
from bot.tables.room import RETRY_SECONDS, Room, Services
from bot.tables.sitting import Sitting
from bot.tables.table import Ending, Stage, Table
from bot.tables.tasks import Tasks
from bot.tables.thinker import Thinker

log = logging.getLogger(__name__)
# Each saved change notes that the bot is alive, and so does this heartbeat. A crash is taken to have come
# just after the last such note, so a player can gain a little time by it and never loses any.
HEARTBEAT_SECONDS = 15 * 60
NOTICEABLE_SECONDS = 5


class Hall:
    def __init__(self, database: Database, now: Callable[[], float], computer_pause: float) -> None:
        self.database = database
        self.thinker = Thinker()
        self.rooms: dict[int, Room] = {}  # the open tables, by game
        self.announce: Callable[[Room], None] = lambda room: None
        self._services = Services(database, self.thinker, Tasks(), now, computer_pause, self._changed)
        self._by_channel: dict[int, Room] = {}
        self._opening: set[int] = set()
        self._damaged: dict[int, int] = {}  # channel to game
        self._down_since: float | None = None
        self._connected = False
        self._switch = asyncio.Lock()
        self._heartbeat: asyncio.TimerHandle | None = None

    async def load(self) -> list[Room]:
        """Every open table, and each ended one whose messages may still look live."""
        self._down_since = await self.database.read(games.alive_at)
        loaded = []
        for game_id in await self.database.read(games.unfinished_business):
            found = None
            try:
                found = await self.database.read(saving.fetch, game_id)
                assert found is not None
                sitting = saving.restored(*found)
            except Exception as error:
                # Only the type: the text could quote a damaged seed or move.
                log.error(
                    "Game %d could not be loaded (%s) and is left as it is", game_id, type(error).__name__
                )
                if found and not found[0].row.ending:
                    self._damaged[found[0].row.channel_id] = game_id
                continue
            preferences = await self.database.read(saving.preferences_at, sitting.table.people)
            loaded.append(self._admit(sitting, preferences))
        self._services.tasks.start(voiding.resume(self.database), "Rating games again after a void")
        return loaded

    async def open(self, table: Table) -> Room:
        channel = table.channel_id
        self.require_free(channel)
        self._opening.add(channel)
        try:
            seed, now = secrets.token_bytes(SEED_BYTES), self._services.now()
            table = replace(table, seed_hash=seed_hash(seed))
            sitting = play.wind(Sitting(table, seed).with_table(table), now)
            preferences = await self.database.read(saving.preferences_at, table.people)
            sitting = await self.database.write(saving.create, sitting, now, self._damaged.get(channel))
        finally:
            self._opening.discard(channel)
        self._damaged.pop(channel, None)
        room = self._admit(sitting, preferences)
        log.info("Game %d opened in channel %d", room.table.id, channel)
        room.schedule()
        self._plan_heartbeat()
        self.announce(room)
        return room

    def require_free(self, channel_id: int) -> None:
        room = self._by_channel.get(channel_id)
        if room or channel_id in self._opening:
            raise Refusal(Why.CHANNEL_BUSY, table=room.table if room else None)

    def find(self, channel_id: int | None) -> Room | None:
        return self._by_channel.get(channel_id or 0)

    def in_channel(self, channel_id: int | None) -> Room:
        room = self.find(channel_id)
        if room is None:
            raise Refusal(Why.DAMAGED if channel_id in self._damaged else Why.NO_GAME)
        return room

    async def room(self, game_id: int) -> Room:
        """An open table, or an ended one brought back from the database for a late click."""
        if game_id in self.rooms:
            return self.rooms[game_id]
        if game_id in self._damaged.values():
            raise Refusal(Why.DAMAGED)
        found = await self.database.read(saving.fetch, game_id)
        if found is None or found[0].row.ending in (None, Ending.DAMAGED):
            raise Refusal(Why.GAME_OVER)
        return Room(self._services, await asyncio.to_thread(saving.restored, *found), {})

    def of_player(self, user_id: int) -> list[Room]:
        return [room for room in self.rooms.values() if room.table.seat_of(user_id) is not None]

    async def prefer(self, user_id: int, dms: bool | None, auto_play: bool | None) -> Preferences:
        preferences = await self.database.write(people.prefer, user_id, dms, auto_play)
        for room in self.of_player(user_id):
            room.preferences[user_id] = preferences
            room.schedule()
            self.announce(room)
        return preferences

    async def erase(self, user_id: int) -> None:
        """Take the person out of their lobbies, resign their games, and leave a stand-in everywhere."""
        for room in self.of_player(user_id):
            with suppress(Refusal):
                if room.table.stage is Stage.LOBBY:
                    await room.arrange(user_id, lambda table: lobby.leave(table, user_id))
            with suppress(Refusal):
                await room.act(user_id, play.resign)
        async with self._switch, _locked(rooms := self.of_player(user_id)):
            stand_in = await self.database.write(people.erase, user_id)
            for room in rooms:
                room.anonymise(user_id, stand_in)
                self.announce(room)
        await self.database.scrub()

    async def resume(self) -> None:
        """The bot is on Discord: start the clocks, and give back the time that it was not."""
        self._connected = True
        await self._start_clocks()

    def suspend(self) -> None:
        """The bot is off Discord, so nobody can move."""
        self._connected = False
        if self._services.running:
            self._services.running, self._down_since = False, self._services.now()
        for room in self.rooms.values():
            room.schedule()
        if self._heartbeat:
            self._heartbeat.cancel()
            self._heartbeat = None

    async def close(self) -> None:
        self.suspend()
        await self._services.tasks.close()
        if self._down_since is not None:
            with suppress(StoreError):
                await self.database.write(games.mark_alive, self._down_since)
        await self.thinker.close()

    async def _start_clocks(self) -> None:
        services = self._services
        async with self._switch:
            if services.running or not self._connected:
                return
            rooms, now = list(self.rooms.values()), services.now()
            lost = max(0.0, now - (self._down_since or now))
            async with _locked(rooms):
                try:
                    await self.database.write(games.postpone, [room.table.id for room in rooms], lost, now)
                except StoreError as error:
                    log.warning("The clocks stay stopped until the database can be written: %s", error)
                    self._later(RETRY_SECONDS, self._start_clocks)
                    return
                for room in rooms:
                    room.postpone(lost)
            services.running, self._down_since = self._connected, now
            self._plan_heartbeat()
            for room in self.rooms.values():
                room.schedule()
                if lost >= NOTICEABLE_SECONDS:
                    self.announce(room)

    def _admit(self, sitting: Sitting, preferences: dict[int, Preferences]) -> Room:
        room = Room(self._services, sitting, preferences)
        if not sitting.table.ending:
            self.rooms[sitting.table.id] = self._by_channel[sitting.table.channel_id] = room
        return room

    def _changed(self, room: Room) -> None:
        if room.table.ending and self.rooms.pop(room.table.id, None):
            del self._by_channel[room.table.channel_id]
        self.announce(room)

    def _plan_heartbeat(self) -> None:
        if self._services.running and self.rooms and self._heartbeat is None:
            self._later(HEARTBEAT_SECONDS, self._beat)

    def _later(self, seconds: float, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        def ring() -> None:
            self._heartbeat = None
            self._services.tasks.start(work(), "The heartbeat")

        if self._heartbeat:
            self._heartbeat.cancel()
        self._heartbeat = asyncio.get_running_loop().call_later(seconds, ring)

    async def _beat(self) -> None:
        self._plan_heartbeat()
        with suppress(StoreError):  # The next move to be refused says so.
            await self.database.write(games.mark_alive, self._services.now())


@asynccontextmanager
async def _locked(rooms: Iterable[Room]) -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        for room in rooms:
            await stack.enter_async_context(room.lock)
        yield
