"""Reads the bot's database from outside, to check what it acknowledged against what it saved."""

import contextlib
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from bench.load.players import Move


def query(database: Path, sql: str) -> list[tuple[Any, ...]]:
    with contextlib.closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True, timeout=30)) as db:
        return db.execute(sql).fetchall()


def unsaved(database: Path, moves: Iterable[Move]) -> list[Move]:
    """The accepted moves that the log does not hold, as a person's, at their place in the game."""
    rows = query(database, "SELECT game_id, number, entry FROM log WHERE author = 'person'")
    saved = {(str(game), number, entry) for game, number, entry in rows}
    return [move for move in moves if move.accepted and (move.game, move.number, move.notation) not in saved]
