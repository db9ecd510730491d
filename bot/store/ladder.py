"""How a person has done alone against each level of the computer."""

from collections import Counter
from enum import Enum, IntEnum, auto
from sqlite3 import Connection

_ALONE = """
    FROM placings p CROSS JOIN results r ON r.id = p.result_id CROSS JOIN games g ON g.id = r.game_id
    WHERE p.user_id = :user AND p.rivals AND NOT r.voided AND g.kind != 'tournament'
    AND (SELECT count(user_id) FROM seats WHERE game_id = g.id) = 1
"""


class Hints(IntEnum):
    """Whether hints were taken in a game. The value is stored."""

    NONE = 0
    TAKEN = 1
    UNRECORDED = 2  # It was played before the bot noted hints.


Record = Counter[tuple[str, Hints, bool]]  # games, by level, hints, and whether it was won


class Climb(Enum):
    """A win against a level that the person had never beaten without hints."""

    FIRST_WIN = auto()
    WITH_HINTS = auto()


def note_hint(db: Connection, game_id: int) -> None:
    db.execute("UPDATE games SET hinted = 1 WHERE id = ?", (game_id,))


def record(db: Connection, user_id: int, guild_id: int | None) -> Record:
    """A person's games against the computer in one server, or with None in all."""
    query = f"SELECT g.level, g.hinted, p.place = 1 {_ALONE} AND r.guild_id = coalesce(:guild, r.guild_id)"
    rows = db.execute(query, {"user": user_id, "guild": guild_id})
    return Counter((level, Hints(hinted), bool(won)) for level, hinted, won in rows)


def climb(db: Connection, user_id: int, result_id: int) -> Climb | None:
    """The kind of `Climb` that a result is, or None unless it is a win against an unbeaten level."""
    wins, where = f"SELECT g.level, g.hinted {_ALONE} AND p.place = 1", {"user": user_id, "id": result_id}
    win = db.execute(f"{wins} AND p.result_id = :id", where).fetchone()
    if win is None or win["hinted"] == Hints.UNRECORDED:
        return None
    earlier = f"{wins} AND p.result_id < :id AND g.level = :level AND NOT g.hinted"
    if db.execute(earlier, {**where, "level": win["level"]}).fetchone():
        return None
    return Climb.WITH_HINTS if win["hinted"] else Climb.FIRST_WIN
