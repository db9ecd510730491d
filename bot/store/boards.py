"""Leaderboards."""

from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import servers
from bot.store.exclusions import EXCLUDED
from bot.store.people import name_of
from bot.store.skill import PROVISIONAL_GAMES, Skill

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


class Line(NamedTuple):
    place: int
    user_id: int
    name: str
    games: int
    points: int
    wins: int
    skill: Skill | None
    username: str


@dataclass(frozen=True, slots=True)
class Board:
    by: str
    practice: bool
    season: int
    current_season: int
    page: int
    pages: int
    lines: list[Line]
    own: Line | None
    hidden: int = 0  # how many keep off a closed season's board. They still hold their places on it.


def board(
    db: Connection,
    guild_id: int,
    user_id: int,
    by: str = "points",
    practice: bool | None = None,
    season: int | None = None,
    page: int = 0,
    rather: bool = False,
) -> Board:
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
            lines.append(Line(*who, 0, 0, Skill(row["mu"], row["sigma"], row["games"]), name.username))
        else:
            lines.append(Line(*who, row["points"], row["wins"], None, name.username))
    own_line = lines[-1] if own else None
    return Board(by, practice, season, current, page, pages, lines[: len(rows)], own_line, len(hidden))
