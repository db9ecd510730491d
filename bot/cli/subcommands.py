"""Each subcommand but `verify`, as a function of its options. One that returns True has failed.

Only those that need discord.py import it, so that a health check by `status` is quick and small.
"""

import asyncio
import logging
import os
import sys
import time
from argparse import Namespace
from collections.abc import Awaitable, Callable
from dataclasses import replace
from getpass import getpass
from pathlib import Path
from typing import TypeVar

from bot.cli import VERSION
from bot.features import load_features
from bot.hosting import HostError, backups
from bot.hosting.status import findings, sole_use
from bot.settings import Settings, SettingsError, misspellings, read_env_file, save_token
from bot.store import Connection, erasure, people, results, uptime
from bot.store.database import Database
from bot.store.files import StoreError, back_up, examine, explained
from bot.tables.players import Players
from bot.tables.registry import Registry

T = TypeVar("T")
ENV_FILE = Path(".env")


def run(options: Namespace) -> None:
    from bot import connection

    settings = _read_settings()
    _start_logging(settings.log_level)
    if not settings.token and sys.stdin and sys.stdin.isatty():
        settings = _ask_for_token(settings)
    connection.require_token(settings)
    with sole_use(settings.database):
        connection.run(settings)


def _ask_for_token(settings: Settings) -> Settings:
    """Ask until Discord accepts a token, and save that one. Returns the settings with it."""
    from bot import connection

    print(f"The bot needs a token. {connection.WHERE}")
    while True:
        try:
            typed = getpass("Paste it here, where it will not show, and press Enter: ")
            if token := Settings.from_env({"DISCORD_TOKEN": typed}).token:
                owner = asyncio.run(connection.check_token(settings := replace(settings, token=token)))
                save_token(ENV_FILE, token)
                print(f"The token is saved in {ENV_FILE}: {owner}.")
                return settings
        except (SettingsError, UnicodeError, connection.TokenRejected):
            print("Discord does not take that as a bot's token. Copy it again from the Bot page.")
        except EOFError:
            raise HostError("\nNo token was given.") from None


def demo(options: Namespace) -> None:
    try:
        from bot.demo import demo_settings, serve
    except ModuleNotFoundError as missing:
        raise HostError(
            f'The demo needs {missing.name}. In the project\'s folder, run: pip install ".[demo]"'
        ) from None

    settings = demo_settings(_read_settings())
    _start_logging("WARNING")
    with sole_use(settings.database):
        asyncio.run(serve(settings, options.port, open_browser=not options.no_browser))


def status(options: Namespace) -> bool:
    settings = _read_settings()
    with explained(settings.database):
        found = list(findings(settings, time.time()))
    print(VERSION)
    for finding in found:
        print(f"{finding.subject}: {finding.text}{'' if finding.well else ' (!)'}")
    return not all(finding.well for finding in found)


def check(options: Namespace) -> bool:
    from bot import connection

    settings, failed = _read_settings(), False
    print("Settings: ok")
    checks: dict[str, Callable[[], str]] = {
        "Database": lambda: _check_database(settings.database),
        "Token": lambda: asyncio.run(connection.check_token(settings)),
    }
    if options.channel:
        checks["Channel"] = lambda: asyncio.run(connection.check_channel(settings, options.channel))
    for subject, verdict in checks.items():
        try:
            print(f"{subject}: ok, {verdict()}")
        except (StoreError, HostError) as problem:
            print(f"{subject}: {problem}")
            failed = True
    return failed


def _check_database(path: Path) -> str:
    verdict = examine(path)
    with explained(path):
        folder = next(parent for parent in path.resolve().parents if parent.exists())
        if not folder.is_dir() or not all(os.access(p, os.W_OK) for p in (folder, path) if p.exists()):
            raise HostError(f"{path} cannot be written. Change its permissions, or ALLFIVES_DATABASE.")
    return verdict


def backup(options: Namespace) -> None:
    database = _read_settings().database
    back_up(database, options.file)
    print(f"Copied {database} to {options.file}")


def restore(options: Namespace) -> None:
    database = _read_settings().database
    try:
        with sole_use(database):
            closed, kept = asyncio.run(backups.restore(options.file, database.resolve(), time.time()))
    except StoreError as problem:
        raise HostError(f"Nothing was restored. {problem}") from None
    print(f"Restored {database} from {options.file}")
    if kept:
        print(f"The file that it replaced is kept as {kept}, for as long as a daily backup is.")
    if closed:
        print(f"Open games closed without a result: {closed}. Their players are told when the bot starts.")


def erase(options: Namespace) -> None:
    async def erase_person(database: Database) -> bool:
        found = await database.read(people.is_stored, options.user)
        # Freeze the registry's clock at the moment when the bot stopped. Saving a game stores the time,
        # and a later one would charge the time since then to every other game's clock.
        stopped_at = await database.read(uptime.alive_at) or time.time()
        registry = Registry(database, lambda: stopped_at, computer_pause=0)
        try:
            await registry.load()
            await Players(registry).erase(options.user)
        finally:
            await registry.close()
        return found

    async def erase_server(database: Database) -> bool:
        def erase_and_log(db: Connection) -> bool:
            found = erasure.erase_server(db, options.server)
            erasure.log_erasure(db, database.path, "server", options.server)
            return found

        return await database.write(erase_and_log)

    kind, number = ("user", options.user) if options.user else ("server", options.server)
    if _with_database(erase_person if options.user else erase_server):
        print(f"Erased {kind} {number}. No restore will bring the data back.")
    else:
        print(f"Nothing is stored about a {kind} with the id {number}, and no restore will bring any back.")


def rebuild(options: Namespace) -> None:
    _with_database(lambda database: database.write(results.rebuild))
    print("Totals and ratings are rebuilt.")


def _with_database(work: Callable[[Database], Awaitable[T]]) -> T:
    """Open the database and run `work`. Refused while the bot runs, as the bot holds games in memory."""

    async def opened(database: Database) -> T:
        try:
            await database.open()
            return await work(database)
        finally:
            await database.close()

    path = _read_settings().database
    if not path.exists():
        raise HostError(f"There is no database at {path}.")
    load_features()
    with sole_use(path):
        return asyncio.run(opened(Database(path)))


def _read_settings() -> Settings:
    """The settings from `.env` and the environment, which wins unless its value is empty."""
    env = read_env_file(ENV_FILE) | {name: value for name, value in os.environ.items() if value}
    for warning in misspellings(env):
        print(warning, file=sys.stderr)
    return Settings.from_env(env)


def _start_logging(level: str) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("bot").setLevel(level)
    logging.getLogger("discord.client").setLevel(logging.ERROR)  # Its only warnings are about voice.
