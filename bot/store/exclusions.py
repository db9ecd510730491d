"""Whom a server's moderators keep off its boards, podiums and tournaments. Nothing of theirs is deleted.

When an excluded member erases their data, a keyed hash of their id is kept. SQL cannot compare that, so
`resume` stores the id again as soon as the bot meets them in that server, before they can play there.
"""

import secrets
from sqlite3 import Connection, Row

from bot import hooks
from bot.store import keyed_hash

EXCLUDED = "(SELECT user_id FROM exclusions WHERE guild_id = :guild)"


def has(db: Connection, guild_id: int, user_id: int) -> bool:
    return user_id in of_server(db, guild_id) or has_erased(db, guild_id, user_id)


def of_server(db: Connection, guild_id: int) -> list[int]:
    return [row[0] for row in db.execute(EXCLUDED.strip("()"), {"guild": guild_id})]


def change(db: Connection, guild_id: int, user_id: int, excluded: bool) -> None:
    """Exclude a member, or undo that."""
    for tell in hooks.exclusion_changing:
        tell(db, guild_id, user_id, excluded)
    ids = {"guild": guild_id, "user": user_id}
    db.execute("DELETE FROM exclusions WHERE guild_id = :guild AND user_id = :user", ids)
    for row in _erased(db, user_id, guild_id):
        db.execute("DELETE FROM erased_exclusions WHERE rowid = ?", (row["rowid"],))
    if excluded:
        db.execute("INSERT INTO exclusions VALUES (:guild, :user)", ids)


def erase(db: Connection, user_id: int, stand_in: int) -> None:
    """Move a person's exclusions to the anonymous id `stand_in`, and keep a keyed hash of the real id."""
    for (guild_id,) in db.execute("SELECT guild_id FROM exclusions WHERE user_id = ?", (user_id,)).fetchall():
        secret = secrets.token_bytes(32)
        mark = keyed_hash(secret, "excluded", user_id)
        db.execute("INSERT INTO erased_exclusions VALUES (?, ?, ?)", (guild_id, secret, mark))
    db.execute("UPDATE exclusions SET user_id = ? WHERE user_id = ?", (stand_in, user_id))


def has_erased(db: Connection, guild_id: int, user_id: int) -> bool:
    """Whether the member is excluded by a hash alone."""
    return bool(_erased(db, user_id, guild_id))


def resume(db: Connection, guild_id: int, user_id: int) -> None:
    """Store a member's exclusion under their id again, if erasure had left only a hash of it."""
    if has_erased(db, guild_id, user_id):
        change(db, guild_id, user_id, excluded=True)


def export_erased(db: Connection, user_id: int) -> list[dict[str, int]]:
    """The servers in which the person is excluded by a hash alone."""
    return [{"guild_id": row["guild_id"]} for row in _erased(db, user_id)]


def _erased(db: Connection, user_id: int, guild_id: int | None = None) -> list[Row]:
    """The person's rows of `erased_exclusions`, in one server or in all."""
    where = "WHERE guild_id = :guild" if guild_id is not None else ""
    rows = db.execute(f"SELECT rowid, * FROM erased_exclusions {where}", {"guild": guild_id})
    return [row for row in rows if row["mark"] == keyed_hash(row["secret"], "excluded", user_id)]
