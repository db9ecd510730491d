"""Walks the schema, so that a new column or table cannot escape export and erasure."""

import re
import sqlite3
from contextlib import closing

import pytest

from bot.store import erasure, people
from bot.store.migrations import migrate
from tests.store.made_up import ADA

# Any other integer column named `…_id` or `…_by` is taken to hold a person's id, unless it is a foreign key.
NOT_A_PERSON = r"(\w+_)?(guild|channel|parent|thread|message|role|result)_id"
# Any other table must lose a server's rows when that server is erased.
NOT_A_SERVERS = {"people", "deal_sets", "steps", "uptime", "outages", "upkeep", "erasures_done"}


def tables(db):
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return [name for (name,) in db.execute(query)]


def columns(db, table):
    return db.execute("SELECT name, type FROM pragma_table_info(?)", (table,)).fetchall()


def person_columns():
    with closing(sqlite3.connect(":memory:")) as db:
        migrate(db)
        keys = 'SELECT 1 FROM pragma_foreign_key_list(?) WHERE "from" = ?'
        return [
            (table, name)
            for table in tables(db)
            for name, kind in columns(db, table)
            if kind == "INTEGER"
            and name.endswith(("_id", "_by"))
            and not re.fullmatch(NOT_A_PERSON, name)
            and not db.execute(keys, (table, name)).fetchone()
        ]


def fill(db, number):
    """Give every table a row with this number in every column, so that all those rows refer to each other."""
    db.executescript("PRAGMA foreign_keys = OFF; PRAGMA ignore_check_constraints = ON")
    for table in tables(db):
        values = [bytes([number]) if kind == "BLOB" else number for _, kind in columns(db, table)]
        db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", values)
    db.executescript("UPDATE reviews SET source = 'game'; UPDATE people SET notices = 'turns'")
    db.execute("PRAGMA foreign_keys = ON")


def rows(db):
    return {table: [tuple(row) for row in db.execute(f"SELECT * FROM {table}")] for table in tables(db)}


def erase_server(db, guild_id):
    db.execute("BEGIN")
    with db:
        return erasure.erase_server(db, guild_id)


def test_the_walk_finds_people_under_any_name():
    assert {("seats", "user_id"), ("seeks", "taker_id"), ("tournaments", "organiser_id")} < {
        *person_columns()
    }


@pytest.mark.parametrize(("table", "column"), person_columns())
def test_each_column_with_a_persons_id_is_exported_and_erased(db, table, column):
    assert column.endswith("_id"), "A restore looks for erased people only in columns named `…_id`."
    fill(db, 1)
    db.execute("UPDATE deal_sets SET day = '2026-01-01'")  # Erasure reads it as a date.
    empty = people.export(db, ADA)
    db.execute(f"UPDATE {table} SET {column} = ?", (ADA,))
    if column == "host_id":  # A host is exported with their seat.
        db.execute("UPDATE seats SET user_id = ?", (ADA,))
    assert people.export(db, ADA) != empty
    people.erase(db, ADA, 0)
    assert str(ADA) not in str(rows(db))


def test_erasing_a_server_takes_its_rows_from_every_table_and_no_others(db):
    fill(db, 2)
    others = rows(db)
    fill(db, 1)
    assert erase_server(db, 1)
    left = rows(db)
    assert [table for table in left if table not in NOT_A_SERVERS and left[table] != others[table]] == []
    assert (len(left["people"]), erase_server(db, 1)) == (2, False)


def test_erasing_a_server_takes_its_steps_and_its_challenges_reviews_but_leaves_the_daily(db):
    fill(db, 1)
    db.executescript("""
        INSERT INTO deal_sets (id, secret, deals, par, day) VALUES (2, '', '[]', 0, '2026-01-01');
        UPDATE deal_sets SET closed = 0;
        INSERT INTO attempts (id, set_id, user_id) VALUES (2, 2, 1);
        INSERT INTO reviews VALUES (1, 'deals', 1, 0, 1, 0), (1, 'deals', 2, 0, 1, 0);
        DELETE FROM steps;
        INSERT INTO steps VALUES ('season:1:24312'), ('season:11:24312');""")
    erase_server(db, 1)
    left = rows(db)
    assert [row[0] for row in left["attempts"]] == [row[2] for row in left["reviews"]] == [2]
    assert [row[0] for row in db.execute("SELECT id FROM deal_sets WHERE NOT closed")] == [2]
    assert left["steps"] == [("season:11:24312",)]
