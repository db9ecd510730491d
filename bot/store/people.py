"""What is kept about a person across servers, and its export and erasure."""

from sqlite3 import Connection
from typing import Any, NamedTuple

FORMER_PLAYER = "Former player"


class Preferences(NamedTuple):
    dms: bool = True
    auto_play: bool = False


def preferences(db: Connection, user_id: int) -> Preferences:
    row = db.execute("SELECT dms, auto_play FROM people WHERE user_id = ?", (user_id,)).fetchone()
    return Preferences(*map(bool, row)) if row else Preferences()


def prefer(db: Connection, user_id: int, dms: bool | None, auto_play: bool | None) -> Preferences:
    db.execute("INSERT OR IGNORE INTO people (user_id) VALUES (?)", (user_id,))
    db.execute(
        "UPDATE people SET dms = coalesce(?, dms), auto_play = coalesce(?, auto_play) WHERE user_id = ?",
        (dms, auto_play, user_id),
    )
    return preferences(db, user_id)


def dm_channel(db: Connection, user_id: int) -> int | None:
    row = db.execute("SELECT dm_channel_id FROM people WHERE user_id = ?", (user_id,)).fetchone()
    return row[0] if row else None


def remember_dm_channel(db: Connection, user_id: int, channel_id: int) -> None:
    """Only for someone who has a seat, so that a late reply from Discord cannot undo an erasure."""
    db.execute(
        "INSERT INTO people (user_id, dm_channel_id) SELECT user_id, ? FROM seats WHERE user_id = ? LIMIT 1"
        " ON CONFLICT (user_id) DO UPDATE SET dm_channel_id = excluded.dm_channel_id",
        (channel_id, user_id),
    )


_EXPORTS = {
    "preferences": "SELECT dms, auto_play, dm_channel_id FROM people WHERE user_id = ?",
    "totals": "SELECT guild_id, season, practice, points, games, wins FROM totals WHERE user_id = ?",
    "ratings": "SELECT guild_id, mu, sigma, games FROM ratings WHERE user_id = ?",
    "results": """
        SELECT r.game_id, r.ended_at, r.voided, p.* FROM placings p JOIN results r ON r.id = p.result_id
        WHERE p.user_id = ?""",
    # Only the person's own entries: a seed or another seat's discard would show hidden cards.
    "seats": """
        SELECT s.game_id, g.guild_id, g.channel_id, s.seat, s.name, g.host_id = s.user_id AS host, g.ending,
               (SELECT group_concat(l.entry || '@' || CAST(l.at AS INTEGER), ' ') FROM log l
                WHERE l.game_id = s.game_id AND l.seat = s.seat) AS moves
        FROM seats s JOIN games g ON g.id = s.game_id WHERE s.user_id = ?""",
}


def export(db: Connection, user_id: int) -> dict[str, Any]:
    found = {name: [dict(row) for row in db.execute(query, (user_id,))] for name, query in _EXPORTS.items()}
    return {"user_id": user_id, **found}


def erase(db: Connection, user_id: int) -> int:
    """Put an anonymous stand-in in the person's place everywhere, and return its id."""
    stand_in = min(db.execute("SELECT min(user_id) FROM seats").fetchone()[0] or 0, 0) - 1
    ids = {"user": user_id, "stand_in": stand_in, "name": FORMER_PLAYER}
    db.execute(
        "DELETE FROM messages"
        " WHERE (game_id, seat) IN (SELECT game_id, seat FROM seats WHERE user_id = :user)",
        ids,
    )
    db.execute("UPDATE seats SET user_id = :stand_in, name = :name WHERE user_id = :user", ids)
    db.execute("UPDATE games SET host_id = :stand_in WHERE host_id = :user", ids)
    for table in ("placings", "totals", "ratings"):
        db.execute(f"UPDATE {table} SET user_id = :stand_in WHERE user_id = :user", ids)
    db.execute("DELETE FROM people WHERE user_id = :user", ids)
    db.execute("UPDATE upkeep SET erased = 1")
    return stand_in
