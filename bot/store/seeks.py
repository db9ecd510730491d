"""Who is waiting for an opponent. A row goes when its table opens."""

from collections.abc import Sequence
from sqlite3 import Connection, Row
from typing import NamedTuple

from bot.store.damage import set_aside
from bot.store.people import Name

CLOCKS = ("live", "slow")


class Seeker(NamedTuple):
    user_id: int
    name: Name


class Seek(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    clock: str
    since: float
    until: float  # when the wait, or the time to confirm, runs out
    role_id: int | None  # mentioned in its line
    agreed: bool
    owner: Seeker
    taker: Seeker | None


def _seeks(db: Connection, where: str, *values: int) -> list[Seek]:
    found = []
    for row in db.execute(f"SELECT * FROM seeks WHERE {where} ORDER BY id", values).fetchall():
        with set_aside(db, f"Offer {row['id']}"):
            found.append(_read(row))
    return found


def _read(r: Row) -> Seek:
    if r["clock"] not in CLOCKS:
        raise ValueError("no such clock")
    seek = Seek._make((*r[:8], Seeker(r[8], Name(*r[9:11])), r[11] and Seeker(r[11], Name(*r[12:]))))
    return seek._replace(since=float(seek.since), until=float(seek.until))


def servers_of(db: Connection, people: Sequence[int]) -> list[int]:
    """The servers in which any of these people is waiting, or has accepted an offer."""
    marks = ", ".join("?" * len(people))
    query = f"SELECT DISTINCT guild_id FROM seeks WHERE user_id IN ({marks}) OR taker_id IN ({marks})"
    return [row[0] for row in db.execute(query, (*people, *people))]


def in_server(db: Connection, guild_id: int) -> list[Seek]:
    return _seeks(db, "guild_id = ?", guild_id)


def get(db: Connection, guild_id: int, seek_id: int) -> Seek | None:
    return next(iter(_seeks(db, "guild_id = ? AND id = ?", guild_id, seek_id)), None)


def add(db: Connection, seek: Seek) -> Seek:
    query = "INSERT INTO seeks VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, NULL)"
    return seek._replace(
        id=db.execute(query, (*seek[1:8], seek.owner.user_id, *seek.owner.name)).lastrowid or 0
    )


def take(db: Connection, seek: Seek, taker: Seeker, until: float, agreed: bool) -> Seek:
    db.execute(
        "UPDATE seeks SET taker_id = ?, taker_name = ?, taker_username = ?, until = ?, agreed = ?"
        " WHERE id = ?",
        (taker.user_id, *taker.name, until, agreed, seek.id),
    )
    return seek._replace(taker=taker, until=until, agreed=agreed)


def delete(db: Connection, seek: Seek) -> None:
    db.execute("DELETE FROM seeks WHERE id = ?", (seek.id,))


def clear(db: Connection) -> None:
    """Empty the lists of a restored backup: since it was taken, anyone on them may have had their game."""
    db.execute("DELETE FROM seeks")
