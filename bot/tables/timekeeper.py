"""Stops the games' clocks whenever their players cannot move, and gives that time back."""

import asyncio
import logging
import math
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from bot.store import games, uptime
from bot.store.files import StoreError

if TYPE_CHECKING:
    from bot.tables.registry import Registry

log = logging.getLogger(__name__)

# Each saved change notes that the bot is alive, and so does this heartbeat. A crash is taken to have come
# just after the last such note, so a player can gain a little time by it and never loses any.
HEARTBEAT_SECONDS = 15 * 60
LEAP_SECONDS = 5
RETRY_SECONDS = 10


class Timekeeper:
    def __init__(self, registry: "Registry", wall: Callable[[], float], steady: Callable[[], float]) -> None:
        """Start with the clocks stopped. `wall` is the wall clock, and `steady` is a monotonic clock."""
        self.running = False  # Clocks and computers wait while the bot is off Discord.
        self.stopped: dict[int, float] = {}  # by game: since when its players have been unable to move
        self._database, self._tasks, self._registry = registry.database, registry.tasks, registry
        self._places, self._wall, self._steady = registry.directory.places, wall, steady
        self._skew = math.inf  # how far the wall clock was ahead of the steady one, when last read
        self._down_since: float | None = None
        self._unavailable: set[int] = set()  # servers
        self._shards, self._lost_shards = 1, set[int]()
        self._starting = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._beats_at = math.inf  # on the steady clock

    def now(self) -> float:
        """The wall-clock time. If it has jumped ahead, as after a suspend, deadlines are extended."""
        now = self._wall()
        skew, self._skew = self._skew, now - self._steady()
        if (leap := self._skew - skew) >= LEAP_SECONDS and self.running:
            self.stopped = dict.fromkeys(self._places, now - leap) | self.stopped
            self._tasks.start(self._start_clocks(), "Setting the clocks again")
        return now

    async def resume(self) -> None:
        """Start the clocks, as the bot is on Discord."""
        self.running, self._down_since = True, None
        await self._start_clocks()

    def suspend(self) -> None:
        """Stop every clock, as the bot is off Discord and nobody can move."""
        now = self.now()
        if self.running:
            # A jump of the wall clock not yet added to the deadlines counts as part of the outage.
            owed = [since for game, since in self.stopped.items() if self._may_run(game)]
            self.running, self._down_since = False, min([now, *owed])
        self.stopped = dict.fromkeys(self._places, now) | self.stopped
        self._registry.schedule()
        if self._timer:
            self._timer.cancel()

    async def connected(self, shards: set[int], count: int) -> None:
        """Note which of the `count` shards are on Discord, and stop the clocks of the others' games."""
        self._shards, self._lost_shards = count, set(range(count)) - shards
        if not shards:
            self.suspend()
            return
        await self._stop_clocks()
        if len(self._lost_shards) < count:  # The last shard may have gone meanwhile.
            await self.resume()

    async def server_lost(self, guild_id: int) -> None:
        self._unavailable.add(guild_id)
        await self._stop_clocks()

    async def server_back(self, guild_id: int) -> None:
        if guild_id in self._unavailable:
            self._unavailable.remove(guild_id)
            await self._start_clocks()

    def watch(self, game_id: int) -> None:
        """Note a change to a game, which can open, start or end while its players are cut off."""
        if game_id not in self._places:
            self.stopped.pop(game_id, None)
        elif game_id not in self.stopped and self._cut_off(game_id):
            self.stopped[game_id] = self.now()
            self._tasks.start(self._stop_clocks(), "Stopping a clock")
        elif self.running and self._beats_at > self._steady() + HEARTBEAT_SECONDS:
            self._beat_later()

    async def note_shutdown(self) -> None:
        if self._down_since is not None:
            with suppress(StoreError):
                await self._database.write(uptime.mark_alive, self._down_since)

    def _may_run(self, game_id: int) -> bool:
        return self.running and game_id in self._places and not self._cut_off(game_id)

    def _cut_off(self, game_id: int) -> bool:
        """Whether a game's clicks cannot reach the bot. Clicks in DMs always come through shard 0."""
        guild_id, lost = self._places[game_id].guild_id, self._lost_shards
        if guild_id in self._unavailable or (guild_id >> 22) % self._shards in lost:
            return True
        if 0 not in lost:
            return False
        live = self._registry.tables.get(game_id)  # Assume a resting game uses DMs; at worst it gains time.
        return live is None or (live.table.started and any(each.dms for each in live.preferences.values()))

    async def _stop_clocks(self) -> None:
        now = self.now()
        since = {game: self.stopped.setdefault(game, now) for game in filter(self._cut_off, self._places)}
        if since:
            with suppress(StoreError):  # The write matters only if the bot then crashes.
                await self._database.write(games.stop_clocks, since)

    async def _start_clocks(self) -> None:
        async with self._starting:
            if not self.running:  # `postpone` would wrongly record the bot as alive.
                return
            owed = {game: since for game, since in self.stopped.items() if self._may_run(game)}
            try:
                given_until = await self._registry.postpone(owed)
            except StoreError as error:
                log.warning("The clocks stay stopped until the database can be written: %s", error)
                self._later(RETRY_SECONDS, self._start_clocks)
                return
            for game in owed:
                self.stopped.pop(game, None)
                if game in self._places and not self._may_run(game):
                    self.stopped[game] = given_until
        if self.running:
            self._beat_later()
        self._registry.schedule()

    def _beat_later(self) -> None:
        self._later(HEARTBEAT_SECONDS if self._places else uptime.IDLE_HEARTBEAT_SECONDS, self._beat)

    def _later(self, seconds: float, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        if self._timer:
            self._timer.cancel()
        self._beats_at = self._steady() + seconds
        self._timer = asyncio.get_running_loop().call_later(
            seconds, lambda: self._tasks.start(work(), "The heartbeat")
        )

    async def _beat(self) -> None:
        self._beat_later()
        self._registry.rest_idle_games()
        with suppress(StoreError):  # A failing database is reported by the next move that cannot be saved.
            await self._database.write(uptime.mark_alive, self.now())
