"""The types of a tournament, its entrants and its pairings, and the SQL that stores them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from sqlite3 import Connection, Row
from typing import Any, NamedTuple

from bot import hooks
from bot.engine import Rules
from bot.features.deals import attempts, sets
from bot.features.deals.candidate import Line
from bot.features.deals.sets import DealSet
from bot.store.people import FORMER_PLAYER, Name
from bot.store.servers import rules_from_text, rules_to_text


class Status(StrEnum):
    IN = "in"
    WITHDRAWN = "withdrawn"
    ABSENT = "absent"  # withdrawn for making no move
    REMOVED = "removed"


class Decision(StrEnum):
    """Who has a pairing's point."""

    FIRST = "first"
    SECOND = "second"
    DRAW = "draw"
    NEITHER = "neither"


class System(StrEnum):
    SWISS = "swiss"
    DUPLICATE = "duplicate"


class Close(StrEnum):
    PLAYED = "played"
    CANCELLED = "cancelled"
    SERIES_CANCELLED = "series_cancelled"  # and every later week with it
    TOO_FEW = "too_few"
    SERIES_LAPSED = "series_lapsed"  # too few for the second week running, which ends the series
    RESTORED = "restored"


_POINTS = {Decision.FIRST: (1.0, 0.0), Decision.SECOND: (0.0, 1.0), Decision.DRAW: (0.5, 0.5)}


class Plan(NamedTuple):
    """What the organiser chose. Each field is the column of that name in `tournaments`."""

    guild_id: int
    channel_id: int
    name: str
    rules: Rules
    starts_at: float
    rounds: int | None = None  # None to suit the number of entrants
    computers: int = 0
    weekly: str | None = None  # this week's local date and time, if it repeats
    format: System = System.SWISS
    deals: int = 0  # of a duplicate
    days: int = 0  # how many days a duplicate stays open
    organiser_id: int | None = None
    zone: str | None = None  # the time zone the start was typed in, if not the server's
    follows_empty_week: bool = False  # Last week's was called off, because too few took part.


class Entrant(NamedTuple):
    id: int
    user_id: int | None  # None for a computer, whose name is its number
    name: Name
    status: Status
    played: bool = True  # False once it has closed, for one who made no move and was awarded no game
    stays: bool = False  # is entered in next week's too
    finished: bool = False  # has played all of a duplicate's deals
    champion: bool = False  # whether the stored place is 1, which may lag behind the standings
    scores: tuple[int | None, ...] = ()  # by deal, once a duplicate has closed


class Pairing(NamedTuple):
    id: int
    round: int
    number: int  # of its table
    first: int  # an entrant, who deals first
    second: int | None  # None for a bye
    outcome: Decision | None = None
    margin: int = 0  # the first's total less the second's
    ended_at: float | None = None
    game_id: int | None = None
    thread_id: int | None = None
    playing: bool = False  # its game is open
    forfeit: bool = False  # its result came without a game being played

    @property
    def entrants(self) -> tuple[int, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)

    @property
    def points(self) -> tuple[float, float]:
        return _POINTS.get(self.outcome or Decision.NEITHER, (0.0, 0.0))

    def lost_by(self, entrant: int) -> Decision:
        return Decision.SECOND if entrant == self.first else Decision.FIRST


@dataclass(frozen=True, slots=True)
class Tournament:
    id: int
    plan: Plan
    rounds: int  # 0 until it starts. A duplicate then has 1.
    closed: Close | None
    changes: int  # how often its results have changed since it closed
    entrants: dict[int, Entrant]
    pairings: list[Pairing]
    put_off: bool = False  # An outage interrupted it, and it goes on at the plan's `starts_at`.
    deals: DealSet | None = None  # a duplicate's, once they are chosen

    @property
    def is_duplicate(self) -> bool:
        return self.plan.format is System.DUPLICATE

    @property
    def awaits_start(self) -> bool:
        """Whether `plan.starts_at` is still to be acted on: it has not begun, or was put off."""
        return self.put_off or not self.rounds

    @property
    def called_off(self) -> bool:
        return self.closed not in (None, Close.PLAYED)

    @property
    def opened_deals(self) -> DealSet | None:
        """A duplicate's deals, once it has opened."""
        return self.deals if self.rounds else None

    @property
    def people(self) -> list[int]:
        """The ids of the people who are still in it."""
        return [user_id for entrant in self.active if (user_id := self.entrants[entrant].user_id)]

    @property
    def round(self) -> int:
        return self.pairings[-1].round if self.pairings else 0

    @property
    def current(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.round == self.round]

    @property
    def active(self) -> list[int]:
        return [entrant.id for entrant in self.entrants.values() if entrant.status is Status.IN]

    @property
    def ranked(self) -> list[int]:
        """The entrants in its standings."""
        return [entrant.id for entrant in self.entrants.values() if entrant.status is not Status.REMOVED]

    def entrant_of(self, user_id: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants.values() if entrant.user_id == user_id), None)

    def pairing_of(self, entrant: int) -> Pairing | None:
        return next((pairing for pairing in self.current if entrant in pairing.entrants), None)


_PLAN = ", ".join(Plan._fields)
# Selects the fields of `Entrant`, in order. `played` is computed only once the tournament is closed.
_ENTRANTS = """
    SELECT e.id, e.user_id, e.name, e.username,
    iif(e.user_id IN (SELECT user_id FROM exclusions WHERE guild_id = t.guild_id), 'removed', e.status),
    t.closed IS NULL OR e.scores IS NOT NULL OR EXISTS (
        SELECT 1 FROM pairings p WHERE p.tournament_id = t.id AND e.id IN (first, second) AND second AND (
            e.user_id IS NULL OR p.ruled AND p.outcome = iif(e.id = second, 'second', 'first') OR EXISTS (
                SELECT 1 FROM log WHERE game_id = p.game_id AND seat = (e.id = second)
                AND author = 'person' AND entry NOT IN ('resign', 'back')
            ) OR EXISTS (  -- A short game can be finished before one of its players has had a turn.
                SELECT 1 FROM games g WHERE g.id = p.game_id AND g.ending = 'played' AND NOT EXISTS
                (SELECT 1 FROM log WHERE game_id = g.id AND seat = (e.id = second) AND author = 'clock')
            )
        )
    ), e.stays,
    e.scores IS NOT NULL AND e.user_id IS NULL OR EXISTS
    (SELECT 1 FROM attempts a WHERE a.user_id = e.user_id AND a.set_id = t.set_id AND a.total IS NOT NULL),
    e.place = 1, iif(t.closed IS NULL, NULL, e.scores)
    FROM entrants e JOIN tournaments t ON t.id = e.tournament_id WHERE t.id = ? ORDER BY e.id
"""
# A void game scores for nobody, unless a moderator has named its result.
_PAIRINGS = """
    SELECT p.id, p.round, p.number, p.first, p.second,
           iif(r.voided AND NOT p.ruled, 'neither', p.outcome), iif(r.voided, 0, p.margin), p.ended_at,
           p.game_id, iif(g.place = 'thread', g.channel_id, NULL), g.id IS NOT NULL AND g.ending IS NULL,
           p.forfeit
    FROM pairings p LEFT JOIN games g ON g.id = p.game_id LEFT JOIN results r ON r.game_id = p.game_id
    WHERE p.tournament_id = ? ORDER BY p.id
"""


def create(db: Connection, plan: Plan) -> int:
    query = f"INSERT INTO tournaments ({_PLAN}) VALUES (:{', :'.join(Plan._fields)})"
    return db.execute(query, plan._asdict() | {"rules": rules_to_text(plan.rules)}).lastrowid or 0


def outline(db: Connection, tournament_id: int) -> Tournament | None:
    """A tournament without its entrants and pairings, which costs the same to read whatever its size."""
    query = f"SELECT length, closed, changes, put_off, set_id, {_PLAN} FROM tournaments WHERE id = ?"
    if (row := db.execute(query, (tournament_id,)).fetchone()) is None:
        return None
    plan = Plan(*row[5:])._replace(
        format=System(row["format"]), rules=rules_from_text(row["rules"]), starts_at=float(row["starts_at"])
    )
    deals = sets.find(db, row["set_id"]) if row["set_id"] else None
    closed, put_off = row["closed"] and Close(row["closed"]), bool(row["put_off"])
    return Tournament(tournament_id, plan, row["length"], closed, row["changes"], {}, [], put_off, deals)


def load(db: Connection, tournament_id: int) -> Tournament | None:
    if (found := outline(db, tournament_id)) is None:
        return None
    entrants = {entrant.id: entrant for entrant in map(_entrant, db.execute(_ENTRANTS, (tournament_id,)))}
    pairings = map(Pairing._make, db.execute(_PAIRINGS, (tournament_id,)))
    decided = [each._replace(outcome=each.outcome and Decision(each.outcome)) for each in pairings]
    return replace(found, entrants=entrants, pairings=decided)


def _entrant(row: Row) -> Entrant:
    number, user_id, shown, username, status, *flags, scores = row
    by_deal = tuple(json.loads(scores or "[]"))
    return Entrant._make((number, user_id, Name(shown, username), Status(status), *map(bool, flags), by_deal))


SERVERS_WITH_STEPS = "SELECT guild_id FROM tournaments WHERE closed IS NULL OR changes > placed"


def unfinished(db: Connection, guild_id: int) -> list[Tournament]:
    """A server's open tournaments, and its closed ones whose places are out of date."""
    return _readable(db, guild_id, "(closed IS NULL OR changes > placed)")


def open_in(db: Connection, guild_id: int) -> list[Tournament]:
    """A server's open tournaments, the soonest first."""
    return _readable(db, guild_id, "closed IS NULL ORDER BY starts_at")


def last_played(db: Connection, guild_id: int) -> list[Tournament]:
    return _readable(db, guild_id, "closed = 'played' ORDER BY starts_at DESC LIMIT 1")


def _readable(db: Connection, guild_id: int, condition: str) -> list[Tournament]:
    """A server's tournaments that meet the condition, less any that is damaged."""
    query = f"SELECT id FROM tournaments WHERE guild_id = ? AND {condition}"
    return sets.readable(db, "Tournament", lambda row: load(db, row["id"]), query, guild_id)


def of_game(db: Connection, game_id: int) -> int | None:
    row = db.execute("SELECT tournament_id FROM pairings WHERE game_id = ?", (game_id,)).fetchone()
    return row[0] if row else None


def of_set(db: Connection, set_id: int) -> Tournament | None:
    """The outline of the duplicate that has these deals."""
    row = db.execute("SELECT id FROM tournaments WHERE set_id = ?", (set_id,)).fetchone()
    return outline(db, row[0]) if row else None


def change(db: Connection, tournament_id: int, **columns: Any) -> None:
    if "rules" in columns:
        columns["rules"] = rules_to_text(columns["rules"])
    settings = ", ".join(f"{name} = ?" for name in columns)
    db.execute(f"UPDATE tournaments SET {settings} WHERE id = ?", (*columns.values(), tournament_id))


def release_games(db: Connection, tournament_id: int) -> list[int]:
    """Make a tournament's open games ordinary ones, with no round to end them, and return their ids."""
    own = "ending IS NULL AND id IN (SELECT game_id FROM pairings WHERE tournament_id = ?)"
    games = [row[0] for row in db.execute(f"SELECT id FROM games WHERE {own}", (tournament_id,))]
    db.execute(f"UPDATE games SET kind = 'ranked', last_hand_at = NULL WHERE {own}", (tournament_id,))
    return games


def results_changed(db: Connection, tournament_id: int | None) -> None:
    """Mark a closed tournament's places as out of date, so that a step gives them again."""
    query = "UPDATE tournaments SET changes = changes + 1 WHERE id = ? AND closed = 'played'"
    db.execute(query, (tournament_id,))


def place(db: Connection, tournament: Tournament, places: dict[int, int]) -> None:
    rows = [(places.get(entrant), entrant) for entrant in tournament.entrants]
    db.executemany("UPDATE entrants SET place = ? WHERE id = ?", rows)
    change(db, tournament.id, placed=tournament.changes)


def enter(db: Connection, tournament_id: int, user_id: int | None, name: Name, stays: bool = False) -> None:
    query = "INSERT INTO entrants (tournament_id, user_id, name, username, stays) VALUES (?, ?, ?, ?, ?)"
    db.execute(query, (tournament_id, user_id, *name, stays))


def set_stays(db: Connection, entrant: int, stays: bool) -> None:
    db.execute("UPDATE entrants SET stays = ? WHERE id = ?", (stays, entrant))


def save_deals(db: Connection, entrant: int, results: Sequence[tuple[Line | None, int | None]]) -> None:
    """Store an entrant's moves and score for each of a duplicate's deals. They outlast an erasure."""
    lines, scores = zip(*results, strict=True)
    query = "UPDATE entrants SET lines = ?, scores = ? WHERE id = ?"
    db.execute(query, (json.dumps(lines), json.dumps(scores), entrant))


def line_of(db: Connection, entrant: int, deal: int) -> Line:
    (lines,) = db.execute("SELECT lines FROM entrants WHERE id = ?", (entrant,)).fetchone()
    return sets.line_of(json.loads(lines)[deal])


def set_status(db: Connection, entrant: int, status: Status) -> None:
    """Set an entrant's status. Any but `IN` also ends their entry in later weeks."""
    query = "UPDATE entrants SET status = ?, stays = stays AND ? WHERE id = ?"
    db.execute(query, (status, status is Status.IN, entrant))


def delete_entrant(db: Connection, entrant: int) -> None:
    db.execute("DELETE FROM entrants WHERE id = ?", (entrant,))


def add_pairing(
    db: Connection, tournament_id: int, round_: int, number: int, first: int, second: int | None
) -> int:
    query = "INSERT INTO pairings (tournament_id, round, number, first, second) VALUES (?, ?, ?, ?, ?)"
    return db.execute(query, (tournament_id, round_, number, first, second)).lastrowid or 0


def set_game(db: Connection, pairing: int, game_id: int | None) -> None:
    db.execute("UPDATE pairings SET game_id = ? WHERE id = ?", (game_id, pairing))


def settle(
    db: Connection, pairing: int, outcome: Decision, margin: int, now: float, forfeit: bool = False
) -> bool:
    """Store a pairing's result. False if it has one already."""
    query = """
        UPDATE pairings SET outcome = ?, margin = ?, ended_at = ?, forfeit = ?
        WHERE id = ? AND outcome IS NULL"""
    return db.execute(query, (outcome, margin, now, forfeit, pairing)).rowcount == 1


def rule(db: Connection, pairing: int, outcome: Decision, now: float) -> None:
    """Store the result that a moderator names, in place of any other."""
    query = """
        UPDATE pairings SET outcome = ?, margin = 0, ruled = 1, forfeit = 0, ended_at = coalesce(ended_at, ?)
        WHERE id = ?"""
    db.execute(query, (outcome, now, pairing))


hooks.exports |= {
    "tournaments": """
        SELECT tournament_id, name, username, status, place, stays, lines, scores FROM entrants
        WHERE user_id = ?""",
    "organised": "SELECT id AS tournament_id, guild_id, name FROM tournaments WHERE organiser_id = ?",
    "pairings": """
        SELECT p.tournament_id, round, first = c.id AS dealt_first, game_id, outcome, margin
        FROM entrants c JOIN pairings p USING (tournament_id)
        WHERE user_id = ? AND c.id IN (first, second)""",
}
hooks.name_tables["entrants"] = ("(SELECT guild_id FROM tournaments t WHERE t.id = tournament_id)", "id")


@hooks.erase_person.add
def _erase_person(db: Connection, user_id: int, stand_in: int) -> None:
    ids = {"user": user_id, "stand_in": stand_in, "name": FORMER_PLAYER}
    db.execute(
        "DELETE FROM entrants AS c WHERE user_id = :user AND scores IS NULL AND NOT EXISTS"
        " (SELECT 1 FROM pairings WHERE tournament_id = c.tournament_id AND c.id IN (first, second))",
        ids,
    )
    db.execute(
        "UPDATE entrants SET user_id = :stand_in, name = :name, username = '', stays = 0,"
        " status = iif(status = 'removed', status, 'withdrawn') WHERE user_id = :user",
        ids,
    )
    db.execute("UPDATE tournaments SET organiser_id = NULL WHERE organiser_id = :user", ids)


@hooks.before_erasing_server.add
def _erase_server(db: Connection, guild_id: int) -> None:
    attempts.erase_sets(db, "SELECT set_id FROM tournaments WHERE guild_id = ?", guild_id)


@hooks.restored.add
def _call_off_begun(db: Connection, now: float) -> None:
    """After restoring a backup, call off tournaments under way: they may have finished since it was made."""
    query = "UPDATE tournaments SET closed = ? WHERE closed IS NULL AND (length OR starts_at <= ?)"
    db.execute(query, (Close.RESTORED, now))
    # A duplicate that is yet to open gets fresh deals, as its own may since have been shown.
    db.execute("UPDATE deal_sets SET closed = 1 WHERE shuffled")
    db.execute("UPDATE tournaments SET set_id = NULL WHERE closed IS NULL")


@hooks.voided.add
def _game_voided(db: Connection, game_id: int) -> bool:
    results_changed(db, tournament_id := of_game(db, game_id))
    return tournament_id is not None


@hooks.exclusion_changing.add
def _place_again(db: Connection, guild_id: int, user_id: int, excluded: bool) -> None:
    """Mark the places of this member's finished tournaments as out of date, so that they are recomputed."""
    query = """
        UPDATE tournaments SET changes = changes + 1 WHERE guild_id = ? AND closed = 'played'
        AND id IN (SELECT tournament_id FROM entrants WHERE user_id = ?)"""
    db.execute(query, (guild_id, user_id))
