"""What a real process does on a timer: its heartbeat, its daily backup and its hourly line in the log."""

import asyncio
import logging
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime

import aiohttp
import discord

from bot.client import AllFives
from bot.hosting import backups, status
from bot.settings import Settings
from bot.store import games
from bot.store.database import Database
from bot.store.files import StoreError
from bot.tables.tasks import Tasks

log = logging.getLogger(__name__)
HOUR = 3600
HEARTBEAT_SECONDS = 10


class Chores:
    """The timed jobs. Create before login, start once the database is open, and close before it closes."""

    def __init__(self, bot: AllFives, settings: Settings) -> None:
        self._bot, self._settings, self._tasks = bot, settings, Tasks()
        self._summary = Summary(bot.app.database, time.time)
        bot.trace.on_request_end.append(self._summary.count_response)
        self._backup_fault: str | None = None
        self._backing_up = asyncio.Lock()

    def start(self) -> None:
        self._bot.add_listener(self._beat, "on_shards_changed")
        self._tasks.start(_every(HEARTBEAT_SECONDS, self._beat), "The heartbeat")
        self._tasks.start(_every(HOUR, self._summarise, first_after=HOUR), "The hourly line")
        self._tasks.start(_every(HOUR, self._back_up), "The daily backup")

    async def close(self) -> None:
        async with self._backing_up:  # Cancelling a backup would not stop its thread.
            await self._tasks.close(grace=0)
        await self._summarise()
        with suppress(OSError):
            status.heartbeat_file(self._settings.database).unlink()

    async def _beat(self) -> None:
        bot, backlog = self._bot, self._bot.app.transport.budget.backlog
        beat = status.Heartbeat(
            time.time(), bot.shard_count or 1, len(bot.connected), backlog, self._backup_fault
        )
        if not self._tasks.closed:
            with suppress(OSError):  # `status` then finds the bot silent, and the disk full.
                beat.write(self._settings.database)

    async def _summarise(self) -> None:
        with suppress(StoreError):  # The next line covers this hour too.
            log.info("%s", await self._summary.line())

    async def _back_up(self) -> None:
        database, keep = self._settings.database, self._settings.backups
        today = datetime.now(self._settings.timezone).date()
        try:
            async with self._backing_up:
                if keep and (copy := await asyncio.to_thread(backups.take, database, today, keep)):
                    log.info("Backed up to %s", copy)
                await asyncio.to_thread(backups.expire_baks, database, today, keep)  # skipped if no backup
            self._backup_fault = None
        except StoreError as error:
            log.error("The daily backup failed, and will be tried again in an hour. %s", error)
            self._backup_fault = str(error)
        await self._beat()


async def _every(seconds: float, chore: Callable[[], Awaitable[None]], first_after: float = 0) -> None:
    await asyncio.sleep(first_after)
    while True:
        await chore()
        await asyncio.sleep(seconds)


class Summary:
    """Collects figures for the hourly log line. Refusals include those that discord.py retries by itself."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database, self._now = database, now
        self._since, self._refused, self._worst = now(), 0, 0.0

    async def line(self) -> str:
        """A line on what has happened since the previous call."""
        now = self._now()
        ended, moves = await self._database.read(games.activity, self._since)
        still_open = len(await self._database.read(games.open_ids))
        line = (
            f"In {(now - self._since) / 60:.0f} min: games ended {ended}, open {still_open}, moves {moves}, "
            f"refusals by Discord {self._refused}, worst delay {self._worst:.2f} s"
        )
        self._since, self._refused, self._worst = now, 0, 0.0
        return line

    async def count_response(self, _: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        self._refused += request.response.status >= 400
        if answer := re.search(r"/interactions/(\d+)/", request.url.raw_path):
            clicked = discord.utils.snowflake_time(int(answer[1])).timestamp()
            self._worst = max(self._worst, self._now() - clicked)
