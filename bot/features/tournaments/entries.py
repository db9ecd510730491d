"""Each change to a tournament, from creating it to closing it. Each is one transaction, and may refuse."""

from collections.abc import Iterable
from datetime import datetime, timedelta, tzinfo
from typing import Any

from bot import hooks
from bot.features.deals import attempts, sets
from bot.features.tournaments import standings, store
from bot.features.tournaments.store import Close, Decision, Pairing, Plan, Status, Tournament
from bot.sentences import Sentence
from bot.store import Connection, exclusions, posts, servers, skip_if_damaged
from bot.store.people import Name
from bot.store.uptime import DAY_SECONDS
from bot.tables.refusal import Refusal

FEWEST, MOST = 3, 128  # entrants in a Swiss
MOST_COMPUTERS, MOST_ROUNDS = MOST - 1, 15
MOST_OPEN = 5  # tournaments in one server
FEWEST_IN_A_DUPLICATE, MOST_IN_A_DUPLICATE = 2, 500
FEWEST_DEALS, USUAL_DEALS, MOST_DEALS = 5, 10, 20
USUAL_DAYS, MOST_DAYS = 3, 7
LATEST_START = 15 * 60  # seconds after its time. Any later, and the entrants will have gone.

# The stored kinds of post, and then of notification.
POST, PODIUM, ROLE_CALL, LAST_CALL = "tournament", "podium", "role call", "last call"
REMINDER, MOVED, CALLED_OFF, REMOVED = "reminder", "moved", "called off", "removed"
CLOSE_MOVED, CLOSED_EARLY, CHAMPION, TITLE_LOST = "close moved", "closed early", "champion", "title lost"

UNKNOWN = Sentence("That is not part of a tournament here. Try `/fives tournament`.")
OVER = Sentence("This tournament is over. `/fives tournament` shows the next, if there is one.")
YOU_WERE_REMOVED = Sentence("A moderator removed you from this tournament.")
NOT_ENTERED = Sentence("You are not in this tournament.")
STARTED = Sentence("This tournament has started already.")
PLAN_CHANGED = Sentence("The tournament has changed since you opened that form. Edit it again.")


def get(db: Connection, guild_id: int, tournament_id: int) -> Tournament:
    """Load one of this server's tournaments. Refuses another server's, and a damaged one."""
    with skip_if_damaged(db, f"Tournament {tournament_id}"):
        if (found := store.load(db, tournament_id)) and found.plan.guild_id == guild_id:
            return found
    raise Refusal(UNKNOWN)


def get_open(db: Connection, guild_id: int, tournament_id: int) -> Tournament:
    tournament = get(db, guild_id, tournament_id)
    if tournament.closed:
        raise Refusal(OVER)
    return tournament


def game_in(tournament: Tournament, pairing_id: int) -> Pairing:
    """The pairing with this id. Refuses a bye, which has no result to name."""
    for pairing in tournament.pairings:
        if pairing.id == pairing_id and pairing.second:
            return pairing
    raise Refusal(UNKNOWN)


def takes_entries(tournament: Tournament) -> bool:
    return not tournament.closed and 2 * tournament.round <= tournament.rounds


def can_start(tournament: Tournament) -> bool:
    return tournament.is_duplicate or (len(tournament.active) >= FEWEST and bool(tournament.people))


def has_a_result(db: Connection, tournament: Tournament) -> bool:
    """Whether a duplicate would end with a podium: it has two entrants, and a person has played a deal."""
    deals, entrants = tournament.deals, tournament.entrants.values()
    begun = (attempts.of_person(db, deals.id, each.user_id) for each in entrants if deals and each.user_id)
    return len(entrants) >= FEWEST_IN_A_DUPLICATE and any(attempt and attempt.scores for attempt in begun)


def notify(db: Connection, tournament: Tournament, kind: str, people: Iterable[int | None]) -> None:
    """Queue a notification for each of these people. Computers (None) and the erased (below 0) get none."""
    plan = tournament.plan
    for user_id in people:
        if user_id and user_id > 0:
            posts.add(db, kind, plan.guild_id, tournament.id, plan.channel_id, to=user_id)


def join(db: Connection, guild_id: int, tournament_id: int, user_id: int, name: Name) -> None:
    """Enter someone, or bring them back after a withdrawal."""
    tournament = get_open(db, guild_id, tournament_id)
    entrant = tournament.entrant_of(user_id)
    if exclusions.has(db, guild_id, user_id):
        raise Refusal("A moderator keeps you out of this server's tournaments.")
    if entrant and entrant.status is Status.REMOVED:
        raise Refusal(YOU_WERE_REMOVED)
    if entrant:
        store.set_status(db, entrant.id, Status.IN)
    elif not takes_entries(tournament):
        raise Refusal("This tournament is past half way, so it is too late to join.")
    elif len(tournament.ranked) >= (most := MOST_IN_A_DUPLICATE if tournament.is_duplicate else MOST):
        raise Refusal("This tournament is full, with {most} entrants.", most=most)
    else:
        store.enter(db, tournament_id, user_id, name)


def leave(db: Connection, guild_id: int, tournament_id: int, user_id: int) -> None:
    """Withdraw someone. A game under way is still theirs to finish or resign."""
    tournament = get_open(db, guild_id, tournament_id)
    entrant = tournament.entrant_of(user_id)
    if entrant is None or entrant.status is Status.REMOVED:
        raise Refusal(NOT_ENTERED)
    begun = tournament.deals and attempts.of_person(db, tournament.deals.id, user_id)
    if begun or any(entrant.id in pairing.entrants for pairing in tournament.pairings):
        store.set_status(db, entrant.id, Status.WITHDRAWN)
    else:
        store.delete_entrant(db, entrant.id)


def stay(db: Connection, guild_id: int, tournament_id: int, user_id: int, stays: bool) -> None:
    """Set whether an entrant is entered in each later week of a series too."""
    entrant = get_open(db, guild_id, tournament_id).entrant_of(user_id)
    if entrant is None or entrant.status is not Status.IN:
        raise Refusal(NOT_ENTERED)
    store.set_stays(db, entrant.id, stays)


def create(db: Connection, guild_id: int, plan: Plan) -> int:
    if len(store.open_in(db, guild_id)) >= MOST_OPEN:
        raise Refusal("This server has five tournaments open already. Cancel one first.")
    tournament_id = store.create(db, plan)
    for number in range(1, plan.computers + 1):
        store.enter(db, tournament_id, None, Name(str(number)))
    for kind in (POST, ROLE_CALL):
        posts.add(db, kind, guild_id, tournament_id, plan.channel_id)
    return tournament_id


def edit(db: Connection, guild_id: int, tournament_id: int, seen: Plan, changes: dict[str, Any]) -> None:
    """Change fields of the plan, if it is still as `seen`. The entrants stay, and are told of a new time."""
    tournament = get_open(db, guild_id, tournament_id)
    old, new = tournament.plan, tournament.plan._replace(**changes)
    if old != seen:
        raise Refusal(PLAN_CHANGED)
    moved, new_terms = new.starts_at != old.starts_at, (new.rounds, new.rules) != (old.rounds, old.rules)
    if (moved and not tournament.awaits_start) or (new_terms and tournament.rounds):
        raise Refusal(STARTED)
    store.change(db, tournament_id, **new._asdict())
    if deals := tournament.deals:
        later = new.starts_at - old.starts_at + (new.days - old.days) * DAY_SECONDS
        sets.end_at(db, deals.id, deals.ends_at + later)
    if moved:
        notify(db, tournament, MOVED, tournament.people)
    if new.days != old.days and tournament.rounds:
        notify(db, tournament, CLOSE_MOVED, tournament.people)


def start(db: Connection, guild_id: int, tournament_id: int, now: float) -> None:
    """Start a tournament now, or go on with one that was put off."""
    tournament = get_open(db, guild_id, tournament_id)
    if not tournament.awaits_start:
        raise Refusal(STARTED)
    if not tournament.round and not can_start(tournament):
        raise Refusal("It needs three entrants, and one of them a person. Press **Join** to be one.")
    store.change(db, tournament_id, starts_at=now)
    if not tournament.is_duplicate and tournament.plan.starts_at > now + LATEST_START:
        notify(db, tournament, MOVED, tournament.people)


def close_now(db: Connection, guild_id: int, tournament_id: int, now: float) -> None:
    """Close a duplicate early by moving its deadline to now, and notify entrants with deals left."""
    tournament = get_open(db, guild_id, tournament_id)
    if not (deals := tournament.opened_deals):
        raise Refusal("This tournament has not opened yet.")
    sets.end_at(db, deals.id, min(now, deals.ends_at))
    left = (tournament.entrants[entrant] for entrant in tournament.active)
    notify(db, tournament, CLOSED_EARLY, (each.user_id for each in left if not each.finished))


def remove(db: Connection, guild_id: int, tournament_id: int, entrant: int, now: float, stamp: int) -> bool:
    """Remove an entrant, who loses any game under way. False, and no change, if `stamp` is out of date."""
    tournament = get(db, guild_id, tournament_id)
    if entrant not in tournament.entrants:
        raise Refusal(UNKNOWN)
    if stamp != standings.stamp(tournament, [entrant]):
        return False
    store.set_status(db, entrant, Status.REMOVED)
    notify(db, tournament, REMOVED, [tournament.entrants[entrant].user_id])
    if (pairing := tournament.pairing_of(entrant)) and not pairing.outcome:
        store.rule(db, pairing.id, pairing.lost_by(entrant), now)
    store.results_changed(db, tournament_id)
    return True


def rule(
    db: Connection, guild_id: int, tournament_id: int, pairing: int, outcome: Decision, now: float, stamp: int
) -> bool:
    """Store a moderator's ruling on a game. Returns False, changing nothing, if `stamp` is out of date."""
    tournament = get(db, guild_id, tournament_id)
    if stamp != standings.stamp(tournament, game_in(tournament, pairing).entrants):
        return False
    store.rule(db, pairing, outcome, now)
    store.results_changed(db, tournament_id)
    return True


def cancel(
    db: Connection, guild_id: int, tournament_id: int, user_id: int, now: datetime, for_good: bool
) -> list[int]:
    """Call off a tournament, or `for_good` its whole series, and tell everyone but the moderator who did.

    Returns the ids of its games that are under way, which go on as ordinary games.
    """
    tournament = get_open(db, guild_id, tournament_id)
    store.change(db, tournament_id, closed=Close.SERIES_CANCELLED if for_good else Close.CANCELLED)
    if tournament.deals:
        sets.close(db, tournament.deals.id)
    notify(db, tournament, CALLED_OFF, {*tournament.people, tournament.plan.organiser_id} - {user_id})
    _create_next_week(db, get(db, guild_id, tournament_id), now)
    return store.release_games(db, tournament_id)


def close(db: Connection, tournament: Tournament, now: datetime, played: bool) -> None:
    """Close a tournament that has been played, or else call it off for want of entrants."""
    plan, season = tournament.plan, servers.settings(db, tournament.plan.guild_id).season
    unplayed = Close.SERIES_LAPSED if plan.follows_empty_week else Close.TOO_FEW
    store.change(db, tournament.id, closed=Close.PLAYED if played else unplayed, season=season)
    if played:
        give_places(plan.guild_id, tournament.id, db)
        posts.add(db, PODIUM, plan.guild_id, tournament.id, plan.channel_id)
    else:
        notify(db, tournament, CALLED_OFF, [*tournament.people, plan.organiser_id])
    _create_next_week(db, get(db, plan.guild_id, tournament.id), now)


def give_places(guild_id: int, tournament_id: int, db: Connection, _: None = None) -> None:
    """Store the final places, queue the posts for redrawing, and notify whoever gains or loses the title."""
    tournament = get(db, guild_id, tournament_id)
    store.place(db, tournament, places := standings.places(tournament))
    for entrant in tournament.entrants.values():
        if entrant.champion != (places.get(entrant.id) == 1):
            notify(db, tournament, TITLE_LOST if entrant.champion else CHAMPION, [entrant.user_id])
    for kind in (POST, PODIUM):
        posts.reopen(db, kind, guild_id, tournament_id)


def zone_of(plan: Plan, now: datetime) -> tzinfo | None:
    """The zone whose clocks a tournament follows: its own, or else the server's, which is that of `now`."""
    return servers.zone_of(plan.zone) if plan.zone else now.tzinfo


def next_week(plan: Plan, now: datetime) -> datetime | None:
    """When the next tournament of a series starts. None if this one does not repeat."""
    if not plan.weekly:
        return None
    at = datetime.fromisoformat(plan.weekly).replace(tzinfo=zone_of(plan, now)) + timedelta(weeks=1)
    # A duplicate of seven days closes as the next is due, which is then worth opening a moment late.
    while at + timedelta(days=plan.days / 2) <= now or at.timestamp() <= plan.starts_at:
        at += timedelta(weeks=1)
    return at


def wall_clock(at: datetime) -> str:
    """A local date and time as `Plan.weekly` stores it."""
    return at.replace(tzinfo=None).isoformat()


def _create_next_week(db: Connection, last: Tournament, now: datetime) -> None:
    """Create a series' next tournament, entering everyone who asked to stay and did not miss the last."""
    at, post = next_week(last.plan, now), posts.find(db, POST, last.plan.guild_id, last.id)
    if at is None or last.closed in (Close.SERIES_CANCELLED, Close.SERIES_LAPSED):
        return
    if not (post and post.message_id):  # With no post, nobody could ever stop the series.
        return
    was_empty = last.closed is Close.TOO_FEW
    plan = last.plan._replace(starts_at=at.timestamp(), weekly=wall_clock(at), follows_empty_week=was_empty)
    number = create(db, plan.guild_id, plan)
    for entrant in last.entrants.values():
        missed = last.is_duplicate and not entrant.played and last.closed is not Close.CANCELLED
        if entrant.stays and entrant.status is Status.IN and not missed:
            store.enter(db, number, entrant.user_id, entrant.name, stays=True)


@hooks.zone_changed.add
def _keep_moments(db: Connection, guild_id: int, old: tzinfo, new: tzinfo) -> None:
    """When a server's zone changes, rewrite its series' local times to keep the same start instant."""
    for tournament in store.open_in(db, guild_id):
        if (weekly := tournament.plan.weekly) and not tournament.plan.zone:
            local = datetime.fromisoformat(weekly).replace(tzinfo=old).astimezone(new)
            store.change(db, tournament.id, weekly=wall_clock(local))


@hooks.exclusion_changing.add
def _tell_excluded(db: Connection, guild_id: int, user_id: int, excluded: bool) -> None:
    for tournament in store.open_in(db, guild_id):
        if excluded and user_id in tournament.people:
            notify(db, tournament, REMOVED, [user_id])
