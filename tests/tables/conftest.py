import pytest

from bot.store.database import Database
from tests.store.conftest import db  # noqa: F401
from tests.tables.club import Club


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "allfives.db")
    await database.open()
    yield database
    await database.close()


@pytest.fixture
async def club(database, caplog):
    club = Club(database)
    await club.start()
    yield club
    await club.registry.close()
    assert not [record for record in caplog.get_records("call") if record.exc_info]
