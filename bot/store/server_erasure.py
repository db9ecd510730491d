"""Erasing all that is stored about one server. It follows the schema, so a new table needs no entry here."""

from sqlite3 import Connection

_TABLES = """
    SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c
    WHERE t.type = 'table' AND c.name = 'guild_id'"""
_FOREIGN_KEYS = """
    SELECT t.name, k."from", k."table", coalesce(k."to", 'rowid')
    FROM sqlite_master t, pragma_foreign_key_list(t.name) k WHERE t.type = 'table'"""

# The sets of deals of its challenges and duplicates. Their own rows hold only cards, and stay.
_SETS = """(
    SELECT set_id FROM challenges WHERE guild_id = :guild
    UNION SELECT set_id FROM tournaments WHERE guild_id = :guild)"""
# What belongs to a server with no `guild_id` or foreign key to say so.
_UNDECLARED = (
    "DELETE FROM reviews WHERE source = 'game' AND subject IN (SELECT id FROM games WHERE guild_id = :guild)",
    "DELETE FROM reviews WHERE source = 'deals'"
    f" AND subject IN (SELECT id FROM attempts WHERE set_id IN {_SETS})",
    f"DELETE FROM attempts WHERE set_id IN {_SETS}",
    f"DELETE FROM spent_attempts WHERE set_id IN {_SETS}",
    f"UPDATE deal_sets SET closed = 1 WHERE id IN {_SETS}",
    "DELETE FROM steps WHERE key GLOB '*:' || :guild || ':*'",
)


def erase(db: Connection, guild_id: int) -> bool:
    """Delete each row with this `guild_id`, and all that refers to those. False if there was none."""
    ids, before = {"guild": guild_id}, db.total_changes
    db.execute("PRAGMA defer_foreign_keys = ON")  # until the commit
    for statement in _UNDECLARED:
        db.execute(statement, ids)
    for (table,) in db.execute(_TABLES).fetchall():
        db.execute(f"DELETE FROM {table} WHERE guild_id = :guild", ids)
    delete_orphans = [
        f"DELETE FROM {table} WHERE {column} IS NOT NULL AND {column} NOT IN (SELECT {key} FROM {parent})"
        for table, column, parent, key in db.execute(_FOREIGN_KEYS)
    ]
    while sum(db.execute(statement).rowcount for statement in delete_orphans):
        pass  # Deleting an orphan can make more.
    found = db.total_changes > before
    db.execute("UPDATE upkeep SET erased = 1")
    return found
