"""The subcommands that work on a file: the database, a backup or a record."""

import argparse
import asyncio
import time

from bot.cli.common import Failure, read_settings, sole_use
from bot.store.files import StoreError, back_up


def backup(options: argparse.Namespace) -> int:
    database = read_settings().database
    back_up(database, options.file)
    print(f"Copied {database} to {options.file}")
    return 0


def restore(options: argparse.Namespace) -> int:
    from bot.hosting import restoring

    database = read_settings().database
    try:
        with sole_use(database):
            closed, kept = asyncio.run(restoring.restore(options.file, database.resolve(), time.time()))
    except StoreError as problem:
        raise Failure(f"Nothing was restored. {problem}") from None
    print(f"Restored {database} from {options.file}")
    if kept:
        print(f"The file that it replaced is kept as {kept}")
    if closed:
        print(f"Open games closed without a result: {closed}. Their players are told when the bot starts.")
    return 0


def rebuild(options: argparse.Namespace) -> int:
    from bot.store import results
    from bot.store.database import Database

    async def work(database: Database) -> None:
        try:
            await database.open()
            await database.write(results.rebuild)
        finally:
            await database.close()

    path = read_settings().database
    if not path.exists():
        raise Failure(f"There is no database at {path}.")
    with sole_use(path):
        asyncio.run(work(Database(path)))
    print("Totals and ratings are rebuilt.")
    return 0


def verify(options: argparse.Namespace) -> int:
    from bot.records import checking
    from bot.records.transcript import transcript

    try:
        with options.file.open("rb") as file:
            verified = checking.verify(file.read(checking.MAX_BYTES + 1), options.hash)
    except OSError as error:
        raise Failure(f"{options.file} cannot be read: {error.strerror}.") from None
    except checking.BadRecord as fault:
        raise Failure(f"{options.file} does not verify. {fault}") from None
    print(transcript(verified).rstrip())
    shown = "It matches the hash given." if options.hash else "Compare its hash with the one on the table."
    print(f"\nThe record is sound. {shown}")
    return 0
