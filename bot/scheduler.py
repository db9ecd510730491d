"""Runs each server's timed work. Features list `Step`s from the database and the time; timers run them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from datetime import datetime, tzinfo
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from bot.store import Connection, servers, skip_if_damaged
from bot.store.database import Database
from bot.store.files import StoreError
from bot.tables.live import LiveTable
from bot.tables.place import Place
from bot.tables.tasks import Tasks
from bot.tables.worker import Worker

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

WHOLE_BOT = 0  # the guild id for steps that belong to no server, such as the daily's
RETRY_SECONDS = 30
LONGEST_SLEEP = 3600  # seconds. The loop's clock drifts from real time, and stops while the machine sleeps.


class Step(NamedTuple):
    """Something to do once, at a time. `save` is committed together with `key`.

    `prepare` is for slow work, and its result is the second argument of `save`. A crash may repeat it.
    If `save` returns False, the step was out of date: its key is not stored, and it may be listed again.
    """

    key: str  # stored for ever, so it must not identify a person
    at: float
    save: Callable[[Connection, Any], object]
    prepare: Callable[[], Awaitable[Any]] | None = None


# Lists one server's steps, given the time in its zone. It lists future ones too, which set the timer.
Source = Callable[[Connection, int, datetime], Iterable[Step]]


class Scheduler:
    """Runs each server's steps on time. Any write that affects steps or posts must go through `write`."""

    def __init__(self, database: Database, now: Callable[[], float], zone: tzinfo) -> None:
        """`zone` is the host's time zone, for servers that have set none."""
        self.database, self._now, self.zone = database, now, zone
        self.on_change: list[Callable[[int], None]] = []  # called with a server, after each write and step
        # Wraps slow work. The demo replaces it, or its page would freeze until the work was done.
        self.long_wait: Callable[[Awaitable[None]], Awaitable[None]] = lambda work: work
        self._sources: list[Source] = []
        self._server_queries = [f"SELECT {WHOLE_BOT}"]
        self.tasks, self.workers = Tasks(), list[Worker]()
        self._timers: dict[int | None, asyncio.TimerHandle] = {}
        self._stale: set[int | None] = set()  # servers whose steps must be listed again; None for all
        self._running = self._looking = False
        self._under_way: set[str] = set()
        # One step at a time queues for the database, so that a move never waits behind every server's.
        self._saving = asyncio.Lock()
        self._games: dict[int, Place] = {}  # where each game under way was last seen, by id
        self._retry_at: dict[str, float] = {}

    def add(self, source: Source, servers: str = "") -> None:
        """Add a feature's steps. `servers` is a query for the servers in which it may have any."""
        self._sources.append(source)
        self._server_queries += filter(None, [servers])

    def worker(self) -> Worker:
        """A new queue for a feature's searches, which closes with the scheduler."""
        self.workers.append(worker := Worker())
        return worker

    def now(self) -> datetime:
        """The time in the host's zone."""
        return datetime.fromtimestamp(self._now(), self.zone)

    async def local_now(self, guild_id: int) -> datetime:
        """The time in a server's own zone."""
        return self.now().astimezone(await self.database.read(servers.zone, guild_id, self.zone))

    async def write(
        self,
        work: Callable[Concatenate[Connection, int, P], T],
        guild_id: int,
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Commit a change to one server, then list its steps and draw its posts again."""
        result = await self.database.write(work, guild_id, *args, **kwargs)
        self.changed(guild_id)
        return result

    def changed(self, guild_id: int) -> None:
        self.look(guild_id)
        for subscriber in self.on_change:
            subscriber(guild_id)

    def table_changed(self, live: LiveTable) -> None:
        """List a server's steps and draw its posts again when a game there begins, changes place, or ends."""
        table = live.table
        if table.ending:
            self._games.pop(table.id, None)
        elif table.started and self._games.get(table.id) != table.place:
            self._games[table.id] = table.place
        else:
            return
        if not table.place.is_dm:
            self.changed(table.place.guild_id)

    def start(self) -> None:
        """Begin to take steps, now that the bot is on Discord."""
        self._running = True
        self.look(None)

    def stop(self) -> None:
        self._running = False
        while self._timers:
            self._timers.popitem()[1].cancel()

    async def close(self) -> None:
        self.stop()
        await self.tasks.close()
        for worker in self.workers:
            await worker.close()

    def look(self, guild_id: int | None) -> None:
        """List one server's steps again, or with None every server's."""
        self._stale.add(guild_id)
        if self._running and not self._looking:
            self._looking = True
            self.tasks.start(self._look(), "Listing the steps that are due")

    async def _look(self) -> None:
        try:
            while self._stale and self._running:
                guild_id = self._stale.pop()
                try:
                    if guild_id is None:
                        self._stale |= await self.database.read(self._servers)
                    else:
                        self._begin(guild_id, await self.database.read(self._list, guild_id, self._now()))
                except StoreError as error:
                    log.warning("What is due could not be read: %s", error)
                    self._set_timer(guild_id, RETRY_SECONDS)
        finally:
            self._looking = False

    def _servers(self, db: Connection) -> set[int]:
        return {row[0] for row in db.execute(" UNION ".join(self._server_queries))}

    def _list(self, db: Connection, guild_id: int, now: float) -> list[Step]:
        listed: list[Step] = []
        local = datetime.fromtimestamp(now, servers.zone(db, guild_id, self.zone))
        for source in self._sources:
            with skip_if_damaged(db, f"Part of the club of server {guild_id}"):
                listed += source(db, guild_id, local)
        return [step for step in listed if not _is_taken(db, step)]

    def _begin(self, guild_id: int, listed: list[Step]) -> None:
        now, waits = self._now(), []
        for step in listed:
            if (wait := max(step.at, self._retry_at.get(step.key, 0)) - now) > 0:
                waits.append(wait)
            elif self._running and step.key not in self._under_way:
                self._under_way.add(step.key)
                self.tasks.start(self._take(guild_id, step), f"The step {step.key}")
        self._set_timer(guild_id, min(*waits, LONGEST_SLEEP) + 0.001 if waits else None)

    async def _take(self, guild_id: int, step: Step) -> None:
        """Run a step. Retry soon after a first failure or a database error, and hourly after any other."""
        retry_in = RETRY_SECONDS if self._retry_at.pop(step.key, None) is None else LONGEST_SLEEP
        try:
            if not await self.database.read(_is_taken, step):  # It may have run since it was listed.
                prepared = await step.prepare() if step.prepare else None
                async with self._saving:
                    await self.database.write(_save, step, prepared)
            retry_in = 0
            self.changed(guild_id)
        except StoreError as error:
            retry_in = RETRY_SECONDS
            log.warning("The step %s waits for the database: %s", step.key, error)
        finally:
            if retry_in:
                self._retry_at[step.key] = self._now() + retry_in
            self._under_way.discard(step.key)
            self.look(guild_id)

    def _set_timer(self, guild_id: int | None, seconds: float | None) -> None:
        if timer := self._timers.pop(guild_id, None):
            timer.cancel()
        if seconds and self._running:
            self._timers[guild_id] = asyncio.get_running_loop().call_later(seconds, self.look, guild_id)


def _is_taken(db: Connection, step: Step) -> bool:
    return db.execute("SELECT 1 FROM steps WHERE key = ?", (step.key,)).fetchone() is not None


def _save(db: Connection, step: Step, prepared: object) -> None:
    if not _is_taken(db, step) and step.save(db, prepared) is not False:
        db.execute("INSERT INTO steps VALUES (?)", (step.key,))
