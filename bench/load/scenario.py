"""One run: open the tables, restart the bot under the real limits, and measure its steady state."""

import asyncio
import math
import random
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bench.load import ledger
from bench.load.copies import turn_pictures_off
from bench.load.figures import Delays, Figures
from bench.load.players import Move, Table, is_shown, progress
from bench.load.process import ALL_FIVES, PATIENCE, PLAIN, BotFailed, BotProcess, machine_cpu, until
from bench.load.seating import SHORT_TARGET, Options, cancel, seat, set_up, together
from bench.load.tape import Tape
from bench.load.tournament import Round
from bench.standin import Conditions, StandIn
from bench.standin.limits import GLOBAL_REQUESTS
from bench.standin.server import Traffic

RESTART_PATIENCE = 30.0
LEAST_WARM_UP = 40.0
CHAT_EVERY = 30.0
HOARDED_A_SECOND = 20
LATE_SHARE = 0.1
LOBBY_TOKEN_SECONDS = 60.0  # A table counts as watched for this long after a click, and has its token then.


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
    program: tuple[str, ...] = ALL_FIVES
    text_only: bool = False  # Players turn pictures off, and servers withhold Attach Files.
    watched_every: int = 0  # People chat at one table in this many.
    hoard: int = 0  # As the window opens, one member tries to open this many games in a server of their own.
    entrants: int = 0  # Of a tournament, whose first round starts as the window opens.
    bare: bool = False  # Afterwards, a bare bot makes the window's requests again.
    late_by: float = 0.0  # Discord holds a share of the clicks for so long, from the warm-up on.
    patient: bool = False  # Every move of the window is made, however late. The figures then mean little.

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
        bot = BotProcess(stand_in, folder, PLAIN if scenario.plain else scenario.program)
        try:
            return await _Run(scenario, stand_in, bot).measure(say)
        finally:
            await bot.kill()


class _Run:
    def __init__(self, scenario: Scenario, stand_in: StandIn, bot: BotProcess) -> None:
        self.scenario, self.stand_in, self.bot = scenario, stand_in, bot
        self.rng = random.Random(scenario.seed)
        options: list[Options] = [
            {"target": SHORT_TARGET} if scenario.short_every and index % scenario.short_every == 0 else {}
            for index in range(scenario.tables)
        ]
        options += [{"computers": 1, "level": "hard"}] * scenario.hard_tables
        self.tables = seat(stand_in, options, self.rng)
        for table in self.tables[1 :: scenario.watched_every] if scenario.watched_every else ():
            table.watched = True
        for guild in stand_in.world.guilds.values():
            guild.may_attach = not scenario.text_only
        self.hoard = stand_in.world.add_guild(scenario.hoard).channels if scenario.hoard else []
        self.round = Round(stand_in, scenario.entrants) if scenario.entrants else None
        self.failed_openings = 0

    async def measure(self, say: Callable[[str], None]) -> Figures:
        scenario, stand_in = self.scenario, self.stand_in
        say("opening tables")
        await set_up(stand_in, self.bot, self.tables, self.rng, copying=not scenario.plain)
        if scenario.text_only:
            turn_pictures_off(self.bot.database)
        restart = None
        if not scenario.plain:
            say("restarting")
            restart = await self._restart()

        stand_in.conditions.late_by, stand_in.conditions.late_share = scenario.late_by, LATE_SHARE
        begin = time.monotonic()
        opens = begin + scenario.warm_up_seconds
        closes = opens + scenario.seconds
        firsts = [begin + self.rng.uniform(0, scenario.interval) for _ in self.tables]

        def turns_before(moment: float) -> int:
            return sum(max(0, math.ceil((moment - first) / scenario.interval)) for first in firsts)

        offered = turns_before(closes) - turns_before(opens)
        tasks = [asyncio.create_task(self._drive(*pair)) for pair in zip(self.tables, firsts, strict=True)]
        tasks += [asyncio.create_task(self._chat(table)) for table in self.tables if table.watched]
        tasks.append(asyncio.create_task(self._hoard(opens)))
        begun = asyncio.create_task(self.round.hold(opens, self.bot.database)) if self.round else None
        tape = Tape()
        try:
            say(f"warming up for {scenario.warm_up_seconds:.0f} s")
            await asyncio.sleep(opens - time.monotonic())
            say(f"measuring for {scenario.seconds:.0f} s (process {self.bot.child.pid})")
            before, stand_in.traffic = stand_in.traffic, Traffic()
            stand_in.listener = tape.record if scenario.bare else None
            own_start, machine_start = time.process_time(), machine_cpu()
            lateness, usage = await asyncio.gather(_lateness(closes), self._watch_usage(closes))
            own_end, machine_end = time.process_time(), machine_cpu()
            traffic, stand_in.traffic = stand_in.traffic, Traffic()
            stand_in.listener = None
            round_rows = await begun if begun else ()
            if scenario.patient:
                await until(lambda: len(self._clicks(opens, closes)) == offered, "the window's moves")
            await self._drain(opens, closes)
        finally:
            await cancel(tasks)
        if self.bot.child.returncode is not None:
            raise BotFailed(f"the bot exited with {self.bot.child.returncode}:\n{self.bot.output[-2000:]}")
        global_429s = before.global_429s + traffic.global_429s + stand_in.traffic.global_429s
        errors = len(re.findall(r"\b(?:ERROR|CRITICAL)\b", self.bot.output))
        await self.bot.kill()
        bare = None
        if scenario.bare:
            say("making the same requests with a bare bot")
            bare = await tape.play(stand_in, self.bot.folder, self.tables)

        unsaved = [] if scenario.plain else self._strike_unsaved()
        return Figures(
            tables=len(self.tables),
            seconds=scenario.seconds,
            offered=offered,
            clicks=self._clicks(opens, closes),
            lost=sum(move.shown for move in unsaved),
            queued=sum(not move.shown for move in unsaved),
            automatic=0 if scenario.plain else self._automatic(opens, closes),
            traffic=traffic,
            global_429s=global_429s,
            games_finished=sum(opens <= at < closes for t in self.tables for at in t.finished.values()),
            memory=[megabytes for megabytes, _ in usage],
            bot_cpu=(usage[-1][1] - usage[0][1]) / scenario.seconds,
            stand_in_cpu=(own_end - own_start) / scenario.seconds,
            machine_cpu=(machine_end - machine_start) / scenario.seconds,
            stand_in_delays=lateness,
            restart=restart,
            errors=errors,
            failed_openings=self.failed_openings,
            bare=bare,
            round_rows=round_rows,
            hoarded=sum(any(map(progress, channel.messages.values())) for channel in self.hoard),
        )

    async def _restart(self) -> float:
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

        return max(await together(map(insist, self.tables))) - spawned

    async def _drive(self, table: Table, due: float) -> None:
        """Offer a move each interval. It waits for its buttons until the next falls due, and is then lost."""
        interval = self.scenario.interval
        while True:
            await asyncio.sleep(due - time.monotonic())
            lapses = due + (PATIENCE if self.scenario.patient else interval)
            while time.monotonic() < lapses:
                if table.over:
                    await self._replace(table)
                elif await table.ready(lapses - time.monotonic()):
                    await table.move(due)
                    break
            due += interval

    async def _chat(self, table: Table) -> None:
        while True:
            self.stand_in.gateway.chat(table.people[0], table.channel)
            await asyncio.sleep(CHAT_EVERY)

    async def _hoard(self, opens: float) -> None:
        member = self.stand_in.world.add_person()
        for index, channel in enumerate(self.hoard):
            await asyncio.sleep(opens + index / HOARDED_A_SECOND - time.monotonic())
            self.stand_in.interactions.command(member, channel, "fives new", {"computers": 1})

    async def _replace(self, table: Table) -> None:
        try:
            await table.open(LOBBY_TOKEN_SECONDS)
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


async def _lateness(closes: float) -> Delays:
    spans = []
    while (now := time.monotonic()) < closes:
        due = min(now + 0.02, closes)
        await asyncio.sleep(due - now)
        spans.append((due, time.monotonic()))
    return Delays.of(spans)
