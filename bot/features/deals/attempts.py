"""Each person's one attempt at a set of deals."""

import json
from dataclasses import dataclass, field
from sqlite3 import Connection

from bot import hooks
from bot.features.deals import sets
from bot.features.deals.candidate import Chosen, Line
from bot.features.deals.sets import DealSet
from bot.store import keyed_hash


@dataclass(frozen=True, slots=True)
class Attempt:
    id: int
    set: DealSet
    user_id: int
    lines: tuple[Line, ...] = field(repr=False)  # one for each deal that has been dealt
    scores: tuple[int, ...]  # one for each that is over
    shared: bool
    finished_early: bool = False  # whether its latest deal was ended by Finish hand

    @property
    def move_number(self) -> int:
        return sum(map(len, self.lines))

    @property
    def between_deals(self) -> bool:
        return len(self.scores) == len(self.lines)

    @property
    def finished(self) -> bool:
        return len(self.scores) == len(self.set.deals)

    @property
    def total(self) -> int:
        return sum(self.scores)

    @property
    def pars(self) -> list[int]:
        return [deal.par for deal in self.set.deals[: len(self.scores)]]

    def result_of(self, deal: Chosen) -> tuple[Line | None, int | None]:
        """The moves and the score of one of its deals. Each is None if the attempt did not get that far."""
        place = self.set.deals.index(deal)
        return next(iter(self.lines[place:]), None), next(iter(self.scores[place:]), None)


def find(db: Connection, attempt_id: int) -> Attempt | None:
    return _where(db, "id = ?", attempt_id)


def of_person(db: Connection, set_id: int, user_id: int) -> Attempt | None:
    return _where(db, "set_id = ? AND user_id = ?", set_id, user_id)


def under_way(db: Connection, user_id: int, now: float) -> list[Attempt]:
    """The attempts that the person has begun and can still finish, the oldest first."""
    query = """
        SELECT a.id FROM attempts a CROSS JOIN deal_sets s ON s.id = a.set_id
        WHERE a.user_id = ? AND a.total IS NULL AND NOT s.closed ORDER BY a.id"""
    found = sets.readable(db, "Attempt", lambda row: find(db, row["id"]), query, user_id)
    return [attempt for attempt in found if attempt.set.is_open(now)]


def begin(db: Connection, deals: DealSet, user_id: int) -> Attempt | None:
    """Return the person's attempt, creating it if needed. None if they had one and erased it."""
    spent = "SELECT 1 FROM spent_attempts WHERE set_id = ? AND mark = ?"
    if not db.execute(spent, (deals.id, keyed_hash(deals.secret, "spent", user_id))).fetchone():
        db.execute("INSERT OR IGNORE INTO attempts (set_id, user_id) VALUES (?, ?)", (deals.id, user_id))
    return of_person(db, deals.id, user_id)


def servers_showing(db: Connection, attempt: Attempt) -> list[int]:
    """The servers whose posts show whether the attempt is finished."""
    query = """
        SELECT guild_id FROM set_players WHERE user_id = :user AND set_id = :set
        UNION SELECT guild_id FROM tournaments WHERE set_id = :set"""
    return [row[0] for row in db.execute(query, {"user": attempt.user_id, "set": attempt.set.id})]


def save(db: Connection, old: Attempt, new: Attempt) -> bool:
    """Store the attempt's moves. False if another click came first, or the set has closed."""
    changed = db.execute(
        "UPDATE attempts SET lines = ?, scores = ?, total = ?, finished_early = ? WHERE id = ? AND lines = ?"
        " AND NOT (SELECT closed FROM deal_sets WHERE id = set_id)",
        (
            *(json.dumps(new.lines), json.dumps(new.scores), new.total if new.finished else None),
            *(new.finished_early, old.id, json.dumps(old.lines)),
        ),
    )
    return changed.rowcount == 1


def share(db: Connection, attempt_id: int, shared: bool = True) -> bool:
    """Mark the result as shared, or not. False if it was so already."""
    query = "UPDATE attempts SET shared = ? WHERE id = ? AND shared != ?"
    return db.execute(query, (shared, attempt_id, shared)).rowcount == 1


@hooks.erase_person.add
def erase(db: Connection, user_id: int, stand_in: int) -> None:
    """Delete a person's attempts. Until each set closes, a keyed hash of their id refuses a second one."""
    query = "SELECT set_id, secret FROM attempts JOIN deal_sets s ON s.id = set_id WHERE user_id = ?"
    for set_id, secret in db.execute(f"{query} AND NOT closed", (user_id,)).fetchall():
        db.execute("INSERT INTO spent_attempts VALUES (?, ?)", (set_id, keyed_hash(secret, "spent", user_id)))
    db.execute("DELETE FROM attempts WHERE user_id = ?", (user_id,))


def erase_sets(db: Connection, set_ids: str, guild_id: int) -> None:
    """Close an erased server's sets, and delete their attempts. `set_ids` is a query that takes its id."""
    for table in ("attempts", "spent_attempts"):
        db.execute(f"DELETE FROM {table} WHERE set_id IN ({set_ids})", (guild_id,))
    db.execute(f"UPDATE deal_sets SET closed = 1 WHERE id IN ({set_ids})", (guild_id,))


def _where(db: Connection, condition: str, *values: int) -> Attempt | None:
    row = db.execute(f"SELECT * FROM attempts WHERE {condition}", values).fetchone()
    if row is None or (deals := sets.find(db, row["set_id"])) is None:
        return None
    lines, scores = map(sets.line_of, json.loads(row["lines"])), json.loads(row["scores"])
    flags = bool(row["shared"]), bool(row["finished_early"])
    user_id = row["user_id"]
    return Attempt(row["id"], deals.as_met_by(user_id), user_id, tuple(lines), tuple(scores), *flags)


# `lines` is safe to export: it holds only cards that the person saw played.
hooks.exports["attempts"] = """
    SELECT set_id, day, lines, scores, shared FROM attempts JOIN deal_sets s ON s.id = set_id
    WHERE user_id = ?"""
