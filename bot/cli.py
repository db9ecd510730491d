"""The command line. Each subcommand imports what it needs, so that `verify` runs on a bare Python."""

import argparse
import asyncio
import io
import logging
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from bot.store.files import StoreError, back_up, examine, explained

if TYPE_CHECKING:
    from bot.settings import Settings

__all__ = ["main"]

ENV_FILE = Path(".env")


class Failure(Exception):
    """Something that the host can put right. Its text says how."""


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)  # Not every console has every letter.
    try:
        status: int = options.subcommand(options)
    except (Failure, StoreError) as failure:
        print(failure, file=sys.stderr)
        return 1
    except ModuleNotFoundError as missing:
        print(f"This needs {missing.name}. Install it with: pip install -r requirements.txt", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 0
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description="A Discord bot that hosts the card game All Fives.")
    parser.set_defaults(subcommand=_run)
    subcommands = parser.add_subparsers(title="subcommands", metavar="SUBCOMMAND")
    helps = {
        _run: "run the bot on Discord (the default)",
        _demo: "play in your browser, with no token and no network",
        _check: "say what is wrong with the settings, the database or the token",
        _backup: "copy the database, even while the bot runs",
        _rebuild: "work out all totals and ratings afresh from the stored results",
        _verify: "replay a game's record and check its deals",
    }
    added = {}
    for subcommand, text in helps.items():
        added[subcommand] = subcommands.add_parser(subcommand.__name__[1:], help=text, description=text)
        added[subcommand].set_defaults(subcommand=subcommand)
    added[_demo].add_argument("--port", type=_port, help="the port on 127.0.0.1 (default: any free one)")
    added[_demo].add_argument("--no-browser", action="store_true", help="only print the address")
    added[_backup].add_argument("file", type=Path, metavar="FILE", help="a new file to write")
    added[_verify].add_argument("file", type=Path, metavar="FILE", help="a file from /fives record")
    added[_verify].add_argument("--hash", type=_hash, metavar="HEX", help="the hash that the table showed")
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError("must be a number from 1 to 65535")
    return int(text)


def _hash(text: str) -> str:
    digits = "".join(text.split()).lower()
    if not re.fullmatch(r"[0-9a-f]{64}", digits):
        raise argparse.ArgumentTypeError("must be the 64 hexadecimal digits at the foot of the table")
    return digits


def _settings() -> "Settings":
    """The environment wins over `.env`, unless its value is empty."""
    from bot.settings import Settings, SettingsError, misspellings, read_env_file

    logging.getLogger("dotenv").setLevel(logging.ERROR)  # It would call every bad line line 1.
    try:
        env = read_env_file(ENV_FILE) | {name: value for name, value in os.environ.items() if value}
        for warning in misspellings(env):
            print(warning, file=sys.stderr)
        return Settings.from_env(env)
    except SettingsError as problem:
        raise Failure(problem) from None


@contextmanager
def _sole_use(database: Path) -> Iterator[None]:
    """The system lets go of the lock when the process dies, so a crash leaves nothing to clean up."""
    import filelock

    with explained(database):
        database = database.resolve()
        database.parent.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(f"{database}.lock", blocking=False)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise Failure(
                f"Another All Fives process is already using {database}.\n"
                "Stop that one first: two would answer every move twice."
            ) from None
    try:
        yield
    finally:
        lock.release()


def _start_logging(level: str) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("bot").setLevel(level)
    # Its only warnings are about voice, which this bot has no use for.
    logging.getLogger("discord.client").setLevel(logging.ERROR)


def _run(options: argparse.Namespace) -> int:
    from bot import connection

    settings = _settings()
    _start_logging(settings.log_level)
    try:
        connection.require_token(settings)
        with _sole_use(settings.database):
            asyncio.run(connection.serve(settings))
    except connection.CannotConnect as problem:
        raise Failure(problem) from None
    return 0


def _demo(options: argparse.Namespace) -> int:
    try:
        from bot import demo
    except ModuleNotFoundError as missing:
        raise Failure(
            f'The demo needs {missing.name}. Install it with: pip install "all-fives[demo]"'
        ) from None

    settings = demo.demo_settings(_settings())
    _start_logging("WARNING")
    with _sole_use(settings.database):
        try:
            asyncio.run(demo.serve(settings, options.port, open_browser=not options.no_browser))
        except demo.CannotServe as problem:
            raise Failure(problem) from None
    return 0


def _check(options: argparse.Namespace) -> int:
    from bot import connection

    settings, status = _settings(), 0
    print("Settings: ok")
    examinations: dict[str, Callable[[], str]] = {
        "Database": lambda: _examine_database(settings.database),
        "Token": lambda: asyncio.run(connection.examine_token(settings)),
    }
    for subject, examination in examinations.items():
        try:
            print(f"{subject}: ok, {examination()}")
        except (StoreError, connection.CannotConnect) as problem:
            print(f"{subject}: {problem}")
            status = 1
    return status


def _examine_database(path: Path) -> str:
    verdict = examine(path)
    with explained(path):
        folder = next(parent for parent in path.resolve().parents if parent.exists())
        if not folder.is_dir() or not all(os.access(p, os.W_OK) for p in (folder, path) if p.exists()):
            raise StoreError(f"{path} cannot be written. Change its permissions, or ALLFIVES_DATABASE.")
    return verdict


def _backup(options: argparse.Namespace) -> int:
    database = _settings().database
    back_up(database, options.file)
    print(f"Copied {database} to {options.file}")
    return 0


def _rebuild(options: argparse.Namespace) -> int:
    from bot.store import results
    from bot.store.database import Database

    async def rebuild(database: Database) -> None:
        try:
            await database.open()
            await database.write(results.rebuild)
        finally:
            await database.close()

    path = _settings().database
    if not path.exists():
        raise Failure(f"There is no database at {path}.")
    with _sole_use(path):
        asyncio.run(rebuild(Database(path)))
    print("Totals and ratings are rebuilt.")
    return 0


def _verify(options: argparse.Namespace) -> int:
    from bot.records.checking import MAX_BYTES, BadRecord, verify
    from bot.records.transcript import transcript

    try:
        with options.file.open("rb") as file:
            verified = verify(file.read(MAX_BYTES + 1), options.hash)
    except OSError as error:
        raise Failure(f"{options.file} cannot be read: {error.strerror}.") from None
    except BadRecord as fault:
        raise Failure(f"{options.file} does not verify. {fault}") from None
    print(transcript(verified).rstrip())
    shown = "It matches the hash given." if options.hash else "Compare its hash with the one on the table."
    print(f"\nThe record is sound. {shown}")
    return 0
