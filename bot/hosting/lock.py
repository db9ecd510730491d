"""The lock that keeps a second process off the database. The system releases it if its holder dies."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.hosting import HostError
from bot.store.files import explained, give_to_owner

LOCK_SECONDS = 0.5  # `is_in_use` holds the lock for a moment, which must not turn a starting bot away.


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Hold the lock, after making the database's folder if need be."""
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
