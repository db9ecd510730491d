"""More clicks than the CPU can serve. They come at a set rate, however the bot is doing."""

import asyncio
import random
import time
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from bench.load import ledger, report
from bench.load.players import Move, Table
from bench.load.process import BotFailed, BotProcess
from bench.load.seating import cancel, seat, set_up
from bench.standin import StandIn

CORE_SHARE = 0.25
FIRST_RATE, RISE, STEPS = 20.0, 1.3, 10  # Clicks a second, and how each step raises them.
WARMING_RATE = 40.0
PROMPT = 1.0  # Seconds. The bot has recovered once every click is answered so soon.


class Spell(NamedTuple):
    began: float
    seconds: float

    def rate(self, moves: list[Move]) -> float:
        return sum(0 <= move.clicked - self.began < self.seconds for move in moves) / self.seconds


class Crowd:
    def __init__(self, tables: list[Table]) -> None:
        self.tables = tables
        self._idle = deque(tables)
        self._clicking: set[asyncio.Task[None]] = set()

    @property
    def clicks(self) -> list[Move]:
        return [move for table in self.tables for move in table.moves]

    @property
    def served(self) -> list[Move]:
        return [move for move in self.clicks if move.accepted]

    async def click(self, rate: float, seconds: float) -> Spell:
        """Each click is at the table that has waited longest, of those with buttons to press."""
        began = time.monotonic()
        for number in range(round(rate * seconds)):
            await asyncio.sleep(began + number / rate - time.monotonic())
            if table := next((table for table in self._idle if table.offer), None):
                self._idle.remove(table)
                self._clicking.add(task := asyncio.create_task(self._move(table)))
                task.add_done_callback(self._clicking.discard)
        return Spell(began, seconds)

    async def settle(self) -> None:
        await asyncio.gather(*self._clicking)

    async def _move(self, table: Table) -> None:
        if table.offer:
            await table.move()
        self._idle.append(table)


async def measure(stand_in: StandIn, bot: BotProcess, tables: int, step: float) -> list[report.Row]:
    """The rate rises every `step` seconds, until a tenth of the clicks are not served."""
    rng = random.Random(0)
    crowd = Crowd(seat(stand_in, [{}] * tables, rng))
    await set_up(stand_in, bot, crowd.tables, rng)
    await bot.start()
    await crowd.click(
        WARMING_RATE / 2, 2 * tables / WARMING_RATE
    )  # At full speed, until most hands have tokens.
    throttle = asyncio.create_task(bot.throttle(CORE_SHARE))
    try:
        best = 0.0
        for rate in (FIRST_RATE * RISE**number for number in range(STEPS)):
            spell = await crowd.click(rate, step)
            await crowd.settle()
            served = spell.rate(crowd.served)
            best = max(best, served)
            if served < 0.9 * rate:
                break
        if not best:
            raise BotFailed("no click was served")
        await crowd.click(best / 2, step)
        used = bot.usage()[1]
        flood = await crowd.click(2 * best, 3 * step)
        used = bot.usage()[1] - used
        calm = await crowd.click(best / 2, 3 * step)
        await crowd.settle()
    finally:
        await cancel([throttle])
    await asyncio.sleep(1.0)
    await bot.kill()
    for move in ledger.unsaved(bot.database, crowd.clicks):
        move.redrawn = False
    return [
        *_rows(crowd, best, flood, calm),
        ("Bot's CPU meanwhile, of one core", f"{used / flood.seconds:.0%}"),
    ]


def _rows(crowd: Crowd, best: float, flood: Spell, calm: Spell) -> Iterator[report.Row]:
    late = [move for move in crowd.clicks if move.answered is None or move.answered > move.clicked + PROMPT]
    recovery = max([0.0, *(move.clicked - calm.began for move in late)])
    served = flood.rate(crowd.served)
    yield "Best rate served in time", f"{best:.1f} a second"
    yield "Clicks made, when twice that is offered", f"{flood.rate(crowd.clicks):.1f} a second"
    yield "Served in time", f"{served:.1f} a second"
    yield "Share of the best rate", f"{served / best:.0%}"
    shown = report.seconds(recovery) if recovery < calm.seconds - PROMPT else f"over {calm.seconds:.0f} s"
    yield f"Back at half the best rate, until every answer takes under {PROMPT:g} s", shown
