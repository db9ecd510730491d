"""Games, their seats and their logs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import NamedTuple


class GameRow(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    parent_id: int | None
    host_id: int
    rules: str
    rules_version: int
    clock: str
    level: str
    rematch: bool
    seed: bytes
    started: bool
    due_at: float | None
    remind_at: float | None
    ending: str | None

    def __repr__(self) -> str:
        return f"<game {self.id}>"


class SeatRow(NamedTuple):
    user_id: int | None
    name: str
    invited: bool


class Entry(NamedTuple):
    number: int
    at: float
    seat: int
    author: str
    entry: str


@dataclass(frozen=True, slots=True)
class StoredGame:
    row: GameRow
    seats: list[SeatRow]
    log: list[Entry] = field(repr=False)


_COLUMNS = ", ".join(GameRow._fields)


def create(db: Connection, row: GameRow, seats: Sequence[SeatRow]) -> int:
    """Store a new game and return the id that it is given."""
    marks = ", ?" * (len(row) - 1)
    game_id: int = db.execute(f"INSERT INTO games ({_COLUMNS}) VALUES (NULL{marks})", row[1:]).lastrowid or 0
    reseat(db, game_id, seats)
    return game_id


def update(db: Connection, row: GameRow, entries: Sequence[Entry]) -> None:
    db.execute(
        "UPDATE games SET host_id = ?, level = ?, rematch = ?, started = ?, due_at = ?, remind_at = ?"
        " WHERE id = ?",
        (row.host_id, row.level, row.rematch, row.started, row.due_at, row.remind_at, row.id),
    )
    db.executemany("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?)", [(row.id, *entry) for entry in entries])
    if row.ending:
        end(db, row.id, row.ending)


def end(db: Connection, game_id: int, ending: str) -> None:
    db.execute("UPDATE games SET ending = ?, due_at = NULL, remind_at = NULL WHERE id = ?", (ending, game_id))


def reseat(db: Connection, game_id: int, seats: Sequence[SeatRow]) -> None:
    db.execute("DELETE FROM seats WHERE game_id = ?", (game_id,))
    db.executemany(
        "INSERT INTO seats VALUES (?, ?, ?, ?, ?)", [(game_id, n, *seat) for n, seat in enumerate(seats)]
    )


def seats_of(db: Connection, game_id: int) -> list[SeatRow]:
    rows = db.execute("SELECT user_id, name, invited FROM seats WHERE game_id = ? ORDER BY seat", (game_id,))
    return [SeatRow(*row) for row in rows]


def load(db: Connection, game_id: int) -> StoredGame | None:
    row = db.execute(f"SELECT {_COLUMNS} FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        return None
    log = db.execute(
        "SELECT number, at, seat, author, entry FROM log WHERE game_id = ? ORDER BY number", (game_id,)
    )
    return StoredGame(GameRow(*row), seats_of(db, game_id), [Entry(*entry) for entry in log])


def unfinished_business(db: Connection) -> list[int]:
    """The open games, and the ended ones whose messages may not show it yet."""
    rows = db.execute("SELECT id FROM games WHERE ending IS NULL UNION SELECT game_id FROM messages")
    return [row[0] for row in rows]


def mark_alive(db: Connection, now: float) -> None:
    db.execute("UPDATE uptime SET alive_at = ?", (now,))


def alive_at(db: Connection) -> float | None:
    when: float | None = db.execute("SELECT alive_at FROM uptime").fetchone()[0]
    return when


def postpone(db: Connection, game_ids: Sequence[int], seconds: float, now: float) -> None:
    """Move these games' deadlines on by a time that the bot was down."""
    db.executemany(
        "UPDATE games SET due_at = due_at + :lost, remind_at = remind_at + :lost WHERE id = :id",
        [{"lost": seconds, "id": game_id} for game_id in game_ids],
    )
    mark_alive(db, now)
