from datetime import UTC

import pytest

from bot.club import service
from bot.store.database import Database
from bot.tables.place import Place, PlaceKind
from tests.store.conftest import db  # noqa: F401
from tests.tables.club import Club
from tests.tables.playing import CHANNEL, GUILD


@pytest.fixture
async def database(tmp_path, quick_disk):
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


@pytest.fixture
async def events(club):
    """The club's tournaments, offers and daily, with no Discord at all."""

    async def no_thread(*_):
        return Place(PlaceKind.GUEST, CHANNEL, GUILD)

    async def stays(guild_id, user_id):
        return False

    events = service.Club(club.registry, club.players, lambda: club.time, UTC, no_thread, no_thread, stays)
    club.registry.on_change.append(events.table_changed)
    events.on_change.append(club.notice)
    yield events
    await events.close()
    await events.daily.close()
