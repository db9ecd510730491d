"""Stored sets of deals. A set is a "spare" until assigned to a daily, challenge or duplicate (its `kind`)."""

import hmac
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from sqlite3 import Connection, Row
from typing import TypeVar

from bot import hooks
from bot.engine.cards import MOVES
from bot.engine.shuffle import seed_hash
from bot.features.deals.candidate import Candidate, Chosen, Line
from bot.store import skip_if_damaged, uptime

GRACE = 3600  # seconds after a day's end in which attempts already begun may be finished

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class DealSet:
    id: int
    secret: bytes = field(repr=False)
    deals: tuple[Chosen, ...] = field(repr=False)
    day: date | None  # the date, if the set is a daily's
    ends_at: float  # for a day, the last of its midnights among the servers that play
    closed: bool  # Only then may its secret and its cards be shown.
    shuffled: bool = False  # Each person meets its deals in an order of their own.
    kind: str = ""

    def candidate(self, number: int) -> Candidate:
        """One of its deals, counted from 0."""
        return Candidate(self.secret, self.deals[number].candidate)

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
        """The set in one person's order, starting with an even candidate, where the player moves first."""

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


def add(db: Connection, secret: bytes, deals: Sequence[Chosen], shuffled: bool = False) -> None:
    """Store chosen deals as a spare set, which has no use yet."""
    query = "INSERT INTO deal_sets (secret, deals, par, shuffled) VALUES (?, ?, ?, ?)"
    db.execute(query, (secret, json.dumps(deals), sum(deal.par for deal in deals), shuffled))


def spare(db: Connection, shuffled_deals: int = 0) -> DealSet | None:
    """An unused set that is not shuffled, or if `shuffled_deals` is given, a shuffled one of that size."""
    fits = "iif(shuffled, json_array_length(deals), 0) = ?"
    return next(iter(_where(db, f"NOT closed AND ends_at IS NULL AND {fits}", shuffled_deals)), None)


def use_spare(
    db: Connection, day: date | None, ends_at: float, kind: str, found: DealSet | None = None
) -> DealSet | None:
    """Put a spare to use: the one `found` earlier, or any that is not shuffled. None if there is none."""
    if (found := found or spare(db)) is None:
        return None
    query = "UPDATE deal_sets SET kind = ?, day = ?, ends_at = ? WHERE id = ?"
    db.execute(query, (kind, day and day.isoformat(), ends_at, found.id))
    return find(db, found.id)


def find(db: Connection, set_id: int) -> DealSet | None:
    return next(iter(_where(db, "id = ? AND ends_at IS NOT NULL", set_id)), None)


def days(db: Connection, count: int, only_closed: bool = False) -> list[DealSet]:
    """The last few days of the daily, the newest first."""
    return _where(db, "day IS NOT NULL AND closed >= ? ORDER BY day DESC LIMIT ?", only_closed, count)


def of_day(db: Connection, day: date) -> DealSet | None:
    return next(iter(_where(db, "day = ?", day.isoformat())), None)


def end_at(db: Connection, set_id: int, ends_at: float) -> None:
    db.execute("UPDATE deal_sets SET ends_at = ? WHERE id = ?", (ends_at, set_id))


def unclosed_days(db: Connection) -> list[DealSet]:
    return _where(db, "NOT closed AND day IS NOT NULL")


def reveal(db: Connection, set_id: int) -> None:
    """Close a set, so that its secret and its cards may be shown."""
    db.execute("UPDATE deal_sets SET closed = 1 WHERE id = ?", (set_id,))
    if db.execute("DELETE FROM spent_attempts WHERE set_id = ?", (set_id,)).rowcount:
        db.execute("UPDATE upkeep SET erased = 1")


def close(db: Connection, set_id: int) -> None:
    """Call a set off. If nobody has seen a card of it, its deals become a spare again.

    The spare has a new id and the old row is emptied, so that no button of the old set leads to the cards.
    """
    seen = "SELECT 1 FROM attempts WHERE set_id = ? UNION ALL SELECT 1 FROM spent_attempts WHERE set_id = ?"
    for unseen in _where(db, f"id = ? AND NOT closed AND NOT EXISTS ({seen})", set_id, set_id, set_id):
        add(db, unseen.secret, unseen.deals, unseen.shuffled)
        db.execute("UPDATE deal_sets SET secret = x'', deals = '[]', par = 0 WHERE id = ?", (set_id,))
    reveal(db, set_id)


@hooks.restored.add
def withdraw(db: Connection, now: float) -> None:
    """End a restored backup's spares and challenges: they may since have been played and shown."""
    uptime.mark_alive(db, now)  # Otherwise start-up would extend them by the time since the backup.
    db.execute("UPDATE deal_sets SET closed = 1 WHERE ends_at IS NULL")
    db.execute("UPDATE deal_sets SET ends_at = min(ends_at, ?) WHERE NOT closed AND day IS NULL", (now,))


def readable(
    db: Connection, what: str, read: Callable[[Row], T | None], query: str, *values: object
) -> list[T]:
    """Read each row that a query finds, leaving out any that is damaged. `what` names a row in the log."""
    found = []
    for row in db.execute(query, values).fetchall():
        with skip_if_damaged(db, f"{what} {row['id']}"):
            found.append(read(row))
    return [*filter(None, found)]


def _where(db: Connection, condition: str, *values: object) -> list[DealSet]:
    return readable(db, "The set of deals", _read, f"SELECT * FROM deal_sets WHERE {condition}", *values)


def _read(row: Row) -> DealSet:
    deals = tuple(Chosen(number, line_of(line), par) for number, line, par in json.loads(row["deals"]))
    day = date.fromisoformat(row["day"]) if row["day"] else None
    ends_at, closed, shuffled = float(row["ends_at"] or 0), bool(row["closed"]), bool(row["shuffled"])
    return DealSet(row["id"], row["secret"], deals, day, ends_at, closed, shuffled, row["kind"])
