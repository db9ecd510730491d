"""Lists of games that have ended."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.store import results
from bot.store.games import SeatRow, seats_of
from bot.store.results import Result

PAGE = 10


class PastGame(NamedTuple):
    id: int
    result: Result
    seats: list[SeatRow]


_SELECT = "SELECT g.id"


def of_player(db: Connection, guild_id: int | None, user_id: int, page: int = 0) -> list[PastGame]:
    """In one server, or with None everywhere. Newest first, with one extra if another page follows."""
    return _page(
        db,
        f"{_SELECT} FROM seats s CROSS JOIN results r ON r.game_id = s.game_id"
        " CROSS JOIN games g ON g.id = s.game_id WHERE s.user_id = ? AND r.guild_id = coalesce(?, r.guild_id)"
        " ORDER BY r.id DESC",
        (user_id, guild_id),
        page,
    )


def of_channel(db: Connection, channel_id: int, page: int = 0) -> list[PastGame]:
    """With the games of its tournaments, which were played in its threads."""
    return _page(
        db,
        f"{_SELECT} FROM games g JOIN results r ON r.game_id = g.id"
        " WHERE g.id IN (SELECT id FROM games WHERE channel_id = ?"
        " UNION SELECT id FROM games WHERE parent_id = ? AND kind = 'tournament') ORDER BY g.id DESC",
        (channel_id, channel_id),
        page,
    )


def _page(db: Connection, query: str, values: tuple[int | None, ...], page: int) -> list[PastGame]:
    rows = db.execute(f"{query} LIMIT ? OFFSET ?", (*values, PAGE + 1, page * PAGE)).fetchall()
    return [
        PastGame(game, result, seats_of(db, game)) for (game,) in rows if (result := results.load(db, game))
    ]
