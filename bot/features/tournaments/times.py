"""Reads a time as people type it, in English, Spanish or Portuguese.

The text is rewritten in a plainer form, split into named parts, and only then given a meaning. Every word
must belong to a part, and whatever could mean two times is refused with the cause.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from enum import Enum
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel.dates import get_day_names, get_month_names

from bot.sentences import Sentence
from bot.tables.refusal import Refusal

LONGEST_TEXT = 100
FURTHEST = timedelta(days=366)
JUST_PAST = timedelta(days=60)  # A yearless date this recently past is a mistake, not next year's.
WIDEST_OFFSET = timedelta(hours=14)


class BadTime(Enum):
    UNREADABLE = Sentence(
        "I could not read that as a time. Try `20:00`, `8pm`, `in 30m`, `fri 19:30` or a Discord timestamp. "
        "I read times in {zone}."
    )
    PAST = Sentence("That time is past: it is {now} in {zone}. Add a day, as in `tomorrow 20:00`.")
    TOO_FAR = Sentence("That time is more than a year away. Choose a nearer one.")
    NO_HOUR = Sentence("That is ambiguous: it names a day but no time. Add one, as in `fri 19:30`.")
    AM_OR_PM = Sentence(
        "That time is ambiguous: morning or evening? Write it like `7:30am`, `7:30pm` or `19:30`."
    )
    DAY_OR_MONTH = Sentence("That date is ambiguous: day or month first? Write it like `3 Apr 20:00`.")
    CLOCKS_CHANGE = Sentence(
        "That time is ambiguous: the clocks change then in {zone}, so it comes twice or not at all. "
        "Choose another."
    )
    TIME_OR_WAIT = Sentence("That is ambiguous: a time of day, or a wait? Write it like `14:00` or `in 2h`.")
    WHICH_DATE = Sentence(
        "That is ambiguous: it fits more than one date. Write the date out, as in `3 November 20:00`."
    )
    WHICH_NIGHT = Sentence(
        "That is ambiguous: the night before that day, or the night after? "
        "Write it like `fri 23:59` or `sat 00:30`."
    )
    NO_SUCH_DATE = Sentence("The calendar has no such date. Check the day and the month.")
    WRONG_WEEKDAY = Sentence("That date falls on another day of the week. Give just one of the two.")
    WHICH_ZONE = Sentence(
        "I cannot tell which time zone that is. Write it like `UTC-5` or `America/New_York`, "
        "or leave it out for {zone}."
    )
    ZONE_OUT_OF_SEASON = Sentence(
        "That zone goes by another name on that date, because of summer time, so I could be an hour out. "
        "Write it like `ET`, `Europe/Madrid` or `UTC+2`."
    )


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).lower()
    return "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))


def _calendar_words(names_in: Callable[..., Mapping[int, str]]) -> dict[str, int]:
    """The numbers of the weekdays or the months, by their names cut to any length from three letters."""
    return {
        _unaccented(name)[:length]: number
        for language in ("en", "es", "pt")
        for number, name in names_in(locale=language).items()
        for length in range(3, len(name) + 1)
    }


WEEKDAYS, MONTHS = _calendar_words(get_day_names) | {"weds": 2}, _calendar_words(get_month_names)
DAYS_AHEAD = {"yesterday": -1, "ayer": -1, "ontem": -1, "today": 0, "tomorrow": 1, "overmorrow": 2}
PERIOD_HOURS = {
    "madrugada": range(7),
    "morning": range(1, 12),
    "afternoon": range(12, 22),
    "evening": range(16, 24),
    "night": (*range(18, 24), *range(4)),
}
NUMBERS = (  # from 1. "Dez" is also December.
    *("one|una?|uma?|an?(?= hour| minute)", "two|dos|duas|dois", "three|tres", "four|cuatro|quatro"),
    *("five|cinco", "six|seis", "seven|siete|sete", "eight|ocho|oito", "nine|nueve|nove"),
    *(r"ten|diez|(?<!\d.)(?<!de )dez(?! \d)", "eleven|once|onze", "twelve|doce|doze"),
)
UNIT_SECONDS = {"h": 3600, "m": 60, "s": 1}
# Each zone's names for the whole year, and those that hold only in summer or only in winter.
ZONES = {
    "America/New_York": ("et|eastern time|eastern", "est|edt"),
    "America/Chicago": ("ct|central time", "cdt"),
    "America/Denver": ("mt|mountain time", "mst|mdt"),
    "America/Los_Angeles": ("pt|pacific time|pacific", "pst|pdt"),
    "America/Mexico_City": ("(?:hora )?cdmx", ""),
    "America/Bogota": ("cot|hora (?:de )?colombia", ""),
    "America/Argentina/Buenos_Aires": ("art|hora (?:de )?argentina", ""),
    "America/Sao_Paulo": ("brt|(?:horario de |hora de )?brasilia", ""),
    "Europe/London": ("uk time|uk", "bst"),
    "Europe/Lisbon": ("", "wet|west"),
    "Europe/Madrid": ("hora (?:peninsular|espanola|de espana)", ""),
    "Europe/Paris": ("", "cet|cest"),
    "Europe/Athens": ("", "eet|eest"),
    "Asia/Tokyo": ("jst", ""),
    "Australia/Sydney": ("", "aest|aedt"),
}
AMBIGUOUS_ZONES = "cst|ist|ast|amt|gst|sst|central"  # Each is in use in several parts of the world.

# Regex substitutions, applied in order, that reduce synonyms to one spelling, mostly the English one.
_REWRITES = {
    r"[\u2010-\u2015\u2212]": "-",
    r"(?<=\d),(?=\d ?h)": ".",  # a decimal comma
    r"(?<![a-z])([ap])\.? ?m\b": r"\1m",
    r"(?<=[a-z])\.|[.!]\s*$|[,()]|[ -]feira|(?<=\d)(?=\+|utc|gmt|@)|(?<=-\d\d)t(?=\d)": " ",
    r"\s+": " ",
    r"^ ?(?:right now|now|ahora mismo|ahora|ya|agora mesmo|agora|ja) ?$": "in 0m",
    r"\b(?:en|em|dentro de|daqui a|daqui)(?! punto| ponto| la)\b": "in",
    r"\b(?:half an hour|media hora|meia hora)\b": "30m",
    r"\b(?:an hour and a half|(?:una |uma )?hora (?:y media|e meia))$": "90m",
    **{rf"\b(?:{words})\b": str(number) for number, words in enumerate(NUMBERS, 1)},
    r"(?<=\d) (?:y media|e meia)\b": ":30",
    r"\b(?:12 )?(?:noon|midday|medio ?dia|meio[ -]?dia)\b": "12pm",
    r"\b(?:12 )?(?:midnight|media ?noche|meia[ -]?noite)\b": "12am",
    r"\b(?:pasado manana|depois de amanha|day after tomorrow)\b": "overmorrow",
    r"\b(?:(?<=la )|(?<=esta ))manana\b|\bmanha\b": "morning",  # Anywhere else, "manana" is tomorrow.
    r"\b(?:manana|amanha|tmrw?)\b": "tomorrow",
    r"\b(?:hoy|hoje|hj)\b": "today",
    r"\btoni(?:ght|te)\b": "today night",
    r"\b(?:noche|noite)\b": "night",
    r"\btarde\b": "afternoon",
    r"@ ?|\b(?:a las?|las|as|ao|al|a(?= \d))(?: |$)": "at ",
}
_MONTH, _WEEKDAY, _PERIOD = "|".join(MONTHS), "|".join(WEEKDAYS), "|".join(PERIOD_HOURS)
_ZONE = "|".join(filter(None, (names for both in ZONES.values() for names in both)))
_YEAR, _DAY = r"(?P<year>(?:19|20)\d\d)", r"(?P<day>\d\d?)(?:st|nd|rd|th|ro|o)?"
_AND_YEAR, _HOURS = rf"(?:(?:[ /-]| del? ){_YEAR})?", "h|hs|hrs?|horas?"
# Patterns for the parts of a time, named by their groups. At each word, the first that matches is used.
_PARTS = (
    rf"{_YEAR}(?P<year_first>[-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)",
    r"(?P<day>\d\d?)(?P<either_order>[-/.])(?P<month>\d\d?)\2(?P<year>(?:19|20)\d\d|(?<!-)\d\d)",
    r"(?P<day>\d\d?)(?P<either_order>/)(?P<month>\d\d?)",
    rf"(?:in )?{_DAY}(?:[ /-]?| de | of )(?P<month>{_MONTH}){_AND_YEAR}",
    rf"(?P<month>{_MONTH})(?P<month_first> the | ){_DAY}"
    rf"(?! (?:[ap]m|{_HOURS}|(?:de )?(?:{_MONTH}))\b){_AND_YEAR}",
    rf"(?:the |el |dia ){_DAY}(?! de (?:{_MONTH})\b| of | (?:{_MONTH})\b)",
    rf"(?P<weekday>{_WEEKDAY})|(?P<near_day>{'|'.join(DAYS_AHEAD)})",
    rf"(?:(?:in the|at|por la|en la|a la|pela|a) )?(?P<period>{_PERIOD})",
    r"(?P<this>this coming|this|coming|n?est[ea]|n?ess[ea])|(?P<next>next|proxim[oa]|que viene|que vem)",
    r"(?P<at>at )?(?P<hour>\d\d?) ?(?P<suffix>h)(?: (?=\d\d ?m(?:in)?\b))?(?P<minute>\d\d)(?: ?m| ?min)?",
    rf"(?P<at>at )?(?P<hour>\d\d?)(?:(?P<separator>[:.])(?P<minute>\d\d)(?::00)?)?(?: ?(?P<suffix>{_HOURS}))?"
    r"(?: ?(?P<meridiem>[ap])m)?(?P<of_period> (?:de la|da|in the)(?= [a-z]))?",
    r"(?:(?P<zone>utc|gmt) ?|(?=\+\d\d:?\d\d))(?P<offset>[+-](?: (?=[\d:]+$))?\d\d?(?::?[0-5]\d)?)",
    rf"(?P<zone>utc|gmt|{_ZONE}|{AMBIGUOUS_ZONES}|[a-z]+/[a-z_/-]+)",
    r"on|the|of|el|la|de|del|dia|na|no|da|do|o['\u2019]?clock|sharp|en punto|em ponto|-",
)
_AMOUNT = (
    r"(\d{1,5}(?:\.[27]?5)?) ?(h(?:ours?|oras?|rs?|s)?|m(?:inut[eo]s?|ins?)?|s(?:econds?|egundos?|ecs?)?)"
)
Parts = defaultdict[str, str]  # by the name of its group. A part that was not typed is empty.


def read_time(typed: str, now: datetime) -> datetime:
    """The time that was typed, in the zone that it names or else that of `now`. Raises Refusal."""
    try:
        return _read(typed, now)
    except Refusal as refusal:
        raise Refusal(refusal.why, zone=f"`{now.tzinfo}`", now=f"{now:%H:%M}") from None


def _read(typed: str, now: datetime) -> datetime:
    if len(typed) > LONGEST_TEXT or len(text := _unaccented(typed)) > LONGEST_TEXT:
        raise Refusal(BadTime.UNREADABLE)
    for pattern, replacement in _REWRITES.items():
        text = re.sub(pattern, replacement, text).strip()
    zone = now.tzinfo
    if stamp := re.fullmatch(r"<t:([0-9]{1,12})(:\w)?>", text):
        when = float(stamp[1])
    elif (wait := _seconds_to_wait(text)) is not None:
        when = now.timestamp() + wait
    else:
        named = _moment(_parts_of(text), now)
        when, zone = named.timestamp(), named.tzinfo
    if when < now.timestamp():
        raise Refusal(BadTime.PAST)
    if when > now.timestamp() + FURTHEST.total_seconds():
        raise Refusal(BadTime.TOO_FAR)
    return datetime.fromtimestamp(when, zone)


def _seconds_to_wait(text: str) -> float | None:
    """The length of a wait such as "in 1h30" or "30 min". Without "in", "20h" is a time of day."""
    text = re.sub(r"(?<=\dh)(\d\d)$", r"\1m", text)
    start = r"in |(?=[1-9]\d{0,2} ?(?:m|hour))"
    if not re.fullmatch(rf"(?:{start})(?:{_AMOUNT}(?: and | y | e | )?){{1,3}}", text, re.ASCII):
        return None
    return sum(float(count) * UNIT_SECONDS[unit[0]] for count, unit in re.findall(_AMOUNT, text))


def _parts_of(text: str) -> Parts:
    """Split a date and time into its parts. Refuses an unknown word, and a part that comes twice."""
    parts = Parts(str)
    while text:
        match = next(filter(None, (re.match(f"(?:{part})(?: |$)", text, re.ASCII) for part in _PARTS)), None)
        given = {name: value for name, value in match.groupdict().items() if value} if match else {}
        if match is None or given.keys() & parts.keys():
            raise Refusal(BadTime.UNREADABLE)
        parts, text = parts | given, text[match.end() :]
    return parts


def _moment(parts: Parts, now: datetime) -> datetime:
    """The next moment that fits the parts."""
    zone, seasonal = _zone(parts)
    local = now.astimezone(zone or now.tzinfo)
    clock, at_night = _time_of_day(parts)
    day, from_today = _date(parts, local.date()), parts["near_day"] or parts["next"]
    if from_today and day != _date(parts, now.date()):  # It is another day in the zone named.
        raise Refusal(BadTime.WHICH_DATE)
    if at_night and (day != local.date() or parts["weekday"] or parts["day"]):
        raise Refusal(BadTime.WHICH_NIGHT)
    when = datetime.combine(day, time(), local.tzinfo) + clock
    if when < local and (at_night or not (parts["day"] or parts["this"] or from_today)):
        when += timedelta(days=7 if parts["weekday"] else 1)
    if when.utcoffset() != when.replace(fold=1).utcoffset():
        raise Refusal(BadTime.CLOCKS_CHANGE)
    if seasonal and when.tzname() != parts["zone"].upper():
        raise Refusal(BadTime.ZONE_OUT_OF_SEASON)
    return when


def _time_of_day(parts: Parts) -> tuple[timedelta, bool]:
    """The time since the day began, and whether its wording may put it in the night after that day."""
    has_day, period = bool(parts["day"] or parts["weekday"] or parts["near_day"]), parts["period"]
    surely_a_clock = parts["at"] or parts["meridiem"] or parts["of_period"] or parts["separator"] == ":"
    if not (surely_a_clock or parts["minute"] or parts["suffix"] or (parts["hour"] and parts["near_day"])):
        raise Refusal(BadTime.NO_HOUR if has_day or period else BadTime.UNREADABLE)  # "fri 20" may be a date.
    typed, minute, padded = int(parts["hour"]), int(parts["minute"] or 0), parts["hour"].startswith("0")
    alone = not (surely_a_clock or has_day or period)
    may_be_a_date = alone and parts["separator"] and 1 <= minute <= 12  # such as "20.11"
    if minute > 59 or (typed, minute) > (24, 0) or may_be_a_date:
        raise Refusal(BadTime.UNREADABLE)
    if alone and parts["suffix"] and not (parts["zone"] or padded or 12 < typed < 24):
        raise Refusal(BadTime.TIME_OR_WAIT)

    iso = parts["year_first"] and parts["minute"]
    hours = {typed % 12, typed % 12 + 12} if 1 <= typed <= 12 else {typed}
    if parts["meridiem"]:
        hours = {hour for hour in hours if (hour % 24 >= 12) == (parts["meridiem"] == "p")}
    elif not period and (padded or iso or parts["suffix"] in ("h", "hs", "hr", "hrs")):
        hours = {typed}  # These are forms of the 24-hour clock.
    if period:
        hours = {hour for hour in hours if hour % 24 in PERIOD_HOURS[period]}
    if len(hours) != 1:
        raise Refusal(BadTime.AM_OR_PM)
    hour = hours.pop()
    midnight = hour == minute == 0 and (typed == 12 or not has_day)
    return timedelta(hours=hour, minutes=minute), midnight or (hour < 12 and period == "night")


def _date(parts: Parts, today: date) -> date:
    """The day that is named, or today if none is. If it is named in several ways, they must agree."""
    weekday, named = WEEKDAYS.get(parts["weekday"]), set()
    if parts["day"]:
        named.add(_calendar_date(parts, today))
    if parts["near_day"]:
        named.add(today + timedelta(DAYS_AHEAD[parts["near_day"]]))
    if weekday is not None and not named:
        ahead = (weekday - today.weekday()) % 7
        # "Next" may mean the coming one or next week's, and a week begins on Monday or on Sunday.
        next_week = {7 + (weekday - first) % 7 - (today.weekday() - first) % 7 for first in (0, 6)}
        named = {today + timedelta(days) for days in ({ahead or 7, *next_week} if parts["next"] else {ahead})}
    if len(named) > 1 or (parts["next"] and weekday is None):
        raise Refusal(BadTime.WHICH_DATE)
    day = named.pop() if named else today
    if weekday not in (None, day.weekday()):
        raise Refusal(BadTime.WRONG_WEEKDAY)
    return day


def _calendar_date(parts: Parts, today: date) -> date:
    day, month = int(parts["day"]), MONTHS.get(parts["month"]) or int(parts["month"] or 0)
    coming = (today + timedelta(days) for days in range(62))
    next_so_numbered = next((each for each in coming if each.day == day), None)
    if next_so_numbered and not parts["month"]:
        return next_so_numbered
    if parts["either_order"] and month > 12:
        day, month = month, day
    elif parts["either_order"] and month != day <= 12:
        raise Refusal(BadTime.DAY_OR_MONTH)
    # "Mar 3" is also Spanish for Tuesday the 3rd.
    bare_mar = parts["month_first"] and parts["month"] == "mar" and not (parts["year"] or parts["weekday"])
    if bare_mar and next_so_numbered and next_so_numbered.weekday() == 1 and next_so_numbered.month != month:
        raise Refusal(BadTime.WHICH_DATE)
    given = int(f"20{parts['year']}"[-4:])  # "27" is 2027.
    for year in (given,) if parts["year"] else range(today.year - 1, today.year + 2):
        with suppress(ValueError):
            if (found := date(year, month, day)) >= today - JUST_PAST or parts["year"]:
                return found
    raise Refusal(BadTime.NO_SUCH_DATE)


def _zone(parts: Parts) -> tuple[tzinfo | None, bool]:
    """The zone that is named, if one is, and whether that name holds for only part of the year."""
    name = parts["zone"]
    if offset := re.fullmatch(r"([+-]) ?(\d\d??):?(\d\d)?", parts["offset"]):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        if size > WIDEST_OFFSET or name not in ("", "utc", "gmt"):
            raise Refusal(BadTime.WHICH_ZONE)
        return timezone(size if offset[1] == "+" else -size), False
    if name in ("", "utc", "gmt"):
        return UTC if name else None, False
    for zone, (all_year, seasonal) in ZONES.items():
        if re.fullmatch(f"{all_year}|{seasonal}", name):
            return ZoneInfo(zone), name in seasonal.split("|")
    if name not in _iana_names():
        raise Refusal(BadTime.WHICH_ZONE)
    return ZoneInfo(_iana_names()[name]), False


@cache
def _iana_names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}
