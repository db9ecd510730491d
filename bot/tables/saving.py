"""Saves a game's `State` to the database, and loads it back."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.ai import LEVELS
from bot.engine.rules import RULES_VERSION
from bot.engine.shuffle import seed_hash
from bot.records.endings import Ending
from bot.store import Connection, games, messages, people, results, skip_if_damaged, uptime
from bot.store.games import GameRow, OpenRow, SeatRow, StoredGame
from bot.store.results import Result
from bot.store.servers import rules_from_text, rules_to_text
from bot.tables import play
from bot.tables.formats import Kind
from bot.tables.outcome import result_of
from bot.tables.place import Place, PlaceKind
from bot.tables.resting import DRIFT_SECONDS
from bot.tables.state import State
from bot.tables.table import Clock, Seat, Stage, Table

Link = Callable[[Connection, int], None]  # Stores what a new game belongs to, or raises Refusal to undo it.


class Loaded(NamedTuple):
    """A game as the database has it."""

    state: State
    messages: messages.Stored
    shown: bool  # whether `messages` are up to date on Discord


def create(db: Connection, state: State, now: float, damaged: int | None, link: Link | None = None) -> State:
    """Store a new table. `damaged` is an unloadable game in its channel, which is closed but kept."""
    if damaged is not None:
        games.end(db, damaged, Ending.DAMAGED)
    uptime.mark_alive(db, now)
    game_id = games.create(db, _row(state), _seats(state), state.table.changes)
    if link:
        link(db, game_id)
    return _with_preferences(db, state.with_table(replace(state.table, id=game_id)))


def save(db: Connection, state: State, now: float, before: Table) -> State:
    """Store the new log entries, the deadline and, at the end, the result and the totals, all at once."""
    table, row = state.table, _row(state)
    games.update(db, row, state.unsaved, now)
    uptime.mark_alive(db, now)
    if table.place != before.place:
        games.move(db, row)
    if not before.started:
        games.reseat(db, table.id, _seats(state), table.changes if table.stage is Stage.LOBBY else ())
        state = _with_preferences(db, state)
    if any(seat.presence.left for seat in table.seats):
        table = with_aborts(db, table, now)
    if table.ending and table.started:
        results.record(db, table.id, table.place.guild_id, result_of(table, state.game, now))
        result, rivalries = results.load(db, table.id), results.rivalries(db, table.id)
        table = replace(table, result=result, rivalries=rivalries, revealed_seed=state.seed.hex())
    return replace(state, table=table, unsaved=())


def load(db: Connection, game_id: int, now: float) -> Loaded | None:
    """The whole game, replayed from its log. None if it is damaged, which is logged."""
    with skip_if_damaged(db, f"Game {game_id}"):
        found = fetch(db, game_id)
        assert found is not None
        state = _with_preferences(db, play.awaiting_hands(restored(*found)))
        if any(seat.presence.left for seat in state.table.seats):
            state = state.with_table(with_aborts(db, state.table, now))
        if state.table.result:
            state = state.with_table(replace(state.table, rivalries=results.rivalries(db, game_id)))
        shown_due_at = games.shown_due_at(db, game_id)
        shown = shown_due_at is not None and (state.table.due_at or 0) - shown_due_at < DRIFT_SECONDS
        return Loaded(state, messages.load(db, game_id), shown)
    return None


def with_aborts(db: Connection, table: Table, now: float) -> Table:
    return replace(table, aborts=results.recent_aborts(db, table.people, now))


def _with_preferences(db: Connection, state: State) -> State:
    return replace(state, preferences={user: people.preferences(db, user) for user in state.table.people})


def fetch(db: Connection, game_id: int) -> tuple[StoredGame, Result | None] | None:
    stored = games.load(db, game_id)
    return None if stored is None else (stored, results.load(db, game_id))


def table_of(stored: StoredGame, result: Result | None) -> Table:
    """Build the table from its stored rows, leaving out the fields that need the log replayed."""
    row = stored.row
    if row.rules_version != RULES_VERSION or row.level not in LEVELS:
        raise ValueError("the game was stored with rules or a level that this release does not have")
    return Table(
        id=row.id,
        place=place_of(row),
        host_id=row.host_id,
        rules=rules_from_text(row.rules),
        first_rules=rules_from_text(row.first_rules) if row.first_rules else None,
        clock=Clock(row.clock),
        level=row.level,
        rematch=bool(row.rematch),
        rematch_of=row.rematch_of,
        partners=bool(row.partners),
        kind=Kind(row.kind),
        changes=tuple(stored.changes),
        last_hand_at=row.last_hand_at,
        seats=tuple(Seat(s.user_id, s.name, bool(s.invited), username=s.username) for s in stored.seats),
        seed_hash=seed_hash(row.seed),
        started=bool(row.started),
        due_at=None if row.due_at is None else float(row.due_at),
        remind_at=None if row.remind_at is None else float(row.remind_at),
        ending=Ending(row.ending) if row.ending else None,
        result=result,
        revealed_seed=row.seed.hex() if result else None,
    )


def replayed(stored: StoredGame, result: Result | None) -> Iterator[State]:
    """The state at the first deal, and after each entry of its log."""
    table = table_of(stored, result)
    state = State(table, stored.row.seed).with_table(table)
    yield state
    for number, entry in enumerate(stored.log):
        if entry.number != number:
            raise ValueError(f"entry {number} is missing")
        state = state.after(entry)
        yield state


def restored(stored: StoredGame, result: Result | None) -> State:
    *_, state = replayed(stored, result)
    return state.assessed()


def place_of(row: GameRow | OpenRow) -> Place:
    return Place(PlaceKind(row.place), row.channel_id, row.guild_id, row.parent_id)


def _row(state: State) -> GameRow:
    table = state.table
    return GameRow(
        id=table.id,
        guild_id=table.place.guild_id,
        channel_id=table.place.channel_id,
        parent_id=table.place.parent_id,
        host_id=table.host_id,
        rules=rules_to_text(table.rules),
        first_rules=rules_to_text(table.first_rules) if table.first_rules else None,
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
        partners=table.partners,
        place=table.place.kind,
        last_hand_at=table.last_hand_at,
    )


def _seats(state: State) -> list[SeatRow]:
    return [SeatRow(seat.user_id, seat.name, seat.invited, seat.username) for seat in state.table.seats]
