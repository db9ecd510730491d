"""What entrants and moderators do to a tournament. Each is one transaction, and may raise Refusal."""

from enum import Enum, auto

from bot.store import Connection, posts, tournaments
from bot.store.damage import set_aside
from bot.store.people import Name
from bot.store.tournaments import Close, Decision, Plan, Status, Tournament
from bot.tables.refusal import Refusal

FEWEST, MOST = 3, 128  # entrants
MOST_COMPUTERS, MOST_ROUNDS = MOST - 1, 15
MOST_OPEN = 5  # in one server
POST = "tournament"


class Barred(Enum):
    UNKNOWN = auto()
    OVER = auto()
    TOO_MANY_OPEN = auto()
    FULL = auto()
    TOO_LATE = auto()
    REMOVED = auto()
    NOT_ENTERED = auto()
    TOO_FEW = auto()
    STARTED = auto()


def create(db: Connection, guild_id: int, plan: Plan) -> int:
    if len(tournaments.open_in(db, guild_id)) >= MOST_OPEN:
        raise Refusal(Barred.TOO_MANY_OPEN)
    tournament_id = tournaments.create(db, plan)
    for number in range(1, plan.computers + 1):
        tournaments.enter(db, tournament_id, None, Name(str(number)))
    posts.add(db, POST, plan.guild_id, tournament_id, plan.channel_id)
    return tournament_id


def get(db: Connection, guild_id: int, tournament_id: int) -> Tournament:
    found = None
    with set_aside(db, f"Tournament {tournament_id}"):
        found = tournaments.load(db, tournament_id)
    if found is None or found.plan.guild_id != guild_id:
        raise Refusal(Barred.UNKNOWN)
    return found


def candidates(db: Connection, guild_id: int) -> list[Tournament]:
    """The server's current ones, then its next, then its last."""
    return [*tournaments.open_in(db, guild_id), *tournaments.last_played(db, guild_id)]


def takes_entries(tournament: Tournament) -> bool:
    return not tournament.closed and 2 * tournament.round <= tournament.rounds


def can_start(tournament: Tournament) -> bool:
    people = [entrant for entrant in tournament.active if tournament.entrants[entrant].user_id]
    return len(tournament.active) >= FEWEST and bool(people)


def join(db: Connection, guild_id: int, tournament_id: int, user_id: int, name: Name) -> None:
    """Enter, or come back."""
    tournament = _open(db, guild_id, tournament_id)
    entrant = tournament.entrant_of(user_id)
    if entrant and entrant.status is Status.REMOVED:
        raise Refusal(Barred.REMOVED)
    if entrant:
        tournaments.set_status(db, entrant.id, Status.IN)
    elif not takes_entries(tournament):
        raise Refusal(Barred.TOO_LATE)
    elif len(tournament.ranked) >= MOST:
        raise Refusal(Barred.FULL)
    else:
        tournaments.enter(db, tournament_id, user_id, name)


def leave(db: Connection, guild_id: int, tournament_id: int, user_id: int) -> None:
    """Withdraw someone. A game under way is still theirs to finish or resign."""
    tournament = _open(db, guild_id, tournament_id)
    entrant = tournament.entrant_of(user_id)
    if entrant is None or entrant.status is Status.REMOVED:
        raise Refusal(Barred.NOT_ENTERED)
    if any(entrant.id in pairing.entrants for pairing in tournament.pairings):
        tournaments.set_status(db, entrant.id, Status.WITHDRAWN)
    else:
        tournaments.strike_out(db, entrant.id)


def start(db: Connection, guild_id: int, tournament_id: int, now: float) -> None:
    """Start it now, or go on with one that was put off."""
    tournament = _open(db, guild_id, tournament_id)
    if tournament.round and not tournament.put_off:
        raise Refusal(Barred.STARTED)
    if not tournament.round and not can_start(tournament):
        raise Refusal(Barred.TOO_FEW)
    tournaments.change(db, tournament_id, starts_at=now)


def cancel(db: Connection, guild_id: int, tournament_id: int) -> None:
    _open(db, guild_id, tournament_id)
    tournaments.change(db, tournament_id, closed=Close.CANCELLED)


def remove(db: Connection, guild_id: int, tournament_id: int, entrant: int, now: float) -> None:
    """Remove an entrant for good. They lose any game under way, and leave the standings."""
    tournament = get(db, guild_id, tournament_id)
    if entrant not in tournament.entrants:
        raise Refusal(Barred.UNKNOWN)
    tournaments.set_status(db, entrant, Status.REMOVED)
    if (pairing := tournament.pairing_of(entrant)) and not pairing.outcome:
        tournaments.rule(db, pairing.id, Decision.SECOND if entrant == pairing.first else Decision.FIRST, now)
    tournaments.results_changed(db, tournament_id)


def rule(
    db: Connection, guild_id: int, tournament_id: int, pairing: int, outcome: Decision, now: float
) -> None:
    if pairing not in (each.id for each in get(db, guild_id, tournament_id).pairings if each.second):
        raise Refusal(Barred.UNKNOWN)
    tournaments.rule(db, pairing, outcome, now)
    tournaments.results_changed(db, tournament_id)


def _open(db: Connection, guild_id: int, tournament_id: int) -> Tournament:
    tournament = get(db, guild_id, tournament_id)
    if tournament.closed:
        raise Refusal(Barred.OVER)
    return tournament
