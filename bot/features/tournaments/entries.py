"""What entrants and moderators do to a tournament. Each is one transaction, and may raise Refusal."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta, tzinfo
from enum import Enum
from typing import Any

from bot import hooks
from bot.features.deals import attempts, sets
from bot.features.tournaments import standings, store
from bot.features.tournaments.store import Decision, Plan, Status, Tournament
from bot.sentences import Sentence
from bot.store import Connection, exclusions, posts
from bot.store.damage import skip_if_damaged
from bot.store.people import Name
from bot.store.servers import rules_to_text, zone_of
from bot.store.uptime import DAY_SECONDS
from bot.tables.refusal import Refusal

WEEK = timedelta(weeks=1)
FEWEST, MOST = 3, 128  # entrants
MOST_COMPUTERS, MOST_ROUNDS = MOST - 1, 15
MOST_OPEN = 5  # in one server
FEWEST_IN_A_DUPLICATE, MOST_IN_A_DUPLICATE = 2, 500
FEWEST_DEALS, USUAL_DEALS, MOST_DEALS = 5, 10, 20
USUAL_DAYS, MOST_DAYS = 3, 7
LATEST_START = 15 * 60  # seconds after its time. Any later, and the entrants will have gone.
POST, ROLE_CALL, LAST_CALL = "tournament", "role call", "last call"  # kinds of post
REMINDER, MOVED, CALLED_OFF = "reminder", "moved", "called off"  # kinds of letter
CLOSE_MOVED, CLOSED_EARLY, REMOVED = "close moved", "closed early", "removed"  # more kinds of letter


def local_time(plan: Plan, now: datetime) -> datetime:
    """`now`, which is in the server's zone, in the zone whose clocks the tournament follows."""
    return now.astimezone(zone_of(plan.zone)) if plan.zone else now


def next_week(plan: Plan, now: datetime) -> datetime | None:
    """When the next tournament of a series starts. None if this one does not repeat."""
    if not plan.weekly:
        return None
    at = datetime.fromisoformat(plan.weekly).replace(tzinfo=local_time(plan, now).tzinfo) + WEEK
    # A duplicate of seven days closes as the next is due, which is then worth opening a moment late.
    while at + timedelta(days=plan.days / 2) <= now or at.timestamp() <= plan.starts_at:
        at += WEEK
    return at


def closes_at(plan: Plan, opened: datetime) -> float:
    """When a duplicate closes: after its days, but no later than next week's is due to open."""
    end = local_time(plan, opened) + timedelta(days=plan.days)
    return min(end, next_week(plan, opened) or end).timestamp()


class Barred(Enum):
    UNKNOWN = Sentence("That is not part of a tournament here. Try `/fives tournament`.")
    OVER = Sentence("This tournament is over. `/fives tournament` shows the next, if there is one.")
    TOO_MANY_OPEN = Sentence("This server has five tournaments open already. Cancel one first.")
    FULL = Sentence("This tournament is full, with {most} entrants.")
    TOO_LATE = Sentence("This tournament is past half way, so it is too late to join.")
    REMOVED = Sentence("A moderator removed you from this tournament.")
    NOT_ENTERED = Sentence("You are not in this tournament.")
    TOO_FEW = Sentence("It needs three entrants, and one of them a person. Press **Join** to be one.")
    STARTED = Sentence("This tournament has started already.")
    NOT_OPEN = Sentence("This tournament has not opened yet.")
    EXCLUDED = Sentence("A moderator keeps you out of this server's tournaments.")
    STALE = Sentence(
        "The standings have changed since I asked, so nothing was done. Here is how they are now."
    )
    PLAN_CHANGED = Sentence("The tournament has changed since you opened that form. Edit it again.")


def create(db: Connection, guild_id: int, plan: Plan) -> int:
    if len(store.open_in(db, guild_id)) >= MOST_OPEN:
        raise Refusal(Barred.TOO_MANY_OPEN)
    tournament_id = store.create(db, plan)
    for number in range(1, plan.computers + 1):
        store.enter(db, tournament_id, None, Name(str(number)))
    posts.add(db, POST, plan.guild_id, tournament_id, plan.channel_id)
    posts.add(db, ROLE_CALL, plan.guild_id, tournament_id, plan.channel_id)
    return tournament_id


def notify(db: Connection, tournament: Tournament, kind: str, people: Iterable[int | None]) -> None:
    """Call for a letter about a tournament to each of these people."""
    plan = tournament.plan
    for user_id in people:
        if user_id and user_id > 0:
            posts.add(db, kind, plan.guild_id, tournament.id, plan.channel_id, to=user_id)


def get(db: Connection, guild_id: int, tournament_id: int) -> Tournament:
    found = None
    with skip_if_damaged(db, f"Tournament {tournament_id}"):
        found = store.load(db, tournament_id)
    if found is None or found.plan.guild_id != guild_id:
        raise Refusal(Barred.UNKNOWN)
    return found


def candidates(db: Connection, guild_id: int) -> list[Tournament]:
    """The server's current ones, then its next, then its last."""
    return [*store.open_in(db, guild_id), *store.last_played(db, guild_id)]


def takes_entries(tournament: Tournament) -> bool:
    return not tournament.closed and 2 * tournament.round <= tournament.rounds


def can_start(tournament: Tournament) -> bool:
    return tournament.is_duplicate or (len(tournament.active) >= FEWEST and bool(tournament.people))


def has_a_result(db: Connection, tournament: Tournament) -> bool:
    """Whether a duplicate would end with a podium: it has two entrants, and a person has played a deal."""
    deals, entrants = tournament.deals, tournament.entrants.values()
    begun = (attempts.of_person(db, deals.id, each.user_id) for each in entrants if deals and each.user_id)
    return len(entrants) >= FEWEST_IN_A_DUPLICATE and any(attempt and attempt.scores for attempt in begun)


def join(db: Connection, guild_id: int, tournament_id: int, user_id: int, name: Name) -> None:
    """Enter, or come back."""
    tournament = get_open(db, guild_id, tournament_id)
    entrant = tournament.entrant_of(user_id)
    if exclusions.has(db, guild_id, user_id):
        raise Refusal(Barred.EXCLUDED)
    if entrant and entrant.status is Status.REMOVED:
        raise Refusal(Barred.REMOVED)
    if entrant:
        store.set_status(db, entrant.id, Status.IN)
    elif not takes_entries(tournament):
        raise Refusal(Barred.TOO_LATE)
    elif len(tournament.ranked) >= (most := MOST_IN_A_DUPLICATE if tournament.is_duplicate else MOST):
        raise Refusal(Barred.FULL, most=most)
    else:
        store.enter(db, tournament_id, user_id, name)


def leave(db: Connection, guild_id: int, tournament_id: int, user_id: int) -> None:
    """Withdraw someone. A game under way is still theirs to finish or resign."""
    tournament = get_open(db, guild_id, tournament_id)
    entrant = tournament.entrant_of(user_id)
    if entrant is None or entrant.status is Status.REMOVED:
        raise Refusal(Barred.NOT_ENTERED)
    begun = tournament.deals and attempts.of_person(db, tournament.deals.id, user_id)
    if begun or any(entrant.id in pairing.entrants for pairing in tournament.pairings):
        store.set_status(db, entrant.id, Status.WITHDRAWN)
    else:
        store.strike_out(db, entrant.id)


def stay(db: Connection, guild_id: int, tournament_id: int, user_id: int, stays: bool) -> None:
    """Ask to be entered in each week's, or stop that."""
    entrant = get_open(db, guild_id, tournament_id).entrant_of(user_id)
    if entrant is None or entrant.status is not Status.IN:
        raise Refusal(Barred.NOT_ENTERED)
    store.set_stays(db, entrant.id, stays)


def edit(db: Connection, guild_id: int, tournament_id: int, seen: Plan, changes: dict[str, Any]) -> None:
    """Change fields of the plan, if it is still as `seen`. The entrants stay, and are told of a new time."""
    tournament = get_open(db, guild_id, tournament_id)
    old, new = tournament.plan, tournament.plan._replace(**changes)
    if old != seen:
        raise Refusal(Barred.PLAN_CHANGED)
    moved = new.starts_at != old.starts_at
    if tournament.rounds and (
        (moved and not tournament.put_off) or (new.rounds, new.rules) != (old.rounds, old.rules)
    ):
        raise Refusal(Barred.STARTED)
    store.change(db, tournament_id, **changes | {"rules": rules_to_text(new.rules)})
    if deals := tournament.deals:
        later = new.starts_at - old.starts_at + (new.days - old.days) * DAY_SECONDS
        sets.end_at(db, deals.id, deals.ends_at + later)
    if moved:
        notify(db, tournament, MOVED, tournament.people)
    if new.days != old.days and tournament.rounds:
        notify(db, tournament, CLOSE_MOVED, tournament.people)


def close_now(db: Connection, guild_id: int, tournament_id: int, now: float) -> None:
    """End a duplicate's window early, and tell those who had deals left."""
    tournament = get_open(db, guild_id, tournament_id)
    if not (tournament.rounds and tournament.deals):
        raise Refusal(Barred.NOT_OPEN)
    sets.end_at(db, tournament.deals.id, min(now, tournament.deals.ends_at))
    left = (tournament.entrants[entrant] for entrant in tournament.active)
    notify(db, tournament, CLOSED_EARLY, (each.user_id for each in left if not each.finished))


def start(db: Connection, guild_id: int, tournament_id: int, now: float) -> None:
    """Start it now, or go on with one that was put off."""
    tournament = get_open(db, guild_id, tournament_id)
    if tournament.rounds and not tournament.put_off:
        raise Refusal(Barred.STARTED)
    if not tournament.round and not can_start(tournament):
        raise Refusal(Barred.TOO_FEW)
    store.change(db, tournament_id, starts_at=now)
    if not tournament.is_duplicate and tournament.plan.starts_at > now + LATEST_START:
        notify(db, tournament, MOVED, tournament.people)


def remove(db: Connection, guild_id: int, tournament_id: int, entrant: int, now: float, stamp: int) -> None:
    """Remove an entrant for good. They lose any game under way, and leave the standings."""
    tournament = get(db, guild_id, tournament_id)
    if entrant not in tournament.entrants:
        raise Refusal(Barred.UNKNOWN)
    _require_as_shown(tournament, [entrant], stamp)
    store.set_status(db, entrant, Status.REMOVED)
    notify(db, tournament, REMOVED, [tournament.entrants[entrant].user_id])
    if (pairing := tournament.pairing_of(entrant)) and not pairing.outcome:
        store.rule(db, pairing.id, pairing.lost_by(entrant), now)
    store.results_changed(db, tournament_id)


def rule(
    db: Connection, guild_id: int, tournament_id: int, pairing: int, outcome: Decision, now: float, stamp: int
) -> None:
    """Name a game's result."""
    tournament = get(db, guild_id, tournament_id)
    game = next((each for each in tournament.pairings if each.id == pairing and each.second), None)
    if game is None:
        raise Refusal(Barred.UNKNOWN)
    _require_as_shown(tournament, game.entrants, stamp)
    store.rule(db, pairing, outcome, now)
    store.results_changed(db, tournament_id)


def _require_as_shown(tournament: Tournament, about: Sequence[int], stamp: int) -> None:
    """Refuse the answer to a question that has gone stale."""
    if stamp != standings.stamp(tournament, about):
        raise Refusal(Barred.STALE)


def get_open(db: Connection, guild_id: int, tournament_id: int) -> Tournament:
    """A tournament that is not yet over."""
    tournament = get(db, guild_id, tournament_id)
    if tournament.closed:
        raise Refusal(Barred.OVER)
    return tournament


@hooks.zone_changed.add
def _keep_moments(db: Connection, guild_id: int, old: tzinfo, new: tzinfo) -> None:
    """A series that follows its server's zone keeps its moment, under its new local time."""
    for tournament in store.open_in(db, guild_id):
        if (weekly := tournament.plan.weekly) and not tournament.plan.zone:
            local = datetime.fromisoformat(weekly).replace(tzinfo=old).astimezone(new)
            store.change(db, tournament.id, weekly=local.replace(tzinfo=None).isoformat())


@hooks.exclusion_changing.add
def _tell_excluded(db: Connection, guild_id: int, user_id: int, excluded: bool) -> None:
    for tournament in store.open_in(db, guild_id):
        if excluded and user_id in tournament.people:
            notify(db, tournament, REMOVED, [user_id])
