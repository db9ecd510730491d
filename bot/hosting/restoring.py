"""Puts a backup in the database's place, without bringing back what players have seen end or erased."""

import itertools
from pathlib import Path

from bot.records.endings import Ending
from bot.store import (
    Connection,
    deal_sets,
    erasure_log,
    games,
    messages,
    numbering,
    people,
    seeks,
    server_erasure,
    tournaments,
)
from bot.store.database import Database
from bot.store.files import StoreError, back_up, examine, explained, give_to_owner, last_numbers, recognise
from bot.tables import play, saving

_PARTS = ("", "-wal", "-shm", "-journal")  # A database is all of these files.


async def restore(backup: Path, database: Path, now: float) -> tuple[int, Path | None]:
    """The number of games closed, and where the replaced file is. The caller has sole use of `database`."""
    staged = Database(Path(f"{database}.restoring"))
    with explained(database):
        try:
            _stage(backup, database, staged.path)
            await staged.open()
            closed = await staged.write(_close_open_games, now)
            await staged.write(deal_sets.withdraw, now)
            await staged.write(tournaments.call_off_begun, now)
            await staged.write(seeks.clear)
            await staged.write(_repeat_erasures, database)
            await staged.write(numbering.skip_used, last_numbers(database), now)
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
    """Any of them may have ended since the backup, and then its seed is public."""
    open_games = games.open_ids(db)
    for game_id in open_games:
        try:
            found = saving.fetch(db, game_id)
            assert found is not None
            state = saving.restored(*found)
        except Exception:  # As at a start, one game that cannot be loaded holds up no other.
            games.end(db, game_id, Ending.DAMAGED)
            continue
        saving.save(db, play.end(state, Ending.RESTORED), now, state.table)
        messages.recall(db, game_id)  # The next start tells the players of a game that has a message.
    return len(open_games)


def _repeat_erasures(db: Connection, database: Path) -> None:
    """Erase whoever was erased since the backup. No game is open by now, so there is none to resign."""
    for kind, discord_id in erasure_log.take_missed(db, database):
        (people.erase if kind == "person" else server_erasure.erase)(db, discord_id)


def _swap(staged: Path, database: Path) -> Path | None:
    """The write-ahead log goes with the old file: it holds its last moves, and would corrupt the new one."""
    names = (f"{database}.replaced.{number}.bak" for number in itertools.count(1))
    kept = next(name for name in names if not any(Path(name + part).exists() for part in _PARTS))
    for part in _PARTS:
        if (old := Path(f"{database}{part}")).exists():
            old.replace(kept + part).touch()  # It is deleted by age, which counts from now.
    staged.replace(database)
    return Path(kept) if Path(kept).exists() else None


def _remove(staged: Path) -> None:
    """With the copy that a migration leaves beside it."""
    for path in staged.parent.iterdir():
        if path.name.startswith(staged.name):
            path.unlink()
