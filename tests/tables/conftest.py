from datetime import UTC
from functools import partial

import pytest

from bot.features.deals.rules import DealService
from bot.features.tournaments import steps
from bot.features.tournaments.director import Director
from bot.features.tournaments.duplicate import Duplicates
from bot.features.tournaments.store import SERVERS_WITH_STEPS
from bot.scheduler import Scheduler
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
    """A scheduler that runs tournaments, and the service that plays deals, with no Discord at all."""

    async def no_thread(*_):
        return Place(PlaceKind.GUEST, CHANNEL, GUILD)

    async def stays(guild_id, user_id):
        return False

    events = Scheduler(club.database, lambda: club.time, UTC)
    events.deals, duplicates = DealService(events), Duplicates(events)
    director = Director(club.registry, no_thread)
    events.add(partial(steps.tournament_steps, director, duplicates, stays), SERVERS_WITH_STEPS)
    club.registry.on_change.append(events.table_changed)
    events.on_change.append(club.notice)
    yield events
    await events.close()
