"""The end of a tournament of either format: its places, its podium, who is told, and next week's."""

from datetime import datetime, timedelta

from bot.club import entries, standings
from bot.store import Connection, posts, servers, tournaments
from bot.store.tournaments import Close, Status, Tournament

PODIUM = "podium"  # a kind of post
CHAMPION = "champion"  # a kind of letter


def close(db: Connection, tournament: Tournament, now: datetime, played: bool) -> None:
    """Close a tournament that has been played, or else call it off for want of entrants."""
    plan, season = tournament.plan, servers.settings(db, tournament.plan.guild_id).season
    tournaments.change(db, tournament.id, closed=Close.PLAYED if played else Close.TOO_FEW, season=season)
    if played:
        entries.write_to(db, tournament, CHAMPION, place(tournament.id, db))
        posts.add(db, PODIUM, plan.guild_id, tournament.id, plan.channel_id)
    else:
        entries.write_to(db, tournament, entries.CALLED_OFF, [*tournament.people, plan.organiser_id])
    post = posts.find(db, entries.POST, plan.guild_id, tournament.id)
    if plan.weekly and post and post.message_id:  # With no post, nobody could ever stop the series.
        _hold_again(
            db, entries.get(db, plan.guild_id, tournament.id), datetime.fromisoformat(plan.weekly), now
        )


def place(tournament_id: int, db: Connection, _: None = None) -> list[int | None]:
    """Store the final places, have the posts follow them, and return who is first."""
    tournament = tournaments.load(db, tournament_id)
    assert tournament is not None
    places = {
        line.entrant: line.place for line in standings.table_of(tournament) if line.points and line.place
    }
    tournaments.place(db, tournament, places)
    for kind in (entries.POST, PODIUM):
        posts.reopen(db, kind, tournament.plan.guild_id, tournament_id)
    return [tournament.entrants[entrant].user_id for entrant, place in places.items() if place == 1]


def _hold_again(db: Connection, last: Tournament, local: datetime, now: datetime) -> None:
    """Post next week's, with everyone who asked to stay and did not miss this one."""
    plan, local = last.plan, local + timedelta(weeks=1)
    # A duplicate of seven days closes as the next is due, which is then worth opening a moment late.
    while (local + timedelta(days=plan.days / 2)).replace(tzinfo=now.tzinfo) <= now:
        local += timedelta(weeks=1)
    plan = plan._replace(starts_at=local.replace(tzinfo=now.tzinfo).timestamp(), weekly=local.isoformat())
    number = entries.create(db, plan.guild_id, plan)
    for entrant in last.entrants.values():
        missed = last.is_duplicate and not entrant.played
        if entrant.stays and entrant.status is Status.IN and not missed:
            tournaments.enter(db, number, entrant.user_id, entrant.name, stays=True)
