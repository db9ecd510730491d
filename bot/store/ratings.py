"""Ratings, which follow from the rated results in the order that they ended.

Each rated placing holds the player's skill after that game, and `ratings` holds a copy of their latest.
After a void, `stale_ratings` names the first result whose placings have yet to be rated again.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from sqlite3 import Connection
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.store.database import Database

PROVISIONAL_GAMES = 10
EVERY_SEAT = 0b1111
_MODEL = PlackettLuce()
ALL = -1  # as a LIMIT
_END = 2**63 - 1  # after every result
# The cross join keeps SQLite from starting at the server's results, of which there are far more.
_LATEST = """
    SELECT p.mu, p.sigma, p.games FROM placings p CROSS JOIN results r ON r.id = p.result_id
    WHERE p.user_id = ? AND p.result_id < ? AND r.guild_id = ? AND r.rated AND NOT r.voided AND p.rivals
    ORDER BY p.result_id DESC LIMIT ?
"""
BATCH = 40  # games rated in one transaction; few, because moves wait for it


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def rating(self) -> int:
        """The skill as a rating on a chess-like scale, where everyone starts at 1500."""
        return round(1500 + 40 * (self.mu - _MODEL.mu))

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


class Finisher(NamedTuple):
    side: int
    place: int
    walked_off: bool
    rivals: int = EVERY_SEAT  # a bit for each seat that this player is rated against


def rate(skills: Sequence[Skill], finishes: Sequence[Finisher]) -> list[Skill]:
    """Each seat's skill after a game. Partners are a team.

    A player is rated in a game of their own side and those of their rivals. Someone who walked off is
    rated as if their side had come last alone, whatever it went on to do, so that leaving is never better
    than losing.
    """
    teams = {f.side: [n for n, other in enumerate(finishes) if other.side == f.side] for f in finishes}
    places = {side: min(finishes[n].place for n in team) for side, team in teams.items()}

    @cache
    def rated(ranks: tuple[tuple[int, int], ...]) -> dict[int, Skill]:
        before = [[_MODEL.rating(skills[n].mu, skills[n].sigma) for n in teams[side]] for side, _ in ranks]
        after = _MODEL.rate(before, ranks=[float(rank) for _, rank in ranks])
        return {
            n: Skill(new.mu, new.sigma, skills[n].games + 1)
            for (side, _), ratings in zip(ranks, after, strict=True)
            for n, new in zip(teams[side], ratings, strict=True)
        }

    result = []
    for seat, finish in enumerate(finishes):
        ranks = {f.side: places[f.side] for n, f in enumerate(finishes) if finish.rivals >> n & 1}
        ranks[finish.side] = max(places.values()) + 1 if finish.walked_off else places[finish.side]
        result.append(rated(tuple(sorted(ranks.items())))[seat] if finish.rivals else skills[seat])
    return result


def current(db: Connection, guild_id: int, user_id: int) -> Skill:
    row = db.execute(
        "SELECT mu, sigma, games FROM ratings WHERE guild_id = ? AND user_id = ?", (guild_id, user_id)
    ).fetchone()
    return Skill(*row) if row else Skill()


def before(db: Connection, guild_id: int, user_id: int, result_id: int) -> Skill:
    """A player's skill just before that result."""
    row = db.execute(_LATEST, (user_id, result_id, guild_id, 1)).fetchone()
    return Skill(*row) if row else Skill()


def curve(db: Connection, guild_id: int, user_id: int, games: int) -> list[int]:
    """The player's rating before their last few rated games, and after each."""
    rows = db.execute(_LATEST, (user_id, _END, guild_id, games + 1))
    newest_first = [*(Skill(*row).rating for row in rows), Skill().rating]
    return newest_first[games::-1]


def rate_from(
    db: Connection, guild_id: int, result_id: int, skills: dict[int, Skill], limit: int = ALL
) -> int | None:
    """Rate the results from `result_id` on. If it stops at `limit`, it returns where to go on from.

    `skills` holds any that are already known as of just before that result. The rest are looked up.
    """
    results = db.execute(
        "SELECT id FROM results WHERE guild_id = ? AND id >= ? AND rated AND NOT voided ORDER BY id LIMIT ?",
        (guild_id, result_id, limit),
    ).fetchall()
    for (result,) in results:
        rows = db.execute(
            "SELECT seat, user_id, side, place, walked_off, rivals FROM placings"
            " WHERE result_id = ? ORDER BY seat",
            (result,),
        ).fetchall()
        users = [row["user_id"] for row in rows]
        old = [skills.get(user) or before(db, guild_id, user, result) for user in users]
        new = rate(old, [Finisher(*row[2:]) for row in rows])
        skills.update(zip(users, new, strict=True))
        db.executemany(
            "UPDATE placings SET mu = ?, sigma = ?, games = ? WHERE result_id = ? AND seat = ?",
            [(*skill, result, row["seat"]) for skill, row in zip(new, rows, strict=True)],
        )
    _copy_latest(db, guild_id, skills)
    return results[-1][0] + 1 if len(results) == limit else None


def withdraw(db: Connection, guild_id: int, result_id: int, users: Iterable[int]) -> None:
    """Note that a rated result was voided, so that `catch_up` rates every later one again."""
    db.execute(
        "INSERT INTO stale_ratings VALUES (?, ?)"
        " ON CONFLICT (guild_id) DO UPDATE SET result_id = min(result_id, excluded.result_id)",
        (guild_id, result_id),
    )
    _copy_latest(db, guild_id, users)


def catch_up(db: Connection, guild_id: int, limit: int = ALL) -> bool:
    """Rate up to `limit` stale results again. True if more may be left.

    All its progress is in the database, so games, voids, erasures and restarts may come between calls.
    """
    stale = db.execute("SELECT result_id FROM stale_ratings WHERE guild_id = ?", (guild_id,)).fetchone()
    following = rate_from(db, guild_id, stale[0], {}, limit) if stale else None
    if following is None:
        db.execute("DELETE FROM stale_ratings WHERE guild_id = ?", (guild_id,))
    else:
        db.execute("UPDATE stale_ratings SET result_id = ? WHERE guild_id = ?", (following, guild_id))
    return following is not None


def stale_servers(db: Connection) -> list[int]:
    return [row[0] for row in db.execute("SELECT guild_id FROM stale_ratings")]


def rebuild(db: Connection, guild_id: int) -> None:
    """Rate all of a server's results afresh."""
    db.execute("DELETE FROM ratings WHERE guild_id = ?", (guild_id,))
    db.execute("DELETE FROM stale_ratings WHERE guild_id = ?", (guild_id,))
    rate_from(db, guild_id, 0, {})


def _copy_latest(db: Connection, guild_id: int, users: Iterable[int]) -> None:
    for user in users:
        skill = before(db, guild_id, user, _END)
        if not skill.games:
            db.execute("DELETE FROM ratings WHERE guild_id = ? AND user_id = ?", (guild_id, user))
        elif skill != current(db, guild_id, user):
            db.execute("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?)", (guild_id, user, *skill))


async def resume_catching_up(database: Database) -> None:
    """Finish any re-rating that a shutdown cut short. Run it in the background at start-up."""
    for guild_id in await database.read(stale_servers):
        await catch_up_in_batches(database, guild_id)


async def catch_up_in_batches(database: Database, guild_id: int) -> None:
    """Rate again every game after one that `results.strike` took off the boards. It can take seconds."""
    while await database.write(catch_up, guild_id, BATCH):
        pass
