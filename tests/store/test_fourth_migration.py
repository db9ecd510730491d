"""What the fourth migration works out for games that earlier releases stored."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.engine import Rules
from bot.store import ladder, migrations, results, servers
from bot.store.ladder import Hints
from tests.tables.playing import ADA, PEOPLE, dealt, in_hand, played, resigned

FIXTURES = Path(__file__).parents[1] / "tables"


@pytest.fixture
def stored():
    """Opens a release's database, changes it as that release could have, and migrates it."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.row_factory = sqlite3.Row

        def migrated(number, changes=""):
            db.executescript((FIXTURES / f"format_{number}" / "database.sql").read_text("utf-8") + changes)
            migrations.migrate(db)
            return db

        yield migrated


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_players_own_tens_and_fives_no_longer_count_as_caught(stored, number):
    db = stored(number, "UPDATE placings SET tens = 11, fives = 11;")
    assert {*map(tuple, db.execute("SELECT tens, fives FROM placings"))} <= {(0, 0), (0, 1), (1, 0)}


def test_catches_are_counted_again_from_the_log_as_a_table_counts_them(stored):
    state = played(resigned(played(dealt(PEOPLE[:3], target=121), in_hand(6)), ADA))
    log = "".join(f"INSERT INTO log VALUES {(1, *entry)};" for entry in state.unsaved)
    game = f"""
        DELETE FROM log WHERE game_id = 1; {log}
        UPDATE games SET seed = x'{state.seed.hex()}', rules = '{{"target": 121}}' WHERE id = 1;
        INSERT INTO seats (game_id, seat, name, invited) VALUES (1, 2, '', 0);
        UPDATE placings SET tens = 11;"""
    found = [placing.catches for placing in results.load(stored(2, game), 1).placings]
    assert found == [seat.catches for seat in state.table.seats[:2]]
    assert all(map(any, zip(*found, strict=True)))


def test_a_damaged_game_does_not_stop_the_upgrade(stored):
    db = stored(1, "UPDATE placings SET tens = 11; UPDATE games SET rules = '{';")
    assert db.execute("SELECT max(tens) FROM placings").fetchone()[0] == 0


@pytest.mark.parametrize(("number", "known"), [(1, False), (2, False), (3, True)])
def test_whether_a_game_had_hints_is_known_only_from_format_3(stored, number, known):
    found = {row[0] for row in stored(number).execute("SELECT hinted FROM games WHERE started")}
    assert found == ({Hints.NONE, Hints.TAKEN} if known else {Hints.UNRECORDED})


def test_a_win_from_before_hints_were_noted_is_no_first_win(stored):
    db = stored(3, "UPDATE games SET hinted = 0, level = 'easy'; DELETE FROM log WHERE entry = 'finish';")
    (winner,) = results.load(db, 1).placings
    assert ladder.record(db, winner.user_id, None) == {("easy", Hints.UNRECORDED, True): 1}
    assert results.load(db, 1).climb is None


def test_a_forfeited_game_of_a_tournament_gets_its_winner(stored):
    forfeit = """
        UPDATE games SET kind = 'tournament', ending = 'claimed' WHERE id = 1;
        UPDATE results SET winners = '[]' WHERE game_id = 1;
        UPDATE placings SET rivals = 0, walked_off = seat = 0 WHERE result_id = 1;"""
    assert results.load(stored(3, forfeit), 1).winners == (1,)


def test_each_closed_season_gets_a_row(stored):
    db = stored(1, "DELETE FROM servers; INSERT INTO servers (guild_id, season) VALUES (100, 3);")
    assert [*map(tuple, db.execute("SELECT * FROM seasons"))] == [(100, 1, "points"), (100, 2, "points")]


def test_an_open_rematch_names_the_game_before_it(stored):
    lobby = """
        INSERT INTO games SELECT 99, guild_id, 7, NULL, host_id, rules, 1, clock, level, 0, seed, 1, 0, 0,
        'played' FROM games LIMIT 1;
        INSERT INTO games SELECT 100, guild_id, 7, NULL, host_id, rules, 1, clock, level, 1, seed, 0, 0, 0,
        NULL FROM games LIMIT 1;"""
    assert stored(1, lobby).execute("SELECT rematch_of FROM games WHERE id = 100").fetchone()[0] == 99


def test_the_dailys_post_replaces_the_morning_podium_and_knows_where_people_last_played(stored):
    db = stored(
        3,
        """
        INSERT INTO clubs VALUES (100, 300, 1, 0, NULL, NULL, 0);
        INSERT INTO posts (kind, guild_id, subject, channel_id) VALUES ('morning', 100, 1, 300);
        INSERT INTO deal_sets (id, secret, deals, par, day, ends_at) VALUES (9, '', '', 0, '2025-12-31', 1);
        INSERT INTO set_players VALUES (99, 9, 2, 'Bob', 'Bob');""",
    )

    def rows(query):
        return [*map(tuple, db.execute(query))]

    assert rows("SELECT daily_post FROM clubs") == [(1,)]
    assert not rows("SELECT * FROM posts WHERE kind = 'morning'")
    assert rows("SELECT guild_id, day FROM daily_servers") == [(99, "2025-12-31"), (100, "2026-01-01")]
    assert rows("SELECT user_id, guild_id FROM daily_players") == [(2, 100)]


@pytest.mark.parametrize(("changes", "own"), [({}, False), ({"peg": True}, True), ({"target": 31}, True)])
def test_a_server_has_its_own_rules_only_if_they_were_not_the_standard_ones(stored, changes, own):
    rules = Rules(**changes)
    db = stored(3, f"REPLACE INTO servers (guild_id, rules) VALUES (7, '{servers.rules_to_text(rules)}');")
    assert (servers.has_own_rules(db, 7), servers.settings(db, 7).rules) == (own, rules)
