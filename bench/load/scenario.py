"""One run: open the tables, restart the bot under the real limits, and measure its steady state."""

import asyncio
import contextlib
import math
import random
import re
import time
from collections.abc import Callable, Coroutine, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from bench.load import ledger
from bench.load.figures import Delays, Figures
from bench.load.players import Move, Table, is_shown
from bench.load.process import ALL_FIVES, PLAIN, BotFailed, BotProcess, machine_cpu
from bench.standin import Conditions, StandIn
from bench.standin.limits import GLOBAL_REQUESTS
from bench.standin.server import Traffic

T = TypeVar("T")

TABLES_A_SERVER = 5
# A short game is to 11 points. The first starts part of the way in, so games end all through the window.
SHORT_TARGET, SHORT_HEAD_START = 11, 40
OPENED_AT_ONCE = 16
SETUP_INTERVAL = 30.0  # Under half of a move's clock, so nobody is reminded while the other tables open.
UNPACED = "100000"
RESTART_PATIENCE = 30.0
LEAST_WARM_UP = 40.0


@dataclass(frozen=True)
class Scenario:
    tables: int
    plain: bool = False
    hard_tables: int = 0  # More tables, each of one person against the `hard` computer.
    short_every: int = 5  # One table in this many plays short games.
    interval: float = 5.0
    seconds: float = 60.0
    warm_up: float | None = None
    drain: float = 30.0  # How long after the window a display may take before it counts as never updated.
    seed: int = 0

    @property
    def name(self) -> str:
        hard = f" + {self.hard_tables} hard" if self.hard_tables else ""
        return f"{'Plain bot, ' if self.plain else ''}{self.tables}{hard} tables"

    @property
    def warm_up_seconds(self) -> float:
        """By default, time for two ordinary edits a table, since after a restart no DM has a token.

        The bot also leaves its pictures out for a while after that burst, and the window must pay for them.
        """
        if self.warm_up is not None:
            return self.warm_up
        return max(LEAST_WARM_UP, 2 * self.interval, 2 * self.tables / GLOBAL_REQUESTS)


async def run(
    scenario: Scenario,
    folder: Path,
    conditions: Conditions | None = None,
    say: Callable[[str], None] = lambda stage: None,
) -> Figures:
    """Measure one scenario. The bot's database and log are left in `folder`."""
    async with StandIn(conditions) as stand_in:
        bot = BotProcess(stand_in, folder, PLAIN if scenario.plain else ALL_FIVES)
        try:
            return await _Run(scenario, stand_in, bot).measure(say)
        finally:
            await bot.kill()


async def _cancel(tasks: Iterable[asyncio.Task[None]]) -> None:
    running = list(tasks)
    for task in running:
        task.cancel()
    for task in running:
        with contextlib.suppress(asyncio.CancelledError):
            await task


class _Run:
    def __init__(self, scenario: Scenario, stand_in: StandIn, bot: BotProcess) -> None:
        self.scenario, self.stand_in, self.bot = scenario, stand_in, bot
        self.rng = random.Random(scenario.seed)
        self.tables = self._seat()
        self.failed_openings = 0

    async def measure(self, say: Callable[[str], None]) -> Figures:
        scenario, stand_in = self.scenario, self.stand_in
        say("opening tables")
        await self._set_up()
        stand_in.interactions.expire_all()
        stand_in.conditions.rate_limits = True
        restart = None
        if not scenario.plain:
            say("restarting")
            restart = await self._restart()

        begin = time.monotonic()
        opens = begin + scenario.warm_up_seconds
        closes = opens + scenario.seconds
        firsts = [begin + self.rng.uniform(0, scenario.interval) for _ in self.tables]
        tasks = [asyncio.create_task(self._drive(*pair)) for pair in zip(self.tables, firsts, strict=True)]
        try:
            say(f"warming up for {scenario.warm_up_seconds:.0f} s")
            await asyncio.sleep(opens - time.monotonic())
            say(f"measuring for {scenario.seconds:.0f} s (process {self.bot.child.pid})")
            before, stand_in.traffic = stand_in.traffic, Traffic()
            own_start, machine_start = time.process_time(), machine_cpu()
            lateness, usage = await asyncio.gather(_lateness(closes), self._watch_usage(closes))
            own_end, machine_end = time.process_time(), machine_cpu()
            traffic, stand_in.traffic = stand_in.traffic, Traffic()
            await self._drain(opens, closes)
        finally:
            await _cancel(tasks)
        if self.bot.child.returncode is not None:
            raise BotFailed(f"the bot exited with {self.bot.child.returncode}:\n{self.bot.output[-2000:]}")
        errors = len(re.findall(r"\b(?:ERROR|CRITICAL)\b", self.bot.output)) + self.failed_openings
        await self.bot.kill()

        def turns_before(moment: float) -> int:
            return sum(max(0, math.ceil((moment - first) / scenario.interval)) for first in firsts)

        unsaved = [] if scenario.plain else self._strike_unsaved()
        return Figures(
            tables=len(self.tables),
            seconds=scenario.seconds,
            offered=turns_before(closes) - turns_before(opens),
            clicks=self._clicks(opens, closes),
            lost=sum(move.shown for move in unsaved),
            queued=sum(not move.shown for move in unsaved),
            automatic=0 if scenario.plain else self._automatic(opens, closes),
            traffic=traffic,
            global_429s=before.global_429s + traffic.global_429s + stand_in.traffic.global_429s,
            games_finished=sum(opens <= at < closes for t in self.tables for at in t.finished.values()),
            memory=[megabytes for megabytes, _ in usage],
            bot_cpu=(usage[-1][1] - usage[0][1]) / scenario.seconds,
            stand_in_cpu=(own_end - own_start) / scenario.seconds,
            machine_cpu=(machine_end - machine_start) / scenario.seconds,
            stand_in_delays=lateness,
            restart=restart,
            errors=errors,
        )

    def _seat(self) -> list[Table]:
        options: list[dict[str, str | int]] = [
            {"target": SHORT_TARGET} if index % self.scenario.short_every == 0 else {}
            for index in range(self.scenario.tables)
        ]
        options += [{"computers": 1, "level": "hard"}] * self.scenario.hard_tables
        servers = math.ceil(len(options) / TABLES_A_SERVER)
        channels = [
            c for _ in range(servers) for c in self.stand_in.world.add_guild(TABLES_A_SERVER).channels
        ]
        return [
            Table(self.stand_in, channel, random.Random(self.rng.random()), chosen)
            for channel, chosen in zip(channels, options, strict=False)
        ]

    async def _set_up(self) -> None:
        """With no limits and no latency, leave every table with a move to make."""
        conditions = self.stand_in.conditions
        latency, conditions.latency, conditions.rate_limits = conditions.latency, 0.0, False
        await self.bot.start(ALLFIVES_REQUESTS_PER_SECOND=UNPACED, ALLFIVES_COMPUTER_PAUSE="0")
        room, all_open = asyncio.Semaphore(OPENED_AT_ONCE), asyncio.Event()
        unopened = set(self.tables)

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

        await _together(
            prepare(table, self.rng.randrange(SHORT_HEAD_START) if "target" in table.options else 0)
            for table in self.tables
        )
        conditions.latency = latency

    async def _restart(self) -> float:
        await self.bot.stop()
        spawned = time.monotonic()
        await self.bot.start()

        async def insist(table: Table) -> float:
            while time.monotonic() < spawned + RESTART_PATIENCE:
                if await table.ready(1.0) and (move := await table.move()).accepted:
                    return move.answered or math.inf
                if table.game in table.finished:  # Its last move was made, but answered too late.
                    return table.finished[table.game]
                await asyncio.sleep(0.25)
            return math.inf

        return max(await _together(map(insist, self.tables))) - spawned

    async def _drive(self, table: Table, due: float) -> None:
        """Offer a move each interval. It waits for its buttons until the next falls due, and is then lost."""
        interval = self.scenario.interval
        while True:
            await asyncio.sleep(due - time.monotonic())
            lapses = due + interval
            while time.monotonic() < lapses:
                if table.over:
                    await self._replace(table)
                elif await table.ready(lapses - time.monotonic()):
                    await table.move(due)
                    break
            due = lapses

    async def _replace(self, table: Table) -> None:
        try:
            await table.open()
        except BotFailed:
            self.failed_openings += 1

    async def _drain(self, opens: float, closes: float) -> None:
        """Keep the load on until the window's moves are all answered and shown, or have had their time."""
        await asyncio.sleep(self.scenario.interval)
        deadline = self.stand_in.conditions.acknowledge_within

        def settled(move: Move) -> bool:
            if move.accepted:
                return is_shown(move)
            return move.answered is not None or time.monotonic() > move.clicked + deadline

        waiting = self._clicks(opens, closes)
        while waiting and time.monotonic() < closes + self.scenario.drain:
            await asyncio.sleep(0.1)
            waiting = [move for move in waiting if not settled(move)]

    async def _watch_usage(self, closes: float) -> list[tuple[float, float]]:
        samples = [self.bot.usage()]
        while (left := closes - time.monotonic()) > 0:
            await asyncio.sleep(min(left, 1.0))
            samples.append(self.bot.usage())
        return samples

    def _clicks(self, opens: float, closes: float) -> list[Move]:
        return [move for table in self.tables for move in table.moves if opens <= move.due < closes]

    def _automatic(self, opens: float, closes: float) -> int:
        served = (move for move in self._clicks(opens, closes) if move.accepted)
        return ledger.played_by_themselves(self.bot.database, served)

    def _strike_unsaved(self) -> list[Move]:
        unsaved = ledger.unsaved(self.bot.database, (move for table in self.tables for move in table.moves))
        for move in unsaved:
            move.redrawn = False
        return unsaved


async def _lateness(until: float) -> Delays:
    spans = []
    while (now := time.monotonic()) < until:
        due = min(now + 0.02, until)
        await asyncio.sleep(due - now)
        spans.append((due, time.monotonic()))
    return Delays.of(spans)


async def _is_set_within(event: asyncio.Event, seconds: float) -> bool:
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
    return event.is_set()


async def _together(jobs: Iterable[Coroutine[None, None, T]]) -> list[T]:
    """Like `gather`, but the first failure ends the rest."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        return await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
