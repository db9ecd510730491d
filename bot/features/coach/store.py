"""The points that a person gave away in each game that they have had reviewed."""

from sqlite3 import Connection
from typing import Literal, NamedTuple

from bot import hooks

Source = Literal["game", "deals"]
_PLAYED: dict[Source, str] = {
    "game": "SELECT ended_at AS at FROM results JOIN seats USING (game_id) WHERE game_id = :subject",
    "deals": "SELECT min(:now, ends_at) AS at FROM attempts a JOIN deal_sets s ON s.id = set_id"
    " WHERE a.id = :subject",
}


class Reviewed(NamedTuple):
    judged: int  # decisions
    given_away: float  # points


def keep(db: Connection, user_id: int, source: Source, subject: int, found: Reviewed, now: float) -> None:
    """Store a review's figures, unless the person was erased while it ran."""
    db.execute(
        "INSERT INTO reviews SELECT :user, :source, :subject, at, :judged, :given_away"
        f" FROM ({_PLAYED[source]} AND user_id = :user) WHERE :judged"
        " ON CONFLICT DO UPDATE SET judged = :judged, given_away = :given_away",
        {"user": user_id, "source": source, "subject": subject, "now": now, **found._asdict()},
    )


def latest(db: Connection, user_id: int, most: int) -> list[Reviewed]:
    """The figures of a person's last reviews, in the order in which the games were played."""
    query = "SELECT judged, given_away FROM reviews WHERE user_id = ? ORDER BY played_at DESC LIMIT ?"
    return [Reviewed(*row) for row in db.execute(query, (user_id, most))][::-1]


hooks.exports |= {
    "reviews": "SELECT source, subject, played_at, judged, given_away FROM reviews WHERE user_id = ?",
}


@hooks.erase_person.add
def _erase_person(db: Connection, user_id: int, stand_in: int) -> None:
    db.execute("DELETE FROM reviews WHERE user_id = ?", (user_id,))


@hooks.after_erasing_server.add
def _erase_orphans(db: Connection) -> None:
    db.execute("DELETE FROM reviews WHERE source = 'game' AND subject NOT IN (SELECT id FROM games)")
    db.execute("DELETE FROM reviews WHERE source = 'deals' AND subject NOT IN (SELECT id FROM attempts)")
