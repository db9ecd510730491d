"""States to and from their stored form."""

import json
import marshal
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from bot.ai import LEVELS
from bot.engine.rules import RULES_VERSION
from bot.engine.shuffle import seed_hash
from bot.records.endings import Ending
from bot.store import Connection, games, leaving, people, results
from bot.store.games import Entry, GameRow, SeatRow, StoredGame
from bot.store.people import Preferences
from bot.store.results import Result
from bot.store.servers import rules_from_text, rules_to_text
from bot.tables.clock import Clock
from bot.tables.formats import FORMATS, Kind
from bot.tables.outcome import result_of
from bot.tables.place import Place
from bot.tables.state import State
from bot.tables.table import Seat, Stage, Table

Link = Callable[[Connection, int], None]  # Stores what a new game belongs to, or raises Refusal to undo it.


def create(db: Connection, state: State, now: float, damaged: int | None, link: Link | None = None) -> State:
    """Store a new table. A game in its channel that could not be loaded is kept, but closed."""
    if damaged is not None:
        games.end(db, damaged, Ending.DAMAGED)
    games.mark_alive(db, now)
    game_id = games.create(db, _row(state), _seats(state), state.table.changes)
    if link:
        link(db, game_id)
    return state.with_table(replace(state.table, id=game_id))


def save(db: Connection, state: State, now: float, reseat: bool) -> State:
    """One transaction holds the new entries, the deadline and, at the end, the result and the totals."""
    table = state.table
    games.update(db, _row(state), state.unsaved)
    games.mark_alive(db, now)
    if reseat:
        games.reseat(db, table.id, _seats(state), table.changes if table.stage is Stage.LOBBY else ())
    if any(seat.presence.left for seat in table.seats):
        table = with_lately(db, table, now)
    if table.ending and table.started:
        results.record(
            db, table.id, table.place.guild_id, result_of(table, state.game, state.feats_now(), now)
        )
        seed = state.seed.hex() if table.format.shows_seed else None
        table = replace(table, result=results.load(db, table.id), revealed_seed=seed)
    return replace(state, table=table, unsaved=())


def with_lately(db: Connection, table: Table, now: float) -> Table:
    return replace(table, lately=leaving.lately(db, table.place.guild_id, table.people, now))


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
        place=Place(row.channel_id, row.guild_id, row.parent_id),
        host_id=row.host_id,
        rules=rules_from_text(row.rules),
        clock=Clock(row.clock),
        level=row.level,
        rematch=bool(row.rematch),
        rematch_of=row.rematch_of,
        series=tuple(json.loads(row.series)),
        kind=Kind(row.kind),
        changes=tuple(stored.changes),
        stopped_at=row.stopped_at,
        last_hand_at=row.last_hand_at,
        seats=tuple(Seat(s.user_id, s.name, bool(s.invited), username=s.username) for s in stored.seats),
        seed_hash=seed_hash(row.seed),
        started=bool(row.started),
        due_at=None if row.due_at is None else float(row.due_at),
        remind_at=None if row.remind_at is None else float(row.remind_at),
        ending=Ending(row.ending) if row.ending else None,
        result=result,
        revealed_seed=row.seed.hex() if result and FORMATS[Kind(row.kind)].shows_seed else None,
    )


def replayed(stored: StoredGame, result: Result | None) -> Iterator[State]:
    """The state at the first deal, and after each entry of its log."""
    return _through(State(table_of(stored, result), stored.row.seed), stored.log)


def _through(state: State, log: Iterable[Entry]) -> Iterator[State]:
    state = state.with_table(state.table)
    yield state
    for number, entry in enumerate(log):
        if entry.number != number:
            raise ValueError(f"entry {number} is missing")
        state = state.after(entry)
        yield state


def restored(stored: StoredGame, result: Result | None) -> State:
    *_, state = replayed(stored, result)
    return state


def packed(stored: StoredGame) -> tuple[State, bytes]:
    """An open game with no card dealt, and its log in little memory."""
    log = zlib.compress(marshal.dumps([*map(tuple, stored.log)]), 1)
    return State(table_of(stored, None), stored.row.seed), log


def unpacked(state: State, log: bytes) -> State:
    *_, state = _through(state, map(Entry._make, marshal.loads(zlib.decompress(log))))
    return state


def _row(state: State) -> GameRow:
    table = state.table
    return GameRow(
        id=table.id,
        guild_id=table.place.guild_id,
        channel_id=table.place.channel_id,
        parent_id=table.place.parent_id,
        host_id=table.host_id,
        rules=rules_to_text(table.rules),
        rules_version=RULES_VERSION,
        clock=table.clock,
        level=table.level,
        rematch=table.rematch,
        seed=state.seed,
        started=table.started,
        due_at=table.due_at,
        remind_at=table.remind_at,
        ending=table.ending,
        kind=table.kind,
        rematch_of=table.rematch_of,
        series=str(list(table.series)),
        stopped_at=table.stopped_at,
        last_hand_at=table.last_hand_at,
    )


def _seats(state: State) -> list[SeatRow]:
    return [SeatRow(seat.user_id, seat.name, seat.invited, seat.username) for seat in state.table.seats]
