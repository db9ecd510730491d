"""The log's hourly line."""

import re
from collections.abc import Callable

import aiohttp
import discord

from bot.engine.cards import MOVES
from bot.store import games
from bot.store.database import Database

_ANSWER = re.compile(r"/interactions/(\d+)/")


class Summary:
    """`answered` sees every request, and so also the refusals that discord.py retries by itself."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database, self._now = database, now
        self._since, self._refused, self._worst = now(), 0, 0.0

    async def line(self) -> str:
        """What has happened since the last."""
        now = self._now()
        ended, entries = await self._database.read(games.activity, self._since)
        still_open = len(await self._database.read(games.open_ids))
        moves = sum(count for entry, count in entries.items() if entry in MOVES)
        line = (
            f"In {(now - self._since) / 60:.0f} min: games ended {ended}, open {still_open}, moves {moves}, "
            f"refusals by Discord {self._refused}, worst delay {self._worst:.2f} s"
        )
        self._since, self._refused, self._worst = now, 0, 0.0
        return line

    async def answered(self, response: aiohttp.ClientResponse) -> None:
        self._refused += response.status >= 400
        if answer := _ANSWER.search(response.url.raw_path):
            clicked = discord.utils.snowflake_time(int(answer[1])).timestamp()
            self._worst = max(self._worst, self._now() - clicked)
