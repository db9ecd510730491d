"""A weekly tournament keeps to its schedule, and ends only when someone means it to or nobody comes."""

from datetime import datetime
from zoneinfo import ZoneInfo

from tests.support.club import text
from tests.support.tournaments import showing

MADRID = ZoneInfo("Europe/Madrid")


def stamp(at):
    return f"<t:{at.timestamp():.0f}:F>"


async def down_until(club, at):
    await club.restart(down_for=at.timestamp() - club.env.now().timestamp())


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
