"""Files that release 1.1.0 wrote. Every later release is held to them."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.features.daily.rules import sit_down
from bot.features.deals.rules import view_of
from bot.features.ranking import store as ranking_store
from bot.features.tournaments.director import BREAK_SECONDS
from bot.records.format import verify
from bot.store import people, results
from bot.store.database import Database
from bot.store.people import Name
from bot.tables import archive
from tests.tables.club import Club
from tests.tables.playing import ADA, BO, CHANNEL, CY, DI, GUILD

FILES = Path(__file__).parent / "format_2"
DUMP = (FILES / "database.sql").read_text(encoding="utf-8")
RECORD = (FILES / "record.json").read_bytes()
WRITTEN_AT = 1767225600.0


@pytest.fixture
async def old(request, tmp_path, quick_disk):
    with closing(sqlite3.connect(tmp_path / "old.db")) as db:
        db.executescript(request.module.DUMP)
    database = Database(tmp_path / "old.db")
    await database.open()
    yield database
    await database.close()


@pytest.fixture
async def club(old):
    club = Club(old)
    club.time = WRITTEN_AT
    await club.start()
    yield club
    await club.registry.close()


async def test_it_has_the_schema_of_a_new_database(old, database):
    def schema(db):
        return sorted(row[0] for row in db.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL"))

    assert await old.read(schema) == await database.read(schema)


async def test_its_game_goes_on(club):
    live = await club.registry.owner(CHANNEL)
    assert (live.table.people, live.move_number, live.view().scores) == ([ADA, CY], 16, (0, 18))
    assert " ".join(live.view(CY).hand) == "QS JS 8S 6S 2S AH TH AC 6C 7D 3D 2D"
    await club.finish(live)
    assert verify((await archive.ended(club.database, live.table.id)).record()).ending == "played"


async def test_its_daily_goes_on_from_the_same_card(old, events, quick_daily):
    attempt = await old.write(sit_down, events.now(), BO, Name("Zoë"), GUILD)
    assert (attempt.scores, attempt.lines[1]) == ((-10,), ("stand", "TD", "KD"))
    while not attempt.between_deals:
        attempt = await events.deals.move(attempt, attempt.move_number, view_of(attempt).legal[0])
    assert len(attempt.scores) == 2
    assert await old.write(sit_down, events.now(), BO, Name("Zoë"), GUILD) == attempt


async def test_its_tournament_goes_on_to_a_round_between_the_winners(club, events):
    (live,) = await club.registry.of_player(DI)
    assert (live.move_number, live.view(DI).hand) == (3, ("JS", "TS", "5S", "KH", "6D"))
    await club.finish(live)
    events.start()
    await club.until_tournament(lambda cup: all(pairing.outcome for pairing in cup.current))
    club.time += BREAK_SECONDS
    events.look(GUILD)
    cup = await club.until_tournament(
        lambda cup: cup.round == 2 and all(pairing.playing for pairing in cup.current)
    )
    winner = live.table.seats[live.table.result.winners[0]].user_id
    assert {CY, winner} in [{cup.entrants[n].user_id for n in pairing.entrants} for pairing in cup.current]


@pytest.mark.parametrize("rebuild", [False, True])
async def test_its_leaver_lost_though_ahead(old, rebuild):
    if rebuild:
        await old.write(results.rebuild)
    result = await old.read(results.load, 1)
    assert (result.scores, result.winners) == ((0, 14), (0,))
    assert [placing.resigned for placing in result.placings] == [False, True]
    rated = await old.read(ranking_store.leaderboard, GUILD, ADA, "rating")
    assert [(line.user_id, line.skill.rating) for line in rated.lines] == [(ADA, 1605), (BO, 1395)]


async def test_its_preferences_are_kept(old):
    kept = await old.read(people.preferences, DI)
    assert (kept.pictures, kept.listed, kept.language) == (False, False, "es")


async def test_its_record_verifies_and_is_the_game_in_the_database(old):
    shown = "cd9d6568d1fc7f76793d09bbee0d62cbd7169e551773f2aa9d4b33b6ce8a69ab"
    assert verify(RECORD, shown) == verify((await archive.ended(old, 1)).record())
