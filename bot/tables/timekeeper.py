"""Stops the tables' clocks whenever their players cannot move, and gives that time back."""

import asyncio
import logging
import math
from collections.abc import Callable, Collection, Coroutine
from contextlib import suppress
from typing import Any

from bot.store import games
from bot.store.files import StoreError
from bot.tables.live import RETRY_SECONDS, LiveTable, Services, locked

log = logging.getLogger(__name__)
# Each saved change notes that the bot is alive, and so does this heartbeat. A crash is taken to have come
# just after the last such note, so a player can gain a little time by it and never loses any.
HEARTBEAT_SECONDS = 15 * 60
LEAP_SECONDS = 5


class Timekeeper:
    def __init__(
        self, services: Services, tables: Collection[LiveTable], steady: Callable[[], float]
    ) -> None:
        """`steady` is a clock that never leaps. From here on, `services.now` is checked against it."""
        self._services, self._tables, self._steady = services, tables, steady
        self._wall, services.now = services.now, self._now
        self._skew = math.inf
        self._down_since: float | None = None
        self._unavailable: set[int] = set()  # servers
        self._shards, self._lost_shards = 1, set[int]()
        self._timer: asyncio.TimerHandle | None = None

    async def resume(self) -> None:
        """The bot is on Discord."""
        self._services.running, self._down_since = True, None
        await self._start_clocks()

    def suspend(self) -> None:
        """The bot is off Discord, so nobody can move."""
        now = self._now()
        if self._services.running:
            # Time that a leap took, and that has yet to be given back, is part of the outage.
            owed = [live.table.stopped_at or now for live in self._tables if self._may_run(live)]
            self._services.running, self._down_since = False, min(owed, default=now)
        for live in self._tables:
            live.stop_clock(now)
        if self._timer:
            self._timer.cancel()
            self._timer = None

    async def connected(self, shards: set[int], count: int) -> None:
        """These are the shards that are on Discord now."""
        self._shards, self._lost_shards = count, set(range(count)) - shards
        if not shards:
            self.suspend()
            return
        await self._stop_clocks()
        if len(self._lost_shards) < count:  # The last may have gone meanwhile.
            await self.resume()

    async def server_lost(self, guild_id: int) -> None:
        self._unavailable.add(guild_id)
        await self._stop_clocks()

    def watch(self, live: LiveTable) -> None:
        """A table can open, or start, while its players are cut off."""
        if live.table.stopped_at is None and not live.table.ending and self._cut_off(live):
            live.stop_clock(self._now())

    async def server_back(self, guild_id: int) -> None:
        if guild_id in self._unavailable:
            self._unavailable.remove(guild_id)
            await self._start_clocks()

    async def note_shutdown(self) -> None:
        if self._down_since is not None:
            with suppress(StoreError):
                await self._services.database.write(games.mark_alive, self._down_since)

    def keep_beating(self) -> None:
        if self._services.running and self._tables and self._timer is None:
            self._later(HEARTBEAT_SECONDS, self._beat)

    def _now(self) -> float:
        """If the wall clock has leapt forward, as after a suspend, that time is given back."""
        now = self._wall()
        skew, self._skew = self._skew, now - self._steady()
        if (leap := self._skew - skew) >= LEAP_SECONDS and self._services.running:
            for live in self._tables:
                live.stop_clock(now - leap)
            self._services.tasks.start(self._start_clocks(), "Setting the clocks again")
        return now

    def _may_run(self, live: LiveTable) -> bool:
        return self._services.running and not self._cut_off(live)

    def _cut_off(self, live: LiveTable) -> bool:
        """Every click in a DM comes by shard 0, whichever server its game is in."""
        guild_id, lost = live.table.place.guild_id, self._lost_shards
        if guild_id in self._unavailable or (guild_id >> 22) % self._shards in lost:
            return True
        return 0 in lost and live.table.started and any(each.dms for each in live.preferences.values())

    async def _stop_clocks(self) -> None:
        tables, now = [*filter(self._cut_off, self._tables)], self._now()
        for live in tables:
            live.stop_clock(now)
        if since := {live.table.id: live.table.stopped_at for live in tables}:
            with suppress(StoreError):  # It matters only if the bot then crashes.
                await self._services.database.write(games.stop_clocks, since)

    async def _start_clocks(self) -> None:
        tables = [live for live in self._tables if live.table.stopped_at is not None and self._may_run(live)]
        async with locked(tables):
            if not self._services.running:  # The write would note the bot as alive.
                return
            now = self._now()
            lost = {live.table.id: max(0.0, now - (live.table.stopped_at or now)) for live in tables}
            try:
                await self._services.database.write(games.postpone, lost, now)
            except StoreError as error:
                log.warning("The clocks stay stopped until the database can be written: %s", error)
                self._later(RETRY_SECONDS, self._start_clocks)
                return
            for live in tables:
                live.postpone(lost[live.table.id])
                if not self._may_run(live):
                    live.stop_clock(now)
        self.keep_beating()
        for live in list(self._tables):
            live.schedule()
            if lost.get(live.table.id, 0) >= 1 and live.shown_due_at is None:
                self._services.changed(live)

    def _later(self, seconds: float, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        def ring() -> None:
            self._timer = None
            self._services.tasks.start(work(), "The heartbeat")

        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, ring)

    async def _beat(self) -> None:
        self.keep_beating()
        with suppress(StoreError):  # The next move to be refused says so.
            await self._services.database.write(games.mark_alive, self._now())
