"""The keys of the timed steps that have been taken."""

from sqlite3 import Connection


def is_taken(db: Connection, key: str) -> bool:
    return db.execute("SELECT 1 FROM steps WHERE key = ?", (key,)).fetchone() is not None


def take(db: Connection, key: str) -> None:
    db.execute("INSERT INTO steps VALUES (?)", (key,))


def servers(db: Connection, queries: list[str]) -> set[int]:
    """The servers that any of these queries gives."""
    return {row[0] for row in db.execute(" UNION ".join(queries))}
