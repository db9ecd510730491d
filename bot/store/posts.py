"""The messages that belong to no game. A row is added in the transaction that calls for the message."""

from sqlite3 import Connection
from typing import NamedTuple


class Post(NamedTuple):
    kind: str
    guild_id: int
    subject: int
    channel_id: int
    message_id: int | None = None
    posts: int = 0  # how many times it has been sent
    kept: int = 1  # 0 once it is final. Reopening adds 1, so a `close` with an older value does nothing.
    user_id: int = 0  # whom it is for, if it is a notification: a post that goes by DM where it can

    @property
    def key(self) -> tuple[str, int, int, int]:
        return self.kind, self.guild_id, self.subject, self.user_id


_COLUMNS = ", ".join(Post._fields)
_ONE = "WHERE (kind, guild_id, subject, user_id) = (?, ?, ?, ?)"


def add(db: Connection, kind: str, guild_id: int, subject: int, channel_id: int, to: int = 0) -> None:
    """Add a post unless it exists. With `to`, add a notification for that user, or redraw an unsent one."""
    query = """
        INSERT INTO posts (kind, guild_id, subject, channel_id, user_id) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (kind, guild_id, subject, user_id) DO UPDATE SET kept = kept + 1 WHERE user_id"""
    db.execute(query, (kind, guild_id, subject, channel_id, to))


def find(db: Connection, kind: str, guild_id: int, subject: int) -> Post | None:
    row = db.execute(f"SELECT {_COLUMNS} FROM posts {_ONE}", (kind, guild_id, subject, 0)).fetchone()
    return Post(*row) if row else None


def servers(db: Connection) -> list[int]:
    """The servers that have posts which are kept up to date."""
    return [row[0] for row in db.execute("SELECT DISTINCT guild_id FROM posts WHERE kept")]


def kept(db: Connection, guild_id: int) -> list[Post]:
    query = f"SELECT {_COLUMNS} FROM posts INDEXED BY kept_posts WHERE kept AND guild_id = ?"
    return [Post(*row) for row in db.execute(query, (guild_id,))]


def moved(db: Connection, post: Post, message_id: int | None, posts: int) -> None:
    db.execute(f"UPDATE posts SET message_id = ?, posts = ? {_ONE}", (message_id, posts, *post.key))


def close(db: Connection, post: Post) -> None:
    """Stop keeping a post up to date. A notification is deleted, as its row names a person."""
    change = "DELETE FROM posts" if post.user_id else "UPDATE posts SET kept = 0"
    db.execute(f"{change} {_ONE} AND kept = ?", (*post.key, post.kept))


def reopen(db: Connection, kind: str, guild_id: int, subject: int) -> None:
    """Have a final post drawn again, because what it shows has changed after all."""
    db.execute(f"UPDATE posts SET kept = kept + 1 {_ONE}", (kind, guild_id, subject, 0))


def forget_messages(db: Connection) -> None:
    """Have every post that is still kept up to date made again, as if for the first time."""
    db.execute("UPDATE posts SET message_id = NULL, posts = 0 WHERE kept")


def reopen_latest(db: Connection, kind: str, guild_id: int, count: int = 7) -> None:
    """Have a server's last few posts of one kind drawn again."""
    query = "SELECT subject FROM posts WHERE kind = ? AND guild_id = ? ORDER BY subject DESC LIMIT ?"
    for (subject,) in db.execute(query, (kind, guild_id, count)).fetchall():
        reopen(db, kind, guild_id, subject)
