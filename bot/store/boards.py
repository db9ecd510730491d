"""Leaderboards."""

from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import servers
from bot.store.people import FORMER_PLAYER
from bot.store.skill import PROVISIONAL_GAMES, Skill

PAGE = 10
# What each board sorts by, highest first. Players who are level on all of it share a place.
_ORDERS = {
    "points": ("t.points", "t.wins"),
    "wins": ("t.wins", "t.points"),
    "rating": (f"t.games >= {PROVISIONAL_GAMES}", "t.mu"),
}


class Line(NamedTuple):
    place: int
    user_id: int
    name: str
    games: int
    points: int
    wins: int
    skill: Skill | None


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


def name_of(db: Connection, guild_id: int, user_id: int) -> str:
    """The name under which the person last sat down in this server, even if they have left it."""
    row = db.execute(
        "SELECT s.name FROM seats s CROSS JOIN games g ON g.id = s.game_id"
        " WHERE s.user_id = ? AND g.guild_id = ? ORDER BY s.game_id DESC LIMIT 1",
        (user_id, guild_id),
    ).fetchone()
    return row[0] if row else FORMER_PLAYER


def board(
    db: Connection,
    guild_id: int,
    user_id: int,
    by: str = "points",
    practice: bool | None = None,
    season: int | None = None,
    page: int = 0,
) -> Board:
    """By default the current season, and the practice board only while the other is empty."""
    current = servers.settings(db, guild_id).season
    season = current if season is None else season
    source = "ratings t WHERE t.guild_id = :guild"
    if by != "rating":
        source = "totals t WHERE t.guild_id = :guild AND t.season = :season AND t.practice = :practice"
    keys = _ORDERS[by]

    def size(of_practice: bool) -> int:
        where = {"guild": guild_id, "season": season, "practice": of_practice}
        return int(db.execute(f"SELECT count(*) FROM {source}", where).fetchone()[0])

    if by == "rating":
        practice = False
    elif practice is None:
        practice = not size(False) and bool(size(True))
    pages = max(1, -(-size(practice) // PAGE))
    page = min(max(page, 0), pages - 1)
    where = {"guild": guild_id, "season": season, "practice": practice, "user": user_id}
    select = f"SELECT {keys[0]} AS first, {keys[1]} AS second, t.* FROM {source}"
    rows = db.execute(
        f"{select} ORDER BY first DESC, second DESC, user_id LIMIT {PAGE} OFFSET {page * PAGE}", where
    ).fetchall()
    own = db.execute(f"{select} AND t.user_id = :user", where).fetchall()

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
        who = (places[row[:2]], row["user_id"], name_of(db, guild_id, row["user_id"]), row["games"])
        if by == "rating":
            lines.append(Line(*who, 0, 0, Skill(row["mu"], row["sigma"], row["games"])))
        else:
            lines.append(Line(*who, row["points"], row["wins"], None))
    return Board(by, practice, season, current, page, pages, lines[: len(rows)], lines[-1] if own else None)
