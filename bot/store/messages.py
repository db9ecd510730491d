"""Where each game's messages are, so that a restart goes on editing the same ones."""

from sqlite3 import Connection
from typing import NamedTuple

EVERYONE = -1


class Posted(NamedTuple):
    channel_id: int | None = None
    message_id: int | None = None
    posted_at: float = 0.0
    posts: int = 0  # how many messages have held this place
    occasion: int | None = None  # what the last one was posted for: a new occasion means a new message
    refused: bool = False  # the recipient takes no DMs


def save(db: Connection, game_id: int, kind: str, seat: int, posted: Posted) -> None:
    # A write that was under way while its recipient was erased must not put their DM channel back.
    db.execute(
        "REPLACE INTO messages SELECT ?, ?, ?, ?, ?, ?, ?, ?, ?"
        " WHERE NOT EXISTS (SELECT 1 FROM seats WHERE game_id = ? AND seat = ? AND user_id < 0)",
        (game_id, kind, seat, *posted, game_id, seat),
    )


def load(db: Connection) -> dict[int, dict[tuple[str, int], Posted]]:
    found: dict[int, dict[tuple[str, int], Posted]] = {}
    for game_id, kind, seat, *posted in db.execute("SELECT * FROM messages"):
        found.setdefault(game_id, {})[kind, seat] = Posted(*posted)
    return found


def recall_table(db: Connection, game_id: int) -> Posted:
    """Bring a finished game's table back among the messages that are kept up to date."""
    db.execute(
        "INSERT OR IGNORE INTO messages"
        " SELECT id, 'table', ?, channel_id, final_message_id, 0, 1, NULL, 0 FROM games WHERE id = ?",
        (EVERYONE, game_id),
    )
    query = "SELECT * FROM messages WHERE game_id = ? AND kind = 'table'"
    return Posted(*db.execute(query, (game_id,)).fetchone()[3:])


def forget(db: Connection, game_id: int) -> None:
    db.execute(
        "UPDATE games SET final_message_id ="
        " (SELECT message_id FROM messages WHERE game_id = id AND kind = 'table') WHERE id = ?",
        (game_id,),
    )
    db.execute("DELETE FROM messages WHERE game_id = ?", (game_id,))
