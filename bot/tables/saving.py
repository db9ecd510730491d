"""Sittings to and from their stored form."""

from collections.abc import Iterator
from dataclasses import replace

from bot.ai import LEVELS
from bot.engine.rules import RULES_VERSION
from bot.engine.shuffle import seed_hash
from bot.store import Connection, games, people, results
from bot.store.games import GameRow, SeatRow, StoredGame
from bot.store.people import Preferences
from bot.store.results import Result
from bot.store.servers import rules_from_text, rules_to_text
from bot.tables.clock import Clock
from bot.tables.outcome import result_of
from bot.tables.sitting import Sitting
from bot.tables.table import Ending, Seat, Table


def create(db: Connection, sitting: Sitting, now: float, damaged: int | None) -> Sitting:
    """Store a new table. A game in its channel that could not be loaded is kept, but closed."""
    if damaged is not None:
        games.end(db, damaged, Ending.DAMAGED)
    games.mark_alive(db, now)
    return sitting.with_table(replace(sitting.table, id=games.create(db, _row(sitting), _seats(sitting))))


def save(db: Connection, sitting: Sitting, now: float, reseat: bool) -> Sitting:
    """One transaction holds the new entries, the deadline and, at the end, the result and the totals."""
    table = sitting.table
    games.update(db, _row(sitting), sitting.unsaved)
    games.mark_alive(db, now)
    if reseat:
        games.reseat(db, table.id, _seats(sitting))
    if table.ending and table.started:
        results.record(db, table.id, table.guild_id, result_of(table, sitting.game, sitting.feats, now))
        table = replace(table, result=results.load(db, table.id), revealed_seed=sitting.seed.hex())
    return replace(sitting, table=table, unsaved=())


def preferences_at(db: Connection, users: list[int]) -> dict[int, Preferences]:
    return {user: people.preferences(db, user) for user in users}


def fetch(db: Connection, game_id: int) -> tuple[StoredGame, Result | None] | None:
    stored = games.load(db, game_id)
    return None if stored is None else (stored, results.load(db, game_id))


def table_of(stored: StoredGame, result: Result | None) -> Table:
    """The table as it is stored, without what only its log can tell."""
    row = stored.row
    if row.rules_version != RULES_VERSION or row.level not in LEVELS:
        raise ValueError("the game was stored with rules or a level that this release does not have")
    return Table(
        id=row.id,
        guild_id=row.guild_id,
        channel_id=row.channel_id,
        parent_id=row.parent_id,
        host_id=row.host_id,
        rules=rules_from_text(row.rules),
        clock=Clock(row.clock),
        level=row.level,
        rematch=bool(row.rematch),
        seats=tuple(Seat(seat.user_id, seat.name, bool(seat.invited)) for seat in stored.seats),
        seed_hash=seed_hash(row.seed),
        started=bool(row.started),
        due_at=None if row.due_at is None else float(row.due_at),
        remind_at=None if row.remind_at is None else float(row.remind_at),
        ending=Ending(row.ending) if row.ending else None,
        result=result,
        revealed_seed=row.seed.hex() if result else None,
    )


def replayed(stored: StoredGame, result: Result | None) -> Iterator[Sitting]:
    """The sitting at the first deal, and after each entry of its log."""
    table = table_of(stored, result)
    sitting = Sitting(table, stored.row.seed).with_table(table)
    yield sitting
    for number, entry in enumerate(stored.log):
        if entry.number != number:
            raise ValueError(f"entry {number} is missing")
        sitting = sitting.after(entry)
        yield sitting


def restored(stored: StoredGame, result: Result | None) -> Sitting:
    *_, sitting = replayed(stored, result)
    return sitting


def _row(sitting: Sitting) -> GameRow:
    table = sitting.table
    return GameRow(
        id=table.id,
        guild_id=table.guild_id,
        channel_id=table.channel_id,
        parent_id=table.parent_id,
        host_id=table.host_id,
        rules=rules_to_text(table.rules),
        rules_version=RULES_VERSION,
        clock=table.clock,
        level=table.level,
        rematch=table.rematch,
        seed=sitting.seed,
        started=table.started,
        due_at=table.due_at,
        remind_at=table.remind_at,
        ending=table.ending,
    )


def _seats(sitting: Sitting) -> list[SeatRow]:
    return [SeatRow(seat.user_id, seat.name, seat.invited) for seat in sitting.table.seats]
