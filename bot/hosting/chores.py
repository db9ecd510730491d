"""What only a real process does on a timer: its pulse, its backups and its hourly line."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime

from bot.client import AllFives
from bot.hosting import backups, status
from bot.hosting.status import Summary
from bot.settings import Settings
from bot.store.files import StoreError
from bot.tables.tasks import Tasks

log = logging.getLogger(__name__)
HOUR = 3600
STOP_SECONDS = 5


class Chores:
    def __init__(self, bot: AllFives, settings: Settings) -> None:
        """Before the bot logs in."""
        self._bot, self._settings = bot, settings
        self._summary = Summary(bot.app.database, time.time)
        self._backup_fault: str | None = None
        self._tasks, self._stopping = Tasks(), asyncio.Event()
        self._writing = asyncio.Lock()
        self._started = False
        bot.add_listener(self._pulse, "on_shards_changed")

    def start(self) -> None:
        """Once the database is open."""
        self._started = True
        self._bot.response_watchers.append(self._summary.answered)
        self._tasks.start(self._every(status.PULSE_SECONDS, self._pulse), "The pulse")
        self._tasks.start(self._every(HOUR, self._summarise, at_once=False), "The hourly line")
        self._tasks.start(self._every(HOUR, self._back_up), "The daily backup")

    async def close(self) -> None:
        """Before the database closes."""
        self._stopping.set()
        await self._tasks.close(STOP_SECONDS)
        if self._started:
            await self._summarise()
        async with self._writing:
            with suppress(OSError):
                status.pulse_file(self._settings.database).unlink()

    async def _every(
        self, seconds: float, chore: Callable[[], Awaitable[None]], at_once: bool = True
    ) -> None:
        if at_once:
            await chore()
        while not self._stopping.is_set():
            try:
                await asyncio.wait_for(self._stopping.wait(), seconds)
            except TimeoutError:
                await chore()

    async def _pulse(self) -> None:
        bot = self._bot
        async with self._writing:
            backlog = bot.app.delivery.transport.budget.backlog
            pulse = status.Pulse(
                time.time(), bot.shard_count or 1, len(bot.connected), backlog, self._backup_fault
            )
            if not self._stopping.is_set():
                with suppress(OSError):  # `status` then finds the bot silent, and the disk full.
                    await asyncio.to_thread(status.write_pulse, self._settings.database, pulse)

    async def _summarise(self) -> None:
        with suppress(StoreError):  # The next line covers this hour too.
            log.info("%s", await self._summary.line())

    async def _back_up(self) -> None:
        database, keep = self._settings.database, self._settings.backups
        today = datetime.now(self._settings.timezone).date()
        try:
            if keep and (copy := await asyncio.to_thread(backups.take, database, today, keep)):
                log.info("Backed up to %s", copy)
            await asyncio.to_thread(backups.expire_baks, database, today, keep)  # Not if the backup failed.
            self._backup_fault = None
        except StoreError as error:
            log.error("The daily backup failed, and will be tried again in an hour. %s", error)
            self._backup_fault = str(error)
        await self._pulse()
