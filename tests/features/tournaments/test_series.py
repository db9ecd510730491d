"""A weekly tournament keeps to its schedule, and ends only when someone means it to or nobody comes."""

import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from bot.features.tournaments import store as tournaments_store
from bot.features.tournaments.store import Close
from bot.store import games, posts
from bot.store.database import Database
from tests.support.club import text
from tests.support.tournaments import announce, edit, letters, post, quick_round, showing
from tests.tables.test_format_3 import DUMP, GUILD

MADRID = ZoneInfo("Europe/Madrid")
WEEK = 7 * 24 * 3600


def stamp(at):
    return f"<t:{at.timestamp():.0f}:F>"


async def down_until(club, at):
    await club.restart(down_for=at.timestamp() - club.env.now().timestamp())


async def stay_entered(club, member):
    joined = club.answer(await club.click(member, post(club), "Join"))
    await club.click(member, joined, "Enter me every week")


async def weekly_duplicate(club, opens):
    await club.slash(club.mod, "fives-admin settings", timezone="Madrid")
    options = {"format": "duplicate", "days": 7, "deals": 5, "weekly": True}
    await club.slash(club.mod, "fives-admin tournament", starts=f"{opens:%Y-%m-%d %H:%M}", **options)


async def test_a_week_of_a_duplicate_ends_at_the_same_hour_when_the_clocks_change(club, quick_daily):
    opens = datetime(2026, 3, 22, 20, tzinfo=MADRID)
    await weekly_duplicate(club, opens)
    await down_until(club, opens.replace(minute=1))
    assert f"Closes {stamp(opens.replace(day=29))}" in text(showing(club, "Duplicate, ")[-1])


async def test_a_week_that_opens_late_does_not_make_the_next_one_late(club, quick_daily):
    opens = datetime(2026, 1, 4, 20, tzinfo=MADRID)
    await weekly_duplicate(club, opens)
    await down_until(club, opens.replace(hour=23))
    assert f"Closes {stamp(opens.replace(day=11))}" in text(showing(club, "Duplicate, ")[-1])


async def test_a_series_follows_the_clocks_of_the_zone_that_its_time_was_typed_in(club):
    first = datetime(2026, 3, 6, 20, tzinfo=ZoneInfo("America/New_York"))
    await announce(club, starts="6 mar 8pm ET", weekly=True)
    await club.slash(club.mod, "fives-admin settings", timezone="Madrid")
    await edit(club, starts="2026-03-06 21:00")
    await down_until(club, first.replace(hour=21, minute=1))
    assert stamp(first.replace(day=13, hour=21)) in text(post(club))


async def test_cancel_asks_whether_for_this_week_or_every_week_and_the_entrants_hear_which(club):
    await announce(club, weekly=True)
    await stay_entered(club, club.ann)
    for label in ("Cancel this week", "Cancel every week"):
        asked = club.answer(await club.click(club.mod, post(club), "Cancel"))
        assert "under way" not in text(asked)
        await club.click(club.mod, asked, label)
    first, second = map(text, showing(club, "Swiss"))
    assert ("will not be held again" in first, "will not be held again" in second) == (False, True)
    this_week, every_week = letters(club, club.ann)
    assert ("this week" in this_week, "will not be held again" in every_week) == (True, True)
    assert club.sql("SELECT max(starts_at) - min(starts_at) FROM tournaments") == [(WEEK,)]


async def test_a_series_stops_after_two_empty_weeks_in_a_row_and_its_organiser_is_told(club):
    await announce(club, weekly=True, rounds=1, starts="20:00")
    for day, played in ((1, False), (8, True), (15, False), (22, False)):
        for member in (club.ann, club.bob, club.cat) * played:
            await club.click(member, post(club), "Join")
        await down_until(club, datetime(2026, 1, day, 20, 1, tzinfo=UTC))
        await quick_round(club)
    assert len(showing(club, "Swiss")) == 4
    assert ["will not be held again" in letter for letter in letters(club, club.mod)] == [False, False, True]
    assert "will not be held again" in text(post(club))


@asynccontextmanager
async def upgraded(tmp_path, script):
    """Release 1.2.0's database, changed by `script`. It has a duplicate (1) and a Swiss under way (2)."""
    with closing(sqlite3.connect(tmp_path / "old.db")) as db, db:
        db.executescript(DUMP + script)
    database = Database(tmp_path / "old.db")
    await database.open()
    try:
        yield database.read
    finally:
        await database.close()


async def test_a_series_that_release_1_2_0_cancelled_stays_cancelled_and_its_games_go_on(tmp_path):
    script = "UPDATE tournaments SET closed = 'cancelled', weekly = '2026-01-01T00:00:00' WHERE id = 2"
    async with upgraded(tmp_path, script) as read:
        cup = await read(tournaments_store.load, 2)
        game = await read(games.row_of, cup.pairings[0].game_id)
    assert (cup.closed, game.kind, game.last_hand_at) == (Close.SERIES_CANCELLED, "ranked", None)


async def test_an_upgrade_gives_places_again_after_a_removal_and_keeps_an_open_role_call_true(tmp_path):
    script = """
        UPDATE tournaments SET closed = 'played' WHERE id = 1;
        UPDATE entrants SET status = 'removed' WHERE id = 2;
        UPDATE posts SET message_id = 9 WHERE kind = 'role call'"""
    async with upgraded(tmp_path, script) as read:
        with_steps, kept = await read(tournaments_store.unfinished, GUILD), await read(posts.kept, GUILD)
    assert {cup.id for cup in with_steps} == {1, 2}
    assert [each.subject for each in kept if each.kind == "role call"] == [2]


async def test_someone_who_has_left_the_server_does_not_stay_entered(club):
    await announce(club, weekly=True, starts="20:00")
    for member in (club.ann, club.bob):
        await stay_entered(club, member)
    club.backend.remove_member(club.guild.id, club.bob.id)
    await club.wait(club.seconds_until(2026, 1, 1, 20, 1))
    assert "**1 entrant:** Ann" in text(post(club))
    assert (len(letters(club, club.ann)), letters(club, club.bob), club.pings(club.bob)) == (3, [], [])
