"""Each server's club: its channel, and what its moderators have turned on."""

from sqlite3 import Connection
from typing import Any, NamedTuple


class Club(NamedTuple):
    guild_id: int
    channel_id: int | None = None
    panel: int = 0  # how many have been posted; only the last is live
    podium: bool = False  # of yesterday's daily, each morning
    month: int | None = None  # the month, counted from the year 0, whose end closes the season
    role_id: int | None = None
    role_called_at: float = 0.0
    made_role_id: int | None = None  # the last role that the bot made for the club


def get(db: Connection, guild_id: int) -> Club:
    row = db.execute("SELECT * FROM clubs WHERE guild_id = ?", (guild_id,)).fetchone()
    return Club(*row) if row else Club(guild_id)


def change(db: Connection, guild_id: int, /, **changes: Any) -> Club:
    club = get(db, guild_id)._replace(**changes)
    db.execute("REPLACE INTO clubs VALUES (?, ?, ?, ?, ?, ?, ?, ?)", club)
    return club


def with_steps(db: Connection) -> list[int]:
    """The servers in which something may happen at a set time."""
    query = """
        SELECT guild_id FROM clubs WHERE podium OR month
        UNION SELECT guild_id FROM tournaments WHERE closed IS NULL OR changes > placed
        UNION SELECT guild_id FROM seeks
        UNION SELECT guild_id FROM deal_sets JOIN challenges ON set_id = id WHERE NOT closed"""
    return [row[0] for row in db.execute(query)]


def naming(db: Connection, user_id: int) -> list[int]:
    """The servers whose posts may name this person."""
    query = """
        SELECT guild_id FROM seats JOIN games ON id = game_id WHERE user_id = :user
        UNION SELECT guild_id FROM entrants e JOIN tournaments t ON t.id = tournament_id WHERE user_id = :user
        UNION SELECT guild_id FROM set_players WHERE user_id = :user
        UNION SELECT guild_id FROM seeks WHERE user_id = :user OR taker_id = :user"""
    return [row[0] for row in db.execute(query, {"user": user_id}) if row[0]]


def under_way(db: Connection, guild_id: int) -> list[tuple[int, int | None]]:
    """For each game being played, the newest first: its channel, and that one's parent if it is its own."""
    query = """
        SELECT channel_id, iif(place = 'thread', parent_id, NULL) FROM games
        WHERE guild_id = ? AND ending IS NULL AND started ORDER BY id DESC"""
    return [(row[0], row[1]) for row in db.execute(query, (guild_id,))]
