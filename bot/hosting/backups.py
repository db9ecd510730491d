"""The daily backups, which are kept in a folder beside the database, and the end of older copies."""

import glob
import re
import shutil
from datetime import date
from pathlib import Path

from bot.store.files import StoreError, back_up, explained

BAK_DAYS = 7  # while daily backups are off


def _named(database: Path, day: str) -> Path:
    return database.parent / "backups" / f"{database.stem}-{day}.db"


def _matching(database: Path, suffix: str) -> list[Path]:
    pattern = f"{glob.escape(database.stem)}-{'[0-9]' * 4}-[0-9][0-9]-[0-9][0-9]{suffix}"
    return sorted(_named(database, "").parent.glob(pattern))


def daily(database: Path) -> list[Path]:
    """Oldest first. A file that the host has named in any other way is not among them."""
    return _matching(database, ".db")


def take(database: Path, today: date, keep: int) -> Path | None:
    """Today's backup, unless it has been taken. Older ones go only once there is a sound one for today."""
    copy = _named(database, today.isoformat())
    with explained(copy):
        for unfinished in _matching(database, ".db.partial*"):
            unfinished.unlink()
        if due := not copy.exists():
            if shutil.disk_usage(database.parent).free < 2 * database.stat().st_size:
                raise StoreError("It would leave too little of the disk for the games.")
            back_up(database, copy)
        for old in [other for other in reversed(daily(database)) if other != copy][keep - 1 :]:
            old.unlink()
    return copy if due else None


def expire_baks(database: Path, today: date, keep: int) -> None:
    """Delete the copies that upgrades and restores have left, once they are as old as a daily backup gets."""
    with explained(database):
        for path in {database, database.resolve()}:
            ours = re.escape(path.name) + r"\.((format-\d+|replaced)\.\d+\.bak(-\w+|\.partial)?|restoring.*)"
            for copy in path.parent.iterdir():
                if re.fullmatch(ours, copy.name):
                    age = today - date.fromtimestamp(copy.stat().st_mtime)
                    if age.days >= (keep or BAK_DAYS):
                        copy.unlink()
