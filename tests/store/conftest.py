import sqlite3
from contextlib import closing

import pytest

from bot.store.database import Database
from bot.store.migrations import migrate


@pytest.fixture
def db():
    """The schema in memory, for tests that are not about the file or its threads."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA foreign_keys = ON")
        migrate(connection)
        yield connection


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "all fives #1.db"


@pytest.fixture
async def database(path):
    database = Database(path)
    await database.open()
    yield database
    await database.close()
