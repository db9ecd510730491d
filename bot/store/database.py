"""One writer and one reader on a SQLite file, each in a thread of its own."""

from __future__ import annotations

import asyncio
import math
import sqlite3
from collections.abc import Callable
from contextlib import closing, nullcontext, suppress
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

import aiosqlite

from bot.store import erasure
from bot.store.files import StoreError, back_up_beside, check_before_start, explained, recognise
from bot.store.migrations import MIGRATIONS, migrate

P = ParamSpec("P")
T = TypeVar("T")

BUSY_SECONDS = 1.0
GATHER_SECONDS = 0.05  # between shared commits, on a crowded bot
SWEEP_LIVE_BYTES = 20_000_000  # Rewriting a larger file would keep moves waiting, so it waits for `close`.


class _Connection(aiosqlite.Connection):
    """Runs a whole transaction in one trip to its thread.

    Awaiting statement by statement would let one task commit another's half-done write, and would pay
    for a turn of a busy event loop at each statement.

    aiosqlite has no public way to do it, so this holds the one use of a private part, `_execute`.
    """

    def __init__(self, path: Path) -> None:
        def connect() -> sqlite3.Connection:
            self._db = _connect(path)
            return self._db

        super().__init__(connect, iter_chunk_size=64)

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        result: T = await self._execute(work, self._db)  # type: ignore[no-untyped-call]
        return result

    async def commit_together(
        self, works: list[Callable[[sqlite3.Connection], Any]], path: Path
    ) -> list[Any]:
        """Run `works` in one transaction, and return each one's result or error. Each fails on its own."""
        db, outcomes = self._db, []
        await self.run(lambda db: db.execute("BEGIN IMMEDIATE").close())
        try:
            for work in works:
                db.execute("SAVEPOINT one")
                try:
                    with explained(path):
                        outcomes.append(work(db))
                except Exception as error:
                    if not db.in_transaction:  # A full disk has undone the others too.
                        raise
                    db.execute("ROLLBACK TO one")
                    outcomes.append(error)
            await self.run(sqlite3.Connection.commit)
        finally:
            if db.in_transaction:
                await self.run(sqlite3.Connection.rollback)
        return outcomes


class _Job(NamedTuple):
    work: Callable[[sqlite3.Connection], Any]
    done: asyncio.Future[Any]


def _connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    db.row_factory = sqlite3.Row
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        db.execute(f"PRAGMA {pragma}")
    db.execute("PRAGMA temp_store = MEMORY")  # The system's temporary folder may not be encrypted.
    return db


def _prepare(path: Path) -> None:
    version = recognise(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)  # It holds the seeds of games in progress.
    if version:
        check_before_start(path)
    if 0 < version < len(MIGRATIONS):
        back_up_beside(path, version)
    with closing(_connect(path)) as db:
        migrate(db)
        if not version:  # A new database holds nothing that was erased before it.
            erasure.take_missed(db, path)


def _sweep(db: sqlite3.Connection, path: Path, largest: float) -> None:
    """Rewrite the file if someone was erased from it, and it is no larger than `largest`.

    `secure_delete` wipes a deleted row, but not the copies that it left in the unused part of each page
    that it was once moved from. If this fails, say for want of space, the next call tries again.

    The copy is made beside the file. A plain VACUUM would need as much memory as the file is large.
    """
    copy = Path(f"{path}.rewriting")
    with suppress(sqlite3.Error, OSError):
        copy.unlink(missing_ok=True)  # A crash may have left it.
        erased, size = db.execute(
            "SELECT erased, page_count * page_size FROM upkeep, pragma_page_count, pragma_page_size"
        ).fetchone()
        if erased and size <= largest:
            copy.touch(mode=0o600)
            try:
                db.execute("VACUUM INTO ?", (str(copy),))
                with closing(sqlite3.connect(copy)) as rewritten:
                    rewritten.backup(db)
            finally:
                copy.unlink()
            db.execute("UPDATE upkeep SET erased = 0")


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer: _Connection | None = None
        self._reader: _Connection | None = None
        self._writing = asyncio.Lock()
        self._batch: list[_Job] = []  # small writes that wait for the writer
        self._gathers_until = self._committed_at = -math.inf  # on the loop's clock

    async def open(self) -> None:
        with explained(self.path):
            await asyncio.to_thread(_prepare, self.path)
            self._writer = cast(_Connection, await _Connection(self.path))
            self._reader = cast(_Connection, await _Connection(self.path))

    async def close(self) -> None:
        async with self._writing:
            reader, writer, self._reader, self._writer = self._reader, self._writer, None, None
        try:
            if reader is not None:
                await reader.close()
            if writer is not None:
                await writer.run(lambda db: _sweep(db, self.path, math.inf))
        finally:
            if writer is not None:
                await writer.close()

    async def write(
        self, work: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `work` and commit it, or raise and keep none of it."""
        return await self._transact(self._writer, "BEGIN IMMEDIATE", lambda db: work(db, *args, **kwargs))

    async def write_small(
        self, work: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """As `write`, for work of a few statements. All that is waiting shares one commit.

        The statements run on the event loop, and only the waits for the lock and the disk are left to the
        thread. There, each statement would queue for the GIL, and a busy loop would starve every move.
        """
        job = _Job(lambda db: work(db, *args, **kwargs), asyncio.get_running_loop().create_future())
        self._batch.append(job)
        if len(self._batch) == 1:
            await asyncio.shield(self._commit_batch())
        result: T = await job.done
        return result

    def gather(self, seconds: float) -> None:
        """For the next `seconds`, delay small writes briefly so that more of them share a commit.

        Moves that share a commit also go on to be drawn and sent together, which saves a fifth of their work.
        """
        self._gathers_until = asyncio.get_running_loop().time() + seconds

    async def _commit_batch(self) -> None:
        loop = asyncio.get_running_loop()
        if loop.time() < min(self._gathers_until, due := self._committed_at + GATHER_SECONDS):
            await asyncio.sleep(due - loop.time())
        async with self._writing:
            self._committed_at = loop.time()
            jobs, self._batch = self._batch, []
            try:
                if self._writer is None:
                    raise StoreError(f"{self.path} is not open")
                with explained(self.path):
                    outcomes = await self._writer.commit_together([job.work for job in jobs], self.path)
            except Exception as error:
                outcomes = [error] * len(jobs)
        for job, outcome in zip(jobs, outcomes, strict=True):
            if not job.done.cancelled():
                (job.done.set_exception if isinstance(outcome, Exception) else job.done.set_result)(outcome)

    async def read(
        self, work: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `work` on one snapshot, without holding up any move."""
        return await self._transact(self._reader, "BEGIN", lambda db: work(db, *args, **kwargs))

    async def scrub(self) -> None:
        """Remove the old copies of erased rows from the file and from its write-ahead log."""
        await self._run(self._writer, lambda db: _sweep(db, self.path, SWEEP_LIVE_BYTES))
        # Any long read ends first, or the checkpoint would keep moves waiting for it.
        await self._run(self._reader, lambda db: None)
        # Only the writer checkpoints. Before 3.51.3, SQLite can lose a commit that races a checkpoint.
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
        async with self._writing if connection is self._writer else nullcontext():
            with explained(self.path):
                return await connection.run(work)
