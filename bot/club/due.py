"""What is due. Pure functions list steps from the database and the time, and one timer takes them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, tzinfo
from typing import Any, NamedTuple

from bot.store import Connection, steps
from bot.store.database import Database
from bot.store.files import StoreError
from bot.tables.tasks import Tasks

log = logging.getLogger(__name__)
RETRY_SECONDS = 30
LONGEST_SLEEP = 3600  # The loop's clock drifts from the wall's, and stands still while a computer sleeps.


class Step(NamedTuple):
    """`save` is committed together with `key`, so it happens once, however often it is listed.

    `prepare` is for slow work, and its result is the second argument of `save`. A crash may repeat it.
    If `save` returns False, the step was overtaken: its key is not kept, and it may be listed again.
    """

    key: str  # kept for ever, so it names no person
    at: float
    save: Callable[[Connection, Any], object]
    prepare: Callable[[], Awaitable[Any]] | None = None
    guild_id: int | None = None  # whose posts it changes; None for any server's


# It lists future steps too, which set the timer. The time is in the bot's own zone.
Source = Callable[[Connection, datetime], list[Step]]


class Due:
    def __init__(self, database: Database, now: Callable[[], float], zone: tzinfo) -> None:
        self.sources: list[Source] = []
        self.taken: Callable[[int | None], None] = lambda guild_id: None
        self._database, self._now, self._zone = database, now, zone
        self._tasks = Tasks()
        self._timer: asyncio.TimerHandle | None = None
        self._running = self._looking = self._stale = False
        self._under_way: set[str] = set()
        self._retry_at: dict[str, float] = {}

    def now(self) -> datetime:
        return datetime.fromtimestamp(self._now(), self._zone)

    def start(self) -> None:
        """The bot is on Discord."""
        self._running = True
        self.look()

    def stop(self) -> None:
        self._running = False
        self._ring_in(None)

    async def close(self) -> None:
        self.stop()
        await self._tasks.close()

    def look(self) -> None:
        """Call it after any change to the database that may make a step due, or move one."""
        self._stale = True
        if self._running and not self._looking:
            self._looking = True
            self._tasks.start(self._look(), "Looking at what is due")

    async def _look(self) -> None:
        try:
            while self._stale and self._running:
                self._stale = False
                self._begin(await self._database.read(self._list, self.now()))
        except StoreError as error:
            log.warning("What is due could not be read: %s", error)
            self._ring_in(RETRY_SECONDS)
        finally:
            self._looking = False

    def _list(self, db: Connection, now: datetime) -> list[Step]:
        return [
            step for source in self.sources for step in source(db, now) if not steps.is_taken(db, step.key)
        ]

    def _begin(self, listed: list[Step]) -> None:
        now, waits = self._now(), []
        for step in listed:
            if (wait := max(step.at, self._retry_at.get(step.key, 0)) - now) > 0:
                waits.append(wait)
            elif self._running and step.key not in self._under_way:
                self._under_way.add(step.key)
                self._tasks.start(self._take(step), f"The step {step.key}")
        self._ring_in(min(*waits, LONGEST_SLEEP) + 0.001 if waits else None)

    async def _take(self, step: Step) -> None:
        retry = True
        try:
            if not await self._database.read(steps.is_taken, step.key):  # The list may be older than that.
                await self._database.write(_save, step, await step.prepare() if step.prepare else None)
            retry = False
            self.taken(step.guild_id)
        except StoreError as error:
            log.warning("The step %s waits for the database: %s", step.key, error)
        finally:
            self._retry_at.pop(step.key, None)
            if retry:
                self._retry_at[step.key] = self._now() + RETRY_SECONDS
            self._under_way.discard(step.key)
            self.look()

    def _ring_in(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(seconds, self.look) if seconds and self._running else None


def _save(db: Connection, step: Step, prepared: object) -> None:
    if not steps.is_taken(db, step.key) and step.save(db, prepared) is not False:
        steps.take(db, step.key)
