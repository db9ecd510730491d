"""Lists of games that have ended."""

import json
from sqlite3 import Connection
from typing import NamedTuple

from bot.store.games import SeatRow, seats_of

PAGE = 10


class PastGame(NamedTuple):
    id: int
    ended_at: float
    ending: str
    scores: list[int]
    winner: int | None
    voided: bool
    seats: list[SeatRow]


_SELECT = "SELECT g.id, r.ended_at, g.ending, r.scores, r.winner, r.voided"


def of_player(db: Connection, guild_id: int, user_id: int, page: int = 0) -> list[PastGame]:
    """Newest first. One more than a page is returned if another page follows."""
    return _page(
        db,
        f"{_SELECT} FROM seats s CROSS JOIN results r ON r.game_id = s.game_id"
        " CROSS JOIN games g ON g.id = s.game_id WHERE s.user_id = ? AND r.guild_id = ? ORDER BY r.id DESC",
        (user_id, guild_id),
        page,
    )


def of_channel(db: Connection, channel_id: int, page: int = 0) -> list[PastGame]:
    return _page(
        db,
        f"{_SELECT} FROM games g JOIN results r ON r.game_id = g.id"
        " WHERE g.channel_id = ? ORDER BY g.id DESC",
        (channel_id,),
        page,
    )


def _page(db: Connection, query: str, values: tuple[int, ...], page: int) -> list[PastGame]:
    rows = db.execute(f"{query} LIMIT ? OFFSET ?", (*values, PAGE + 1, page * PAGE)).fetchall()
    return [
        PastGame(game_id, at, ending, json.loads(scores), winner, bool(voided), seats_of(db, game_id))
        for game_id, at, ending, scores, winner, voided in rows
    ]
