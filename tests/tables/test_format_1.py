"""Files that the first release wrote. Every later release is held to them."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.engine import Rules
from bot.features.ranking import store as ranking_store
from bot.records.endings import Presence
from bot.records.format import verify
from bot.store import messages, people, results, servers
from bot.store.database import Database
from bot.tables import archive
from bot.tables.registry import Registry
from bot.tables.table import Stage
from tests.tables.playing import ADA, BO, CHANNEL, CY, GUILD

FILES = Path(__file__).parent / "format_1"
DUMP = (FILES / "database.sql").read_text(encoding="utf-8")
RECORD = (FILES / "record.json").read_bytes()


@pytest.fixture
async def old(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as db:
        db.executescript(DUMP)
    database = Database(tmp_path / "old.db")
    await database.open()
    yield database
    await database.close()


async def test_once_migrated_it_has_the_schema_of_a_new_database(old, database):
    def schema(db):
        return sorted(row[0] for row in db.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL"))

    assert await old.read(schema) == await database.read(schema)


async def test_its_lobby_and_its_game_go_on(old):
    registry = Registry(old, lambda: 2000.0, computer_pause=0, steady=lambda: 0)
    try:
        await registry.load()
        live, lobby = registry.tables.values()
        assert (lobby.table.stage, lobby.table.host_id) == (Stage.LOBBY, BO)
        seats = [(seat.user_id, seat.invited) for seat in lobby.table.seats]
        assert seats == [(BO, False), (ADA, True), (None, False)]
        view = live.view(ADA)
        assert (view.hand, view.scores) == (("QH", "5H", "AC", "5D", "2D"), (15, 1, 0))
        assert (live.table.seats[2].presence, live.table.pause_votes) == (Presence.AWAY, {1})
        assert (await old.read(messages.load, live.table.id))["table", -1][:2] == (CHANNEL, 9001)
        await live.move(ADA, view.legal[:1], 25)
        assert live.move_number == 26
    finally:
        await registry.close()


async def test_its_finished_games_replay_to_their_stored_results(old):
    found = []
    for game_id in range(1, 6):
        game = await archive.ended(old, game_id)
        verified = verify(game.record())
        assert game.frames()[-1].scores == game.table.result.scores
        found.append((verified.ending, game.table.result.scores, verified.winner, game.table.result.voided))
    assert found == [
        ("played", (21, 33), 1, False),
        ("played", (0, 20), 1, False),
        ("resigned", (8, 0), 1, False),
        ("resigned", (1, 3), 1, True),
        ("abandoned", (0, 0), None, False),
    ]


@pytest.mark.parametrize("rebuild", [False, True])
async def test_its_boards_are_whole(old, rebuild):
    if rebuild:
        await old.write(results.rebuild)
    all_time = await old.read(ranking_store.leaderboard, GUILD, ADA, season=results.ALL_TIME)
    assert [line[:6] for line in all_time.lines] == [
        (1, BO, "Zoë", 2, 53, 2),
        (2, ADA, "Ada", 2, 21, 0),
        (3, -1, "Former player", 1, 0, 0),
        (3, CY, "Cy", 1, 0, 0),
    ]
    rated = await old.read(ranking_store.leaderboard, GUILD, ADA, "rating")
    assert [(line.user_id, line.skill.rating) for line in rated.lines] == [(BO, 1605), (ADA, 1395)]


@pytest.mark.parametrize("rebuild", [False, True])
async def test_its_totals_and_ratings_are_kept(old, rebuild):
    def figures(db):
        return [sorted(map(tuple, db.execute(f"SELECT * FROM {name}"))) for name in ("totals", "ratings")]

    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(DUMP)
        totals, ratings = figures(db)
    if rebuild:
        await old.write(results.rebuild)
    assert await old.read(figures) == [totals, [pytest.approx(row, rel=1e-12) for row in ratings]]


@pytest.mark.parametrize("rebuild", [False, True])
async def test_its_results_name_their_winners_and_those_who_resigned(old, rebuild):
    if rebuild:
        await old.write(results.rebuild)
    found = [await old.read(results.load, game_id) for game_id in range(1, 6)]
    # In the second the winner's partner had left, and in the third the winner is a computer.
    assert [result.winners for result in found] == [(1,), (1,), (1,), (1,), ()]
    assert [[p.seat for p in result.placings if p.resigned] for result in found] == [[], [3], [0], [0], []]


async def test_its_settings_and_preferences_are_kept(old):
    assert (await old.read(servers.settings, GUILD))[:3] == (Rules(peg=True), "slow", 2)
    assert await old.read(people.preferences, BO) == people.Preferences(False, True, True)


async def test_its_record_verifies_and_is_the_game_in_the_database(old):
    shown = "70dfd5de7bcc7d4c9bc6c21c753a521dbc74d6cfda10ebdd5c04173e7b002aed"
    assert verify(RECORD, shown) == verify((await archive.ended(old, 1)).record())
