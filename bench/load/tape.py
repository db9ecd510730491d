"""Records the bot's requests, and has the bare bot make them again for the same number of clicks."""

import asyncio
import contextlib
import itertools
import json
import time
from collections.abc import AsyncIterator, Sequence
from pathlib import Path
from typing import NamedTuple

from aiohttp import web

from bench.load.players import Table
from bench.load.process import BARE, BotProcess
from bench.load.seating import quiet
from bench.standin import StandIn, wire
from bench.standin.server import Traffic
from bench.standin.wire import Json


class Bare(NamedTuple):
    """For each click."""

    cpu: float  # Seconds.
    requests: float


def _replayable(components: list[Json], uploads: bool) -> list[Json]:
    """The components, less a picture that is kept from before: the bare bot's messages may have none."""
    return [
        part | {"components": _replayable(part["components"], uploads)} if "components" in part else part
        for part in components
        if uploads or "items" not in part
    ]


class Tape:
    def __init__(self, seconds: float = 12.0) -> None:
        """It records for `seconds` from the first click."""
        self._seconds = seconds
        self._clicks: list[tuple[float, list[Json]]] = []  # Each answer, and the requests up to the next.

    async def record(self, request: web.Request) -> None:
        now, answer = time.monotonic(), request.path.endswith("/callback")
        if answer:
            self._clicks.append((now, []))
        if not self._clicks or now > self._clicks[0][0] + self._seconds:
            return
        body = await wire.read(request) if request.body_exists else {}
        data = (body.get("data") or {}) if answer else body
        self._clicks[-1][1].append(
            {
                "method": request.method,
                "channel": int(request.match_info.get("channel", 0)),
                "message": request.match_info.get("message"),
                "content": data.get("content"),
                "components": _replayable(data.get("components") or [], uploads=bool(body.get("files"))),
                "files": {name: len(content) for name, content in body.get("files", {}).items()},
            }
        )

    async def play(self, stand_in: StandIn, folder: Path, tables: Sequence[Table]) -> Bare:
        bot = BotProcess(stand_in, folder, BARE)
        async with self.loaded(bot, tables):
            stand_in.traffic, (_, before) = Traffic(), bot.usage()
            clicks = await self.click(stand_in, tables)
            return Bare((bot.usage()[1] - before) / clicks, stand_in.traffic.routes.total() / clicks)

    @contextlib.asynccontextmanager
    async def loaded(self, bot: BotProcess, tables: Sequence[Table]) -> AsyncIterator[None]:
        """Run the bare bot with this tape. The players stop watching, as it plays no game."""
        (bot.folder / "tape.json").write_text(json.dumps([made for _, made in self._clicks if made]))
        for table in tables:
            table.look_away()
        try:
            await bot.start()
            await asyncio.sleep(1.0)  # It reads its servers.
            yield
        finally:
            await bot.kill()

    async def click(self, stand_in: StandIn, tables: Sequence[Table]) -> int:
        """Click at the recorded pace, and return how many times."""
        times = [at for at, requests in self._clicks if requests]
        people = itertools.cycle(person for table in tables for person in table.people)
        hands = ((who, hand) for who in people for hand in who.dm.messages.values() if hand.controls())
        began = time.monotonic()
        for at, (person, hand) in zip(times, hands, strict=False):
            await asyncio.sleep(began + at - times[0] - time.monotonic())
            stand_in.interactions.click(person, hand, next(iter(hand.controls())))
        await quiet(stand_in, 0.5)
        return len(times)
