"""Whether a bot is running and well: its lock on the database, its heartbeat, and the `status` report."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from bot.hosting import HostError, backups
from bot.settings import Settings
from bot.store.files import StoreError, count_open_games, explained, give_to_owner

LOCK_SECONDS = 0.5  # `is_in_use` holds the lock for a moment, which must not turn a starting bot away.
SILENT_SECONDS = 60
LONGEST_BACKLOG = 120  # seconds
LEAST_FREE_BYTES = 50_000_000


class Heartbeat(NamedTuple):
    at: float
    shards: int
    connected: int
    backlog: float  # seconds
    backup_fault: str | None

    def write(self, database: Path) -> None:
        partial = Path(f"{heartbeat_file(database)}.partial")
        partial.write_text(json.dumps(self._asdict()))
        partial.replace(heartbeat_file(database))


class Finding(NamedTuple):
    subject: str
    text: str
    well: bool = True


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Keep every other process off the database. The system releases the lock if its holder dies."""
    with explained(database):
        database = database.resolve()
        for folder in reversed(database.parents):
            if not folder.is_dir():
                folder.mkdir(exist_ok=True)
                give_to_owner(folder, folder.parent)
        try:
            held = FileLock(f"{database}.lock").acquire(LOCK_SECONDS)
        except Timeout:
            raise HostError(
                f"Another All Fives process is already using {database}. Stop that one first."
            ) from None
        give_to_owner(Path(f"{database}.lock"), database)
    with held:
        yield


def is_in_use(database: Path) -> bool:
    lock = Path(f"{database.resolve()}.lock")
    try:
        if lock.exists():
            FileLock(lock).acquire(blocking=False).lock.release()
    except Timeout:
        return True
    return False


def heartbeat_file(database: Path) -> Path:
    return Path(f"{database.resolve()}.status")


def findings(settings: Settings, now: float) -> Iterator[Finding]:
    database, beat = settings.database, None
    if in_use := is_in_use(database):  # Otherwise a heartbeat is only what a crash left behind.
        with suppress(OSError, ValueError, TypeError):
            beat = Heartbeat(**json.loads(heartbeat_file(database).read_text()))
    if beat is None:
        yield Finding("Bot", "starting" if in_use else "not running", False)
    elif now - beat.at > SILENT_SECONDS:
        yield Finding("Bot", f"running, but silent for {now - beat.at:.0f} s", False)
    else:
        shards = f" on {beat.connected} of {beat.shards} shards" if beat.shards > 1 else ""
        link = f"connected{shards}" if beat.connected else "not connected"
        yield Finding("Bot", f"running, {link}", beat.connected == beat.shards)
        yield Finding("Request backlog", f"{beat.backlog:.1f} s", beat.backlog <= LONGEST_BACKLOG)

    try:
        yield Finding("Open games", str(count_open_games(database)))
    except StoreError as problem:
        yield Finding("Open games", str(problem), False)

    last = "none"
    if taken := backups.daily(database):
        when = datetime.fromtimestamp(taken[-1].stat().st_mtime, settings.timezone)
        last = f"{when:%Y-%m-%d %H:%M %Z}, {taken[-1]}"
    if beat and beat.backup_fault:
        yield Finding("Last backup", f"{last}. Today's failed: {beat.backup_fault}", False)
    else:
        yield Finding("Last backup", last if settings.backups else f"{last}. Daily backups are off")

    free = shutil.disk_usage(next(folder for folder in database.resolve().parents if folder.exists())).free
    yield Finding("Free space", f"{free / 1e6:,.0f} MB", free >= LEAST_FREE_BYTES)
