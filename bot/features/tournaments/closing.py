"""The end of a tournament of either format: its places, its podium, who is told, and next week's."""

from datetime import datetime

from bot.features.deals import sets
from bot.features.tournaments import entries, standings, store
from bot.features.tournaments.store import Close, Status, Tournament
from bot.store import Connection, posts, servers

PODIUM = "podium"  # a kind of post
CHAMPION, TITLE_LOST = "champion", "title lost"  # kinds of letter


def close(db: Connection, tournament: Tournament, now: datetime, played: bool) -> None:
    """Close a tournament that has been played, or else call it off for want of entrants."""
    plan, season = tournament.plan, servers.settings(db, tournament.plan.guild_id).season
    unplayed = Close.SERIES_LAPSED if plan.follows_empty_week else Close.TOO_FEW
    store.change(db, tournament.id, closed=Close.PLAYED if played else unplayed, season=season)
    if played:
        place(tournament.id, db)
        posts.add(db, PODIUM, plan.guild_id, tournament.id, plan.channel_id)
    else:
        entries.notify(db, tournament, entries.CALLED_OFF, [*tournament.people, plan.organiser_id])
    _hold_again(db, entries.get(db, plan.guild_id, tournament.id), now)


def cancel(
    db: Connection, guild_id: int, tournament_id: int, user_id: int, now: datetime, for_good: bool
) -> list[int]:
    """Call off a tournament, or `for_good` its whole series, and tell everyone but the moderator who did.

    Returns the ids of its games that are under way, which go on as ordinary games.
    """
    tournament = entries.get_open(db, guild_id, tournament_id)
    store.change(db, tournament_id, closed=Close.SERIES_CANCELLED if for_good else Close.CANCELLED)
    if tournament.deals:
        sets.close(db, tournament.deals.id)
    told = {*tournament.people, tournament.plan.organiser_id} - {user_id}
    entries.notify(db, tournament, entries.CALLED_OFF, told)
    _hold_again(db, entries.get(db, guild_id, tournament_id), now)
    return store.release_games(db, tournament_id)


def place(tournament_id: int, db: Connection, _: None = None) -> None:
    """Store the final places, have the posts follow them, and tell whoever gains or loses the title."""
    tournament = store.load(db, tournament_id)
    assert tournament is not None
    before = store.champions(db, tournament_id)
    store.place(db, tournament, standings.places(tournament))
    after = store.champions(db, tournament_id)
    entries.notify(db, tournament, CHAMPION, after - before)
    entries.notify(db, tournament, TITLE_LOST, before - after)
    for kind in (entries.POST, PODIUM):
        posts.reopen(db, kind, tournament.plan.guild_id, tournament_id)


def _hold_again(db: Connection, last: Tournament, now: datetime) -> None:
    """Post next week's if the series goes on, with everyone who asked to stay and did not miss this one."""
    at, post = entries.next_week(last.plan, now), posts.find(db, entries.POST, last.plan.guild_id, last.id)
    if at is None or last.closed in (Close.SERIES_CANCELLED, Close.SERIES_LAPSED):
        return
    if not (post and post.message_id):  # With no post, nobody could ever stop the series.
        return
    plan = last.plan._replace(
        starts_at=at.timestamp(),
        weekly=at.replace(tzinfo=None).isoformat(),
        follows_empty_week=last.closed is Close.TOO_FEW,
    )
    number = entries.create(db, plan.guild_id, plan)
    for entrant in last.entrants.values():
        missed = last.is_duplicate and not entrant.played and last.closed is not Close.CANCELLED
        if entrant.stays and entrant.status is Status.IN and not missed:
            store.enter(db, number, entrant.user_id, entrant.name, stays=True)
