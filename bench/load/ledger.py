"""Reads the bot's database from outside, to check what it acknowledged against what it saved."""

import contextlib
import sqlite3
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from bench.load.players import Move
from bot.engine.cards import MOVES


def query(database: Path, sql: str) -> list[tuple[Any, ...]]:
    with contextlib.closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True, timeout=30)) as db:
        return db.execute(sql).fetchall()


def unsaved(database: Path, moves: Iterable[Move]) -> list[Move]:
    """The accepted moves that the log does not hold, as a person's, at their place in the game."""
    rows = query(database, "SELECT game_id, author, entry FROM log ORDER BY game_id, number")
    saved = set()
    made: Counter[int] = Counter()  # The log also numbers events, such as going away, and buttons do not.
    for game, author, entry in rows:
        if author == "person":
            saved.add((str(game), made[game], entry))
        made[game] += entry in MOVES
    return [move for move in moves if move.accepted and (move.game, move.number, move.notation) not in saved]


def played_by_themselves(database: Path, moves: Iterable[Move]) -> int:
    """How many cards of last tricks these moves set off."""
    clicked = {(move.game, move.number) for move in moves}
    made: Counter[int] = Counter()
    count, counting = 0, False
    for game, author, entry in query(
        database, "SELECT game_id, author, entry FROM log ORDER BY game_id, number"
    ):
        if author == "automatic":
            count += counting
        else:
            counting = (str(game), made[game]) in clicked
        made[game] += entry in MOVES
    return count
