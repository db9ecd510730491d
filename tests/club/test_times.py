from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.club.times import BadTime, read_time
from bot.tables.refusal import Refusal

# A Friday. The clocks go back at 02:00 on Sunday.
NOW = datetime(2026, 10, 23, 16, 10, tzinfo=ZoneInfo("Europe/Dublin"))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("20:00", "10-23 20:00 +0100"),
        (" 8 PM", "10-23 20:00 +0100"),
        ("at 7:30pm", "10-23 19:30 +0100"),
        ("in 30m", "10-23 16:40 +0100"),
        ("in 1h30m", "10-23 17:40 +0100"),
        ("in 48 hours", "10-25 15:10 +0000"),
        ("now", "10-23 16:10 +0100"),
        ("fri 19:30", "10-23 19:30 +0100"),
        ("fri 10:00", "10-30 10:00 +0000"),
        ("10am friday", "10-30 10:00 +0000"),
        ("monday at 8pm", "10-26 20:00 +0000"),
        ("tomorrow 09:00", "10-24 09:00 +0100"),
        ("3 nov 20:00", "11-03 20:00 +0000"),
        ("2026-11-03 20:00", "11-03 20:00 +0000"),
        (f"<t:{int(NOW.timestamp()) + 600}:F>", "10-23 16:20 +0100"),
    ],
)
def test_a_time_is_read_as_people_type_it(typed, meant):
    assert f"{read_time(typed, NOW):%m-%d %H:%M %z}" == meant


@pytest.mark.parametrize(
    ("why", "texts"),
    [
        (BadTime.PAST, ["10:00", "yesterday 8pm", "5 min ago", "<t:1000>", "last fri 20:00"]),
        (
            BadTime.UNREADABLE,
            ["soon", "8", "25:00", "8pm EST", "feb 30 8pm", "8pm or 9pm", f"<t:{10**30}>", " "],
        ),
        (BadTime.NO_HOUR, ["tomorrow", "sat", "in 3 days"]),
        (BadTime.AM_OR_PM, ["7:30", "sat 9:00"]),
        (BadTime.DAY_OR_MONTH, ["11/12 20:00"]),
        (BadTime.CLOCKS_CHANGE, ["sun 01:30", "2027-03-28 01:30"]),
        (BadTime.TOO_FAR, ["2030-01-01 20:00"]),
    ],
)
def test_any_other_is_refused_with_its_cause(why, texts):
    for typed in texts:
        with pytest.raises(Refusal) as refused:
            read_time(typed, NOW)
        assert refused.value.why is why, typed
