from datetime import datetime, timedelta

import pytest

from bot.club.zones import zone_of


@pytest.mark.parametrize(
    ("name", "hours"), [("Europe/Madrid", 2), ("UTC", 0), ("UTC+02:00", 2), ("UTC-03:30", -3.5)]
)
def test_a_stored_name_gives_its_zone_and_the_zone_gives_the_name_back(name, hours):
    zone = zone_of(name)
    assert (str(zone), zone.utcoffset(datetime(2030, 7, 1))) == (name, timedelta(hours=hours))
