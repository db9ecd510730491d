"""The log of erasures, which lets a restore repeat those that its backup has missed.

The log is a SQLite file of its own, so that it outlasts a damaged or lost database. An entry has a keyed hash
in place of the id, and a random ticket. A database lists the tickets that it has dealt with, so someone who
was erased and played again before a backup is not erased from it a second time.
"""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import Literal

from bot import hooks
from bot.store import keyed_hash
from bot.store.files import StoreError, give_to_owner

Kind = Literal["person", "server"]
_SCHEMA = """
    CREATE TABLE IF NOT EXISTS secret AS SELECT randomblob(32) AS secret;
    CREATE TABLE IF NOT EXISTS entries (ticket BLOB NOT NULL, mark BLOB NOT NULL);"""
_TABLES = """
    SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c
    WHERE t.type = 'table' AND c.name = 'guild_id'"""
_FOREIGN_KEYS = """
    SELECT t.name, k."from", k."table", coalesce(k."to", 'rowid')
    FROM sqlite_master t, pragma_foreign_key_list(t.name) k WHERE t.type = 'table'"""


def log_path(database: Path) -> Path:
    """The erasure log's path. It does not start with the database's name, so `rm allfives.db*` spares it."""
    database = database.resolve()
    return database.with_name(f"{database.stem}.erasures")


def log_erasure(db: Connection, database: Path, kind: Kind, discord_id: int) -> None:
    """Log an erasure from within its transaction, so that none is committed unless it is logged."""
    ticket = secrets.token_bytes(16)
    with _opened(database) as (log, secret):
        log.execute("INSERT INTO entries VALUES (?, ?)", (ticket, keyed_hash(secret, kind, discord_id)))
    db.execute("INSERT INTO erasures_done VALUES (?)", (ticket,))


def take_missed(db: Connection, database: Path) -> list[tuple[Kind, int]]:
    """The people and servers that `db` holds, though the log says that they were erased later.

    It marks the whole log as dealt with, so the caller must erase them in the same transaction.
    """
    if not log_path(database).exists():
        return []
    with _opened(database) as (log, secret):
        entries = log.execute("SELECT ticket, mark FROM entries").fetchall()
    note = "INSERT OR IGNORE INTO erasures_done VALUES (?)"
    missed = {mark for ticket, mark in entries if db.execute(note, (ticket,)).rowcount}
    if not missed:
        return []
    return [(kind, number) for kind, number in sorted(_ids(db)) if keyed_hash(secret, kind, number) in missed]


def _ids(db: Connection) -> set[tuple[Kind, int]]:
    """Every stored number that may be a server's or a person's id, to hash and compare with the log."""
    columns = """
        SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
        WHERE t.type = 'table' AND c.name GLOB '*_id' AND c.name NOT GLOB '*message_id'"""
    return {
        ("server" if column == "guild_id" else "person", number)
        for table, column in db.execute(columns).fetchall()
        for (number,) in db.execute(f"SELECT DISTINCT {column} FROM {table} WHERE {column} > 0")
    }


@contextmanager
def _opened(database: Path) -> Iterator[tuple[Connection, bytes]]:
    """The log, which is created if need be, and the key of its hashes."""
    path = log_path(database)
    try:
        path.touch(mode=0o600)
        give_to_owner(path, database)
        with closing(sqlite3.connect(path, isolation_level=None)) as log:
            log.executescript(_SCHEMA)
            yield log, log.execute("SELECT secret FROM secret").fetchone()[0]
    except (sqlite3.Error, OSError) as error:
        raise StoreError(
            f"The log of erasures, {path}, cannot be used: {getattr(error, 'strerror', None) or error}. "
            "If it is damaged, put back a copy. Deleting it lets a restore bring back erased data."
        ) from error


def erase_server(db: Connection, guild_id: int) -> bool:
    """Delete each row with this `guild_id`, and all that refers to those. False if there was none."""
    ids, before = {"guild": guild_id}, db.total_changes
    db.execute("PRAGMA defer_foreign_keys = ON")  # until the commit
    for prepare in hooks.before_erasing_server:
        prepare(db, guild_id)
    db.execute("DELETE FROM steps WHERE key GLOB '*:' || :guild || ':*'", ids)
    for (table,) in db.execute(_TABLES).fetchall():
        db.execute(f"DELETE FROM {table} WHERE guild_id = :guild", ids)
    delete_orphans = [
        f"DELETE FROM {table} WHERE {column} IS NOT NULL AND {column} NOT IN (SELECT {key} FROM {parent})"
        for table, column, parent, key in db.execute(_FOREIGN_KEYS)
    ]
    while sum(db.execute(statement).rowcount for statement in delete_orphans):
        pass  # Deleting an orphan can make more.
    found = db.total_changes > before
    for tidy in hooks.after_erasing_server:
        tidy(db)
    db.execute("UPDATE upkeep SET erased = 1")
    return found
