"""What is kept about a person across servers, and its export and erasure."""

from enum import StrEnum
from sqlite3 import Connection
from typing import Any, NamedTuple

from bot import hooks
from bot.store import exclusions

FORMER_PLAYER = "Former player"


class Notices(StrEnum):
    TURNS = "turns"
    REMINDERS = "reminders"
    NEVER = "never"


class Preferences(NamedTuple):
    dms: bool = True
    auto_play: bool = False
    listed: bool = True  # on the public boards
    pictures: bool = True
    remarks: bool = True
    notices: Notices = Notices.TURNS
    language: str = ""  # if one was chosen
    locale: str = "en"  # the language of their Discord


class Name(NamedTuple):
    shown: str
    username: str = ""


_PREFERENCES = ", ".join(Preferences._fields)


def preferences(db: Connection, user_id: int) -> Preferences:
    row = db.execute(f"SELECT {_PREFERENCES} FROM people WHERE user_id = ?", (user_id,)).fetchone()
    return Preferences._make((*map(bool, row[:5]), Notices(row[5]), *row[6:])) if row else Preferences()


def prefer(db: Connection, /, user_id: int, **changes: Any) -> Preferences:
    """Change the named fields of `Preferences`."""
    chosen = preferences(db, user_id)._replace(**changes)
    db.execute("INSERT OR IGNORE INTO people (user_id) VALUES (?)", (user_id,))
    marks = ", ".join("?" * len(chosen))
    db.execute(f"UPDATE people SET ({_PREFERENCES}) = ({marks}) WHERE user_id = ?", (*chosen, user_id))
    _outdate_messages(db, user_id)
    return chosen


def _outdate_messages(db: Connection, user_id: int) -> None:
    db.execute(
        "UPDATE games SET shown_due_at = NULL WHERE shown_due_at AND id IN (SELECT game_id FROM seats"
        " WHERE user_id = :user UNION SELECT game_id FROM lobby_changes WHERE user_id = :user)",
        {"user": user_id},
    )


def name_of(db: Connection, guild_id: int, user_id: int) -> Name:
    """The newest name that the person was seen with in this server, even if they have left it."""
    for table, (server, age) in hooks.name_tables.items():
        query = f"SELECT name, username FROM {table} WHERE user_id = ? AND {server} = ?"
        if row := db.execute(f"{query} ORDER BY {age} DESC LIMIT 1", (user_id, guild_id)).fetchone():
            return Name(*row)
    return Name(FORMER_PLAYER)


_OUTDATED = "WHERE user_id = :user AND (name, username) != (:shown, :username) AND {} = :guild"
hooks.name_tables["seats"] = ("(SELECT guild_id FROM games WHERE id = game_id)", "game_id")


def servers_naming(db: Connection, user_id: int) -> list[int]:
    """The servers whose posts may name this person."""
    named = (f"SELECT {at} FROM {name} WHERE user_id = :user" for name, (at, _) in hooks.name_tables.items())
    rows = db.execute(" UNION ".join([*named, *hooks.servers_naming]), {"user": user_id})
    return [row[0] for row in rows if row[0]]


def is_outdated(db: Connection, guild_id: int, user_id: int, name: Name) -> bool:
    ids = {"guild": guild_id, "user": user_id, **name._asdict()}
    queries = (
        f"SELECT 1 FROM {table} {_OUTDATED.format(server)}"
        for table, (server, _) in hooks.name_tables.items()
    )
    return any(db.execute(query, ids).fetchone() for query in queries)


def rename(db: Connection, guild_id: int, user_id: int, name: Name) -> None:
    ids = {"guild": guild_id, "user": user_id, **name._asdict()}
    _outdate_messages(db, user_id)
    for table, (server, _) in hooks.name_tables.items():
        db.execute(f"UPDATE {table} SET name = :shown, username = :username {_OUTDATED.format(server)}", ids)


def dm_channel(db: Connection, user_id: int) -> int | None:
    row = db.execute("SELECT dm_channel_id FROM people WHERE user_id = ?", (user_id,)).fetchone()
    return row[0] if row else None


def remember_dm_channel(db: Connection, user_id: int, channel_id: int) -> None:
    """Store a person's DM channel, if they have a seat or an entry. Anyone else may just have been erased."""
    db.execute(
        "INSERT INTO people (user_id, dm_channel_id) SELECT user_id, ?"
        " FROM (SELECT user_id FROM seats UNION ALL SELECT user_id FROM entrants) WHERE user_id = ?"
        " LIMIT 1 ON CONFLICT (user_id) DO UPDATE SET dm_channel_id = excluded.dm_channel_id",
        (channel_id, user_id),
    )


hooks.exports |= {
    "preferences": f"SELECT {_PREFERENCES}, dm_channel_id FROM people WHERE user_id = ?",
    "totals": "SELECT guild_id, season, practice, points, games, wins FROM totals WHERE user_id = ?",
    "ratings": "SELECT guild_id, mu, sigma, games FROM ratings WHERE user_id = ?",
    "results": """
        SELECT r.game_id, r.ended_at, r.voided, p.* FROM placings p JOIN results r ON r.id = p.result_id
        WHERE p.user_id = ?""",
    # Only the person's own entries: a seed or another seat's discard would show hidden cards.
    "seats": """
        SELECT s.game_id, g.guild_id, g.channel_id, s.seat, s.name, s.username, g.ending,
               g.hinted, g.host_id = s.user_id AS host, s.final_message_id,
               (SELECT group_concat(l.entry || '@' || CAST(l.at AS INTEGER), ' ') FROM log l
                WHERE l.game_id = s.game_id AND l.seat = s.seat) AS moves
        FROM seats s JOIN games g ON g.id = s.game_id WHERE s.user_id = ?""",
    "lobbies": "SELECT game_id, what, name FROM lobby_changes WHERE user_id = ?",
    "excluded_in": "SELECT guild_id FROM exclusions WHERE user_id = ?",
    "letters": "SELECT kind, guild_id, channel_id FROM posts WHERE kept AND user_id = ?",
    "messages": """
        SELECT m.game_id, m.kind, m.channel_id, m.message_id, m.refused
        FROM seats s JOIN messages m ON m.game_id = s.game_id AND m.seat IN (s.seat, -1)
        WHERE s.user_id = ?""",
}


def export(db: Connection, user_id: int) -> dict[str, Any]:
    found = {
        name: [dict(row) for row in db.execute(query, (user_id,))] for name, query in hooks.exports.items()
    }
    found["excluded_in"] += exclusions.export_erased(db, user_id)
    return {"user_id": user_id, **found}


def is_stored(db: Connection, user_id: int) -> bool:
    return any(db.execute(query, (user_id,)).fetchone() for query in hooks.exports.values())


def erase(db: Connection, user_id: int, now: float) -> int:
    """Replace the person's id and name everywhere with an anonymous, negative id, and return that id."""
    for prepare in hooks.before_erasing_person:
        prepare(db, user_id, now)
    lowest = " UNION ALL ".join(
        f"SELECT min(user_id) FROM {table}" for table in ("seats", "people", "entrants", "exclusions")
    )
    stand_in = min(row[0] or 0 for row in (*db.execute(lowest), [0])) - 1
    ids = {"user": user_id, "stand_in": stand_in, "name": FORMER_PLAYER}
    _outdate_messages(db, user_id)
    db.execute(
        "DELETE FROM messages"
        " WHERE (game_id, seat) IN (SELECT game_id, seat FROM seats WHERE user_id = :user)",
        ids,
    )
    db.execute(
        "UPDATE games SET channel_id = :stand_in, final_message_id = NULL"
        " WHERE place = 'dm' AND id IN (SELECT game_id FROM seats WHERE user_id = :user)",
        ids,
    )
    db.execute(
        "UPDATE seats SET user_id = :stand_in, name = :name, username = '', final_message_id = NULL"
        " WHERE user_id = :user",
        ids,
    )
    db.execute("UPDATE lobby_changes SET user_id = :stand_in, name = :name WHERE user_id = :user", ids)
    db.execute("UPDATE games SET host_id = :stand_in WHERE host_id = :user", ids)
    for table in ("placings", "totals", "ratings"):
        db.execute(f"UPDATE {table} SET user_id = :stand_in WHERE user_id = :user", ids)
    exclusions.erase(db, user_id, stand_in)
    for erase_from_feature in hooks.erase_person:
        erase_from_feature(db, user_id, stand_in)
    db.execute("DELETE FROM posts WHERE user_id AND user_id = :user", ids)
    if not preferences(db, user_id).listed:  # Totals that were hidden stay hidden.
        db.execute("INSERT INTO people (user_id, listed) VALUES (:stand_in, 0)", ids)
    db.execute("DELETE FROM people WHERE user_id = :user", ids)
    db.execute("UPDATE upkeep SET erased = 1")
    return stand_in
