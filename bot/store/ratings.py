"""Ratings, which follow from the rated results in the order that they ended."""

from itertools import groupby
from sqlite3 import Connection

from bot.store.skill import Finish, Skill, rate

_RATED = """
    FROM placings p JOIN results r ON r.id = p.result_id
    WHERE r.guild_id = :guild AND r.rated AND NOT r.voided
"""
# The cross join keeps SQLite from starting at the server's results, of which there are far more.
_RATED_FOR_USER = _RATED.replace(" JOIN ", " CROSS JOIN ") + " AND p.user_id = :user"


def current(db: Connection, guild_id: int, user_id: int) -> Skill:
    row = db.execute(
        "SELECT mu, sigma, games FROM ratings WHERE guild_id = ? AND user_id = ?", (guild_id, user_id)
    ).fetchone()
    return Skill(*row) if row else Skill()


def before(db: Connection, guild_id: int, user_id: int, result_id: int) -> Skill:
    # With max(), SQLite takes the other columns from the row that holds the maximum.
    mu, sigma, games, _ = db.execute(
        f"SELECT p.mu, p.sigma, count(*), max(p.result_id) {_RATED_FOR_USER} AND p.result_id < :result",
        {"guild": guild_id, "user": user_id, "result": result_id},
    ).fetchone()
    return Skill(mu, sigma, games) if games else Skill()


def curve(db: Connection, guild_id: int, user_id: int, games: int) -> list[int]:
    """The player's rating before their last few rated games, and after each."""
    rows = db.execute(
        f"SELECT p.mu {_RATED_FOR_USER} ORDER BY p.result_id DESC LIMIT :limit",
        {"guild": guild_id, "user": user_id, "limit": games + 1},
    )
    newest_first = [*(Skill(row[0]).rating for row in rows), Skill().rating]
    return newest_first[games::-1]


def rate_from(db: Connection, guild_id: int, result_id: int, skills: dict[int, Skill]) -> None:
    """Rate the results from `result_id` on, given the skills just before it of the players it concerns.

    A later game is rated again only if one of its players is already concerned, and then all of them are.
    """
    rows = db.execute(
        f"SELECT p.result_id, p.seat, p.user_id, p.side, p.place, p.walked_off {_RATED}"
        " AND r.id >= :result ORDER BY r.id, p.seat",
        {"guild": guild_id, "result": result_id},
    ).fetchall()
    for result, group in groupby(rows, key=lambda row: row[0]):
        players = list(group)
        users = [row["user_id"] for row in players]
        if not any(user in skills for user in users):
            continue
        old = [skills.get(user) or before(db, guild_id, user, result) for user in users]
        new = rate(old, [Finish(*row[3:]) for row in players])
        skills.update(zip(users, new, strict=True))
        db.executemany(
            "UPDATE placings SET mu = ?, sigma = ? WHERE result_id = ? AND seat = ?",
            [(skill.mu, skill.sigma, result, row["seat"]) for skill, row in zip(new, players, strict=True)],
        )
    for user, skill in skills.items():
        if skill.games:
            db.execute("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?)", (guild_id, user, *skill))
        else:
            db.execute("DELETE FROM ratings WHERE guild_id = ? AND user_id = ?", (guild_id, user))


def rebuild(db: Connection, guild_id: int) -> None:
    db.execute("DELETE FROM ratings WHERE guild_id = ?", (guild_id,))
    users = db.execute(f"SELECT DISTINCT p.user_id {_RATED}", {"guild": guild_id})
    rate_from(db, guild_id, 0, {row[0]: Skill() for row in users})
