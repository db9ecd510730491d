"""Queries for a server's leaderboards, and for one player's figures there."""

from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import ratings, servers
from bot.store.exclusions import EXCLUDED
from bot.store.people import name_of
from bot.store.ratings import PROVISIONAL_GAMES, Skill
from bot.store.results import ALL_TIME, Catches

PAGE = 10
# What each board sorts by, highest first. Players who are level on all of it share a place.
_ORDERS = {
    "points": ("t.points", "t.wins"),
    "wins": ("t.wins", "t.points"),
    "rating": (f"t.games >= {PROVISIONAL_GAMES}", "t.mu"),
}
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
    FROM placings p CROSS JOIN results r ON r.id = p.result_id {join}
    WHERE p.user_id = :user AND r.guild_id = :guild AND r.practice = :practice
    AND NOT r.voided AND NOT r.casual AND p.rivals
"""


class BoardLine(NamedTuple):
    place: int
    user_id: int
    name: str
    games: int
    points: int
    wins: int
    skill: Skill | None
    username: str


@dataclass(frozen=True, slots=True)
class Leaderboard:
    by: str
    practice: bool
    season: int
    current_season: int
    page: int
    pages: int
    lines: list[BoardLine]
    own: BoardLine | None
    hidden: int = 0  # how many keep off a closed season's board. They still hold their places on it.


def leaderboard(
    db: Connection,
    guild_id: int,
    user_id: int,
    by: str = "points",
    practice: bool | None = None,
    season: int | None = None,
    page: int = 0,
    rather: bool = False,
) -> Leaderboard:
    """One page of a board, by default the current season's.

    With `practice` None it is the board that `rather` names, unless only the other has anyone on it.
    """
    current = servers.settings(db, guild_id).season
    season = current if season is None else season
    source = RATINGS_NOW
    if by != "rating":
        source = "totals t WHERE t.guild_id = :guild AND t.season = :season AND t.practice = :practice"
    elif 0 < season < current:
        source = RATINGS_THEN
    everyone, keys = f"{source} AND t.user_id NOT IN {EXCLUDED}", _ORDERS[by]
    source = f"{everyone} AND t.user_id NOT IN {UNLISTED}"

    def size(of_practice: bool) -> int:
        where = {"guild": guild_id, "season": season, "practice": of_practice}
        return int(db.execute(f"SELECT count(*) FROM {source}", where).fetchone()[0])

    if by == "rating":
        practice = False
    elif practice is None:
        practice = rather != (not size(rather) and bool(size(not rather)))
    pages = max(1, -(-size(practice) // PAGE))
    page = min(max(page, 0), pages - 1)
    where = {"guild": guild_id, "season": season, "practice": practice, "user": user_id}
    select = f"SELECT {keys[0]} AS first, {keys[1]} AS second, t.* FROM {source}"
    rows = db.execute(
        f"{select} ORDER BY first DESC, second DESC, t.user_id LIMIT {PAGE} OFFSET {page * PAGE}", where
    ).fetchall()
    own = db.execute(f"{select} AND t.user_id = :user", where).fetchall()

    hidden = []
    if 0 < season < current:
        query = f"SELECT {', '.join(keys)} FROM {everyone} AND t.user_id IN {UNLISTED}"
        hidden = [row[:2] for row in db.execute(query, where)]

    # Only the top line can be level with someone on an earlier page, so the rest need no counting.
    places: dict[tuple[float, float], int] = {}
    for number, row in enumerate(rows, page * PAGE + 1):
        if row[:2] != rows[0][:2]:
            places.setdefault(row[:2], number)

    lines = []
    for row in rows + own:
        if row[:2] not in places:
            places[row[:2]] = db.execute(
                f"SELECT 1 + count(*) FROM {source} AND ({keys[0]}, {keys[1]}) > (:first, :second)",
                {**where, "first": row["first"], "second": row["second"]},
            ).fetchone()[0]
        name = name_of(db, guild_id, row["user_id"])
        who = (
            places[row[:2]] + sum(other > row[:2] for other in hidden),
            row["user_id"],
            name.shown,
            row["games"],
        )
        if by == "rating":
            lines.append(BoardLine(*who, 0, 0, Skill(row["mu"], row["sigma"], row["games"]), name.username))
        else:
            lines.append(BoardLine(*who, row["points"], row["wins"], None, name.username))
    own_line = lines[-1] if own else None
    return Leaderboard(by, practice, season, current, page, pages, lines[: len(rows)], own_line, len(hidden))


@dataclass(frozen=True, slots=True)
class Stats:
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
    """By default of games between people, or of practice if the player has only that."""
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
    played = _PLAYED.format(join="")

    catches = Catches(*map(int, db.execute(f"SELECT total(tens), total(fives) {played}", where).fetchone()))

    streak = 0
    latest_first = db.execute(f"SELECT p.place = 1 {played} ORDER BY p.result_id DESC", where)
    for (won,) in latest_first:
        if streak and (streak > 0) != won:
            break
        streak += 1 if won else -1
    latest_first.close()

    against = (
        "CROSS JOIN placings c ON c.result_id = p.result_id AND c.user_id = :caller AND c.side != p.side"
        # It counts for both, or their lines would differ.
        " AND p.rivals >> c.seat & 1 AND c.rivals >> p.seat & 1"
    )
    ahead, behind = db.execute(
        f"SELECT total(p.place < c.place), total(p.place > c.place) {_PLAYED.format(join=against)}", where
    ).fetchone()
    skill = ratings.current(db, guild_id, user_id)
    curve = ratings.curve(db, guild_id, user_id, CHARTED_GAMES)
    titles = _titles(db, guild_id, user_id)
    return Stats(
        practice, games, wins, points, streak, catches, (int(ahead), int(behind)), skill, curve, titles
    )


def _titles(db: Connection, guild_id: int, user_id: int) -> list[str]:
    """The names of the tournaments that a person has won, the latest first."""
    query = """
        SELECT t.name FROM entrants e JOIN tournaments t ON t.id = e.tournament_id
        WHERE e.user_id = ? AND e.place = 1 AND t.guild_id = ? ORDER BY t.starts_at DESC"""
    return [row[0] for row in db.execute(query, (user_id, guild_id))]
