"""A season's podium, which ranks what its server has chosen."""

from sqlite3 import Connection
from typing import Literal, NamedTuple

from bot.store import servers
from bot.store.boards import RATINGS_NOW, RATINGS_THEN, UNLISTED
from bot.store.exclusions import EXCLUDED
from bot.store.people import Name, name_of
from bot.store.skill import Skill

PodiumBy = Literal["points", "rating", "tournaments"]

STEPS = 3
ENOUGH_GAMES = 5  # between people in the season, to be ranked by rating
PLACE_POINTS = (10, 6, 4, 3, 2, 1)  # for a tournament's first places

_SEASON = "guild_id = :guild AND season = :season"
_TOTALS = f"totals WHERE {_SEASON} AND NOT practice"
_BY_PLACE = " ".join(f"WHEN {place} THEN {points}" for place, points in enumerate(PLACE_POINTS, 1))
# Each gives people with a figure, and a second one that breaks ties.
_RANKINGS = {
    "points": f"SELECT user_id, points AS figure, wins AS second FROM {_TOTALS}",
    "rating": f"""
        SELECT t.user_id, t.mu AS figure, 0 AS second FROM {{ratings}} AND t.games >= {ENOUGH_GAMES}
        AND t.user_id IN (SELECT user_id FROM {_TOTALS} AND games >= {ENOUGH_GAMES})""",
    "tournaments": f"""
        SELECT user_id, sum(CASE place {_BY_PLACE} END) AS figure, sum(place = 1) AS second
        FROM tournaments t JOIN entrants ON tournament_id = t.id WHERE {_SEASON} AND user_id IS NOT NULL
        GROUP BY user_id HAVING figure""",
}


class Step(NamedTuple):
    place: int
    user_id: int
    name: Name
    figure: int  # points, or a rating


class Podium(NamedTuple):
    by: str
    steps: list[Step]
    hidden: int = 0  # In a closed season, people who keep off the boards still hold their places.


def podium(db: Connection, guild_id: int, season: int | None = None) -> Podium:
    """By default of the current season."""
    now = servers.settings(db, guild_id)
    where = {"guild": guild_id, "season": season or now.season}
    closed, by = where["season"] < now.season, now.podium_by
    if closed:
        by = db.execute(f"SELECT podium_by FROM seasons WHERE {_SEASON}", where).fetchone()[0]
    ranking = _RANKINGS[by].format(ratings=RATINGS_THEN if closed else RATINGS_NOW)
    rows = db.execute(
        f"SELECT user_id, figure, second, user_id IN {UNLISTED} AS hidden FROM ({ranking})"
        f" WHERE user_id NOT IN {EXCLUDED} AND ({closed} OR NOT hidden)"
        f" ORDER BY figure DESC, second DESC, user_id LIMIT {STEPS}",
        where,
    ).fetchall()
    figures = [row[1:3] for row in rows]
    steps = [
        Step(
            figures.index((figure, second)) + 1,
            user_id,
            name_of(db, guild_id, user_id),
            Skill(figure).rating if by == "rating" else figure,
        )
        for user_id, figure, second, hidden in rows
        if not hidden
    ]
    return Podium(by, steps, len(rows) - len(steps))
