"""The daily's boards and figures, and challenges. They reach no leaderboard and no rating."""

import json
from collections import Counter
from datetime import date
from sqlite3 import Connection
from typing import Literal, NamedTuple

from bot import hooks
from bot.features.deals import attempts, sets
from bot.features.deals.attempts import Attempt
from bot.features.deals.sets import DealSet
from bot.features.ranking.store import UNLISTED
from bot.store import uptime
from bot.store.damage import skip_if_damaged
from bot.store.exclusions import EXCLUDED
from bot.store.people import Name
from bot.store.uptime import DAY_SECONDS

KIND = "daily"  # of deal set
BEST_DAYS = 20
PAR_POINTS = 50  # A day adds this to a month, more or less by its score, so that playing never costs.
_FINISHED = f"""
    deal_sets s CROSS JOIN set_players e ON e.guild_id = :guild AND e.set_id = s.id
    CROSS JOIN attempts a ON a.set_id = s.id AND a.user_id = e.user_id
    WHERE a.total IS NOT NULL AND e.user_id NOT IN {UNLISTED} AND e.user_id NOT IN {EXCLUDED}
"""
SERVERS_WITH_STEPS = "SELECT guild_id FROM deal_sets JOIN challenges ON set_id = id WHERE NOT closed"
CHALLENGE_KIND = "challenge"  # of deal set


class DailyLine(NamedTuple):
    place: int  # Equal scores share one.
    user_id: int
    name: Name
    score: int  # a day's total, or a month's points
    days: int = 1


class DailyStats(NamedTuple):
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


def stats_of(db: Connection, user_id: int, with_open_days: bool = True) -> DailyStats:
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
    return DailyStats(len(played), streak, sum(played) / max(1, len(played)))


def _ranked(db: Connection, query: str, guild_id: int, day: date) -> list[DailyLine]:
    rows = db.execute(
        f"SELECT rank() OVER (ORDER BY score DESC), * FROM ({query}) ORDER BY score DESC, user_id",
        {"guild": guild_id, "day": day.isoformat()},
    )
    return [
        DailyLine(place, user, Name(name, username), *rest) for place, user, name, username, *rest in rows
    ]


hooks.exports |= {
    "entries": "SELECT set_id, guild_id, name, username FROM set_players WHERE user_id = ?",
    "challenges": """
        SELECT set_id, guild_id, channel_id, from_id = me AS made, declined, withdrawn
        FROM challenges, (SELECT ? AS me) WHERE me IN (from_id, to_id)""",
}
hooks.name_tables["set_players"] = ("guild_id", "set_id")
hooks.servers_naming.append("SELECT guild_id FROM set_players WHERE user_id = :user")


@hooks.before_erasing_person.add
def _end_challenges(db: Connection, user_id: int, now: float) -> None:
    theirs = "FROM challenges WHERE from_id = :user OR to_id = :user"
    db.execute(f"UPDATE deal_sets SET closed = 1 WHERE id IN (SELECT set_id {theirs})", {"user": user_id})
    db.execute(f"DELETE {theirs}", {"user": user_id})
    db.execute("DELETE FROM set_players WHERE user_id = ?", (user_id,))


@hooks.before_erasing_server.add
def _erase_server(db: Connection, guild_id: int) -> None:
    attempts.erase_sets(db, "SELECT set_id FROM challenges WHERE guild_id = ?", guild_id)


class Side(NamedTuple):
    user_id: int
    name: Name
    attempt: Attempt | None  # Beginning one is how the friend accepts.

    @property
    def total(self) -> int | None:
        return self.attempt.total if self.attempt and self.attempt.finished else None


class Challenge(NamedTuple):
    set: DealSet
    guild_id: int
    channel_id: int
    challenger: Side
    friend: Side
    declined: bool = False
    withdrawn: bool = False

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.challenger, self.friend

    def seen_by(self, user_id: int) -> tuple[Side, Side]:
        """This person's own side, then the other."""
        return self.sides if user_id == self.challenger.user_id else (self.friend, self.challenger)


def add_challenge(db: Connection, new: Challenge) -> None:
    for side in new.sides:
        enter(db, new.guild_id, new.set.id, side.user_id, side.name)
    query = "INSERT INTO challenges (set_id, guild_id, channel_id, from_id, to_id) VALUES (?, ?, ?, ?, ?)"
    db.execute(query, (new.set.id, new.guild_id, new.channel_id, new.challenger.user_id, new.friend.user_id))


def find_challenge(db: Connection, set_id: int) -> Challenge | None:
    row = db.execute("SELECT * FROM challenges WHERE set_id = ?", (set_id,)).fetchone()
    if row is None or (deals := sets.find(db, set_id)) is None:
        return None

    def side(user_id: int) -> Side:
        query = "SELECT name, username FROM set_players WHERE (guild_id, set_id, user_id) = (?, ?, ?)"
        name = db.execute(query, (row["guild_id"], set_id, user_id)).fetchone()
        return Side(user_id, Name(*name), attempts.of_person(db, set_id, user_id))

    sides, ended = (side(row["from_id"]), side(row["to_id"])), (bool(row["declined"]), bool(row["withdrawn"]))
    return Challenge(deals, row["guild_id"], row["channel_id"], *sides, *ended)


def challenges_of(db: Connection, user_id: int, now: float) -> list[Challenge]:
    """The person's challenges whose time has not run out, closed or not."""
    return _challenges(db, "(from_id = ? OR to_id = ?) AND ends_at > ?", user_id, user_id, now)


def challenges_awaiting(db: Connection, user_id: int, now: float) -> list[Challenge]:
    """The person's open challenges."""
    return [challenge for challenge in challenges_of(db, user_id, now) if not challenge.set.closed]


def open_challenges(db: Connection, guild_id: int) -> list[Challenge]:
    return _challenges(db, "guild_id = ? AND NOT closed", guild_id)


def call_off_challenge(db: Connection, set_id: int, how: Literal["declined", "withdrawn"]) -> None:
    db.execute(f"UPDATE challenges SET {how} = 1 WHERE set_id = ?", (set_id,))
    sets.close(db, set_id)


def _challenges(db: Connection, condition: str, *values: float) -> list[Challenge]:
    found = []
    query = f"SELECT id FROM challenges CROSS JOIN deal_sets ON id = set_id WHERE {condition} ORDER BY id"
    for (set_id,) in db.execute(query, values).fetchall():
        with skip_if_damaged(db, f"Challenge {set_id}"):
            found.append(find_challenge(db, set_id))
    return [*filter(None, found)]
