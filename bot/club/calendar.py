"""What a club does by the calendar: closing its season each month, and the morning's podium."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import partial

from bot.club.due import Step
from bot.store import Connection, boards, clubs, posts, servers
from bot.store.boards import Line
from bot.store.clubs import Club

MORNING = time(8)
SEASONS_LISTED = 24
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


def top_three(db: Connection, guild_id: int, season: int | None = None) -> list[Line]:
    lines = boards.board(db, guild_id, 0, practice=False, season=season).lines
    return [line for line in lines[:3] if line.place <= 3]


def champions(db: Connection, guild_id: int) -> dict[int, list[Line]]:
    """Each closed season's winners, the latest first. Those who keep off the boards are left out."""
    found = {}
    for season in range(servers.settings(db, guild_id).season - 1, 0, -1)[:SEASONS_LISTED]:
        board = boards.board(db, guild_id, 0, practice=False, season=season)
        if board.lines or board.hidden:
            found[season] = [line for line in board.lines if line.place == 1]
    return found


def steps(db: Connection, guild_id: int, now: datetime) -> Iterator[Step]:
    club = clubs.get(db, guild_id)
    if club.month:
        year, month = divmod(club.month + 1, 12)
        at = datetime(year, month + 1, 1, tzinfo=now.tzinfo).timestamp()
        yield Step(f"season:{guild_id}:{club.month}", at, partial(_close_season, club, now))
    for day in (now.date(), now.date() + timedelta(1)) if club.podium and club.channel_id else ():
        at = datetime.combine(day, MORNING, now.tzinfo).timestamp()
        yield Step(f"morning:{guild_id}:{day}", at, partial(_post_podium, club, day))


def _close_season(club: Club, now: datetime, db: Connection, _: None) -> bool:
    if clubs.get(db, club.guild_id) != club:
        return False
    season = servers.settings(db, club.guild_id).season
    servers.close_season(db, club.guild_id, season)
    clubs.change(db, club.guild_id, month=max(month_of(now), (club.month or 0) + 1))
    if club.channel_id and top_three(db, club.guild_id, season):
        posts.add(db, SEASON, club.guild_id, season, club.channel_id)
    return True


def _post_podium(club: Club, today: date, db: Connection, _: None) -> None:
    """Call for yesterday's podium. If nobody played, the post is drawn as nothing."""
    posts.add(db, DAILY, club.guild_id, today.toordinal() - 1, club.channel_id or 0)
