"""Sets of chosen deals: a tournament's, or a spare that becomes a day of the daily or a challenge."""

import hmac
import json
from dataclasses import dataclass, field, replace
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
    day: date | None  # None for a challenge or a tournament
    ends_at: float
    closed: bool  # Only then may its secret and its cards be shown.
    shuffled: bool = False  # Each person meets its deals in an order of their own.

    @property
    def closes_at(self) -> float:
        return self.ends_at + (GRACE if self.day else 0)

    @property
    def par(self) -> int:
        return sum(deal.par for deal in self.deals)

    @property
    def hash(self) -> str:
        return seed_hash(self.secret)

    def as_met_by(self, user_id: int) -> "DealSet":
        """The set with its deals in one person's order. An even candidate leads: its first move is theirs."""

        def lot(deal: Chosen) -> bytes:
            return hmac.digest(self.secret, f"order:{user_id}:{deal.candidate}".encode(), "sha256")

        if not self.shuffled:
            return self
        first = min((deal for deal in self.deals if deal.candidate % 2 == 0), key=lot)
        return replace(self, deals=(first, *sorted(set(self.deals) - {first}, key=lot)))

    def is_open(self, now: float) -> bool:
        return not self.closed and now < self.closes_at


def line_of(moves: list[str]) -> Line:
    return tuple(MOVES[move] for move in moves)


def add(db: Connection, secret: bytes, deals: list[Chosen], ends_at: float | None = None) -> int:
    """Store a spare, or with `ends_at` a tournament's set."""
    query = "INSERT INTO deal_sets (secret, deals, par, ends_at, shuffled) VALUES (?, ?, ?, ?, ?)"
    values = (secret, json.dumps(deals), sum(deal.par for deal in deals), ends_at, ends_at is not None)
    return db.execute(query, values).lastrowid or 0


def newest(db: Connection) -> int:
    """The number of the newest set: 0 until someone first asks for the daily."""
    return int(db.execute("SELECT coalesce(max(id), 0) FROM deal_sets WHERE NOT shuffled").fetchone()[0])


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


def server_of(db: Connection, set_id: int) -> int | None:
    """The server of a challenge's or a tournament's set. None for the daily's."""
    query = """
        SELECT guild_id FROM challenges WHERE set_id = :set
        UNION SELECT guild_id FROM tournaments WHERE set_id = :set"""
    return row[0] if (row := db.execute(query, {"set": set_id}).fetchone()) else None


def day_before(db: Connection, day: date) -> DealSet | None:
    """The last daily before this date."""
    return next(iter(_where(db, "day < ? ORDER BY day DESC LIMIT 1", day.isoformat())), None)


def end_at(db: Connection, set_id: int, ends_at: float) -> None:
    db.execute("UPDATE deal_sets SET ends_at = ? WHERE id = ?", (ends_at, set_id))


def once_only(db: Connection, user_id: int) -> list[DealSet]:
    """The open sets that this person has begun and anyone may enter. Erasure must not earn a second try."""
    begun = "id IN (SELECT set_id FROM attempts WHERE user_id = ?)"
    return _where(db, f"{begun} AND NOT closed AND (day IS NOT NULL OR shuffled)", user_id)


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
    closed, shuffled = bool(row["closed"]), bool(row["shuffled"])
    return DealSet(row["id"], row["secret"], deals, day, float(row["ends_at"]), closed, shuffled)
