"""Where each game's messages are, so that a restart goes on editing the same ones."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.store import games

EVERYONE = -1


class Posted(NamedTuple):
    """Where one message is, and its history."""

    channel_id: int | None = None
    message_id: int | None = None
    posts: int = 0  # how many times it has been sent
    occasion: int | None = None  # identifies the event it was sent for; a new value sends a new message
    refused: bool = False  # the recipient takes no DMs


Stored = dict[tuple[str, int], Posted]  # by kind and seat


def save(db: Connection, game_id: int, kind: str, seat: int, posted: Posted) -> None:
    # A write that was under way while its recipient was erased must not put their DM channel back.
    db.execute(
        "REPLACE INTO messages SELECT ?, ?, ?, ?, ?, ?, ?, ?"
        " WHERE NOT EXISTS (SELECT 1 FROM seats WHERE game_id = ? AND seat = ? AND user_id < 0)",
        (game_id, kind, seat, *posted, game_id, seat),
    )
    games.mark_shown(db, game_id, None)


def load(db: Connection, game_id: int) -> Stored:
    rows = db.execute("SELECT * FROM messages WHERE game_id = ?", (game_id,))
    return {(kind, seat): Posted(*posted) for _, kind, seat, *posted in rows}


def recall(db: Connection, game_id: int) -> Stored:
    """Bring a finished game's table and DMs back among the messages that are kept up to date."""
    db.execute(
        """INSERT OR IGNORE INTO messages
        SELECT id, 'table', -1, channel_id, final_message_id, 1, NULL, 0 FROM games WHERE id = :game
        UNION SELECT game_id, 'dm', seat, dm_channel_id, final_message_id, 1, NULL, 0
        FROM seats JOIN people USING (user_id)
        WHERE game_id = :game AND final_message_id AND dm_channel_id""",
        {"game": game_id},
    )
    return load(db, game_id)


def forget(db: Connection, game_id: int) -> None:
    """Stop updating a game's messages. Keep the last table's and DMs' ids, to redraw them if it is voided."""
    last, game = "SELECT message_id FROM messages m WHERE m.game_id = :game AND", {"game": game_id}
    db.execute(f"UPDATE games SET final_message_id = ({last} kind = 'table') WHERE id = :game", game)
    db.execute(
        f"UPDATE seats SET final_message_id = ({last} kind = 'dm' AND m.seat = seats.seat)"
        " WHERE game_id = :game",
        game,
    )
    db.execute("DELETE FROM messages WHERE game_id = ?", (game_id,))
