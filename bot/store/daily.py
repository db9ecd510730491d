"""The daily's boards and figures. They are apart from the points and ratings of real games."""

import json
from collections import Counter
from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import uptime
from bot.store.boards import UNLISTED
from bot.store.exclusions import EXCLUDED
from bot.store.people import Name

KIND = "daily"  # of deal set
DAY_SECONDS = 24 * 3600
PODIUM = 3
BEST_DAYS = 20
PAR_POINTS = 50  # A day adds this to a month, more or less by its score, so that playing never costs.

_FINISHED = f"""
    deal_sets s CROSS JOIN set_players e ON e.guild_id = :guild AND e.set_id = s.id
    CROSS JOIN attempts a ON a.set_id = s.id AND a.user_id = e.user_id
    WHERE a.total IS NOT NULL AND e.user_id NOT IN {UNLISTED} AND e.user_id NOT IN {EXCLUDED}
"""


class DailyLine(NamedTuple):
    place: int  # Equal scores share one.
    user_id: int
    name: Name
    score: int  # a day's total, or a month's points
    days: int = 1


class Form(NamedTuple):
    days: int
    streak: int
    against_par: float  # on an average day


def enter(db: Connection, guild_id: int, set_id: int, user_id: int, name: Name) -> None:
    db.execute("REPLACE INTO set_players VALUES (?, ?, ?, ?, ?)", (guild_id, set_id, user_id, *name))


def has_entered(db: Connection, guild_id: int, user_id: int) -> bool:
    """Whether the person has opened a daily in this server. Being in a challenge there is not enough."""
    query = "SELECT 1 FROM set_players JOIN deal_sets ON id = set_id WHERE user_id = ? AND guild_id = ?"
    return db.execute(f"{query} AND kind = ?", (user_id, guild_id, KIND)).fetchone() is not None


def of_day(db: Connection, guild_id: int, day: date) -> list[DailyLine]:
    query = f"SELECT e.user_id, name, username, total AS score, 1 FROM {_FINISHED} AND s.day = :day"
    return _ranked(db, query, guild_id, day)


def podium(db: Connection, guild_id: int, day: date) -> list[DailyLine]:
    """The first three places, which ties can fill with more people. It is final once the day is closed."""
    return [standing for standing in of_day(db, guild_id, day) if standing.place <= PODIUM]


def of_month(db: Connection, guild_id: int, day: date) -> list[DailyLine]:
    """The month up to this day. Only closed days count, as a day's points would give its par away."""
    query = f"""
        SELECT user_id, name, username, sum(points) AS score, count(*) FROM (
            SELECT e.user_id, name, username, max(0, {PAR_POINTS} + total - par) AS points,
                   row_number() OVER (PARTITION BY e.user_id ORDER BY total - par DESC) AS nth
            FROM {_FINISHED} AND s.closed AND s.day BETWEEN date(:day, 'start of month') AND :day
        ) WHERE nth <= {BEST_DAYS} GROUP BY user_id"""
    return _ranked(db, query, guild_id, day)


def scores_found(db: Connection, guild_id: int, set_id: int) -> list[Counter[int]]:
    """For each deal, how many in the server made each score. Empty if nobody there finished."""
    rows = db.execute(f"SELECT scores FROM {_FINISHED} AND s.id = :set", {"guild": guild_id, "set": set_id})
    return [Counter(scores) for scores in zip(*(json.loads(row[0]) for row in rows), strict=True)]


def form(db: Connection, user_id: int, with_open_days: bool = True) -> Form:
    """A person's figures across servers. A closed day that they missed breaks their streak, unless the bot
    was down for over half of it. Others see no open day's figures, which would give its par away.
    """
    rows = db.execute(
        "SELECT a.total - s.par, s.closed, s.ends_at FROM deal_sets s"
        " LEFT JOIN attempts a ON a.set_id = s.id AND a.user_id = ? WHERE day IS NOT NULL ORDER BY day DESC",
        (user_id,),
    ).fetchall()
    streak = 0
    for against, closed, ends_at in rows:
        if against is not None:
            streak += 1
        elif closed and uptime.seconds_down(db, ends_at - DAY_SECONDS, ends_at) <= DAY_SECONDS / 2:
            break
    played = [against for against, closed, _ in rows if against is not None and (closed or with_open_days)]
    return Form(len(played), streak, sum(played) / max(1, len(played)))


def _ranked(db: Connection, query: str, guild_id: int, day: date) -> list[DailyLine]:
    rows = db.execute(
        f"SELECT rank() OVER (ORDER BY score DESC), * FROM ({query}) ORDER BY score DESC, user_id",
        {"guild": guild_id, "day": day.isoformat()},
    )
    return [
        DailyLine(place, user, Name(name, username), *rest) for place, user, name, username, *rest in rows
    ]
