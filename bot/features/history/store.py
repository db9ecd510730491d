"""Queries for the finished games of a player or a channel."""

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


def of_player(db: Connection, guild_id: int | None, user_id: int, page: int = 0) -> list[PastGame]:
    """A player's games in one server, or with None in all."""
    query = """
        SELECT game_id FROM seats s CROSS JOIN results r USING (game_id)
        WHERE s.user_id = ? AND r.guild_id = coalesce(?, r.guild_id) ORDER BY r.id DESC"""
    return _page(db, query, (user_id, guild_id), page)


def of_channel(db: Connection, channel_id: int, page: int = 0) -> list[PastGame]:
    """A channel's games, with those of its tournaments, which were played in its threads."""
    query = """
        SELECT game_id FROM results WHERE game_id IN (
            SELECT id FROM games WHERE channel_id = ?
            UNION SELECT id FROM games WHERE parent_id = ? AND kind = 'tournament'
        ) ORDER BY game_id DESC"""
    return _page(db, query, (channel_id, channel_id), page)


def _page(db: Connection, query: str, values: tuple[int | None, ...], page: int) -> list[PastGame]:
    """One page of games, newest first, with one extra if another page follows."""
    rows = db.execute(f"{query} LIMIT ? OFFSET ?", (*values, PAGE + 1, page * PAGE)).fetchall()
    return [
        PastGame(game, result, seats_of(db, game)) for (game,) in rows if (result := results.load(db, game))
    ]
