"""Games, their seats and their logs."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import NamedTuple

from bot.engine.cards import MOVES
from bot.store import uptime


class GameRow(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    parent_id: int | None
    host_id: int
    rules: str
    rules_version: int
    clock: str
    level: str
    rematch: bool
    seed: bytes
    started: bool
    due_at: float | None
    remind_at: float | None
    ending: str | None
    kind: str = "ranked"
    rematch_of: int | None = None
    partners: bool = False
    last_hand_at: float | None = None
    place: str = "channel"
    first_rules: str | None = None

    def __repr__(self) -> str:
        return f"<game {self.id}>"


class SeatRow(NamedTuple):
    user_id: int | None
    name: str
    invited: bool
    username: str = ""


class LobbyChange(NamedTuple):
    what: str
    user_id: int | None
    name: str


class Entry(NamedTuple):
    number: int
    at: float
    seat: int
    author: str
    entry: str


@dataclass(frozen=True, slots=True)
class StoredGame:
    row: GameRow
    seats: list[SeatRow]
    log: list[Entry] = field(repr=False)
    changes: list[LobbyChange]


_COLUMNS = ", ".join(GameRow._fields)


def create(
    db: Connection, row: GameRow, seats: Sequence[SeatRow], changes: Sequence[LobbyChange] = ()
) -> int:
    """Store a new game and return the id that it is given."""
    marks = ", ?" * (len(row) - 1)
    game_id: int = db.execute(f"INSERT INTO games ({_COLUMNS}) VALUES (NULL{marks})", row[1:]).lastrowid or 0
    reseat(db, game_id, seats, changes)
    return game_id


_CHANGING = (
    *("host_id", "rules", "first_rules", "clock", "level", "kind", "rematch", "partners"),
    *("started", "due_at", "remind_at", "last_hand_at"),
)
_SET = ", ".join(f"{name} = :{name}" for name in _CHANGING)
# A deadline that is reset while the clock is stopped has lost no time before that.
_UPDATE = f"""
    UPDATE games SET {_SET}, shown_due_at = NULL,
    stopped_at = iif(due_at IS :due_at, stopped_at, max(stopped_at, :now)) WHERE id = :id"""


def update(db: Connection, row: GameRow, entries: Sequence[Entry], now: float) -> None:
    db.execute(_UPDATE, {**row._asdict(), "now": now})
    db.executemany("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?)", [(row.id, *entry) for entry in entries])
    if row.ending:
        end(db, row.id, row.ending)


def end(db: Connection, game_id: int, ending: str) -> None:
    db.execute("UPDATE games SET ending = ?, due_at = NULL, remind_at = NULL WHERE id = ?", (ending, game_id))


def move(db: Connection, row: GameRow) -> None:
    """Store the game's new place."""
    query = "UPDATE games SET channel_id = :channel_id, parent_id = :parent_id, place = :place WHERE id = :id"
    db.execute(query, row._asdict())


def reseat(
    db: Connection, game_id: int, seats: Sequence[SeatRow], changes: Sequence[LobbyChange] = ()
) -> None:
    for table, key, fields, rows in (
        ("seats", "seat", SeatRow._fields, seats),
        ("lobby_changes", "number", LobbyChange._fields, changes),
    ):
        db.execute(f"DELETE FROM {table} WHERE game_id = ?", (game_id,))
        db.executemany(
            f"INSERT INTO {table} (game_id, {key}, {', '.join(fields)}) VALUES (?, ?{', ?' * len(fields)})",
            [(game_id, number, *row) for number, row in enumerate(rows)],
        )


def seats_of(db: Connection, game_id: int) -> list[SeatRow]:
    query = "SELECT user_id, name, invited, username FROM seats WHERE game_id = ? ORDER BY seat"
    return [SeatRow(*row) for row in db.execute(query, (game_id,))]


def row_of(db: Connection, game_id: int) -> GameRow | None:
    row = db.execute(f"SELECT {_COLUMNS} FROM games WHERE id = ?", (game_id,)).fetchone()
    return row and GameRow(*row)


def load(db: Connection, game_id: int) -> StoredGame | None:
    if (row := row_of(db, game_id)) is None:
        return None
    log = db.execute(
        "SELECT number, at, seat, author, entry FROM log WHERE game_id = ? ORDER BY number", (game_id,)
    )
    changes = db.execute(
        "SELECT what, user_id, name FROM lobby_changes WHERE game_id = ? ORDER BY number", (game_id,)
    )
    return StoredGame(
        row, seats_of(db, game_id), [*map(Entry._make, log)], [*map(LobbyChange._make, changes)]
    )


class OpenRow(NamedTuple):
    """The few columns that the bot reads of each game at start-up, to decide whether to load it."""

    id: int
    place: str
    channel_id: int
    guild_id: int
    parent_id: int | None
    ending: str | None
    due_at: float | None
    remind_at: float | None
    stopped_at: float | None
    shown_due_at: float | None
    started: bool
    people: str | None  # their ids, with commas between


def unfinished_business(db: Connection) -> list[OpenRow]:
    """The open games, and the ended ones whose messages may not show it yet."""
    rows = db.execute(
        f"SELECT {', '.join(OpenRow._fields[:-1])},"
        " (SELECT group_concat(user_id) FROM seats WHERE game_id = id) FROM games"
        " WHERE id IN (SELECT id FROM games WHERE ending IS NULL UNION SELECT game_id FROM messages)"
    )
    return [*map(OpenRow._make, rows)]


def mark_shown(db: Connection, game_id: int, due_at: float | None) -> None:
    """Store that a game's messages are up to date and show this deadline, or with None that they are not."""
    db.execute("UPDATE games SET shown_due_at = ? WHERE id = ?", (due_at, game_id))


def shown_due_at(db: Connection, game_id: int) -> float | None:
    """The deadline in the game's messages. None if they may be out of date."""
    query = "SELECT shown_due_at FROM games WHERE id = ? AND ending IS NULL"
    return row[0] if (row := db.execute(query, (game_id,)).fetchone()) else None


def in_live_game(db: Connection, user_id: int, timed_kinds: Sequence[str], other_than: int = 0) -> bool:
    """Whether the person is playing against the live clock, in any server, and has not resigned.

    A game with one person has a clock only if it is of one of `timed_kinds`.
    """
    query = """
        SELECT 1 FROM seats own CROSS JOIN games g ON g.id = own.game_id
        WHERE own.user_id = ? AND g.id != ? AND g.ending IS NULL AND g.started AND g.clock = 'live'
        AND (g.kind IN (SELECT value FROM json_each(?))
            OR (SELECT count(user_id) FROM seats WHERE game_id = g.id) > 1)
        AND NOT EXISTS (SELECT 1 FROM log WHERE game_id = g.id AND seat = own.seat AND entry = 'resign')"""
    return db.execute(query, (user_id, other_than, json.dumps(timed_kinds))).fetchone() is not None


def open_ids(db: Connection) -> list[int]:
    return [row[0] for row in db.execute("SELECT id FROM games WHERE ending IS NULL")]


def activity(db: Connection, since: float) -> tuple[int, int]:
    """How many games have ended since `since`, and how many moves have been made in that time."""
    ended = "SELECT game_id FROM results WHERE ended_at >= :since"
    query = f"""SELECT (SELECT count(*) FROM ({ended})), count(*) FROM log
        WHERE game_id IN ({ended} UNION ALL SELECT id FROM games WHERE ending IS NULL)
        AND at >= :since AND entry IN (SELECT value FROM json_each(:moves))"""
    games, moves = db.execute(query, {"since": since, "moves": json.dumps([*MOVES])}).fetchone()
    return games, moves


def stop_clocks(db: Connection, since: Mapping[int, float]) -> None:
    query = "UPDATE games SET stopped_at = coalesce(stopped_at, ?) WHERE id = ?"
    db.executemany(query, [(moment, game_id) for game_id, moment in since.items()])


def postpone(db: Connection, lost: Mapping[int, float], now: float) -> None:
    """Move each game's deadline on by the seconds in which its players could not move."""
    db.executemany(
        "UPDATE games SET due_at = due_at + :lost, remind_at = remind_at + :lost, stopped_at = NULL,"
        " last_hand_at = last_hand_at + :lost WHERE id = :id",
        [{"lost": seconds, "id": game_id} for game_id, seconds in lost.items()],
    )
    uptime.mark_alive(db, now)
