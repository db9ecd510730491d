"""Sets of five chosen deals. Each is a spare until it becomes a day of the daily, or a challenge."""

import json
from dataclasses import dataclass, field
from datetime import date
from sqlite3 import Connection, Row
from typing import NamedTuple

from bot.engine import Move
from bot.engine.cards import MOVES
from bot.engine.shuffle import seed_hash
from bot.store import uptime
from bot.store.damage import set_aside

GRACE = 3600  # after a day's end, for attempts that have begun

Line = tuple[Move, ...]  # both seats' moves in one deal


class Chosen(NamedTuple):
    candidate: int
    line: Line  # the computer's, from both seats
    par: int


@dataclass(frozen=True, slots=True)
class DealSet:
    id: int
    secret: bytes = field(repr=False)
    deals: tuple[Chosen, ...] = field(repr=False)
    day: date | None  # None for a challenge
    ends_at: float
    closed: bool  # Only then may its secret and its cards be shown.

    @property
    def closes_at(self) -> float:
        return self.ends_at + (GRACE if self.day else 0)

    @property
    def par(self) -> int:
        return sum(deal.par for deal in self.deals)

    @property
    def hash(self) -> str:
        return seed_hash(self.secret)

    def is_open(self, now: float) -> bool:
        return not self.closed and now < self.closes_at


def line_of(moves: list[str]) -> Line:
    return tuple(MOVES[move] for move in moves)


def add(db: Connection, secret: bytes, deals: list[Chosen]) -> None:
    par = sum(deal.par for deal in deals)
    db.execute(
        "INSERT INTO deal_sets (secret, deals, par) VALUES (?, ?, ?)", (secret, json.dumps(deals), par)
    )


def newest(db: Connection) -> int:
    """The number of the newest set: 0 until someone first asks for the daily."""
    return int(db.execute("SELECT coalesce(max(id), 0) FROM deal_sets").fetchone()[0])


def spare(db: Connection) -> int | None:
    row = db.execute("SELECT id FROM deal_sets WHERE NOT closed AND ends_at IS NULL").fetchone()
    return row[0] if row else None


def use_spare(db: Connection, day: date | None, ends_at: float) -> DealSet | None:
    if (set_id := spare(db)) is None:
        return None
    query = "UPDATE deal_sets SET day = ?, ends_at = ? WHERE id = ?"
    db.execute(query, (day and day.isoformat(), ends_at, set_id))
    return find(db, set_id)


def find(db: Connection, set_id: int) -> DealSet | None:
    return next(iter(_where(db, "id = ?", set_id)), None)


def days(db: Connection, count: int, only_closed: bool = False) -> list[DealSet]:
    """The last few days of the daily, the newest first."""
    return _where(db, "day IS NOT NULL AND closed >= ? ORDER BY day DESC LIMIT ?", only_closed, count)


def unclosed_days(db: Connection) -> list[DealSet]:
    return _where(db, "NOT closed AND day IS NOT NULL")


def close(db: Connection, set_id: int) -> None:
    db.execute("UPDATE deal_sets SET closed = 1 WHERE id = ?", (set_id,))
    if db.execute("DELETE FROM spent_attempts WHERE set_id = ?", (set_id,)).rowcount:
        db.execute("UPDATE upkeep SET erased = 1")


def withdraw(db: Connection, now: float) -> None:
    """End a restored backup's spares and challenges: they may since have been played and shown."""
    uptime.mark_alive(db, now)  # Otherwise the next start would give them the time since the backup.
    db.execute("UPDATE deal_sets SET closed = 1 WHERE ends_at IS NULL")
    db.execute("UPDATE deal_sets SET ends_at = min(ends_at, ?) WHERE NOT closed AND day IS NULL", (now,))


def _where(db: Connection, condition: str, *values: object) -> list[DealSet]:
    # The + keeps SQLite off the index of ends, which holds every server's open challenges.
    query = f"SELECT * FROM deal_sets WHERE +ends_at IS NOT NULL AND {condition}"
    found = []
    for row in db.execute(query, values).fetchall():
        with set_aside(db, f"The set of deals {row['id']}"):
            found.append(_read(row))
    return found


def _read(row: Row) -> DealSet:
    deals = tuple(Chosen(number, line_of(line), par) for number, line, par in json.loads(row["deals"]))
    day = date.fromisoformat(row["day"]) if row["day"] else None
    return DealSet(row["id"], row["secret"], deals, day, float(row["ends_at"]), bool(row["closed"]))
