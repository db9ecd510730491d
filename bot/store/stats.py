"""One player's figures in one server, over all seasons."""

from dataclasses import dataclass
from sqlite3 import Connection

from bot.store import ratings, tournaments
from bot.store.results import ALL_TIME, Catches
from bot.store.skill import Skill

CHARTED_GAMES = 50
_PLAYED = """
    FROM placings p CROSS JOIN results r ON r.id = p.result_id {join}
    WHERE p.user_id = :user AND r.guild_id = :guild AND r.practice = :practice
    AND NOT r.voided AND NOT r.casual AND p.rivals
"""


@dataclass(frozen=True, slots=True)
class Stats:
    practice: bool
    games: int
    wins: int
    points: int
    streak: int  # wins in a row up to now, or losses if negative
    catches: Catches
    head_to_head: tuple[int, int]  # games in which the player finished ahead of, and behind, the caller
    skill: Skill
    curve: list[int]
    titles: list[str]  # the tournaments won, the latest first


def stats(db: Connection, guild_id: int, user_id: int, caller_id: int, practice: bool | None = None) -> Stats:
    """By default of games between people, or of practice if the player has only that."""
    totals = {
        bool(row[0]): row[1:]
        for row in db.execute(
            "SELECT practice, games, wins, points FROM totals"
            " WHERE guild_id = ? AND season = ? AND practice IN (0, 1) AND user_id = ?",
            (guild_id, ALL_TIME, user_id),
        )
    }
    if practice is None:
        practice = list(totals) == [True]
    games, wins, points = totals.get(practice, (0, 0, 0))
    where = {"user": user_id, "guild": guild_id, "practice": practice, "caller": caller_id}
    played = _PLAYED.format(join="")

    catches = Catches(*map(int, db.execute(f"SELECT total(tens), total(fives) {played}", where).fetchone()))

    streak = 0
    latest_first = db.execute(f"SELECT p.place = 1 {played} ORDER BY p.result_id DESC", where)
    for (won,) in latest_first:
        if streak and (streak > 0) != won:
            break
        streak += 1 if won else -1
    latest_first.close()

    against = (
        "CROSS JOIN placings c ON c.result_id = p.result_id AND c.user_id = :caller AND c.side != p.side"
        # It counts for both, or their lines would differ.
        " AND p.rivals >> c.seat & 1 AND c.rivals >> p.seat & 1"
    )
    ahead, behind = db.execute(
        f"SELECT total(p.place < c.place), total(p.place > c.place) {_PLAYED.format(join=against)}", where
    ).fetchone()
    skill = ratings.current(db, guild_id, user_id)
    curve = ratings.curve(db, guild_id, user_id, CHARTED_GAMES)
    titles = tournaments.titles(db, guild_id, user_id)
    return Stats(
        practice, games, wins, points, streak, catches, (int(ahead), int(behind)), skill, curve, titles
    )
