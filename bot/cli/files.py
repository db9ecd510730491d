"""The subcommands that work on a file: the database, a backup or a record."""

import argparse
import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

from bot.cli.common import CommandFailed, read_settings, sole_use
from bot.store.files import StoreError, back_up

if TYPE_CHECKING:
    from bot.store.database import Database

T = TypeVar("T")


def backup(options: argparse.Namespace) -> int:
    database = read_settings().database
    back_up(database, options.file)
    print(f"Copied {database} to {options.file}")
    return 0


def restore(options: argparse.Namespace) -> int:
    from bot.hosting import backups

    database = read_settings().database
    try:
        with sole_use(database):
            closed, kept = asyncio.run(backups.restore(options.file, database.resolve(), time.time()))
    except StoreError as problem:
        raise CommandFailed(f"Nothing was restored. {problem}") from None
    print(f"Restored {database} from {options.file}")
    if kept:
        print(f"The file that it replaced is kept as {kept}, for as long as a daily backup is.")
    if closed:
        print(f"Open games closed without a result: {closed}. Their players are told when the bot starts.")
    return 0


def erase(options: argparse.Namespace) -> int:
    from bot.hosting.erasing import erase_person, erase_server

    kind, work = ("user", erase_person) if options.user else ("server", erase_server)
    discord_id = options.user or options.server
    if _with_database(lambda database: work(database, discord_id)):
        print(f"Erased {kind} {discord_id}. No restore will bring the data back.")
    else:
        print(
            f"Nothing is stored about a {kind} with the id {discord_id}, and no restore will bring any back."
        )
    return 0


def rebuild(options: argparse.Namespace) -> int:
    from bot.store import results

    _with_database(lambda database: database.write(results.rebuild))
    print("Totals and ratings are rebuilt.")
    return 0


def _with_database(work: Callable[["Database"], Awaitable[T]]) -> T:
    """Run `work` on the open database. It is refused while the bot runs, which holds games in memory."""
    from bot.store.database import Database

    async def run(database: Database) -> T:
        try:
            await database.open()
            return await work(database)
        finally:
            await database.close()

    path = read_settings().database
    if not path.exists():
        raise CommandFailed(f"There is no database at {path}.")
    with sole_use(path):
        return asyncio.run(run(Database(path)))


def verify(options: argparse.Namespace) -> int:
    from bot.records import format as record_format
    from bot.records.transcript import transcript

    try:
        with options.file.open("rb") as file:
            verified = record_format.verify(file.read(record_format.MAX_BYTES + 1), options.hash)
    except OSError as error:
        raise CommandFailed(f"{options.file} cannot be read: {error.strerror}.") from None
    except record_format.BadRecord as fault:
        raise CommandFailed(f"{options.file} does not verify. {fault}") from None
    print(transcript(verified).rstrip())
    shown = "It matches the hash given." if options.hash else "Compare its hash with the one on the table."
    print(f"\nThe record is sound. {shown}")
    return 0
