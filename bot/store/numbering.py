"""Keeps a number, which old buttons still carry, from being given out twice."""

from collections.abc import Mapping
from sqlite3 import Connection

START = 1_767_225_600  # 2026-01-01, before the first release
NUMBERS_A_SECOND = 10  # more than a bot can keep up


def last_used(db: Connection) -> dict[str, int]:
    return {name: int(number) for name, number in db.execute("SELECT name, seq FROM sqlite_sequence")}


def skip_used(db: Connection, elsewhere: Mapping[str, int], now: float) -> None:
    """Move every AUTOINCREMENT table on past whatever a later copy of this database has given out.

    That copy may be lost, so the time sets a floor that its numbers cannot have reached.
    """
    floor, here = int((now - START) * NUMBERS_A_SECOND), last_used(db)
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'"
    tables = [name for (name,) in db.execute(query)]
    db.execute("DELETE FROM sqlite_sequence")
    db.executemany(
        "INSERT INTO sqlite_sequence VALUES (?, ?)",
        [(name, max(floor, here.get(name, 0), elsewhere.get(name, 0))) for name in tables],
    )
