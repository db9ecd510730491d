"""Who plays the daily and where, its boards and streaks, and challenges. None of it reaches a rating."""

import json
from datetime import date, datetime, time, timedelta, tzinfo
from itertools import product
from sqlite3 import Connection
from typing import Literal, NamedTuple

from bot import hooks
from bot.features.deals import attempts, sets
from bot.features.deals.attempts import Attempt
from bot.features.deals.sets import DealSet
from bot.features.ranking.store import UNLISTED
from bot.store import exclusions, people, posts, servers, uptime
from bot.store.exclusions import EXCLUDED
from bot.store.people import Name
from bot.store.uptime import DAY_SECONDS

KIND, CHALLENGE_KIND = "daily", "challenge"  # of deal set
POST = "daily"  # a kind of post, whose subject is the ordinal of its date
ONE_DAY = timedelta(days=1)
BEST_DAYS = 20
PAR_POINTS = 50  # A day's monthly points are this plus its score against par, and never below 0.
_FINISHED = f"""
    deal_sets s CROSS JOIN set_players e ON e.guild_id = :guild AND e.set_id = s.id
    CROSS JOIN attempts a ON a.set_id = s.id AND a.user_id = e.user_id
    WHERE a.total IS NOT NULL AND e.user_id NOT IN {UNLISTED} AND e.user_id NOT IN {EXCLUDED}
"""
SERVERS_WITH_STEPS = """
    SELECT guild_id FROM daily_servers
    UNION SELECT guild_id FROM deal_sets JOIN challenges ON set_id = id WHERE NOT closed"""


class DailyLine(NamedTuple):
    place: int  # Equal scores share one.
    user_id: int
    name: Name
    score: int  # a day's total, or a month's points
    days: int
    scores: list[int]  # on a day's board, one for each deal


class DailyServer(NamedTuple):
    day: date  # the last that was opened there
    zone: str  # Empty stands for the host's.
    channel_id: int  # for its post: the club's, or else where members last opened the daily. 0 for no post.


def midnight(day: date, zone: tzinfo | None) -> float:
    """When the date ends in this zone."""
    return datetime.combine(day + ONE_DAY, time(), zone).timestamp()


def server(db: Connection, guild_id: int) -> DailyServer | None:
    """The server's state in the daily, or None if the daily has never been opened there."""
    row = db.execute("SELECT * FROM daily_servers WHERE guild_id = ?", (guild_id,)).fetchone()
    if row is None:
        return None
    club = servers.club(db, guild_id)
    channel_id = (club.channel_id or row["channel_id"]) if club.daily_post else 0
    return DailyServer(date.fromisoformat(row["day"]), row["zone"], channel_id)


def zones(db: Connection) -> list[tzinfo]:
    """The zones of the servers that play the daily: those within two weeks of the latest to open it."""
    query = """
        SELECT DISTINCT zone FROM daily_servers
        WHERE zone != '' AND day >= (SELECT date(max(day), '-14 days') FROM daily_servers)"""
    return [servers.zone_of(name) for (name,) in db.execute(query)]


def note_opening(db: Connection, guild_id: int, user_id: int, day: date, zone: str, channel_id: int) -> None:
    """Store that the person opened this date in this server. A `channel_id` of 0 keeps the last one."""
    query = """
        INSERT INTO daily_servers VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
        SET day = max(day, excluded.day), channel_id = coalesce(nullif(excluded.channel_id, 0), channel_id)"""
    db.execute(query, (guild_id, day.isoformat(), zone, channel_id))
    query = (
        "INSERT INTO daily_players VALUES (?, ?, 0) ON CONFLICT DO UPDATE SET guild_id = excluded.guild_id"
    )
    db.execute(query, (user_id, guild_id))


def move_zone(db: Connection, guild_id: int, old: datetime, new: datetime) -> None:
    """Store a change of zone, given the present moment in both. Clocks that go forward skip some time."""
    db.execute("UPDATE daily_servers SET zone = ? WHERE guild_id = ?", (str(new.tzinfo), guild_id))
    if new.replace(tzinfo=None) > old.replace(tzinfo=None):
        db.execute("INSERT INTO skipped_days VALUES (?, ?, ?)", (guild_id, str(old.date()), str(new.date())))


def home(db: Connection, user_id: int) -> int:
    """The server where the person last opened the daily, or 0."""
    row = db.execute("SELECT guild_id FROM daily_players WHERE user_id = ?", (user_id,)).fetchone()
    return int(row[0]) if row else 0


def set_reminder(db: Connection, guild_id: int, user_id: int, on: bool) -> None:
    query = "INSERT INTO daily_players VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET remind = excluded.remind"
    db.execute(query, (user_id, guild_id, on))


def wanting_reminders(db: Connection, guild_id: int) -> list[int]:
    query = "SELECT user_id FROM daily_players WHERE guild_id = ? AND remind"
    return [row[0] for row in db.execute(query, (guild_id,))]


def is_hidden(db: Connection, guild_id: int, user_id: int) -> bool:
    """Whether the person keeps off the boards, or is excluded from this server's."""
    return not people.preferences(db, user_id).listed or exclusions.has(db, guild_id, user_id)


def add_post(db: Connection, guild_id: int, day: date) -> None:
    """Queue the day's post, if the server wants one. One that was taken down or lost is tried again."""
    if (found := server(db, guild_id)) and found.channel_id:
        posts.add(db, POST, guild_id, day.toordinal(), found.channel_id)
        query = """
            UPDATE posts SET channel_id = ?, kept = 1
            WHERE (kind, guild_id, subject) = (?, ?, ?) AND NOT kept AND message_id IS NULL"""
        db.execute(query, (found.channel_id, POST, guild_id, day.toordinal()))


def enter(db: Connection, guild_id: int, set_id: int, user_id: int, name: Name) -> None:
    db.execute("REPLACE INTO set_players VALUES (?, ?, ?, ?, ?)", (guild_id, set_id, user_id, *name))


def days_opened(db: Connection, guild_id: int, user_id: int) -> list[date]:
    """The dates whose daily the person has opened in this server. A challenge there does not count."""
    query = "SELECT day FROM set_players JOIN deal_sets ON id = set_id WHERE user_id = ? AND guild_id = ?"
    return [date.fromisoformat(row[0]) for row in db.execute(f"{query} AND day NOTNULL", (user_id, guild_id))]


def of_day(db: Connection, guild_id: int, day: date) -> list[DailyLine]:
    query = f"SELECT e.user_id, name, username, total AS score, 1, scores FROM {_FINISHED} AND s.day = :day"
    return _ranked(db, query, guild_id, day)


def of_month(db: Connection, guild_id: int, day: date) -> list[DailyLine]:
    """The month's board up to `day`. Only closed days count, as a day's points would give its par away."""
    query = f"""
        SELECT user_id, name, username, sum(points) AS score, count(*), '[]' FROM (
            SELECT e.user_id, name, username, max(0, {PAR_POINTS} + total - par) AS points,
                   row_number() OVER (PARTITION BY e.user_id ORDER BY total - par DESC) AS nth
            FROM {_FINISHED} AND s.closed AND s.day BETWEEN date(:day, 'start of month') AND :day
        ) WHERE nth <= {BEST_DAYS} GROUP BY user_id"""
    return _ranked(db, query, guild_id, day)


def against_par(db: Connection, user_id: int, with_open_days: bool) -> list[int]:
    """The person's total less par on each day that they finished. An open day's would give its par away."""
    query = """
        SELECT total - par FROM attempts JOIN deal_sets s ON s.id = set_id
        WHERE user_id = ? AND total NOTNULL AND day NOTNULL AND (closed OR ?)"""
    return [row[0] for row in db.execute(query, (user_id, with_open_days))]


def streak_of(db: Connection, user_id: int, today: date, zone: tzinfo | None) -> int:
    played = "SELECT 1 FROM attempts WHERE set_id = d.id AND user_id = :user AND total NOTNULL"
    theirs = "SELECT guild_id FROM set_players WHERE user_id = :user UNION SELECT 0"
    return _streak(db, played, theirs, today, zone, user=user_id, last=str(date.max))


def group_streak(db: Connection, guild_id: int, day: date, zone: tzinfo) -> int:
    """The days in a row, up to this one, on which someone on the server's board finished."""
    played = f"SELECT 1 FROM {_FINISHED} AND s.id = d.id"
    return _streak(db, played, ":guild", day, zone, guild=guild_id, last=str(day))


def _streak(
    db: Connection, played: str, guilds: str, today: date, zone: tzinfo | None, **values: object
) -> int:
    """Count back from the date `:last`, over the days `d` for which the query `played` finds a row.

    A missed day before today ends the count, unless the bot was down for over half of it, or one of
    `guilds` skipped it by a change of zone.
    """
    skipped = f"SELECT 1 FROM skipped_days WHERE guild_id IN ({guilds}) AND d.day BETWEEN first AND last"
    query = f"SELECT day, EXISTS ({played}), EXISTS ({skipped}) FROM deal_sets d WHERE day <= :last"
    streak = 0
    for text, was_played, was_skipped in db.execute(f"{query} ORDER BY day DESC", values):
        streak += was_played
        if not (was_played or was_skipped) and (day := date.fromisoformat(text)) < today:
            end = midnight(day, zone)
            if uptime.seconds_down(db, end - DAY_SECONDS, end) <= DAY_SECONDS / 2:
                break
    return streak


def _ranked(db: Connection, query: str, guild_id: int, day: date) -> list[DailyLine]:
    rows = db.execute(
        f"SELECT rank() OVER (ORDER BY score DESC), * FROM ({query}) ORDER BY score DESC, user_id",
        {"guild": guild_id, "day": day.isoformat()},
    )
    return [
        DailyLine(place, user, Name(name, username), score, days, json.loads(scores))
        for place, user, name, username, score, days, scores in rows
    ]


hooks.exports |= {
    "entries": "SELECT set_id, guild_id, name, username FROM set_players WHERE user_id = ?",
    "daily": "SELECT guild_id, remind FROM daily_players WHERE user_id = ?",
    "challenges": """
        SELECT set_id, guild_id, channel_id, from_id = me AS made, declined, withdrawn
        FROM challenges, (SELECT ? AS me) WHERE me IN (from_id, to_id)""",
}
hooks.name_tables["set_players"] = ("guild_id", "set_id")
hooks.exclusion_changing.add(lambda db, guild_id, user_id, _: redraw_posts(db, guild_id, user_id))


def redraw_posts(db: Connection, guild_id: int, user_id: int) -> None:
    """Have the posts that may name the person drawn again: those of their days, and of the days after."""
    for day, later in product(days_opened(db, guild_id, user_id), range(3)):
        posts.reopen(db, POST, guild_id, day.toordinal() + later)


@hooks.before_erasing_person.add
def _erase_person(db: Connection, user_id: int, now: float) -> None:
    """Take the person off every post and board, and end their challenges."""
    for guild_id in people.servers_naming(db, user_id):
        redraw_posts(db, guild_id, user_id)
    db.execute("DELETE FROM daily_players WHERE user_id = ?", (user_id,))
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
    attempt: Attempt | None  # The friend accepts the challenge by beginning an attempt.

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
    query = f"SELECT id FROM challenges CROSS JOIN deal_sets ON id = set_id WHERE {condition} ORDER BY id"
    return sets.readable(db, "Challenge", lambda row: find_challenge(db, row["id"]), query, *values)
