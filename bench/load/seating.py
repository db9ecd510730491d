"""Setting up: every table is left with a game in play and a move to make."""

import asyncio
import contextlib
import math
import random
import time
from collections.abc import Coroutine, Iterable, Mapping, Sequence
from typing import TypeVar

from bench.load.copies import copy_games
from bench.load.players import Table
from bench.load.process import PATIENCE, BotFailed, BotProcess
from bench.standin import StandIn

T = TypeVar("T")
Options = Mapping[str, str | int]

TABLES_A_SERVER = 5
# A short game is to 11 points. It and a slow one start part of the way in, so short ones end all the time.
SHORT_TARGET, HEAD_START = 11, 40
ORIGINALS = 20  # Games of each kind that are really opened. The rest are copies of them.
OPENED_AT_ONCE = 16
SETUP_INTERVAL = 30.0  # Under half of a move's clock, so nobody is reminded while the other tables open.
UNPACED = "100000"


def seat(stand_in: StandIn, options: Sequence[Options], rng: random.Random) -> list[Table]:
    servers = math.ceil(len(options) / TABLES_A_SERVER)
    channels = [c for _ in range(servers) for c in stand_in.world.add_guild(TABLES_A_SERVER).channels]
    return [
        Table(stand_in, channel, random.Random(rng.random()), chosen)
        for channel, chosen in zip(channels, options, strict=False)
    ]


async def set_up(
    stand_in: StandIn, bot: BotProcess, tables: Sequence[Table], rng: random.Random, *, copying: bool = True
) -> None:
    """Afterwards no token works. `copying` leaves the bot stopped."""
    kinds: dict[str, list[Table]] = {}
    for table in tables:
        kinds.setdefault(repr(table.options), []).append(table)
    originals = [table for kind in kinds.values() for table in kind[:ORIGINALS]] if copying else tables
    conditions = stand_in.conditions
    usual = conditions.latency, conditions.rate_limits, conditions.acknowledge_within
    conditions.latency, conditions.rate_limits, conditions.acknowledge_within = 0.0, False, PATIENCE
    await bot.start(ALLFIVES_REQUESTS_PER_SECOND=UNPACED, ALLFIVES_COMPUTER_PAUSE="0")
    await _open(originals, rng)
    if copying:
        await quiet(stand_in, 0.5)
        await bot.stop()
        pairs = [(k[n % ORIGINALS], k[n]) for k in kinds.values() for n in range(ORIGINALS, len(k))]
        copy_games(stand_in.world, bot.database, pairs)
    stand_in.interactions.expire_all()
    conditions.latency, conditions.rate_limits, conditions.acknowledge_within = usual


async def quiet(stand_in: StandIn, seconds: float, patience: float = 30.0) -> None:
    """Wait until the bot has asked for nothing for `seconds`."""
    asked, deadline = -1, time.monotonic() + patience
    while asked != stand_in.traffic.routes.total() and time.monotonic() < deadline:
        asked = stand_in.traffic.routes.total()
        await asyncio.sleep(seconds)


async def _open(tables: Sequence[Table], rng: random.Random) -> None:
    room, all_open = asyncio.Semaphore(OPENED_AT_ONCE), asyncio.Event()
    unopened = set(tables)

    async def advance(table: Table, moves: int) -> None:
        await table.play(moves)
        while not await table.ready():
            if not table.over:
                raise BotFailed(f"no buttons came in game {table.game}")
            await table.open()

    async def prepare(table: Table, head_start: int) -> None:
        async with room:
            await table.open()
            await advance(table, head_start)
        unopened.remove(table)
        if not unopened:
            all_open.set()
        while not await _is_set_within(all_open, SETUP_INTERVAL):
            await advance(table, 1)

    await together(
        prepare(table, rng.randrange(HEAD_START) if table.options.keys() & {"target", "clock"} else 0)
        for table in tables
    )


async def _is_set_within(event: asyncio.Event, seconds: float) -> bool:
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
    return event.is_set()


async def together(jobs: Iterable[Coroutine[None, None, T]]) -> list[T]:
    """Like `gather`, but the first failure ends the rest."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        return await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()


async def cancel(tasks: Iterable[asyncio.Task[None]]) -> None:
    running = list(tasks)
    for task in running:
        task.cancel()
    for task in running:
        with contextlib.suppress(asyncio.CancelledError):
            await task
