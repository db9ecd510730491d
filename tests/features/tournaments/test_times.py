import random
from contextlib import suppress
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.features.tournaments.times import FURTHEST, BadTime, read_time
from bot.tables.refusal import Refusal

# A Friday. The clocks go back at 02:00 on Sunday.
NOW = datetime(2026, 10, 23, 16, 10, tzinfo=ZoneInfo("Europe/Dublin"))
MONDAY, SUNDAY = NOW + timedelta(days=3), NOW + timedelta(days=2)
SMALL_HOURS = NOW.replace(day=24, hour=0, minute=30)  # It is still Friday in New York.

READ = {
    "2026-10-23 16:10 +0100": "now|ahora|agora",
    "2026-10-23 16:20 +0100": f"<t:{int(NOW.timestamp()) + 600}:F>|in ten minutes|in 600s",
    "2026-10-23 16:40 +0100": "in 30m|30 min|em 30 minutos|in half an hour|en media hora|daqui a meia hora",
    "2026-10-23 17:40 +0100": "in 1h30m|em 1h30|in 1.5 hours|en 1,5 horas|en hora y media"
    "|in an hour and a half|in 1 hour and 30 minutes",
    "2026-10-23 18:10 +0100": "en 2 horas|dentro de dos horas|2 hours|in 2h",
    "2026-10-23 19:30 +0100": "at 7:30pm|fri 19:30|a las 7 y media de la tarde|às sete e meia da noite",
    "2026-10-23 20:00 +0100": "20:00| 8 PM|8 p.m.|8\u202fp.\u00a0m.|20h|20 hrs|20:00h|às 20 horas|a las 20"
    "|fri 20h|Friday, 8pm|sexta às 20h|SEXTA-FEIRA AS 20H|viernes 20:00|this friday @ 8pm|tonight 8"
    "|8 o'clock tonight|this evening at eight|esta noche a las 8|hoje à noite às 8|hoy 20|２０:００"
    "|21:00 Europe/Madrid|21:00 CEST|16h BRT|16h (horário de Brasília)|12pm PT|3pm EDT|noon pacific",
    "2026-10-23 20:30 +0100": "8.30pm|20h30|20h30min|20h 30min|20.30|hoy 20:30",
    "2026-10-23 21:00 +0100": "20:00 UTC|20:00utc|8pm GMT|22:00 UTC+2|17h GMT-3|17:00 UTC−03:00|22:00 +0200",
    "2026-10-23 22:30 +0100": "tonight 10:30",
    "2026-10-24 00:00 +0100": "midnight|12am|00:00|24:00|tonight 12|midnight tonight|hoy a medianoche"
    "|à meia-noite|sat 00:00|fri 24:00",
    "2026-10-24 01:00 +0100": "8pm ET|tonight 1am|a la 1 de la noche|sábado a la 1 de la madrugada",
    "2026-10-24 09:00 +0100": "9am|09:00"
    "|tomorrow 09:00|mañana a las 9 de la mañana|mañana por la mañana a las 9"
    "|amanhã 9h|amanhã de manhã às 9|sábado 9 de la mañana|a las 9 am de mañana",
    "2026-10-24 12:00 +0100": "noon"
    "|tomorrow noon|sat 12pm|tomorrow 12 noon|mañana al mediodía|amanhã ao meio-dia",
    "2026-10-24 12:10 +0100": "in 20h|em 20h|20 hours",
    "2026-10-24 20:00 +0100": "amanhã 20h|mañana a las 8 de la noche|manana 20:00|sábado 8pm|sáb. 20h"
    "|tomorrow night at 8|tomorrow, Saturday, 8pm",
    "2026-10-25 15:10 +0000": "in 48 hours|in 48h",
    "2026-10-25 20:00 +0000": "pasado mañana 20:00|depois de amanhã às 20h",
    "2026-10-26 20:00 +0000": "monday at 8pm|next monday 8pm|segunda 20h",
    "2026-10-27 20:00 +0000": "mar 20:00|mar 8 pm|terça 20h",
    "2026-10-29 20:00 +0000": "thurs 8pm",
    "2026-10-30 10:00 +0000": "fri 10:00h|10am friday|2026-10-30 10:00",
    "2026-10-30 20:00 +0000": "next friday 8pm|el próximo viernes a las 20:00"
    "|el viernes 30 de oct 20:00|el 30 a las 20:00|the 30th at 8pm|dia 30 às 20h|30/10 - 20h|10/30 8pm",
    "2026-11-03 20:00 +0000": "3 nov 20:00|2026-11-03 20:00|2026-11-03T20:00"
    "|2026-11-03 22:00+02:00|Tue, Nov 3rd, 2026 at 8pm|mar 3 nov 20:00"
    "|3 nov 3pm EST|3 nov 21:00 CET|el martes 3 de noviembre a las 20:00",
    "2026-11-04 09:30 +0000": "2026-11-04 9:30",
    "2026-11-11 20:00 +0000": "11/11 20:00",
    "2026-12-10 22:00 +0000": "10 dez 22h|10 de dez às dez da noite",
    "2027-01-15 20:00 +0000": "15.01.2027 20:00|15 de enero 20:00|15 de janeiro de 2027 às 20h|15/01/27 20h"
    "|em 15 de janeiro às 20h",
    "2027-03-03 20:00 +0000": "3 mar 20:00|march 3 8pm|mar 3 2027 8pm",
    "2027-03-04 20:00 +0000": "mar 4 8pm",
    "2027-05-01 20:00 +0100": "1º de maio 20h|1st of May 8pm",
    "2027-08-05 20:00 +0100": "20:00 5 ago",
}
REFUSED = {
    BadTime.PAST: "today 9am|yesterday 8pm|<t:1000>|this fri 10am"
    "|22 oct 20:00|23 oct 10am|esta mañana a las 9|3 nov 2000 8pm",
    BadTime.UNREADABLE: f"soon|8|25:00|20:60|8pm or 9pm|8-10pm|10:00-12:00|<t:{10**30}>| |20.11|2000 hours"
    "|5 min ago|hace 2 horas|last fri 20:00|in 2 days 20h|friday next week 8pm"
    "|20 horas e 30 minutos|in 1.30 hours|in 1 m 1 m 1 m 1 m"
    "|tomorrow in 2h|not friday 8pm|8 menos cuarto|noon 8pm|in 5|٢٠:٠٠|8pm UTC ET|8pm" + " " * 200,
    BadTime.NO_HOUR: "tomorrow|sat|mañana|tonight|3 nov|fri 20|mañana por la mañana|viernes 6 por la noche",
    BadTime.AM_OR_PM: "7:30|friday 10:30|12:30|3 nov 2026 11:00"
    "|sat 9:00|at 8|mañana a las 10|tomorrow 8|tonight 8am|20:00 am|12 de la mañana",
    BadTime.DAY_OR_MONTH: "11/12 20:00|03.04.2027 20:00",
    BadTime.CLOCKS_CHANGE: "sun 01:30|2027-03-28 01:30|1 nov 1:30am ET",
    BadTime.TOO_FAR: "2030-01-01 20:00|in 99999 hours|<t:999999999999>",
    BadTime.TIME_OR_WAIT: "2h|1h30|2 horas|24h",
    BadTime.WHICH_DATE: "next saturday 8pm|next 8pm|mar 3 20:00|tomorrow 3 nov 8pm",
    BadTime.WHICH_NIGHT: "friday midnight|tomorrow 12am|sábado a las 12 de la noche|saturday night 1am",
    BadTime.NO_SUCH_DATE: "feb 30 8pm|31/11 20:00|13/13 20:00|2027-02-29 20:00|dia 32 20h",
    BadTime.WRONG_WEEKDAY: "fri 3 nov 20:00|tomorrow monday 8pm|viernes, el 29 a las 20:00",
    BadTime.WHICH_ZONE: "8pm CST|8pm IST|20:00 Europe/Atlantis|20:00 UTC+15|20:00 ET +0200",
    BadTime.ZONE_OUT_OF_SEASON: "8pm EST|20:00 CET|3 nov 8pm EDT",
}


def each_of(table):
    return [(typed, expected) for expected, texts in table.items() for typed in texts.split("|")]


def reading(typed, now=NOW):
    try:
        return f"{read_time(typed, now).astimezone(now.tzinfo):%Y-%m-%d %H:%M %z}"
    except Refusal as refusal:
        return refusal.why


@pytest.mark.parametrize(("typed", "meant"), each_of(READ))
def test_a_time_is_read_as_people_type_it(typed, meant):
    assert reading(typed) == meant


@pytest.mark.parametrize(("typed", "why"), each_of(REFUSED))
def test_any_other_is_refused_with_its_cause(typed, why):
    assert reading(typed) is why


@pytest.mark.parametrize(
    ("typed", "now", "expected"),
    [
        ("next friday 8pm", MONDAY, BadTime.WHICH_DATE),
        ("next monday 8pm", MONDAY, "2026-11-02 20:00 +0000"),
        ("next friday 8pm", SUNDAY, BadTime.WHICH_DATE),
        ("tonight 1am", SMALL_HOURS, "2026-10-24 01:00 +0100"),
        ("8pm ET", SMALL_HOURS, "2026-10-24 01:00 +0100"),
        ("tomorrow 8pm ET", SMALL_HOURS, BadTime.WHICH_DATE),
        ("31 dec 20:00", NOW.replace(year=2027, month=1, day=2), BadTime.PAST),
    ],
)
def test_a_reading_depends_on_when_it_is_typed(typed, now, expected):
    assert reading(typed, now) == expected


def test_any_jumble_of_known_words_is_refused_or_gives_a_time_to_come():
    rng, read = random.Random(0), []
    known = [word for typed, _ in each_of(READ) + each_of(REFUSED) for word in typed.split()]
    for _ in range(3000):
        with suppress(Refusal):
            read.append(read_time(" ".join(rng.choices(known, k=rng.randint(1, 4))), NOW))
    assert len(read) > 100
    assert all(NOW <= when <= NOW + FURTHEST for when in read)
