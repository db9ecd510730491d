"""The database as a file: recognising it, checking it and copying it."""

import filecmp
import glob
import itertools
import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection

from bot.store import games
from bot.store.migrations import APPLICATION_ID, MIGRATIONS, version_of

FULL_CHECK_BYTES = 50_000_000
# DROP COLUMN and ON CONFLICT with no target came in 3.35.0, and until 3.35.5 the first could corrupt a file.
OLDEST_SQLITE = (3, 35, 5)
START = 1_767_225_600  # 2026-01-01, before the first release
NUMBERS_A_SECOND = 10  # more ids than a bot could give out each second, for long


class StoreError(Exception):
    """The database could not be read or written. Nothing was changed."""


def _damaged(path: Path) -> StoreError:
    return StoreError(f"{path} is damaged. It was left untouched. Restore a backup.")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:  # SQLite's complaint quoted a garbled schema.
        raise _damaged(path) from error
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT"):
            raise _damaged(path) from error
        raise StoreError(f"{path}: {getattr(error, 'strerror', None) or error}") from error


def _read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def _require_sound(db: sqlite3.Connection, path: Path, table: str | None = None) -> None:
    with explained(path):
        if db.execute(f"PRAGMA integrity_check({repr(table) if table else 1})").fetchone()[0] != "ok":
            raise _damaged(path)


def recognise(path: Path) -> int:
    """The file's schema version, 0 if it is new. Refuses a file that this release must not touch."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StoreError(
            f"All Fives needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Upgrade the system's SQLite, or use a Python that brings its own."
        )
    with explained(path):
        if not path.exists():
            return 0
        with _read_only(path) as db:
            version = version_of(db)
            ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
            empty = db.execute("SELECT 1 FROM sqlite_master").fetchone() is None
    if not ours and (version or not empty):
        raise StoreError(f"{path} is another program's database. Set ALLFIVES_DATABASE to a different file.")
    if version > len(MIGRATIONS):
        raise StoreError(
            f"{path} is from a newer release (format {version}; this one reads up to {len(MIGRATIONS)}). "
            "It was left untouched. Upgrade All Fives, or restore a backup."
        )
    return version


def examine(path: Path) -> str:
    """A line about a healthy database. Raises StoreError for any other."""
    version = recognise(path)
    if not version:
        return f"{path} will be created at the first start"
    with explained(path), _read_only(path) as db:
        _require_sound(db, path)
        games, live = db.execute("SELECT count(*), count(*) - count(ending) FROM games").fetchone()
    return f"{path} is sound: format {version}, {games} tables so far, {live} open"


def count_open_games(path: Path) -> int:
    if not recognise(path):
        return 0
    with explained(path), _read_only(path) as db:
        return len(games.open_ids(db))


def last_numbers(path: Path) -> dict[str, int]:
    """The last id of each AUTOINCREMENT table. Empty if the file is missing, or too damaged to say."""
    try:
        with explained(path), _read_only(path) as db:
            return _last_used(db)
    except (StoreError, ValueError, TypeError):
        return {}


def check_before_start(path: Path) -> None:
    """Raise StoreError for a damaged file. In a large file the move log is only counted, to save time."""
    with explained(path), _read_only(path) as db:
        if path.stat().st_size <= FULL_CHECK_BYTES:
            _require_sound(db, path)
            return
        db.execute("SELECT count(*) FROM log").fetchone()
        for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'log'"):
            _require_sound(db, path, table)


def give_to_owner(path: Path, database: Path) -> None:
    """Give a file to the database's owner, so that the bot's user can open what root has made.

    With no database, the owner is that of the nearest folder above it.
    """
    wanted = next(each for each in (database, *database.resolve().parents) if each.exists()).stat()
    found = path.stat()
    if (found.st_uid, found.st_gid) != (wanted.st_uid, wanted.st_gid):
        with suppress(PermissionError):  # Only root may chown; any other user is the bot's own.
            os.lchown(path, wanted.st_uid, wanted.st_gid)


def back_up(path: Path, copy: Path) -> None:
    """Write a consistent, checked, single-file copy, even while the bot runs. It never overwrites."""
    if not recognise(path):
        raise StoreError(f"There is no database at {path} to back up.")
    if copy.exists():
        raise StoreError(f"{copy} already exists. Choose another name.")
    partial = copy.with_name(copy.name + ".partial")
    with explained(copy):
        copy.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.unlink(missing_ok=True)
            partial.touch(mode=0o600)  # It holds the seeds of games in progress.
            with _read_only(path) as source, closing(sqlite3.connect(partial)) as target:
                source.backup(target)
                _require_sound(target, path)
                target.execute("PRAGMA journal_mode = DELETE")
            partial.replace(copy)
        finally:
            partial.unlink(missing_ok=True)


def back_up_beside(path: Path, version: int) -> None:
    """Back up before a migration. Identical older copies go, so a crash loop cannot fill the disk."""
    names = (path.with_name(f"{path.name}.format-{version}.{n}.bak") for n in itertools.count(1))
    copy = next(name for name in names if not name.exists())
    earlier = list(path.parent.glob(f"{glob.escape(path.name)}.format-{version}.*.bak"))
    back_up(path, copy)
    for other in earlier:
        if filecmp.cmp(copy, other, shallow=False):
            other.unlink()  # The new one stays, since these copies are deleted by age.


def _last_used(db: Connection) -> dict[str, int]:
    return {name: int(number) for name, number in db.execute("SELECT name, seq FROM sqlite_sequence")}


def skip_used_numbers(db: Connection, elsewhere: Mapping[str, int], now: float) -> None:
    """Move every AUTOINCREMENT table on past whatever a later copy of this database has given out.

    That copy may be lost, so the time sets a floor that its numbers cannot have reached.
    """
    floor, here = int((now - START) * NUMBERS_A_SECOND), _last_used(db)
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'"
    tables = [name for (name,) in db.execute(query)]
    db.execute("DELETE FROM sqlite_sequence")
    db.executemany(
        "INSERT INTO sqlite_sequence VALUES (?, ?)",
        [(name, max(floor, here.get(name, 0), elsewhere.get(name, 0))) for name in tables],
    )
