"""A set of deals for two people."""

from sqlite3 import Connection
from typing import Literal, NamedTuple

from bot.store import attempts, deal_sets
from bot.store.attempts import Attempt
from bot.store.damage import set_aside
from bot.store.deal_sets import DealSet
from bot.store.people import Name

KIND = "challenge"  # of deal set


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
    withdrawn: bool = False

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.challenger, self.friend

    def seen_by(self, user_id: int) -> tuple[Side, Side]:
        """This person's own side, then the other."""
        return self.sides if user_id == self.challenger.user_id else (self.friend, self.challenger)


def add(db: Connection, set_id: int, guild_id: int, channel_id: int, from_id: int, to_id: int) -> None:
    """Both people must be players of the set, which is where their names are."""
    query = "INSERT INTO challenges (set_id, guild_id, channel_id, from_id, to_id) VALUES (?, ?, ?, ?, ?)"
    db.execute(query, (set_id, guild_id, channel_id, from_id, to_id))


def find(db: Connection, set_id: int) -> Challenge | None:
    row = db.execute("SELECT * FROM challenges WHERE set_id = ?", (set_id,)).fetchone()
    if row is None or (deals := deal_sets.find(db, set_id)) is None:
        return None

    def side(user_id: int) -> Side:
        query = "SELECT name, username FROM set_players WHERE (guild_id, set_id, user_id) = (?, ?, ?)"
        name = db.execute(query, (row["guild_id"], set_id, user_id)).fetchone()
        return Side(user_id, Name(*name), attempts.of_person(db, set_id, user_id))

    sides, ended = (side(row["from_id"]), side(row["to_id"])), (bool(row["declined"]), bool(row["withdrawn"]))
    return Challenge(deals, row["guild_id"], row["channel_id"], *sides, *ended)


def of_person(db: Connection, user_id: int, now: float) -> list[Challenge]:
    """The person's challenges whose time has not run out, closed or not."""
    return _readable(db, "(from_id = ? OR to_id = ?) AND ends_at > ?", user_id, user_id, now)


def awaiting(db: Connection, user_id: int, now: float) -> list[Challenge]:
    """The person's open challenges."""
    return [challenge for challenge in of_person(db, user_id, now) if not challenge.set.closed]


def open_in(db: Connection, guild_id: int) -> list[Challenge]:
    return _readable(db, "guild_id = ? AND NOT closed", guild_id)


def call_off(db: Connection, set_id: int, how: Literal["declined", "withdrawn"]) -> None:
    db.execute(f"UPDATE challenges SET {how} = 1 WHERE set_id = ?", (set_id,))
    deal_sets.close(db, set_id)


def _readable(db: Connection, condition: str, *values: float) -> list[Challenge]:
    found = []
    query = f"SELECT id FROM challenges CROSS JOIN deal_sets ON id = set_id WHERE {condition} ORDER BY id"
    for (set_id,) in db.execute(query, values).fetchall():
        with set_aside(db, f"Challenge {set_id}"):
            found.append(find(db, set_id))
    return [*filter(None, found)]
