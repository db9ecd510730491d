"""The list of who is waiting for an opponent, and each season's podium."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import Literal, NamedTuple

from bot import hooks
from bot.features.ranking.store import RATINGS_NOW, RATINGS_THEN, UNLISTED
from bot.store import servers, skip_if_damaged
from bot.store.exclusions import EXCLUDED
from bot.store.people import Name, name_of
from bot.store.ratings import Skill
from bot.tables.table import Clock

SERVERS_WITH_STEPS = "SELECT guild_id FROM seeks UNION SELECT guild_id FROM clubs WHERE month"
PodiumBy = Literal["points", "rating", "tournaments"]
PODIUM_PLACES = 3
ENOUGH_GAMES = 5  # between people in the season, to be ranked by rating
PLACE_POINTS = (10, 6, 4, 3, 2, 1)  # for a tournament's first places
_SEASON = "guild_id = :guild AND season = :season"
_TOTALS = f"totals WHERE {_SEASON} AND NOT practice"
_BY_PLACE = " ".join(f"WHEN {place} THEN {points}" for place, points in enumerate(PLACE_POINTS, 1))
# SQL for each podium ranking. Each selects a user, their `figure`, and a tie-break called `second`.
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


class Seeker(NamedTuple):
    user_id: int
    name: Name


class Seek(NamedTuple):
    """An offer of a game: who is waiting, and who has accepted it, if anyone."""

    id: int
    guild_id: int
    channel_id: int
    clock: Clock
    since: float
    until: float  # when the wait, or the time to confirm, runs out
    role_id: int | None  # mentioned in its post
    agreed: bool  # Both have said yes, so the table is due to open.
    owner: Seeker
    taker: Seeker | None


def servers_waiting(db: Connection, people: Sequence[int]) -> list[int]:
    """The servers in which any of these people is waiting, or has accepted an offer."""
    marks = ", ".join("?" * len(people))
    query = f"SELECT DISTINCT guild_id FROM seeks WHERE user_id IN ({marks}) OR taker_id IN ({marks})"
    return [row[0] for row in db.execute(query, (*people, *people))]


def seeks_in(db: Connection, guild_id: int) -> list[Seek]:
    """The server's offers, the oldest first."""
    found = []
    for row in db.execute("SELECT * FROM seeks WHERE guild_id = ? ORDER BY id", (guild_id,)).fetchall():
        with skip_if_damaged(db, f"Offer {row['id']}"):
            owner, taker = Seeker(row[8], Name(*row[9:11])), row[11] and Seeker(row[11], Name(*row[12:]))
            found.append(
                Seek._make((*row[:3], Clock(row[3]), *map(float, row[4:6]), *row[6:8], owner, taker))
            )
    return found


def get_seek(db: Connection, guild_id: int, seek_id: int) -> Seek | None:
    return next((seek for seek in seeks_in(db, guild_id) if seek.id == seek_id), None)


def add_seek(db: Connection, seek: Seek) -> Seek:
    query = "INSERT INTO seeks VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, NULL)"
    added = db.execute(query, (*seek[1:8], seek.owner.user_id, *seek.owner.name))
    return seek._replace(id=added.lastrowid or 0)


def take_seek(db: Connection, seek: Seek, taker: Seeker, until: float, agreed: bool) -> Seek:
    db.execute(
        "UPDATE seeks SET taker_id = ?, taker_name = ?, taker_username = ?, until = ?, agreed = ?"
        " WHERE id = ?",
        (taker.user_id, *taker.name, until, agreed, seek.id),
    )
    return seek._replace(taker=taker, until=until, agreed=agreed)


def delete_seek(db: Connection, seek: Seek) -> None:
    db.execute("DELETE FROM seeks WHERE id = ?", (seek.id,))


@hooks.restored.add
def clear_seeks(db: Connection, now: float) -> None:
    """Empty the lists of a restored backup: since it was taken, anyone on them may have had their game."""
    db.execute("DELETE FROM seeks")


@hooks.erase_person.add
def _erase_seeks(db: Connection, user_id: int, stand_in: int) -> None:
    db.execute("DELETE FROM seeks WHERE user_id = :user OR taker_id = :user", {"user": user_id})


hooks.exports["waiting"] = """
    SELECT guild_id, channel_id, clock, since, iif(me = user_id, name, taker_name) AS name
    FROM seeks, (SELECT ? AS me) WHERE me IN (user_id, taker_id)"""
hooks.servers_naming.append("SELECT guild_id FROM seeks WHERE user_id = :user OR taker_id = :user")


class PodiumPlace(NamedTuple):
    place: int
    user_id: int
    name: Name
    figure: int  # points, or a rating


class Podium(NamedTuple):
    by: str
    places: list[PodiumPlace]
    hidden: int = 0  # In a closed season, people who keep off the boards still hold their places.


def podium(db: Connection, guild_id: int, season: int | None = None) -> Podium:
    """The first three of a season, which by default is the current one."""
    now = servers.settings(db, guild_id)
    where = {"guild": guild_id, "season": season or now.season}
    closed, by = where["season"] < now.season, now.podium_by
    if closed:
        by = db.execute(f"SELECT podium_by FROM seasons WHERE {_SEASON}", where).fetchone()[0]
    ranking = _RANKINGS[by].format(ratings=RATINGS_THEN if closed else RATINGS_NOW)
    rows = db.execute(
        f"SELECT user_id, figure, second, user_id IN {UNLISTED} AS hidden FROM ({ranking})"
        f" WHERE user_id NOT IN {EXCLUDED} AND ({closed} OR NOT hidden)"
        f" ORDER BY figure DESC, second DESC, user_id LIMIT {PODIUM_PLACES}",
        where,
    ).fetchall()
    figures = [row[1:3] for row in rows]
    places = [
        PodiumPlace(
            figures.index((figure, second)) + 1,
            user_id,
            name_of(db, guild_id, user_id),
            Skill(figure).rating if by == "rating" else figure,
        )
        for user_id, figure, second, hidden in rows
        if not hidden
    ]
    return Podium(by, places, len(rows) - len(places))


def under_way(db: Connection, guild_id: int) -> list[tuple[int, int | None]]:
    """Each game in play, the newest first: its channel, and the parent channel if it has its own thread."""
    query = """
        SELECT channel_id, iif(place = 'thread', parent_id, NULL) FROM games
        WHERE guild_id = ? AND ending IS NULL AND started ORDER BY id DESC"""
    return [(row[0], row[1]) for row in db.execute(query, (guild_id,))]
