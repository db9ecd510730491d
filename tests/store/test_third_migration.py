"""What the third migration makes of rows that release 1.1.0 wrote, beyond those in its saved database."""

import sqlite3
from contextlib import closing

import pytest

from bot.features.daily import store as daily_store
from bot.features.deals import attempts
from bot.features.tournaments import store as tournaments_store
from bot.store import games, posts
from bot.store.migrations import migrate
from bot.tables.place import Place, PlaceKind
from bot.tables.saving import place_of
from tests.tables.playing import ADA, CHANNEL, CY, GUILD
from tests.tables.test_format_2 import DUMP, WRITTEN_AT


@pytest.fixture
def migrated():
    """`migrated(script)` is the saved database, changed by a script in its own format and then migrated."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.row_factory = sqlite3.Row

        def migrated(script=""):
            db.executescript(DUMP + script)
            db.execute("PRAGMA foreign_keys = ON")
            migrate(db)
            assert not db.execute("PRAGMA foreign_key_check").fetchall()
            return db

        yield migrated


def test_each_game_gets_its_kind_of_place_and_a_guest_leaves_its_channel_to_the_owner(migrated):
    db = migrated("""
        UPDATE games SET guild_id = 0, channel_id = 5 WHERE id = 1;
        UPDATE games SET channel_id = 301 WHERE id = 3;
        UPDATE games SET channel_id = parent_id WHERE id = 4;""")
    assert [place_of(games.row_of(db, game)) for game in (1, 2, 3, 4)] == [
        Place(PlaceKind.DM, 5),
        Place(PlaceKind.CHANNEL, CHANNEL, GUILD),
        Place(PlaceKind.THREAD, 301, GUILD, CHANNEL),
        Place(PlaceKind.GUEST, CHANNEL, GUILD),
    ]
    games.create(db, games.row_of(db, 4), [])
    with pytest.raises(sqlite3.IntegrityError):
        games.create(db, games.row_of(db, 2), [])


def never_came(seat):
    """The script by which the clock made all of a seat's moves in the first pairing's game."""
    return f"""
        UPDATE log SET author = 'clock' WHERE game_id = 3 AND seat = {seat};
        INSERT INTO log SELECT 3, max(number) + 1, 0, {seat}, 'clock', 'away' FROM log WHERE game_id = 3;
        UPDATE placings SET walked_off = 1, played = 0 WHERE result_id = 2 AND seat = {seat};"""


NO_GAME = "UPDATE pairings SET game_id = NULL WHERE id = 1;"
PAIRINGS = {
    "played": ("", False),
    "resigned after a move": ("INSERT INTO log VALUES (3, 99, 0, 1, 'person', 'resign');", False),
    "one never came": (never_came(1), True),
    "neither came": (never_came(0) + never_came(1) + "DELETE FROM placings WHERE result_id = 2;", True),
    "one withdrew before the deal": (NO_GAME, True),
    "named by a moderator": (NO_GAME + "UPDATE pairings SET ruled = 1;", False),
    "between computers": (NO_GAME + "UPDATE competitors SET user_id = NULL WHERE id IN (1, 3);", False),
    "a bye": (NO_GAME + "UPDATE pairings SET second = NULL WHERE id = 1;", False),
}


@pytest.mark.parametrize(("script", "forfeit"), PAIRINGS.values(), ids=PAIRINGS)
def test_a_pairing_that_was_decided_without_play_is_marked_as_a_forfeit(migrated, script, forfeit):
    decided, under_way = tournaments_store.load(migrated(script), 1).pairings
    assert (decided.forfeit, under_way.forfeit) == (forfeit, False)


def test_a_post_keeps_its_message_and_a_final_one_stays_final(migrated):
    db = migrated("INSERT INTO posts VALUES ('podium', 100, 7, 301, 55, 2, 0);")
    assert posts.kept(db, GUILD) == [posts.Post("tournament", GUILD, 1, CHANNEL, 1456074443980800103, 1)]
    assert posts.find(db, "podium", GUILD, 7) == posts.Post("podium", GUILD, 7, 301, 55, 2, kept=0)


@pytest.mark.parametrize("begun", [False, True])
def test_an_open_challenge_is_among_its_challengers_games_and_still_awaits_its_friend(migrated, begun):
    script = f"""
        UPDATE deal_sets SET ends_at = {WRITTEN_AT + 60} WHERE id = 2;
        INSERT INTO entrants VALUES (100, 2, 1, 'Ada', ''), (100, 2, 3, 'Cy', '');
        INSERT INTO challenges VALUES (2, 100, 300, 1, 3, 0);"""
    db = migrated(script + """INSERT INTO attempts VALUES (2, 2, 1, '[["stand"]]', '[]', NULL, 0);""" * begun)
    assert [(own.set.id, own.move_number) for own in attempts.under_way(db, ADA, WRITTEN_AT)] == [(2, begun)]
    (challenge,) = daily_store.challenges_awaiting(db, CY, WRITTEN_AT)
    assert ([side.name.shown for side in challenge.sides], challenge.withdrawn) == (["Ada", "Cy"], False)


SOLO = "UPDATE seats SET user_id = NULL WHERE game_id = 2 AND seat;"
CLOCKS = {
    "one person": (SOLO, True),
    "two people": ("", False),
    "a lobby": (SOLO + "UPDATE games SET started = 0;", False),
    "a tournament's": (SOLO + "UPDATE games SET kind = 'tournament';", False),
    "an ended game": (SOLO + "UPDATE games SET ending = 'moderator' WHERE id = 2;", False),
}


@pytest.mark.parametrize(("script", "extended"), CLOCKS.values(), ids=CLOCKS)
def test_only_one_persons_open_game_against_computers_gets_a_week_more(migrated, script, extended):
    db = migrated(
        f"UPDATE games SET due_at = 900, remind_at = 450, shown_due_at = 900 WHERE id = 2; {script}"
    )
    clock = db.execute("SELECT due_at, remind_at, shown_due_at FROM games WHERE id = 2").fetchone()
    week_later = 900 + 7 * 24 * 3600
    assert clock[:2] == ((week_later, week_later) if extended else (900, 450))
    assert not (extended and clock["shown_due_at"])
