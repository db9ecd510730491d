"""Results, which are authoritative, and the totals that follow from them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from sqlite3 import Connection
from typing import NamedTuple

from bot import hooks
from bot.engine import Card
from bot.store import exclusions, ladder, messages, ratings, servers
from bot.store.ratings import EVERY_SEAT, Skill
from bot.store.uptime import DAY_SECONDS

ALL_TIME = 0
_ADD_TO_TOTALS = """
    INSERT INTO totals
    SELECT r.guild_id, r.season * s.seasonal, r.practice, p.user_id,
           :sign * sum(p.points), :sign * count(*), :sign * sum(p.place = 1)
    FROM results r JOIN placings p ON p.result_id = r.id, (SELECT 0 AS seasonal UNION SELECT 1) s
    WHERE {} AND NOT r.voided AND NOT r.casual AND p.rivals
    GROUP BY 1, 2, 3, 4
    ON CONFLICT (guild_id, season, practice, user_id) DO UPDATE
    SET points = points + excluded.points, games = games + excluded.games, wins = wins + excluded.wins
"""


class Catches(NamedTuple):
    """How many tens and fives of trumps a player took from opponents."""

    tens: int = 0
    fives: int = 0

    def plus(self, caught: Sequence[Card]) -> "Catches":
        ranks = [card.rank for card in caught]
        return Catches(self.tens + ranks.count("T"), self.fives + ranks.count("5"))


class Played(IntEnum):
    """How much of a game someone took part in, which decides what their leaving is worth."""

    NO_MOVE = 0
    A_MOVE = 1
    A_HAND = 2


class Placing(NamedTuple):
    seat: int
    user_id: int
    side: int
    points: int
    place: int  # 1 is a win
    walked_off: bool
    catches: Catches
    rivals: int = EVERY_SEAT  # a bit for each seat that this counts against; 0 if it does not count
    played: Played = Played.A_HAND
    resigned: bool = False


@dataclass(frozen=True, slots=True)
class Result:
    ended_at: float
    practice: bool
    rated: bool
    scores: tuple[int, ...]
    winners: tuple[int, ...]  # seats
    placings: tuple[Placing, ...]  # of the people; none if the game has no result
    casual: bool = False
    voided: bool = False
    skills: dict[int, tuple[Skill, Skill]] = field(default_factory=dict)  # by seat: before and after
    climb: ladder.Climb | None = None
    excluded: tuple[int, ...] = ()  # the seats of those whom a moderator keeps off the boards


def record(db: Connection, game_id: int, guild_id: int, result: Result) -> None:
    """Store a result and count it. A second result for one game fails, with its whole transaction."""
    season = servers.settings(db, guild_id).season
    facts = (result.ended_at, result.practice, result.rated, json.dumps(result.scores))
    result_id = db.execute(
        "INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, 0, ?, ?)",
        (game_id, guild_id, season, *facts, result.casual, json.dumps(result.winners)),
    ).lastrowid
    assert result_id is not None
    db.executemany(
        f"INSERT INTO placings VALUES ({'?, ' * 9}NULL, NULL, NULL, ?, ?, ?)",
        [(result_id, *placing[:6], *placing.catches, *placing[7:]) for placing in result.placings],
    )
    db.execute(_ADD_TO_TOTALS.format("r.id = :id"), {"sign": 1, "id": result_id})
    if result.rated:
        ratings.rate_from(db, guild_id, result_id, {})


def load(db: Connection, game_id: int) -> Result | None:
    row = db.execute("SELECT * FROM results WHERE game_id = ?", (game_id,)).fetchone()
    if row is None:
        return None
    placings, skills = [], {}
    for p in db.execute("SELECT * FROM placings WHERE result_id = ? ORDER BY seat", (row["id"],)).fetchall():
        how = (p["rivals"], Played(p["played"]), bool(p["resigned"]))
        placings.append(Placing._make((*p[1:6], bool(p["walked_off"]), Catches(*p[7:9]), *how)))
        if row["rated"] and not row["voided"] and p["rivals"]:
            old = ratings.before(db, row["guild_id"], p["user_id"], row["id"])
            skills[p["seat"]] = (old, Skill(p["mu"], p["sigma"], p["games"]))
    return Result(
        ended_at=row["ended_at"],
        practice=bool(row["practice"]),
        rated=bool(row["rated"]),
        scores=tuple(json.loads(row["scores"])),
        winners=tuple(sorted(json.loads(row["winners"]))),
        casual=bool(row["casual"]),
        placings=tuple(placings),
        voided=bool(row["voided"]),
        skills=skills,
        climb=ladder.climb(db, placings[0].user_id, row["id"]) if len(placings) == 1 else None,
        excluded=tuple(p.seat for p in placings if exclusions.has(db, row["guild_id"], p.user_id)),
    )


class Rivalry(NamedTuple):
    """How often each of two opponents has finished ahead of the other, in all their games in one server."""

    seats: tuple[int, int]
    wins: tuple[int, int]
    listed: bool  # Both are on the server's public boards.


def rivalries(db: Connection, game_id: int) -> tuple[Rivalry, ...]:
    """The score of each pair of people who were opponents in a game, up to and including that game."""
    query = """
        SELECT one.seat, other.seat, total(a.place < b.place), total(a.place > b.place), NOT EXISTS (
            SELECT 1 FROM people WHERE user_id IN (one.user_id, other.user_id) AND NOT listed UNION ALL
            SELECT 1 FROM exclusions
            WHERE user_id IN (one.user_id, other.user_id) AND guild_id = this.guild_id)
        FROM results this CROSS JOIN placings one ON one.result_id = this.id
        CROSS JOIN placings other ON other.result_id = this.id AND other.side > one.side
        CROSS JOIN placings a ON a.user_id = one.user_id AND a.result_id <= this.id
        CROSS JOIN placings b ON b.result_id = a.result_id AND b.user_id = other.user_id AND b.side != a.side
        CROSS JOIN results r ON r.id = a.result_id AND r.guild_id = this.guild_id AND NOT r.voided
        WHERE this.game_id = ? AND a.rivals >> b.seat & 1 AND b.rivals >> a.seat & 1 GROUP BY 1, 2"""
    return tuple(
        Rivalry((one, other), (int(ahead), int(behind)), bool(listed))
        for one, other, ahead, behind, listed in db.execute(query, (game_id,))
    )


def strike(db: Connection, guild_id: int, game_id: int) -> bool:
    """Take a result off the boards and out of its tournament. False if it no longer counts here."""
    row = db.execute(
        "SELECT id, rated FROM results WHERE game_id = ? AND guild_id = ? AND NOT voided AND NOT casual",
        (game_id, guild_id),
    ).fetchone()
    counted = "SELECT user_id FROM placings WHERE result_id = ? AND rivals"
    users = row and [placing[0] for placing in db.execute(counted, (row[0],))]
    if not row or not any([users, *(tell(db, game_id) for tell in hooks.voided)]):
        return False
    db.execute(_ADD_TO_TOTALS.format("r.id = :id"), {"sign": -1, "id": row["id"]})
    db.execute("DELETE FROM totals WHERE guild_id = ? AND games = 0", (guild_id,))
    db.execute("UPDATE results SET voided = 1 WHERE id = ?", (row["id"],))
    messages.recall(db, game_id)
    if row["rated"]:
        ratings.withdraw(db, guild_id, row["id"], users)
    return True


def rebuild(db: Connection) -> None:
    """Work out every total and rating afresh from the results."""
    db.execute("DELETE FROM totals")
    db.execute(_ADD_TO_TOTALS.format("true"), {"sign": 1})
    for (guild_id,) in db.execute("SELECT DISTINCT guild_id FROM results").fetchall():
        ratings.rebuild(db, guild_id)


def recent_aborts(db: Connection, users: Sequence[int], now: float) -> tuple[int, ...]:
    """The ids in `users`, each once per leaderboard game that they left without a move in the last day."""
    aborts = []
    for user in users:
        latest_first = db.execute(
            "SELECT ended_at, walked_off AND NOT (played OR practice OR casual OR voided)"
            " FROM placings p CROSS JOIN results r ON r.id = p.result_id"
            " WHERE p.user_id = ? ORDER BY p.result_id DESC",
            (user,),
        )
        for ended_at, aborted in latest_first:
            if ended_at <= now - DAY_SECONDS:
                break
            aborts += [user] * aborted
        latest_first.close()
    return tuple(aborts)
