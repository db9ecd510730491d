"""What a move costs, in counts that do not depend on the machine's speed.

The deals and the moves are fixed. Each move is made once every message has caught up with the last, so no
edits merge and no commit is shared, as on a bot with time to spare.
"""

import asyncio
import math
import pstats
import random
import signal
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from aiohttp import web

from bench.load import profiled
from bench.load.copies import turn_pictures_off
from bench.load.players import Table
from bench.load.process import BARE, BotFailed, BotProcess, until
from bench.load.seating import UNPACED, quiet, seat
from bench.load.tape import Tape
from bench.standin import StandIn
from bench.standin.server import Traffic

TABLES, TARGET = 8, 121  # No game ends before its moves have been counted.
WARM_UP, COUNTED = 39, 13  # Moves at each table: three hands to fill the caches of sprites, and then one.


class Counts(NamedTuple):
    """For each click."""

    calls: float  # Of functions, built-in ones too, on the event loop's thread.
    bare_calls: float
    requests: float
    limited: float  # The requests that count towards Discord's global limit.
    pictures: float
    bytes: float  # In the requests' bodies.


async def measure(stand_in: StandIn, bot: BotProcess, pictures: bool, scale: float) -> Counts:
    """`bot` runs under `profiled`. Its profile is left in its folder, and the bare bot's in `bare/` there."""
    stand_in.conditions.latency, stand_in.conditions.rate_limits = 0.0, False
    tables = seat(stand_in, [{"target": TARGET}] * math.ceil(TABLES * scale), random.Random(0))
    for guild in stand_in.world.guilds.values():
        guild.may_attach = pictures
    await bot.start(ALLFIVES_REQUESTS_PER_SECOND=UNPACED)
    for table in tables:
        await table.open()
    await quiet(stand_in, 0.5)
    await bot.stop()
    if not pictures:
        turn_pictures_off(bot.database)
    tape, sent = Tape(seconds=float("inf")), 0

    async def hear(request: web.Request) -> None:
        nonlocal sent
        sent += len(await request.read())
        await tape.record(request)

    await bot.start(ALLFIVES_REQUESTS_PER_SECOND=UNPACED)
    await quiet(stand_in, 1.0)
    await _play(stand_in, tables, WARM_UP)
    stand_in.traffic, stand_in.listener = Traffic(), hear
    calls = await _calls(bot, lambda: _play(stand_in, tables, COUNTED))
    await bot.kill()
    traffic, stand_in.traffic, stand_in.listener = stand_in.traffic, Traffic(), None
    moves = COUNTED * len(tables)
    if pictures and traffic.pictures < 3 * moves:  # Two hands and the table.
        raise BotFailed("the machine was so busy that the bot left pictures out")
    (bot.folder / "bare").mkdir()
    bare = BotProcess(stand_in, bot.folder / "bare", (profiled.__file__, *BARE))
    async with tape.loaded(bare, tables):
        bare_calls = await _calls(bare, lambda: tape.click(stand_in, tables))
    totals = calls, bare_calls, traffic.routes.total(), traffic.limited, traffic.pictures, sent
    return Counts(*(total / moves for total in totals))


async def _play(stand_in: StandIn, tables: list[Table], rounds: int) -> None:
    for table in tables * rounds:
        await table.play(1)
        if not await table.ready():
            raise BotFailed(f"game {table.game} ended before its moves were counted")
        await until(lambda table=table: table.is_up_to_date, "the public table")  # type: ignore[misc]
    await quiet(stand_in, 0.3)


async def _calls(bot: BotProcess, work: Callable[[], Awaitable[object]]) -> int:
    bot.child.send_signal(signal.SIGUSR1)
    await asyncio.sleep(0.2)
    await work()
    bot.child.send_signal(signal.SIGUSR2)
    await until((path := bot.folder / profiled.PROFILE).exists, "the profile")
    return int(vars(pstats.Stats(str(path)))["total_calls"])
