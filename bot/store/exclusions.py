"""Whom a server's moderators keep off its boards, podiums and tournaments. Nothing of theirs is deleted."""

from sqlite3 import Connection

EXCLUDED = "(SELECT user_id FROM exclusions WHERE guild_id = :guild)"


def has(db: Connection, guild_id: int, user_id: int) -> bool:
    return user_id in of_server(db, guild_id)


def of_server(db: Connection, guild_id: int) -> list[int]:
    return [row[0] for row in db.execute(EXCLUDED.strip("()"), {"guild": guild_id})]


def change(db: Connection, guild_id: int, user_id: int, excluded: bool) -> None:
    """Exclude a member, or undo that. The places of the tournaments that they played are given again."""
    ids = {"guild": guild_id, "user": user_id}
    db.execute("DELETE FROM exclusions WHERE guild_id = :guild AND user_id = :user", ids)
    if excluded:
        db.execute("INSERT INTO exclusions VALUES (:guild, :user)", ids)
    db.execute(
        "UPDATE tournaments SET changes = changes + 1 WHERE guild_id = :guild AND closed = 'played'"
        " AND id IN (SELECT tournament_id FROM entrants WHERE user_id = :user)",
        ids,
    )
