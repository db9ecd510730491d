"""Reads the bot's database from outside, to check what it acknowledged against what it saved."""

import contextlib
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from bench.load.players import Move
from bot.engine.cards import MOVES


def query(database: Path, sql: str) -> list[tuple[Any, ...]]:
    with contextlib.closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True, timeout=30)) as db:
        return db.execute(sql).fetchall()


def _log(database: Path) -> Iterator[tuple[str, int, str, str]]:
    """Each entry's game, the move number that its button had, its author and its text."""
    made: Counter[int] = Counter()  # The log also numbers events, such as going away, and buttons do not.
    rows = query(database, "SELECT game_id, author, entry FROM log ORDER BY game_id, number")
    for game, author, entry in rows:
        yield str(game), made[game], author, entry
        made[game] += entry in MOVES


def unsaved(database: Path, moves: Iterable[Move]) -> list[Move]:
    """The accepted moves that the log does not hold, as a person's, at their place in the game."""
    saved = {(game, number, entry) for game, number, author, entry in _log(database) if author == "person"}
    return [move for move in moves if move.accepted and (move.game, move.number, move.notation) not in saved]


def played_by_themselves(database: Path, moves: Iterable[Move]) -> int:
    """How many cards of last tricks these moves set off."""
    clicked = {(move.game, move.number) for move in moves}
    count, counting = 0, False
    for game, number, author, _ in _log(database):
        if author == "automatic":
            count += counting
        else:
            counting = (game, number) in clicked
    return count
