"""A set of deals for two people."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.store import attempts, deal_sets
from bot.store.attempts import Attempt
from bot.store.deal_sets import DealSet
from bot.store.people import Name


class Side(NamedTuple):
    user_id: int
    name: Name
    attempt: Attempt | None  # Beginning one is how the friend accepts.

    @property
    def total(self) -> int | None:
        return self.attempt.total if self.attempt and self.attempt.finished else None


class Challenge(NamedTuple):
    set: DealSet
    guild_id: int
    channel_id: int
    challenger: Side
    friend: Side
    declined: bool

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.challenger, self.friend


def add(db: Connection, set_id: int, guild_id: int, channel_id: int, from_id: int, to_id: int) -> None:
    """Both people must be entrants of the set, which is where their names are."""
    query = "INSERT INTO challenges (set_id, guild_id, channel_id, from_id, to_id) VALUES (?, ?, ?, ?, ?)"
    db.execute(query, (set_id, guild_id, channel_id, from_id, to_id))


def find(db: Connection, set_id: int) -> Challenge | None:
    row = db.execute("SELECT * FROM challenges WHERE set_id = ?", (set_id,)).fetchone()
    if row is None or (deals := deal_sets.find(db, set_id)) is None:
        return None

    def side(user_id: int) -> Side:
        query = "SELECT name, username FROM entrants WHERE (guild_id, set_id, user_id) = (?, ?, ?)"
        name = db.execute(query, (row["guild_id"], set_id, user_id)).fetchone()
        return Side(user_id, Name(*name), attempts.of_person(db, set_id, user_id))

    sides = side(row["from_id"]), side(row["to_id"])
    return Challenge(deals, row["guild_id"], row["channel_id"], *sides, bool(row["declined"]))


def of_person(db: Connection, user_id: int, now: float) -> list[Challenge]:
    """Those whose time has not run out, closed or not."""
    rows = db.execute(
        "SELECT id FROM challenges JOIN deal_sets ON id = set_id"
        " WHERE (from_id = :user OR to_id = :user) AND ends_at > :now ORDER BY id",
        {"user": user_id, "now": now},
    )
    return [found for (set_id,) in rows.fetchall() if (found := find(db, set_id))]


def decline(db: Connection, set_id: int) -> None:
    db.execute("UPDATE challenges SET declined = 1 WHERE set_id = ?", (set_id,))
    deal_sets.close(db, set_id)
