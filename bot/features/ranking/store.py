"""Queries for a server's leaderboards, and for one player's figures there."""

import math
from bisect import bisect_left
from contextlib import closing
from itertools import groupby
from sqlite3 import Connection, Row
from typing import NamedTuple

from bot.store import ratings, servers
from bot.store.exclusions import EXCLUDED
from bot.store.people import name_of
from bot.store.ratings import PROVISIONAL_GAMES, Skill
from bot.store.results import ALL_TIME, Catches

PAGE = 10
# What each board sorts by, highest first. Players who are level on both share a place.
_SORT_KEYS = {
    "points": ("points", "wins"),
    "wins": ("wins", "points"),
    "rating": (f"games >= {PROVISIONAL_GAMES}", "mu"),
}
_TOTALS = "totals t WHERE t.guild_id = :guild AND t.season = :season AND t.practice = :practice"
UNLISTED = "(SELECT user_id FROM people WHERE NOT listed)"
RATINGS_NOW = "ratings t WHERE t.guild_id = :guild"
# Each rated player's last placing up to the end of a season.
RATINGS_THEN = """
    (SELECT user_id FROM ratings WHERE guild_id = :guild) now CROSS JOIN placings t
    WHERE t.user_id = now.user_id AND t.result_id = (
        SELECT p.result_id FROM placings p CROSS JOIN results r ON r.id = p.result_id
        WHERE p.user_id = now.user_id AND r.guild_id = :guild AND p.result_id <= (
            SELECT id FROM results WHERE guild_id = :guild AND season <= :season
            ORDER BY season DESC, id DESC LIMIT 1
        )
        AND r.rated AND NOT r.voided AND p.rivals ORDER BY p.result_id DESC LIMIT 1
    )
"""
CHARTED_GAMES = 50
_PLAYED = """
    placings p CROSS JOIN results r ON r.id = p.result_id
    AND p.user_id = :user AND r.guild_id = :guild AND r.practice = :practice
    AND NOT r.voided AND NOT r.casual AND p.rivals
"""
# A game counts only if it does for both players, or their stats would disagree.
_HEAD_TO_HEAD = f"""
    SELECT count(*) FILTER (WHERE p.place < c.place), count(*) FILTER (WHERE p.place > c.place) FROM {_PLAYED}
    CROSS JOIN placings c ON c.result_id = p.result_id AND c.user_id = :caller AND c.side != p.side
    AND p.rivals >> c.seat & 1 AND c.rivals >> p.seat & 1
"""
_TITLES = """
    SELECT t.name FROM entrants e JOIN tournaments t ON t.id = e.tournament_id
    WHERE e.user_id = :user AND e.place = 1 AND t.guild_id = :guild ORDER BY t.starts_at DESC"""


class BoardLine(NamedTuple):
    place: int
    user_id: int
    name: str
    games: int
    points: int
    wins: int
    skill: Skill | None
    username: str


class Leaderboard(NamedTuple):
    by: str
    practice: bool
    season: int
    current_season: int
    page: int
    pages: int
    lines: list[BoardLine]
    own: BoardLine | None
    hidden: int  # Unlisted players, who still hold their places in a closed season.


def leaderboard(
    db: Connection,
    guild_id: int,
    user_id: int,
    by: str = "points",
    practice: bool | None = None,
    season: int | None = None,
    page: int = 0,
) -> Leaderboard:
    """One page of a board, by default the current season's.

    With `practice` None it is the board of games between people, unless only the other has anyone on it.
    """
    current = servers.settings(db, guild_id).season
    season = current if season is None else season
    closed, rated = 0 < season < current, by == "rating"
    source = (RATINGS_THEN if closed else RATINGS_NOW) if rated else _TOTALS
    first, second = _SORT_KEYS[by]
    query = f"""
        SELECT -({first}), -{second}, t.user_id, t.user_id IN {UNLISTED} AS hidden,
            games, {"mu, sigma" if rated else "points, wins"}
        FROM {source} AND t.user_id NOT IN {EXCLUDED} AND ({closed} OR NOT hidden) ORDER BY 1, 2, 3"""
    of_practice = bool(practice) and not rated
    everyone = db.execute(query, {"guild": guild_id, "season": season, "practice": of_practice}).fetchall()
    rows = [row for row in everyone if not row["hidden"]] if closed else everyone
    if not rows and practice is None:
        other = leaderboard(db, guild_id, user_id, by, True, season, page)
        if other.lines:
            return other

    def line(row: Row) -> BoardLine:
        place = 1 + bisect_left(everyone, row[:2], key=lambda other: other[:2])
        user, games, name = row["user_id"], row["games"], name_of(db, guild_id, row["user_id"])
        if rated:
            skill = Skill(row["mu"], row["sigma"], games)
            return BoardLine(place, user, name.shown, games, 0, 0, skill, name.username)
        return BoardLine(place, user, name.shown, games, row["points"], row["wins"], None, name.username)

    pages = max(1, math.ceil(len(rows) / PAGE))
    page = min(max(page, 0), pages - 1)
    lines = [line(row) for row in rows[page * PAGE : (page + 1) * PAGE]]
    own = next((line(row) for row in rows if row["user_id"] == user_id), None)
    return Leaderboard(by, of_practice, season, current, page, pages, lines, own, len(everyone) - len(rows))


class Stats(NamedTuple):
    practice: bool
    games: int
    wins: int
    points: int
    streak: int  # wins in a row up to now, or losses if negative
    catches: Catches
    head_to_head: tuple[int, int]  # games in which the player finished ahead of, and behind, the caller
    skill: Skill
    curve: list[int]
    titles: list[str]  # the tournaments won, the latest first


def player_stats(
    db: Connection, guild_id: int, user_id: int, caller_id: int, practice: bool | None = None
) -> Stats:
    """A player's figures. By default they are of games between people, unless all were practice."""
    totals = {
        bool(row[0]): row[1:]
        for row in db.execute(
            "SELECT practice, games, wins, points FROM totals"
            " WHERE guild_id = ? AND season = ? AND practice IN (0, 1) AND user_id = ?",
            (guild_id, ALL_TIME, user_id),
        )
    }
    if practice is None:
        practice = list(totals) == [True]
    games, wins, points = totals.get(practice, (0, 0, 0))
    where = {"user": user_id, "guild": guild_id, "practice": practice, "caller": caller_id}
    catches = db.execute(f"SELECT total(tens), total(fives) FROM {_PLAYED}", where).fetchone()
    ahead, behind = db.execute(_HEAD_TO_HEAD, where).fetchone()
    outcomes = f"SELECT iif(p.place = 1, 1, -1) FROM {_PLAYED} ORDER BY p.result_id DESC"
    with closing(db.execute(outcomes, where)) as latest_first:
        streak = next((sum(run) for _, run in groupby(row[0] for row in latest_first)), 0)
    return Stats(
        practice,
        games,
        wins,
        points,
        streak,
        Catches(*map(int, catches)),
        (ahead, behind),
        ratings.current(db, guild_id, user_id),
        ratings.curve(db, guild_id, user_id, CHARTED_GAMES),
        [name for (name,) in db.execute(_TITLES, where)],
    )
