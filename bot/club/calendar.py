"""What a club does by the calendar: closing its season each month, and the morning's podium."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta, tzinfo
from functools import partial

from bot.club import entries
from bot.club.due import Step
from bot.store import Connection, clubs, deal_sets, exclusions, posts, seasons, servers, tournaments
from bot.store.clubs import Club
from bot.store.daily import DAY_SECONDS
from bot.store.seasons import Podium

MORNING = time(8)
SEASONS_LISTED = 24
PODIUMS_REDRAWN = 7  # of each kind, when someone is excluded
PANEL, SEASON, DAILY = "panel", "season", "morning"  # kinds of post


def month_of(now: datetime) -> int:
    return now.year * 12 + now.month - 1


def open_club(db: Connection, guild_id: int, channel_id: int, role_id: int | None) -> None:
    """Make this the club's channel. A panel that is live there stays, as it may be pinned."""
    club = clubs.get(db, guild_id)
    old = posts.find(db, PANEL, guild_id, club.panel)
    panel = club.panel + (not (old and old.kept and club.channel_id == channel_id))
    clubs.change(db, guild_id, channel_id=channel_id, panel=panel, role_id=role_id or club.role_id)
    posts.add(db, PANEL, guild_id, panel, channel_id)


def champions(db: Connection, guild_id: int) -> dict[int, Podium]:
    """The podium of each closed season that had one, the latest first."""
    closed = range(servers.settings(db, guild_id).season - 1, 0, -1)[:SEASONS_LISTED]
    found = {season: seasons.podium(db, guild_id, season) for season in closed}
    return {season: podium for season, podium in found.items() if podium.steps or podium.hidden}


def set_zone(db: Connection, guild_id: int, name: str, hosts: tzinfo) -> None:
    """Change the server's time zone. A series that follows it keeps its moment, under its new local time."""
    old = servers.zone(db, guild_id, hosts)
    servers.choose(db, guild_id, timezone=name)
    for tournament in tournaments.open_in(db, guild_id):
        if (weekly := tournament.plan.weekly) and not tournament.plan.zone:
            local = (
                datetime.fromisoformat(weekly)
                .replace(tzinfo=old)
                .astimezone(servers.zone(db, guild_id, hosts))
            )
            tournaments.change(db, tournament.id, weekly=local.replace(tzinfo=None).isoformat())


def exclude(db: Connection, guild_id: int, user_id: int, excluded: bool) -> None:
    """Keep a member off the server's boards, or undo that. Podiums that are posted already follow."""
    for tournament in tournaments.open_in(db, guild_id):
        if excluded and user_id in tournament.people:
            entries.write_to(db, tournament, entries.REMOVED, [user_id])
    exclusions.change(db, guild_id, user_id, excluded)
    for kind in (SEASON, DAILY):
        posts.reopen_latest(db, kind, guild_id, PODIUMS_REDRAWN)


def steps(db: Connection, guild_id: int, now: datetime) -> Iterator[Step]:
    club = clubs.get(db, guild_id)
    if club.month:
        year, month = divmod(club.month + 1, 12)
        at = datetime(year, month + 1, 1, tzinfo=now.tzinfo).timestamp()
        yield Step(f"season:{guild_id}:{club.month}", at, partial(_close_season, club, now))
    for day in (now.date(), now.date() + timedelta(1)) if club.podium and club.channel_id else ():
        at = datetime.combine(day, MORNING, now.tzinfo).timestamp()
        yield Step(f"morning:{guild_id}:{day}", at, partial(_post_podium, club, at))


def _close_season(club: Club, now: datetime, db: Connection, _: None) -> bool:
    if clubs.get(db, club.guild_id) != club:
        return False
    season = servers.settings(db, club.guild_id).season
    servers.close_season(db, club.guild_id, season)
    clubs.change(db, club.guild_id, month=max(month_of(now), (club.month or 0) + 1))
    if club.channel_id and seasons.podium(db, club.guild_id, season).steps:
        posts.add(db, SEASON, club.guild_id, season, club.channel_id)
    return True


def _post_podium(club: Club, at: float, db: Connection, _: None) -> None:
    """Call for the podium of the daily that closed last, by the host's days. It may be drawn as nothing."""
    for deals in deal_sets.days(db, 3):
        if deals.day and at - DAY_SECONDS < deals.closes_at <= at:
            posts.add(db, DAILY, club.guild_id, deals.day.toordinal(), club.channel_id or 0)
