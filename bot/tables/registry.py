"""All the live tables: opening them, finding them and bringing them back after a restart."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from bot.engine.shuffle import SEED_BYTES, first_dealer, seed_hash
from bot.records.endings import Ending
from bot.store import Connection, games, people, voiding
from bot.store.database import Database
from bot.store.people import FORMER_PLAYER, Name, Preferences
from bot.tables import lobby, play, saving
from bot.tables.live import LiveTable, Services, locked
from bot.tables.refusal import Refusal, Why
from bot.tables.state import State
from bot.tables.table import Stage, Table
from bot.tables.tasks import Tasks
from bot.tables.thinker import Thinker
from bot.tables.timekeeper import Timekeeper

log = logging.getLogger(__name__)
NAMES_KEPT = 10_000


class Registry:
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
        self.tables: dict[int, LiveTable] = {}  # the open ones, by game; see `LiveTable.unpack`
        self.announce: Callable[[LiveTable], None] = lambda live: None
        self._services = Services(
            database, self.thinker, Tasks(), now, computer_pause, self._changed, self._set_aside
        )
        self.timekeeper = Timekeeper(self._services, self.tables.values(), steady)
        self._by_channel: dict[int, LiveTable] = {}
        self._opening: dict[int, asyncio.Event] = {}  # by channel
        self._damaged: dict[int, int] = {}  # channel to game; a key is negative if its channel is shared
        self._names: dict[tuple[int, int], Name] = {}  # known to be stored, by server and person

    async def load(self) -> list[LiveTable]:
        """Every open table, and each ended one whose messages may still look live."""
        down_since = await self.database.read(games.alive_at)
        loaded = await self.database.read(self._read_tables)
        for live in loaded:
            self._admit(live).stop_clock(down_since or self._services.now())
            if any(seat.presence.left for seat in live.table.seats):
                await live.recall_leavings()
        self._services.tasks.start(voiding.resume(self.database), "Rating games again after a void")
        return loaded

    async def open(self, table: Table, link: saving.Link | None = None) -> LiveTable:
        channel = table.place.channel_id
        if table.place.shared:
            return await self._open(table, None, link)
        if self.find(channel) or channel in self._opening:
            raise Refusal(Why.CHANNEL_BUSY)
        self._opening[channel] = asyncio.Event()
        try:
            live = await self._open(table, self._damaged.get(channel), link)
        finally:
            self._opening.pop(channel).set()
        self._damaged.pop(channel, None)
        return live

    async def _open(self, table: Table, damaged: int | None, link: saving.Link | None) -> LiveTable:
        seed, now = secrets.token_bytes(SEED_BYTES), self._services.now()
        while table.format.organised and first_dealer(seed, len(table.seats)):
            seed = secrets.token_bytes(SEED_BYTES)
        table = replace(table, seed_hash=seed_hash(seed))
        state = play.wind(play.awaiting_hands(State(table, seed).with_table(table)), now)
        preferences = await self.database.read(saving.preferences_at, table.people)
        state = await self.database.write(saving.create, state, now, damaged, link)
        live = self._admit(LiveTable(self._services, state, preferences))
        log.info("Game %d opened in channel %d", live.table.id, table.place.channel_id)
        live.schedule()
        self.timekeeper.watch(live)
        self.timekeeper.keep_beating()
        self.announce(live)
        return live

    async def rematch(self, old: Table, user_id: int, name: Name) -> tuple[LiveTable, bool]:
        """The rematch, and whether this call opened it. Pressing Rematch once it is open means yes."""
        while opening := self._opening.get(old.place.channel_id):
            await opening.wait()
        live = self.find(old.place.channel_id)
        if live is None or old.seat_of(user_id) is None or not _follows(live.table, old):
            return await self.open(lobby.rematch(old, user_id)), True
        try:
            await live.arrange(user_id, partial(lobby.join, name=name))
        except Refusal:
            if live.table.ending or (seat := live.table.seat_of(user_id)) is None:
                raise
            assert not live.table.seats[seat].invited
        return live, False

    def find(self, channel_id: int | None) -> LiveTable | None:
        live = self._by_channel.get(channel_id or 0)
        return live if live and live.unpack() else None

    def in_channel(self, channel_id: int | None) -> LiveTable:
        live = self.find(channel_id)
        if live is None:
            raise Refusal(Why.DAMAGED if channel_id in self._damaged else Why.NO_GAME)
        return live

    async def get(self, game_id: int) -> LiveTable:
        """An open table, or an ended one brought back from the database for a late click."""
        if (live := self.tables.get(game_id)) and live.unpack():
            return live
        if game_id in self._damaged.values():
            raise Refusal(Why.DAMAGED)
        found = await self.database.read(saving.fetch, game_id)
        if found is None or found[0].row.ending in (None, Ending.DAMAGED):
            raise Refusal(Why.GAME_OVER)
        state = await asyncio.to_thread(saving.restored, *found)
        preferences = await self.database.read(saving.preferences_at, state.table.people)
        return LiveTable(self._services, state, preferences)

    def of_player(self, user_id: int) -> list[LiveTable]:
        seated = [live for live in self.tables.values() if live.table.seat_of(user_id) is not None]
        return [live for live in seated if live.unpack()]

    async def seen(self, guild_id: int, user_id: int, name: Name) -> None:
        """Discord has given us someone's name. It replaces any older one at their tables, past ones too."""
        if self._names.get((guild_id, user_id)) == name:
            return
        if await self.database.read(people.is_outdated, guild_id, user_id, name):
            tables = [live for live in self.of_player(user_id) if live.table.place.guild_id == guild_id]
            async with locked(tables):
                await self.database.write(people.rename, guild_id, user_id, name)
                for live in tables:
                    live.rename(user_id, name, user_id)
                    self.announce(live)
        if len(self._names) >= NAMES_KEPT:
            self._names.clear()
        self._names[guild_id, user_id] = name

    async def prefer(self, user_id: int, **changes: Any) -> Preferences:
        async with locked(self.of_player(user_id)):
            preferences = await self.database.write(people.prefer, user_id, **changes)
            for live in self.of_player(user_id):
                live.preferences[user_id] = preferences
                live.schedule()
                self.announce(live)
        return preferences

    async def erase(self, user_id: int) -> None:
        """Take the person out of their lobbies, resign their games, and leave a stand-in everywhere."""
        for live in self.of_player(user_id):
            with suppress(Refusal):
                if live.table.stage is Stage.LOBBY:
                    await live.arrange(user_id, lobby.leave)
            with suppress(Refusal):
                await live.act(user_id, play.resign)
        self._names.clear()
        tables = [
            live
            for live in self.tables.values()
            if user_id in (*live.table.people, *(change.user_id for change in live.table.changes))
        ]
        async with locked(tables):
            stand_in = await self.database.write(people.erase, user_id)
            for live in tables:
                live.rename(user_id, Name(FORMER_PLAYER), stand_in)
                live.preferences.pop(user_id, None)
                self.announce(live)
        await self.database.scrub()

    async def close(self) -> None:
        self.timekeeper.suspend()
        await self._services.tasks.close()
        await self.timekeeper.note_shutdown()
        await self.thinker.close()

    def _read_tables(self, db: Connection) -> list[LiveTable]:
        """One whose messages are up to date is not replayed until it is touched or falls due."""
        shown, tables = games.shown(db), []
        for game_id in games.unfinished_business(db):
            found = packed = None
            try:
                found = saving.fetch(db, game_id)
                assert found is not None
                if game_id in shown:
                    state, packed = saving.packed(found[0])
                else:
                    state = play.awaiting_hands(saving.restored(*found))
            except Exception as error:
                _log_damage(game_id, error)
                if found and not (row := found[0].row).ending:
                    self._damaged[-game_id if row.channel_id == row.parent_id else row.channel_id] = game_id
                continue
            live = LiveTable(self._services, state, saving.preferences_at(db, state.table.people), packed)
            live.shown_due_at = shown.get(game_id)
            tables.append(live)
        return tables

    def _admit(self, live: LiveTable) -> LiveTable:
        if not live.table.ending:
            self.tables[live.table.id] = live
            if not live.table.place.shared:
                self._by_channel[live.table.place.channel_id] = live
        return live

    def _set_aside(self, live: LiveTable, error: Exception) -> None:
        if self.tables.pop(live.table.id, None):
            _log_damage(live.table.id, error)
            key = -live.table.id if live.table.place.shared else live.table.place.channel_id
            self._by_channel.pop(key, None)
            self._damaged[key] = live.table.id

    def _changed(self, live: LiveTable) -> None:
        if live.table.ending and self.tables.pop(live.table.id, None):
            # By value, because it may have lost the thread that it was filed under.
            self._by_channel = {key: other for key, other in self._by_channel.items() if other is not live}
        self.timekeeper.watch(live)
        self.announce(live)


def _log_damage(game_id: int, error: Exception) -> None:
    """Only the type: the text could quote a damaged seed or move."""
    log.error("Game %d could not be loaded (%s) and is left as it is", game_id, type(error).__name__)


def _follows(table: Table, old: Table) -> bool:
    """A rematch that release 1.0.0 opened does not name the game that it follows."""
    return table.rematch_of == old.id or (table.rematch and table.rematch_of is None)
