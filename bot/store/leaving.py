"""Who has left games lately, which decides what their next leaving is worth."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

DAY = 24 * 3600


class Lately(NamedTuple):
    """Of games between people that ended in the last 24 hours."""

    aborts: tuple[int, ...] = ()  # a person, once for each game that they left without a move
    wins: frozenset[tuple[int, int]] = frozenset()  # who has gained in this server by whose leaving


def lately(db: Connection, guild_id: int, users: Sequence[int], now: float) -> Lately:
    aborts, wins = [], set()
    for user in users:
        latest_first = db.execute(
            "SELECT p.*, r.guild_id, r.ended_at, r.practice OR r.casual OR r.voided AS idle"
            " FROM placings p CROSS JOIN results r ON r.id = p.result_id"
            " WHERE p.user_id = ? ORDER BY p.result_id DESC",
            (user,),
        )
        for own in latest_first:
            if own["ended_at"] <= now - DAY:
                break
            if own["idle"]:
                continue
            if own["walked_off"] and not own["played"]:
                aborts.append(user)
            elif not own["walked_off"] and own["guild_id"] == guild_id:
                query = "SELECT user_id FROM placings WHERE result_id = ? AND walked_off AND ? >> seat & 1"
                wins |= {(user, row[0]) for row in db.execute(query, (own["result_id"], own["rivals"]))}
        latest_first.close()
    return Lately(tuple(aborts), frozenset(wins))
