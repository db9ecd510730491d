"""Measures the real bot under load, against a loopback stand-in for Discord, and prints Markdown tables.

Name the cases to measure, or none for the usual ones. `figures.py` defines each figure.
"""

import argparse
import asyncio
import contextlib
import gc
import os
import platform
import sys
import tempfile
from pathlib import Path

from bench.load.cases import CASES, FURTHER, USUAL, Session
from bench.load.process import ROOT, BotFailed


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
    add("cases", nargs="*", metavar="CASE", help=f"usually {', '.join(USUAL)}; also {', '.join(FURTHER)}")
    add("--bot", type=Path, default=ROOT, metavar="FOLDER", help="measure the bot of another checkout")
    add("--scale", type=positive, default=1.0, help="multiply each case's tables, for a trial (default: 1)")
    add("--tables", type=count, nargs="+", metavar="N", help="measure these loads instead")
    add("--plain", action="store_true", help="with --tables, measure the plain bot instead")
    add("--hard", type=count, metavar="N", help="with --tables, add N tables against the hard computer")
    add("--short-every", type=count, default=5, metavar="N", help="one table in N plays to 11 (default: 5)")
    add("--seconds", type=positive, help="the window (default: by the case)")
    add("--warm-up", type=positive, help="seconds of load before the window (default: by the case)")
    add("--idle", type=positive, default=630.0, help="quiet seconds after the evening (default: 630)")
    add("--interval", type=positive, default=5.0, help="seconds between a table's moves (default: 5)")
    add("--latency", type=positive, default=80.0, help="a request's round trip in ms (default: 80)")
    add("--seed", type=int, default=0, help="for the players' timing and choices; the deals are the bot's")
    add("--keep", type=Path, metavar="FOLDER", help="keep each run's log and database under FOLDER")
    options = parser.parse_args(arguments)
    if options.plain and (options.hard or not options.tables):
        parser.error("--plain needs --tables, and cannot be used with --hard")
    if unknown := set(options.cases) - CASES.keys():
        parser.error(f"no such case: {', '.join(sorted(unknown))}")
    options.cases = options.cases or (["steady"] if options.tables else list(USUAL))
    return options


async def measure(session: Session) -> bool:
    """Print each case as it ends, and say whether all could be completed."""
    completed = True
    for name in session.options.cases:
        try:
            text = await CASES[name](session)
        except BotFailed as failure:
            text, completed = f"It could not be completed: {failure}", False
        print(f"### {name}\n\n{text}\n", flush=True)
    return completed


def allow_many_sockets() -> None:
    """Each request in flight holds a socket, and the usual limit is 256 or 1,024. The bot inherits this."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 10_000), hard))


def freeze_survivors(phase: str, info: dict[str, int]) -> None:
    """Keep full garbage collections short. A run keeps every click, and a pause would look like the bot's."""
    if phase == "stop" and info["generation"] == 2:
        gc.freeze()


def main(arguments: list[str] | None = None) -> int:
    """Returns 1 if a run could not be completed."""
    options = parse(arguments)
    allow_many_sockets()
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="all-fives-bench-") as scratch:
        session = Session(options, (options.keep or Path(scratch)).resolve())
        try:
            status = 0 if asyncio.run(measure(session)) else 1
        except KeyboardInterrupt:
            status = 130
    print(
        f"Unless a case says otherwise, a move every {options.interval:g} s at each table, "
        f"{options.latency:g} ms a request. "
        f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, "
        f"{os.cpu_count()} cores."
    )
    return status


if __name__ == "__main__":
    gc.callbacks.append(freeze_survivors)
    raise SystemExit(main())
