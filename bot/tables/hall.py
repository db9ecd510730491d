"""All the live tables: opening them, finding them and bringing them back after a restart."""

import asyncio
import logging
import math
import secrets
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from bot.engine.shuffle import SEED_BYTES, seed_hash
from bot.records.endings import Ending
from bot.store import games, people, voiding
from bot.store.database import Database
from bot.store.files import StoreError
from bot.store.people import FORMER_PLAYER, Name, Preferences
from bot.tables import lobby, play, saving
from bot.tables.refusal import Refusal, Why
from bot.tables.room import RETRY_SECONDS, Room, Services
from bot.tables.sitting import Sitting
from bot.tables.table import Stage, Table
from bot.tables.tasks import Tasks
from bot.tables.thinker import Thinker

log = logging.getLogger(__name__)
# Each saved change notes that the bot is alive, and so does this heartbeat. A crash is taken to have come
# just after the last such note, so a player can gain a little time by it and never loses any.
HEARTBEAT_SECONDS = 15 * 60
NOTICEABLE_SECONDS = 5
NAMES_KEPT = 10_000


class Hall:
    def __init__(
        self,
        database: Database,
        now: Callable[[], float],
        computer_pause: float,
        steady: Callable[[], float] = lambda: asyncio.get_running_loop().time(),
    ) -> None:
        """`now` is the wall clock, and `steady` one that never steps."""
        self.database = database
        self.thinker = Thinker()
        self.rooms: dict[int, Room] = {}  # the open tables, by game
        self.announce: Callable[[Room], None] = lambda room: None
        self._services = Services(
            database, self.thinker, Tasks(), now, computer_pause, self._changed, self._look_at_clock
        )
        self._steady, self._skew = steady, math.inf
        self._unavailable: set[int] = set()  # servers
        self._names: dict[tuple[int, int], Name] = {}  # known to be stored, by server and person
        self._by_channel: dict[int, Room] = {}
        self._opening: dict[int, asyncio.Event] = {}
        self._damaged: dict[int, int] = {}  # channel to game
        self._down_since: float | None = None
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
            loaded.append(room := self._admit(sitting, preferences))
            room.stop_clock(self._down_since or self._services.now())
            if any(seat.presence.left for seat in room.table.seats):
                await room.recall_leavings()
        self._services.tasks.start(voiding.resume(self.database), "Rating games again after a void")
        return loaded

    async def open(self, table: Table) -> Room:
        channel = table.channel_id
        self.require_free(channel)
        self._opening[channel] = asyncio.Event()
        try:
            seed, now = secrets.token_bytes(SEED_BYTES), self._look_at_clock()
            table = replace(table, seed_hash=seed_hash(seed))
            sitting = play.wind(Sitting(table, seed).with_table(table), now)
            preferences = await self.database.read(saving.preferences_at, table.people)
            sitting = await self.database.write(saving.create, sitting, now, self._damaged.get(channel))
        finally:
            self._opening.pop(channel).set()
        self._damaged.pop(channel, None)
        room = self._admit(sitting, preferences)
        log.info("Game %d opened in channel %d", room.table.id, channel)
        room.schedule()
        self._plan_heartbeat()
        self.announce(room)
        return room

    async def rematch(self, old: Table, user_id: int, name: Name) -> tuple[Room, bool]:
        """The rematch, and whether this call opened it. Pressing Rematch once it is open means yes."""
        while opening := self._opening.get(old.channel_id):
            await opening.wait()
        room = self.find(old.channel_id)
        if room is None or old.seat_of(user_id) is None or not _follows(room.table, old):
            return await self.open(lobby.rematch(old, user_id)), True
        try:
            await room.arrange(user_id, partial(lobby.join, name=name))
        except Refusal:
            if room.table.ending or (seat := room.table.seat_of(user_id)) is None:
                raise
            assert not room.table.seats[seat].invited
        return room, False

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

    async def seen(self, guild_id: int, user_id: int, name: Name) -> None:
        """Discord has given us someone's name. It replaces any older one at their tables, past ones too."""
        if self._names.get((guild_id, user_id)) == name:
            return
        if await self.database.read(people.is_outdated, guild_id, user_id, name):
            rooms = [room for room in self.of_player(user_id) if room.table.guild_id == guild_id]
            async with self._switch, _locked(rooms):
                await self.database.write(people.rename, guild_id, user_id, name)
                for room in rooms:
                    room.rename(user_id, name, user_id)
                    self.announce(room)
        if len(self._names) >= NAMES_KEPT:
            self._names.clear()
        self._names[guild_id, user_id] = name

    async def prefer(self, user_id: int, **changes: Any) -> Preferences:
        preferences = await self.database.write(people.prefer, user_id, **changes)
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
                    await room.arrange(user_id, lobby.leave)
            with suppress(Refusal):
                await room.act(user_id, play.resign)
        self._names.clear()
        rooms = [
            room
            for room in self.rooms.values()
            if user_id in (*room.table.people, *(change.user_id for change in room.table.changes))
        ]
        async with self._switch, _locked(rooms):
            stand_in = await self.database.write(people.erase, user_id)
            for room in rooms:
                room.rename(user_id, Name(FORMER_PLAYER), stand_in)
                room.preferences.pop(user_id, None)
                self.announce(room)
        await self.database.scrub()

    async def resume(self) -> None:
        """The bot is on Discord: start the clocks, and give back the time that it was not."""
        self._services.running, self._down_since = True, None
        await self._start_clocks()

    def suspend(self) -> None:
        """The bot is off Discord, so nobody can move."""
        now = self._look_at_clock()
        if self._services.running:
            self._services.running, self._down_since = False, now
        for room in self.rooms.values():
            room.stop_clock(now)
        if self._heartbeat:
            self._heartbeat.cancel()
            self._heartbeat = None

    async def server_lost(self, guild_id: int) -> None:
        """One server has an outage, so its players cannot be expected to move."""
        self._unavailable.add(guild_id)
        rooms, now = [r for r in self.rooms.values() if r.table.guild_id == guild_id], self._look_at_clock()
        for room in rooms:
            room.stop_clock(now)
        with suppress(StoreError):  # It matters only if the bot then crashes.
            await self.database.write(games.stop_clocks, [room.table.id for room in rooms], now)

    async def server_back(self, guild_id: int) -> None:
        if guild_id in self._unavailable:
            self._unavailable.remove(guild_id)
            await self._start_clocks()

    async def close(self) -> None:
        self.suspend()
        await self._services.tasks.close()
        if self._down_since is not None:
            with suppress(StoreError):
                await self.database.write(games.mark_alive, self._down_since)
        await self.thinker.close()

    def _look_at_clock(self) -> float:
        """If the wall clock has leapt forward, as after a suspend, that time is given back."""
        now = self._services.now()
        skew, self._skew = self._skew, now - self._steady()
        if (leap := self._skew - skew) >= NOTICEABLE_SECONDS and self._services.running:
            for room in self.rooms.values():
                room.stop_clock(now - leap)
            self._services.tasks.start(self._start_clocks(), "Setting the clocks again")
        return now

    async def _start_clocks(self) -> None:
        async with self._switch:
            stopped = (room for room in self.rooms.values() if room.table.stopped_at is not None)
            rooms = [room for room in stopped if room.table.guild_id not in self._unavailable]
            async with _locked(rooms):
                if not self._services.running:
                    return
                now = self._look_at_clock()
                lost = {room.table.id: max(0.0, now - (room.table.stopped_at or now)) for room in rooms}
                try:
                    await self.database.write(games.postpone, lost, now)
                except StoreError as error:
                    log.warning("The clocks stay stopped until the database can be written: %s", error)
                    self._later(RETRY_SECONDS, self._start_clocks)
                    return
                for room in rooms:
                    room.postpone(lost[room.table.id])
                    if not self._services.running or room.table.guild_id in self._unavailable:
                        room.stop_clock(now)
            self._plan_heartbeat()
            for room in self.rooms.values():
                room.schedule()
                if lost.get(room.table.id, 0) >= NOTICEABLE_SECONDS:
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
            await self.database.write(games.mark_alive, self._look_at_clock())


def _follows(table: Table, old: Table) -> bool:
    """A rematch that release 1.0.0 opened does not name the game that it follows."""
    return table.rematch_of == old.id or (table.rematch and table.rematch_of is None)


@asynccontextmanager
async def _locked(rooms: Iterable[Room]) -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        for room in rooms:
            await stack.enter_async_context(room.lock)
        yield
