"""What can be measured, by name. Each case gives Markdown, and cases that need the same run share it."""

import argparse
import contextlib
import math
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from bench.load import counts, overload, profiled, replay, report, starting
from bench.load.evening import Evening
from bench.load.figures import Figures
from bench.load.process import BotProcess
from bench.load.report import Row, markdown, number, spread
from bench.load.scenario import Scenario, run
from bench.standin import Conditions, StandIn

RISING_LOADS = (750, 1000, 1500, 2000, 3000)


class Session:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self._folder = options, folder
        self._program = (str(options.bot.resolve() / "bot.py"),)
        self._results: dict[Scenario, Figures] = {}
        self._began = time.monotonic()

    def scaled(self, count: int) -> int:
        return math.ceil(count * float(self.options.scale))

    def scenario(self, tables: int, **fields: Any) -> Scenario:
        """The command line's window and warm-up override a case's."""
        options = self.options
        usual = {"seconds": 30.0, "short_every": options.short_every, "interval": options.interval}
        given = {name: value for name in ("seconds", "warm_up") if (value := getattr(options, name))}
        return Scenario(
            self.scaled(tables), seed=options.seed, program=self._program, **usual | fields | given
        )

    async def measure(self, scenario: Scenario, latency: float | None = None) -> Figures:
        if scenario not in self._results:
            self._results[scenario] = await run(
                scenario,
                self._new_folder(f"{scenario.tables}-tables"),
                Conditions(latency=latency or self.options.latency / 1000),
                lambda stage: self._say(f"{scenario.name}: {stage}"),
            )
        return self._results[scenario]

    async def in_full(self, *scenarios: Scenario) -> str:
        return markdown({each.name: report.rows(each, await self.measure(each)) for each in scenarios})

    @contextlib.asynccontextmanager
    async def bot(self, name: str, *runner: str) -> AsyncIterator[tuple[StandIn, BotProcess]]:
        """A stand-in, and a bot that is yet to be started. `runner` is a program that runs the bot's."""
        self._say(name)
        async with StandIn(Conditions(latency=self.options.latency / 1000)) as stand_in:
            bot = BotProcess(stand_in, self._new_folder(name), (*runner, *self._program))
            try:
                yield stand_in, bot
            finally:
                await bot.kill()

    def _new_folder(self, name: str) -> Path:
        return Path(tempfile.mkdtemp(prefix=f"{name}-", dir=self._folder))

    def _say(self, text: str) -> None:
        print(f"[{time.monotonic() - self._began:4.0f} s] {text}", file=sys.stderr)


def _light(session: Session) -> Scenario:
    return session.scenario(50, seconds=20.0, bare=True)


async def steady(session: Session) -> str:
    options = session.options
    if not options.tables:
        return await session.in_full(_light(session), session.scenario(500))
    asked = [session.scenario(n, plain=options.plain, hard_tables=options.hard or 0) for n in options.tables]
    return await session.in_full(*asked)


async def cpu(session: Session) -> str:
    def rows(figures: Figures) -> Iterator[Row]:
        assert figures.bare is not None
        requests = figures.traffic.routes.total() / max(1, len(figures.clicks))
        yield "CPU for a move", f"{figures.cpu_a_move * 1000:.2f} ms"
        yield "The bare bot's", f"{figures.bare.cpu * 1000:.2f} ms"
        yield "Times the bare bot", f"{figures.cpu_a_move / figures.bare.cpu:.2f}"
        yield "Requests a move / the bare bot's", f"{requests:.2f} / {figures.bare.requests:.2f}"
        yield "Pictures a second", f"{figures.traffic.pictures / figures.seconds:.1f}"
        yield from report.conditions(figures)

    text = session.scenario(
        500, seconds=12.0, warm_up=20.0, drain=0.0, short_every=0, text_only=True, bare=True
    )
    runs = {"text only": text, "with pictures": _light(session)}
    table = markdown({f"{each.name}, {how}": rows(await session.measure(each)) for how, each in runs.items()})
    return (
        f"{table}\n\nFor text only, the players turn pictures off, and the servers withhold Attach Files "
        "so that the public table is text too. The bare bot uploads files of the same size, and draws none."
    )


async def counted(session: Session) -> str:
    def rows(each: counts.Counts) -> Iterator[Row]:
        yield "Python calls for a move", f"{each.calls:,.0f}"
        yield "The bare bot's", f"{each.bare_calls:,.0f}"
        yield "Times the bare bot's calls", f"{each.calls / each.bare_calls:.2f}"
        yield "Requests / those under the global limit", f"{each.requests:.2f} / {each.limited:.2f}"
        yield "Pictures", f"{each.pictures:.2f}"
        yield "Bytes sent", f"{each.bytes:,.0f}"

    columns = {}
    for name, pictured in {"Text only": False, "With pictures": True}.items():
        async with session.bot("counts-pictures" if pictured else "counts-text", profiled.__file__) as (
            stand_in,
            bot,
        ):
            columns[name] = rows(await counts.measure(stand_in, bot, pictured, session.options.scale))
    return markdown(columns)


async def evening(session: Session) -> str:
    options, tables = session.options, session.scaled(20)
    async with session.bot("evening") as (stand_in, bot):
        club = Evening(stand_in, tables, options.interval)
        rows = await club.measure(bot, options.seconds or 300.0, options.idle)
    return markdown({f"{tables} tables with computers, a daily and a duplicate": rows})


async def hour(session: Session) -> str:
    """Memory is given for each twelfth of the window, to show whether it levels off."""
    scenario = session.scenario(500, seconds=3600.0, drain=0.0)
    figures = await session.measure(scenario)
    samples, parts = figures.memory, min(12, len(figures.memory))
    rows = [
        (
            f"Memory, peak up to minute {scenario.seconds / 60 * (n + 1) / parts:.3g}",
            f"{max(samples[len(samples) * n // parts : len(samples) * (n + 1) // parts]):.0f} MB",
        )
        for n in range(parts)
    ]
    return markdown({scenario.name: [*rows, *report.rows(scenario, figures)]})


async def thousand(session: Session) -> str:
    """The warm-up outlasts the backlog of requests that a restart leaves at this load."""
    scenario = session.scenario(1000, warm_up=180.0, drain=60.0, watched_every=20)
    figures = await session.measure(scenario)
    rows = [
        *report.rows(scenario, figures),
        *spread("Lag of a table with chat (1 in 20)", figures.lag_where(watched=True), 50, 99, 100),
        *spread("Lag of the other tables", figures.lag_where(watched=False), 50, 99, 100),
    ]
    return markdown({scenario.name: rows})


async def pictures(session: Session) -> str:
    def rows(figures: Figures) -> Iterator[Row]:
        yield "Moves made in a hand with a picture", number(figures.share_pictured, ".1%")
        yield "Pictures a second", f"{figures.traffic.pictures / figures.seconds:.1f}"
        yield from spread("Click to acknowledgement", figures.acknowledgement, 99)
        yield from report.conditions(figures)

    runs = [session.scenario(n, seconds=15.0, drain=0.0) for n in session.options.tables or (200, 400)]
    return markdown({each.name: rows(await session.measure(each)) for each in runs})


async def budget(session: Session) -> str:
    scenario = session.scenario(400, seconds=15.0, warm_up=3.0, drain=0.0)
    figures = await session.measure(scenario, latency=0.3)
    rows = [
        ("Limited requests a second", f"{figures.traffic.limited / figures.seconds:.1f}"),
        ("Global 429s, from the start", str(figures.global_429s)),
        *report.conditions(figures),
    ]
    return markdown({f"{scenario.name}, 300 ms a request": rows})


async def overloaded(session: Session) -> str:
    tables = session.scaled(400)
    async with session.bot("overload") as (stand_in, bot):
        rows = await overload.measure(stand_in, bot, tables, session.options.seconds or 5.0)
    return markdown({f"{tables} tables on a quarter of a core": rows})


async def late(session: Session) -> str:
    """The warm-up outlasts the rest that pictures take after a restart."""
    scenario = session.scenario(50, seconds=20.0, drain=0.0, late_by=2.0)
    figures = await session.measure(scenario)
    rows = [
        ("Share served", number(figures.share_served, ".1%")),
        ("Moves made in a hand with a picture", number(figures.share_pictured, ".1%")),
        *spread("Public table's lag", figures.table_lag, 50, 100),
        *report.conditions(figures),
    ]
    return markdown({f"{scenario.name}, one click in ten delivered {scenario.late_by:g} s late": rows})


async def hoard(session: Session) -> str:
    scenario = session.scenario(50, seconds=20.0, warm_up=10.0, hoard=session.scaled(300))
    figures = await session.measure(scenario)
    rows = [
        ("Games that one member opened / asked for", f"{figures.hoarded} / {scenario.hoard}"),
        *spread("Other tables' lag", figures.table_lag, 50, 99, 100),
        *report.conditions(figures),
    ]
    return markdown({scenario.name: rows})


async def tournament(session: Session) -> str:
    """Everyone joins at once, and the warm-up outlasts the slow pace at which their DMs are opened."""
    scenario = session.scenario(200, seconds=20.0, warm_up=100.0, entrants=max(4, session.scaled(128)))
    figures = await session.measure(scenario)
    rows = [
        *figures.round_rows,
        ("Global 429s, from the start", str(figures.global_429s)),
        *spread("Other tables' next buttons", figures.next_buttons, 50, 99),
        *report.conditions(figures),
    ]
    return markdown({f"A round of {scenario.entrants} beside {scenario.name}": rows})


async def start(session: Session) -> str:
    async with session.bot("start") as (stand_in, bot):
        watch = session.options.seconds or 8.0
        return markdown(await starting.measure(stand_in, bot, max(3, session.scaled(5000)), watch))


async def replayed(session: Session) -> str:
    async with session.bot("replay") as (stand_in, bot):
        return markdown({"A game to 61": await replay.measure(stand_in, bot)})


async def plain(session: Session) -> str:
    return await session.in_full(session.scenario(500, plain=True))


async def hard(session: Session) -> str:
    return await session.in_full(replace(session.scenario(500), hard_tables=session.scaled(20)))


async def rising(session: Session) -> str:
    """Until play suffers, judged by the share served, the acknowledgements and the next buttons."""
    tried = []
    for tables in RISING_LOADS:
        tried.append(session.scenario(tables))
        if not report.keeps_up(await session.measure(tried[-1])):
            break
    return await session.in_full(*tried)


Case = Callable[[Session], Awaitable[str]]
USUAL: dict[str, Case] = {
    "steady": steady,
    "counts": counted,
    "cpu": cpu,
    "thousand": thousand,
    "pictures": pictures,
    "budget": budget,
    "overload": overloaded,
    "late": late,
    "hoard": hoard,
    "tournament": tournament,
    "start": start,
    "replay": replayed,
}
FURTHER: dict[str, Case] = {"evening": evening, "hour": hour, "plain": plain, "hard": hard, "rising": rising}
CASES = USUAL | FURTHER
