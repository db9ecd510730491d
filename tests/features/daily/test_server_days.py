"""Each server plays the daily on its own date. The host is on UTC, and the clock starts with 2026."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.club import has_picture, text
from tests.support.daily import (
    day_posts,
    down_until,
    finish_daily,
    in_zone,
    offered,
    open_daily,
    skip_to_the_end,
    wait_until,
)

pytestmark = pytest.mark.usefixtures("quick_daily")


def date_of(message):
    return re.search(r"The daily, 2026-(\d\d-\d\d)", text(message))[1]


def streak_of(last_screen):
    return int(re.search(r"Streak: \*\*(\d+)", text(last_screen))[1])


async def server_in(club, zone, *members):
    """A channel of another server in this zone, and these people as its members."""
    guild = club.env.create_guild(zone)
    there, joined = guild.create_text_channel("cards"), [guild.add_member(each.user) for each in members]
    club.sql("INSERT INTO servers (guild_id, timezone) VALUES (?, ?)", guild.id, zone)
    return there, *joined


async def test_four_evenings_in_port_of_spain_are_four_dailies_and_a_streak_of_four(club):
    await in_zone(club, "America/Port_of_Spain")
    played = []
    for evening in ((1, 23, 30), (3, 0, 30), (3, 23, 30), (5, 0, 30)):  # 19:30 and 20:30 there, in turn
        await wait_until(club, 1, *evening)
        last = await finish_daily(club, club.ann)
        played.append((date_of(last), streak_of(last)))
    assert played == [("01-01", 1), ("01-02", 2), ("01-03", 3), ("01-04", 4)]
    assert "**4 days**" in text(day_posts(club)[-1])


async def test_a_date_has_one_attempt_across_servers_and_a_dm_follows_the_last_of_them(club):
    there, ann_there = await server_in(club, "Asia/Tokyo", club.ann)
    await wait_until(club, 1, 1, 20)
    assert date_of(club.answer(await club.slash_in_dm(club.ann, "daily"))) == "01-01"
    assert date_of(await finish_daily(club, ann_there, there)) == "01-02"
    assert date_of(club.answer(await club.slash_in_dm(club.ann, "daily"))) == "01-02"
    await wait_until(club, 1, 2, 12)
    assert "Total" in text(await open_daily(club, club.ann))
    assert "Ann" in text(*day_posts(club))


@pytest.mark.parametrize(
    ("old", "new", "dates"),
    [
        ("Pacific/Pago_Pago", "Pacific/Kiritimati", ["01-01", "01-03", "01-04"]),
        ("Pacific/Kiritimati", "Pacific/Pago_Pago", ["01-02", "01-02", "01-03"]),
    ],
)
async def test_a_change_of_zone_gives_no_second_attempt_and_breaks_no_streak(club, old, new, dates):
    await in_zone(club, old)
    played = []
    for day in (1, 2, 3):
        await wait_until(club, 1, day, 20)
        screen = await open_daily(club, club.ann)
        played.append(date_of(await skip_to_the_end(club, club.ann, screen) if offered(screen) else screen))
        await in_zone(club, new)
    assert played == dates
    assert streak_of(screen) == len({*dates}) == club.sql("SELECT count(*) FROM attempts")[0][0]
    assert f"**{len({*dates})} days**" in text(day_posts(club)[-1])
    await wait_until(club, 1, 5, 20)
    assert streak_of(await finish_daily(club, club.ann)) == 1


async def test_cards_stay_hidden_until_the_date_has_closed_in_every_server_that_plays(club):
    there, bob_there = await server_in(club, "America/Los_Angeles", club.bob)
    await down_until(club, 1, 1, 12)
    last = await finish_daily(club, club.ann)
    await open_daily(club, bob_there, there)
    await down_until(club, 1, 2, 8, 59)
    _, post = day_posts(club)
    assert ["👑" in text(post), has_picture(post)] == [True, False]
    for key in ("af:daily-deals:1", "af:daily-lines:1:1"):
        assert "stay secret" in club.said(await club.click(club.ann, last, key))
    await club.wait(62)
    assert has_picture(post)
    assert "Secret " in club.said(await club.click(club.ann, last, "af:daily-deals:1"))


async def test_a_date_stays_open_for_a_server_that_moves_west_and_a_closed_one_is_never_dealt(club):
    await finish_daily(club, club.ann)
    await in_zone(club, "America/Port_of_Spain")
    await down_until(club, 1, 2, 3)
    assert date_of(await open_daily(club, club.bob)) == "01-01"
    there, cat_there = await server_in(club, "Pacific/Honolulu", club.cat)
    await down_until(club, 1, 2, 6)
    assert date_of(await open_daily(club, cat_there, there)) == "01-02"


@pytest.mark.parametrize("number", [2, 3])
async def test_an_attempt_and_its_board_carry_over_an_upgrade_in_the_middle_of_a_day(club, number):
    dump = (Path(__file__).parents[2] / "tables" / f"format_{number}" / "database.sql").read_text("utf-8")

    def put_the_old_database_in_place():
        path = Path(club.settings.database)
        for file in path.parent.glob(f"{path.name}*"):
            file.unlink()
        with closing(sqlite3.connect(path)) as db, db:
            db.executescript(dump)
            db.execute("UPDATE attempts SET user_id = ? WHERE id = 1", (club.bob.id,))
            entries = "entrants" if number == 2 else "set_players"
            db.execute(f"UPDATE {entries} SET (guild_id, user_id) = (?, ?)", (club.guild.id, club.bob.id))

    await club.restart(down_for=12 * 3600, meanwhile=put_the_old_database_in_place)
    await in_zone(club, "America/Port_of_Spain")
    await down_until(club, 1, 2, 2)  # 22:00 there, and an hour after the earlier release would have closed it
    screen = club.answer(await club.slash_in_dm(club.bob, "daily"))
    assert "The daily, 2026-01-01 · Deal 2 of 5" in text(screen)
    assert streak_of(await skip_to_the_end(club, club.bob, screen)) == 1
    await open_daily(club, club.ann)
    assert "**1 day**" in text(*day_posts(club))
