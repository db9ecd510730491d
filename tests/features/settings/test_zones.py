from datetime import datetime, timedelta

import pytest

from bot.features.settings.zones import suggest_zones, zones_named
from bot.store.servers import zone_of
from bot.ui.words import codes


@pytest.mark.parametrize(
    ("name", "hours"), [("Europe/Madrid", 2), ("UTC", 0), ("UTC+02:00", 2), ("UTC-03:30", -3.5)]
)
def test_a_stored_name_gives_its_zone_and_the_zone_gives_the_name_back(name, hours):
    zone = zone_of(name)
    assert (str(zone), zone.utcoffset(datetime(2030, 7, 1))) == (name, timedelta(hours=hours))


MEANINGS = {
    " new york": "America/New_York",
    "europe/madrid": "Europe/Madrid",
    "SÃO PAULO": "America/Sao_Paulo",
    "Londres": "Europe/London",
    "London": "Europe/London",
    "US/Pacific": "US/Pacific",
    "Mumbai": "Asia/Kolkata",
    "Houston": "America/Chicago",
    "Beijing": "Asia/Shanghai",
    "India": "Asia/Kolkata",
    "Japão": "Asia/Tokyo",
    "Argentina": "America/Argentina/Buenos_Aires",
    "California": "America/Los_Angeles",
    "Spain": "Europe/Madrid Atlantic/Canary",
    "Córdoba": "America/Argentina/Cordoba Europe/Madrid",
    "utc": "UTC",
    "GMT+0": "UTC",
    "UTC+2": "UTC+02:00",
    "gmt − 4": "UTC-04:00",
    "+05:30": "UTC+05:30",
    "-330": "UTC-03:30",
    "Etc/GMT+2": "UTC-02:00 UTC+02:00",
    **dict.fromkeys(("UTC+25", "UTC+2:75", "UTC+5.5", "Madrid+2", "Narnia", "../etc", ""), ""),
}


@pytest.mark.parametrize("typed", MEANINGS)
def test_a_zone_is_read_from_its_name_a_place_or_an_offset(typed):
    assert zones_named(typed, codes()) == MEANINGS[typed].split()


@pytest.mark.parametrize(
    ("typed", "first"),
    [("nueva y", "America/New_York"), ("hous", "America/Chicago"), ("utc+2", "UTC+02:00"), ("ut", "UTC")],
)
def test_the_likeliest_zone_is_suggested_first_and_each_label_can_itself_be_typed(typed, first):
    suggested = suggest_zones(typed, codes(), 25)
    assert next(iter(suggested.values())) == first
    for label, zone in suggested.items():
        assert zones_named(label, codes()) == zones_named(zone, codes()) == [zone]


async def test_an_offset_is_kept_with_a_word_on_summer_time_and_an_ambiguous_name_changes_nothing(club):
    async def choose(typed):
        return club.said(await club.slash(club.mod, "fives-admin settings", timezone=typed))

    assert "summer time" not in await choose("Mumbai")
    said = await choose("UTC+2")
    assert ("`UTC+02:00`, where it is 02:00" in said, "no summer time" in said) == (True, True)
    assert "different times: `Europe/Madrid` or `Atlantic/Canary`" in await choose("Spain")
    assert club.sql("SELECT timezone FROM servers") == [("UTC+02:00",)]
