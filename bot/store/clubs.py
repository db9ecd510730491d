"""Each server's club: its channel, and what its moderators have turned on."""

from sqlite3 import Connection
from typing import Any, NamedTuple


class Club(NamedTuple):
    guild_id: int
    channel_id: int | None = None
    panel: int = 0  # how many have been posted; only the last is live
    podium: bool = False  # of yesterday's daily, each morning
    month: int | None = None  # counted from the year 0. The season closes as it ends; with None, never.
    role_id: int | None = None
    role_called_at: float = 0.0


def get(db: Connection, guild_id: int) -> Club:
    row = db.execute("SELECT * FROM clubs WHERE guild_id = ?", (guild_id,)).fetchone()
    return Club(*row) if row else Club(guild_id)


def change(db: Connection, /, guild_id: int, **changes: Any) -> Club:
    club = get(db, guild_id)._replace(**changes)
    db.execute("REPLACE INTO clubs VALUES (?, ?, ?, ?, ?, ?, ?)", club)
    return club


def timed(db: Connection) -> list[Club]:
    """Those for which something happens by the calendar."""
    return [Club(*row) for row in db.execute("SELECT * FROM clubs WHERE podium OR month")]


def under_way(db: Connection, guild_id: int) -> list[tuple[int, int | None]]:
    """The channel and the parent of each game being played, the newest first."""
    query = """
        SELECT channel_id, parent_id FROM games WHERE guild_id = ? AND ending IS NULL AND started
        ORDER BY id DESC"""
    return [(row[0], row[1]) for row in db.execute(query, (guild_id,))]
