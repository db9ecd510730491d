"""The daily backups, and restoring one without bringing back what players have seen end or erased."""

import glob
import itertools
import re
import shutil
from datetime import date
from pathlib import Path

from bot import hooks
from bot.features import load_features
from bot.records.endings import Ending
from bot.store import Connection, erasure, files, games, messages, people
from bot.store.database import Database
from bot.store.files import StoreError, back_up, examine, explained, give_to_owner, last_numbers, recognise
from bot.tables import play, saving

BAK_DAYS = 7  # while daily backups are off
_PARTS = ("", "-wal", "-shm", "-journal")  # A database's files. A stale WAL would corrupt a new one.


def _named(database: Path, day: str) -> Path:
    return database.parent / "backups" / f"{database.stem}-{day}.db"


def _matching(database: Path, suffix: str) -> list[Path]:
    pattern = f"{glob.escape(database.stem)}-{'[0-9]' * 4}-[0-9][0-9]-[0-9][0-9]{suffix}"
    return sorted(_named(database, "").parent.glob(pattern))


def daily(database: Path) -> list[Path]:
    """The daily backups, oldest first. A file that the host has named in any other way is left out."""
    return _matching(database, ".db")


def take(database: Path, today: date, keep: int) -> Path | None:
    """Make and return today's backup, or None if it exists. Old ones are deleted only once it is sound."""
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


async def restore(backup: Path, database: Path, now: float) -> tuple[int, Path | None]:
    """Put a backup in the place of `database`, of which the caller has sole use.

    Returns the number of games closed, and where the replaced file is kept.
    """
    load_features()
    staged = Database(Path(f"{database}.restoring"))
    with explained(database):
        try:
            _stage(backup, database, staged.path)
            await staged.open()
            closed = await staged.write(_close_open_games, now)
            for tell in hooks.restored:
                await staged.write(tell, now)
            await staged.write(_repeat_erasures, database, now)
            await staged.write(files.skip_used_numbers, last_numbers(database), now)
            await staged.close()
            give_to_owner(staged.path, database)
            return closed, _swap(staged.path, database)
        finally:
            await staged.close()
            _remove(staged.path)


def _stage(backup: Path, database: Path, staged: Path) -> None:
    if not recognise(backup):
        raise StoreError(f"There is no backup at {backup}.")
    if database.is_dir():
        raise StoreError(f"{database} is a folder. Set ALLFIVES_DATABASE to a file.")
    examine(backup)
    _remove(staged)
    back_up(backup, staged)


def _close_open_games(db: Connection, now: float) -> int:
    """Close and count the open games. Any may have ended since the backup, which made its seed public."""
    open_games = games.open_ids(db)
    for game_id in open_games:
        try:
            found = saving.fetch(db, game_id)
            assert found is not None
            state = saving.restored(*found)
        except Exception:  # As at start-up, a game that cannot be loaded must not block the others.
            games.end(db, game_id, Ending.DAMAGED)
            continue
        saving.save(db, play.end(state, Ending.RESTORED), now, state.table)
        messages.recall(db, game_id)  # At start-up, the bot edits these messages to tell the players.
    return len(open_games)


def _repeat_erasures(db: Connection, database: Path, now: float) -> None:
    """Erase whoever was erased since the backup. No game is open by now, so there is none to resign."""
    for kind, discord_id in erasure.take_missed(db, database):
        if kind == "person":
            people.erase(db, discord_id, now)
        else:
            erasure.erase_server(db, discord_id)


def _swap(staged: Path, database: Path) -> Path | None:
    """Put `staged` in place of `database`, and return the old file's new path. Its WAL moves with it."""
    names = (f"{database}.replaced.{number}.bak" for number in itertools.count(1))
    kept = next(name for name in names if not any(Path(name + part).exists() for part in _PARTS))
    for part in _PARTS:
        if (old := Path(f"{database}{part}")).exists():
            old.replace(kept + part).touch()  # The copy expires by age, counted from now.
    staged.replace(database)
    return Path(kept) if Path(kept).exists() else None


def _remove(staged: Path) -> None:
    """Delete the staged file, with any copy that a migration has left beside it."""
    for path in staged.parent.iterdir():
        if path.name.startswith(staged.name):
            path.unlink()
