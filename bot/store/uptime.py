"""When the bot was last running, and its long outages, which are not charged to the players."""

from sqlite3 import Connection

IDLE_HEARTBEAT_SECONDS = 3600  # A running bot notes that it is alive at least this often.
LONG_OUTAGE_SECONDS = IDLE_HEARTBEAT_SECONDS + 15 * 60
DAY_SECONDS = 24 * 3600


def alive_at(db: Connection) -> float | None:
    when: float | None = db.execute("SELECT alive_at FROM uptime").fetchone()[0]
    return when


def mark_alive(db: Connection, now: float) -> None:
    """Note that the bot is running. After a long outage, deals that were open get that time back."""
    last = alive_at(db) or now
    db.execute("UPDATE uptime SET alive_at = ?", (now,))
    if now - last > LONG_OUTAGE_SECONDS:
        db.execute("INSERT INTO outages VALUES (?, ?)", (last, now))
        db.execute(
            "UPDATE deal_sets SET ends_at = ends_at + ? WHERE NOT closed AND day IS NULL AND ends_at > ?",
            (now - last, last),
        )


def seconds_down(db: Connection, start: float, end: float) -> float:
    """The seconds between `start` and `end` that fell in long outages."""
    query = """
        SELECT total(min(ended, :end) - max(began, :start)) FROM outages
        WHERE ended > :start AND began < :end"""
    return float(db.execute(query, {"start": start, "end": end}).fetchone()[0])
