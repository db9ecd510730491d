"""The end of a tournament of either format: its places, its podium, who is told, and next week's."""

from datetime import datetime

from bot.club import entries, series, standings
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
    # With no post, nobody could ever stop the series.
    if (at := series.next_week(plan, now)) and post and post.message_id:
        _hold_again(db, entries.get(db, plan.guild_id, tournament.id), at)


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


def _hold_again(db: Connection, last: Tournament, at: datetime) -> None:
    """Post next week's, with everyone who asked to stay and did not miss this one."""
    plan = last.plan._replace(starts_at=at.timestamp(), weekly=at.replace(tzinfo=None).isoformat())
    number = entries.create(db, plan.guild_id, plan)
    for entrant in last.entrants.values():
        missed = last.is_duplicate and not entrant.played
        if entrant.stays and entrant.status is Status.IN and not missed:
            tournaments.enter(db, number, entrant.user_id, entrant.name, stays=True)
