"""Who has lately left games without making a move, which is free only a few times a day."""

from collections.abc import Sequence
from sqlite3 import Connection

DAY = 24 * 3600


def in_last_day(db: Connection, users: Sequence[int], now: float) -> tuple[int, ...]:
    """Each of these people, once for each leaderboard game that they left without a move in 24 hours."""
    aborts = []
    for user in users:
        latest_first = db.execute(
            "SELECT ended_at, walked_off AND NOT (played OR practice OR casual OR voided)"
            " FROM placings p CROSS JOIN results r ON r.id = p.result_id"
            " WHERE p.user_id = ? ORDER BY p.result_id DESC",
            (user,),
        )
        for ended_at, aborted in latest_first:
            if ended_at <= now - DAY:
                break
            aborts += [user] * aborted
        latest_first.close()
    return tuple(aborts)
