"""The messages that belong to no game. A row is added in the transaction that calls for the message."""

from sqlite3 import Connection
from typing import NamedTuple


class Post(NamedTuple):
    kind: str
    guild_id: int
    subject: int
    channel_id: int
    message_id: int | None = None
    posts: int = 0  # how many messages it has been
    kept: int = 1  # goes up with each reopening, so that closing cannot overtake one

    @property
    def key(self) -> tuple[str, int, int]:
        return self.kind, self.guild_id, self.subject


_ONE = "WHERE (kind, guild_id, subject) = (?, ?, ?)"


def add(db: Connection, kind: str, guild_id: int, subject: int, channel_id: int) -> bool:
    """False if there has been such a post already."""
    query = "INSERT OR IGNORE INTO posts (kind, guild_id, subject, channel_id) VALUES (?, ?, ?, ?)"
    return db.execute(query, (kind, guild_id, subject, channel_id)).rowcount == 1


def find(db: Connection, kind: str, guild_id: int, subject: int) -> Post | None:
    row = db.execute(f"SELECT * FROM posts {_ONE}", (kind, guild_id, subject)).fetchone()
    return Post(*row) if row else None


def kept(db: Connection, guild_id: int | None) -> list[Post]:
    query = "SELECT * FROM posts INDEXED BY kept_posts WHERE kept AND guild_id = coalesce(?, guild_id)"
    return [Post(*row) for row in db.execute(query, (guild_id,))]


def moved(db: Connection, post: Post, message_id: int | None, posts: int) -> None:
    db.execute(f"UPDATE posts SET message_id = ?, posts = ? {_ONE}", (message_id, posts, *post.key))


def close(db: Connection, post: Post) -> None:
    db.execute(f"UPDATE posts SET kept = 0 {_ONE} AND kept = ?", (*post.key, post.kept))


def reopen(db: Connection, kind: str, guild_id: int, subject: int) -> None:
    """What a final post shows has changed after all."""
    db.execute(f"UPDATE posts SET kept = kept + 1 {_ONE}", (kind, guild_id, subject))


def forget_messages(db: Connection) -> None:
    """Have every post that is still kept up to date made again, as if for the first time."""
    db.execute("UPDATE posts SET message_id = NULL, posts = 0 WHERE kept")
