"""Measures the real bot under load, against a loopback stand-in for Discord, and prints a Markdown table.

With no options: 50 tables, 500 tables, the plain baseline at 500, then rising loads until play suffers.
`figures.py` defines each figure.
"""

import argparse
import asyncio
import contextlib
import os
import platform
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from bench.load import report
from bench.load.figures import Figures
from bench.load.process import BotFailed
from bench.load.scenario import Scenario, run
from bench.standin import Conditions

RISING_LOADS = (750, 1000, 1500, 2000, 3000)
SECONDS, SIDE_SECONDS = 60.0, 30.0


def positive(text: str) -> float:
    if not 0 < (value := float(text)) < float("inf"):
        raise argparse.ArgumentTypeError("must be above 0")
    return value


def count(text: str) -> int:
    positive(text)
    return int(text)


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.load", description=__doc__)
    add = parser.add_argument
    add("--tables", type=count, nargs="+", metavar="N", help="measure only these loads")
    add("--plain", action="store_true", help="with --tables, measure the plain bot instead")
    add("--hard", type=count, metavar="N", help="add N tables against the hard computer")
    add("--short-every", type=count, default=5, metavar="N", help="one table in N plays to 11 (default: 5)")
    add("--no-search", action="store_true", help="skip the rising loads")
    add("--seconds", type=positive, help="the window (default: 60 at 500 tables, otherwise 30)")
    add("--warm-up", type=positive, help="seconds of load before the window (default: by the tables)")
    add("--interval", type=positive, default=5.0, help="seconds between a table's moves (default: 5)")
    add("--latency", type=positive, default=80.0, help="a request's round trip in ms (default: 80)")
    add("--seed", type=int, default=0, help="for the players' timing and choices; the deals are the bot's")
    add("--keep", type=Path, metavar="FOLDER", help="keep each run's log and database under FOLDER")
    options = parser.parse_args(arguments)
    if options.plain and (options.hard or not options.tables):
        parser.error("--plain needs --tables, and cannot be used with --hard")
    return options


class Session:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder = options, folder
        self.results: dict[Scenario, Figures] = {}
        self.notes: list[str] = []
        self._began = time.monotonic()

    def scenario(self, tables: int, *, plain: bool = False) -> Scenario:
        options = self.options
        seconds = options.seconds or (SECONDS if tables == report.FULL_LOAD and not plain else SIDE_SECONDS)
        return Scenario(
            tables,
            plain,
            short_every=options.short_every,
            interval=options.interval,
            seconds=seconds,
            warm_up=options.warm_up,
            seed=options.seed,
        )

    async def measure(self, scenario: Scenario) -> Figures:
        def say(stage: str) -> None:
            print(f"[{time.monotonic() - self._began:4.0f} s] {scenario.name}: {stage}", file=sys.stderr)

        folder = Path(tempfile.mkdtemp(prefix=f"{scenario.tables}-tables-", dir=self.folder))
        conditions = Conditions(latency=self.options.latency / 1000)
        self.results[scenario] = await run(scenario, folder, conditions, say)
        return self.results[scenario]

    async def measure_all(self) -> None:
        options = self.options
        if options.tables:
            for tables in options.tables:
                scenario = self.scenario(tables, plain=options.plain)
                await self.measure(replace(scenario, hard_tables=options.hard or 0))
            return
        await self.measure(self.scenario(report.LIGHT_LOAD))
        full = await self.measure(self.scenario(report.FULL_LOAD))
        await self.measure(self.scenario(report.FULL_LOAD, plain=True))
        if options.hard:
            await self.measure(replace(self.scenario(report.FULL_LOAD), hard_tables=options.hard))
        if not options.no_search:
            await self.search(full)

    async def search(self, figures: Figures) -> None:
        for tables in RISING_LOADS:
            if not report.keeps_up(figures):
                break
            figures = await self.measure(self.scenario(tables))
        verdict = "still holds" if report.keeps_up(figures) else "breaks"
        self.notes.append(
            f"Play {verdict} at {figures.tables} tables, "
            "judged by the share served, the acknowledgements and the next buttons."
        )


def allow_many_sockets() -> None:
    """Each request in flight holds a socket, and the usual limit is 256 or 1,024. The bot inherits this."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 10_000), hard))


def main(arguments: list[str] | None = None) -> int:
    """Returns 1 if a run could not be completed. A missed target is a finding, and returns 0."""
    options, status = parse(arguments), 0
    allow_many_sockets()
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="all-fives-bench-") as scratch:
        session = Session(options, (options.keep or Path(scratch)).resolve())
        try:
            asyncio.run(session.measure_all())
        except BotFailed as failure:
            session.notes.append(f"A run could not be completed: {failure}")
            status = 1
        except KeyboardInterrupt:
            status = 130
    method = (
        f"A move every {options.interval:g} s at each table, {options.latency:g} ms a request. "
        f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, "
        f"{os.cpu_count()} cores."
    )
    table = [report.markdown(session.results), method] if session.results else []
    print(*table, *session.notes, sep="\n\n")
    return status


if __name__ == "__main__":
    raise SystemExit(main())
