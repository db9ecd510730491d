"""One writer and one reader on a SQLite file, each in a thread of its own."""

from __future__ import annotations

import asyncio
import itertools
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import aiosqlite

from bot.store.files import StoreError, back_up, explained, recognise
from bot.store.migrations import MIGRATIONS, migrate

P = ParamSpec("P")
T = TypeVar("T")

BUSY_SECONDS = 1.0


class _Connection(aiosqlite.Connection):
    """Runs a whole transaction in one trip to its thread.

    Awaiting statement by statement would let one task commit another's half-done write, and would pay
    for a turn of a busy event loop at each statement.
    """

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result


def _connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    db.row_factory = sqlite3.Row
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        db.execute(f"PRAGMA {pragma}")
    return db


def _prepare(path: Path) -> None:
    version = recognise(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)  # It holds the seeds of games in progress.
    if 0 < version < len(MIGRATIONS):
        names = (path.with_name(f"{path.name}.format-{version}.{n}.bak") for n in itertools.count(1))
        back_up(path, next(name for name in names if not name.exists()))
    db = _connect(path)
    try:
        migrate(db)
    finally:
        db.close()


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer: _Connection | None = None
        self._reader: _Connection | None = None

    async def open(self) -> None:
        with explained(self.path):
            await asyncio.to_thread(_prepare, self.path)
            self._writer = _Connection(lambda: _connect(self.path), 64)
            await self._writer
            self._reader = _Connection(lambda: _connect(self.path), 64)
            await self._reader

    async def close(self) -> None:
        connections, self._reader, self._writer = (self._reader, self._writer), None, None
        for connection in connections:
            if connection is not None:
                await connection.close()

    async def write(
        self, work: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `work` and commit it, or raise and keep none of it."""
        return await self._transact(self._writer, "BEGIN IMMEDIATE", lambda db: work(db, *args, **kwargs))

    async def read(
        self, work: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `work` on one snapshot, without holding up any move."""
        return await self._transact(self._reader, "BEGIN", lambda db: work(db, *args, **kwargs))

    async def scrub(self) -> None:
        """Empty the write-ahead log, which otherwise keeps old copies of erased rows for a while."""
        await self._run(self._writer, lambda db: db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall())

    async def _transact(
        self, connection: _Connection | None, begin: str, work: Callable[[sqlite3.Connection], T]
    ) -> T:
        def transaction(db: sqlite3.Connection) -> T:
            db.execute(begin)
            with db:
                return work(db)

        return await self._run(connection, transaction)

    async def _run(self, connection: _Connection | None, work: Callable[[sqlite3.Connection], T]) -> T:
        if connection is None:
            raise StoreError(f"{self.path} is not open")
        with explained(self.path):
            return await connection.run(work)
