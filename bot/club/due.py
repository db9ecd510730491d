"""What is due in each server. Pure functions list steps from the database and the time; timers take them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from datetime import datetime, tzinfo
from typing import Any, NamedTuple

from bot.store import Connection, clubs, servers, steps
from bot.store.damage import set_aside
from bot.store.database import Database
from bot.store.files import StoreError
from bot.tables.tasks import Tasks

log = logging.getLogger(__name__)

WHOLE_BOT = 0  # stands for the server of steps that belong to none, such as the daily's
RETRY_SECONDS = 30
LONGEST_SLEEP = 3600  # The loop's clock drifts from the wall's, and stands still while a computer sleeps.


class Step(NamedTuple):
    """Something to do once, at a time. `save` is committed together with `key`.

    `prepare` is for slow work, and its result is the second argument of `save`. A crash may repeat it.
    If `save` returns False, the step was overtaken: its key is not kept, and it may be listed again.
    """

    key: str  # kept for ever, so it names no person
    at: float
    save: Callable[[Connection, Any], object]
    prepare: Callable[[], Awaitable[Any]] | None = None


# Lists one server's steps, given the time in its zone. It lists future ones too, which set the timer.
Source = Callable[[Connection, int, datetime], Iterable[Step]]


class Due:
    def __init__(
        self,
        database: Database,
        now: Callable[[], float],
        zone: tzinfo,
        sources: Sequence[Source],
        taken: Callable[[int], None],
    ) -> None:
        """`taken` is called with the server, after each of its steps."""
        self._database, self._now, self._zone = database, now, zone
        self._sources, self._taken = sources, taken
        self._tasks = Tasks()
        self._timers: dict[int | None, asyncio.TimerHandle] = {}
        self._stale: set[int | None] = set()  # servers to look at; None for all
        self._running = self._looking = False
        self._under_way: set[str] = set()
        self._retry_at: dict[str, float] = {}

    def start(self) -> None:
        """The bot is on Discord."""
        self._running = True
        self.look(None)

    def stop(self) -> None:
        self._running = False
        for guild_id in list(self._timers):
            self._ring_in(guild_id, None)

    async def close(self) -> None:
        self.stop()
        await self._tasks.close()

    def look(self, guild_id: int | None) -> None:
        """List one server's steps again, or with None every server's."""
        self._stale.add(guild_id)
        if self._running and not self._looking:
            self._looking = True
            self._tasks.start(self._look(), "Looking at what is due")

    async def _look(self) -> None:
        try:
            while self._stale and self._running:
                guild_id = self._stale.pop()
                try:
                    if guild_id is None:
                        self._stale |= {WHOLE_BOT, *await self._database.read(clubs.with_steps)}
                    else:
                        self._begin(guild_id, await self._database.read(self._list, guild_id, self._now()))
                except StoreError as error:
                    log.warning("What is due could not be read: %s", error)
                    self._ring_in(guild_id, RETRY_SECONDS)
        finally:
            self._looking = False

    def _list(self, db: Connection, guild_id: int, now: float) -> list[Step]:
        listed: list[Step] = []
        local = datetime.fromtimestamp(now, servers.zone(db, guild_id, self._zone))
        for source in self._sources:
            with set_aside(db, f"Part of the club of server {guild_id}"):
                listed += source(db, guild_id, local)
        return [step for step in listed if not steps.is_taken(db, step.key)]

    def _begin(self, guild_id: int, listed: list[Step]) -> None:
        now, waits = self._now(), []
        for step in listed:
            if (wait := max(step.at, self._retry_at.get(step.key, 0)) - now) > 0:
                waits.append(wait)
            elif self._running and step.key not in self._under_way:
                self._under_way.add(step.key)
                self._tasks.start(self._take(guild_id, step), f"The step {step.key}")
        self._ring_in(guild_id, min(*waits, LONGEST_SLEEP) + 0.001 if waits else None)

    async def _take(self, guild_id: int, step: Step) -> None:
        """A step that fails is tried again: soon the first time or if the database failed, else seldom."""
        retry_in = RETRY_SECONDS if self._retry_at.pop(step.key, None) is None else LONGEST_SLEEP
        try:
            if not await self._database.read(steps.is_taken, step.key):  # The list may be older than that.
                await self._database.write(_save, step, await step.prepare() if step.prepare else None)
            retry_in = 0
            self._taken(guild_id)
        except StoreError as error:
            retry_in = RETRY_SECONDS
            log.warning("The step %s waits for the database: %s", step.key, error)
        finally:
            if retry_in:
                self._retry_at[step.key] = self._now() + retry_in
            self._under_way.discard(step.key)
            self.look(guild_id)

    def _ring_in(self, guild_id: int | None, seconds: float | None) -> None:
        if timer := self._timers.pop(guild_id, None):
            timer.cancel()
        if seconds and self._running:
            self._timers[guild_id] = asyncio.get_running_loop().call_later(seconds, self.look, guild_id)


def _save(db: Connection, step: Step, prepared: object) -> None:
    if not steps.is_taken(db, step.key) and step.save(db, prepared) is not False:
        steps.take(db, step.key)
