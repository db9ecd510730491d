"""Reading a time as people type it. Whatever could mean two times is refused, with the cause."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from enum import Enum
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.features.tournaments.time_grammar import (
    DAYS_AHEAD,
    IN,
    MINUTES_PAST,
    MONTHS,
    NIGHT,
    NOW,
    PERIODS,
    SEASONAL_ZONES,
    UNIT_DAYS,
    WEEKDAYS,
    ZONES,
    Parts,
    may_be_a_clock,
    normalised,
    number,
    parts_of,
    seconds_in,
)
from bot.sentences import Sentence
from bot.tables.refusal import Refusal

LONGEST_TEXT = 100
FURTHEST = timedelta(days=366)
JUST_PAST = timedelta(days=60)  # A date with no year that went by so lately is a slip, not next year's.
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


def read_time(text: str, now: datetime) -> datetime:
    """The time that `text` names, in the zone that it names or else that of `now`.

    Raises Refusal with a `BadTime`.
    """
    zone = now.tzinfo
    if len(text) > LONGEST_TEXT or len(text := normalised(text)) > LONGEST_TEXT:
        raise Refusal(BadTime.UNREADABLE)
    if stamp := re.fullmatch(r"<t:([0-9]{1,12})(:\w)?>", text):
        when = float(stamp[1])
    elif (wait := _wait(text)) is not None:
        when = now.timestamp() + wait
    elif parts := parts_of(text):
        named = _moment(parts, now)
        when, zone = named.timestamp(), named.tzinfo
    else:
        raise Refusal(BadTime.UNREADABLE)
    if when < now.timestamp():
        raise Refusal(BadTime.PAST)
    if when > now.timestamp() + FURTHEST.total_seconds():
        raise Refusal(BadTime.TOO_FAR)
    return datetime.fromtimestamp(when, zone)


def _wait(text: str) -> float | None:
    """The seconds from now, whatever the clocks do meanwhile. None if the text is not a wait."""
    if re.fullmatch(NOW, text):
        return 0
    if back := re.fullmatch(r"(?:hace|ha) (.+)|(.+) (?:ago|atras)", text):
        return -seconds if (seconds := seconds_in(back[1] or back[2])) else None
    if ahead := re.fullmatch(rf"(?:{IN}) (.+)|(.+) from now", text):
        return seconds_in(ahead[1] or ahead[2])
    return None if may_be_a_clock(text) else seconds_in(text)


def _moment(parts: Parts, now: datetime) -> datetime:
    zone = _zone(parts) or now.tzinfo
    local = now.astimezone(zone).replace(tzinfo=None)
    clock, at_night = _time_of_day(parts)
    day = _date(parts, local.date())
    counts_from_today = parts.near_day or parts.amount or parts.next or parts.next_week
    if counts_from_today and day != _date(parts, now.date()):  # It is another day in the zone named.
        raise Refusal(BadTime.WHICH_DATE)
    if at_night and (day != local.date() or parts.weekday or parts.day):
        raise Refusal(BadTime.WHICH_NIGHT)
    when = datetime.combine(day, time()) + clock
    fixed_day = parts.day or parts.this or parts.last or counts_from_today
    if when < local and (at_night or not (fixed_day or parts.weekday)):
        when += timedelta(days=1)
    elif when < local and not fixed_day:
        when += timedelta(weeks=1)
    when = when.replace(tzinfo=zone)
    if when.utcoffset() != when.replace(fold=1).utcoffset():
        raise Refusal(BadTime.CLOCKS_CHANGE)
    if parts.zone in SEASONAL_ZONES and when.tzname() != parts.zone.upper():
        raise Refusal(BadTime.ZONE_OUT_OF_SEASON)
    return when


def _time_of_day(parts: Parts) -> tuple[timedelta, bool]:
    """The time since the day began, and whether its wording may put it in the night after that day."""
    has_day = bool(parts.day or parts.weekday or parts.near_day or parts.amount)
    if len(clocks := [*filter(None, (parts.hour, parts.noon, parts.midnight))]) != 1:
        vague = not clocks and (has_day or parts.period or parts.next_week)
        raise Refusal(BadTime.NO_HOUR if vague else BadTime.UNREADABLE)
    typed, second = number(parts.hour or "12"), int(parts.second or 0)
    minute = int(parts.minute or 0) + MINUTES_PAST.get(parts.minutes_past, 0)
    if max(minute, second) > 59 or (typed, minute, second) > (24, 0, 0):
        raise Refusal(BadTime.UNREADABLE)
    _require_a_clock(parts, typed, has_day)

    meridiem = "p" if parts.noon else "a" if parts.midnight else parts.meridiem
    hours = {typed % 12, typed % 12 + 12} if 1 <= typed <= 12 else {typed}
    if meridiem:
        hours = {hour for hour in hours if (hour % 24 >= 12) == (meridiem == "p")}
    if parts.period:
        hours = {hour for hour in hours if hour % 24 in PERIODS[parts.period]}
    elif not meridiem and (
        parts.hour.startswith("0")
        or parts.suffix in ("h", "hs", "hr", "hrs")
        or (parts.minute and parts.year_first)
    ):
        hours = {typed}  # These are forms of the 24-hour clock.
    if len(hours) != 1:
        raise Refusal(BadTime.AM_OR_PM)
    hour = hours.pop()
    midnight = hour == minute == 0 and (typed == 12 or not has_day)
    at_night = midnight or (hour < 12 and PERIODS.get(parts.period) == NIGHT)
    return timedelta(hours=hour, minutes=minute, seconds=second), at_night


def _require_a_clock(parts: Parts, hour: int, has_day: bool) -> None:
    """Refuse a number that may be a wait or a date, with nothing to show that it is a time of day."""
    if parts.at or parts.meridiem or parts.minutes_past or parts.separator == ":" or not parts.hour:
        return
    if parts.suffix:
        alone = not (has_day or parts.period or parts.zone or parts.hour.startswith("0"))
        if parts.amount or (alone and not 12 < hour < 24):
            raise Refusal(BadTime.TIME_OR_WAIT)
    elif parts.separator:
        if not (has_day or parts.period) and 1 <= int(parts.minute) <= 12:  # "20.11" is also a date.
            raise Refusal(BadTime.UNREADABLE)
    elif not (parts.near_day or (hour <= 12 and (has_day or parts.period))):
        raise Refusal(BadTime.NO_HOUR if has_day else BadTime.UNREADABLE)


def _date(parts: Parts, today: date) -> date:
    """The day that is named, or today if none is. If it is named in several ways, they must agree."""
    weekday, named = WEEKDAYS.get(parts.weekday), set()
    if parts.day:
        named.add(_calendar_date(parts, today))
    if parts.near_day:
        named.add(today + timedelta(DAYS_AHEAD[parts.near_day]))
    if parts.amount:
        named.add(today + timedelta(number(parts.amount) * UNIT_DAYS[parts.unit]))
    if parts.last:
        raise Refusal(BadTime.PAST)
    if weekday is None:
        if parts.next or parts.next_week:
            raise Refusal(BadTime.WHICH_DATE)
    elif not named:
        ahead = (weekday - today.weekday()) % 7
        # A week begins on Monday for some, and on Sunday for others.
        next_week = {7 + (weekday - first) % 7 - (today.weekday() - first) % 7 for first in (0, 6)}
        days = next_week if parts.next_week else {ahead or 7, *next_week} if parts.next else {ahead}
        named = {today + timedelta(each) for each in days}
    if len(named) > 1:
        raise Refusal(BadTime.WHICH_DATE)
    day = named.pop() if named else today
    if weekday not in (None, day.weekday()):
        raise Refusal(BadTime.WRONG_WEEKDAY)
    return day


def _calendar_date(parts: Parts, today: date) -> date:
    day, month = int(parts.day), MONTHS.get(parts.month) or int(parts.month or 0)
    if parts.either_order and month > 12:
        day, month = month, day
    elif parts.either_order and month != day <= 12:
        raise Refusal(BadTime.DAY_OR_MONTH)
    if not parts.month:
        if not 1 <= day <= 31:
            raise Refusal(BadTime.NO_SUCH_DATE)
        return _next_numbered(day, today)
    given = int(f"20{parts.year}"[-4:])  # "27" is 2027.
    for year in (given,) if parts.year else range(today.year - 1, today.year + 2):
        with suppress(ValueError):
            if (found := date(year, month, day)) >= today - JUST_PAST or parts.year:
                break
    else:
        raise Refusal(BadTime.NO_SUCH_DATE)
    # "Mar 3" is also Spanish for Tuesday the 3rd.
    if parts.month_first and parts.month in WEEKDAYS and not (parts.year or parts.weekday):
        other = _next_numbered(day, today)
        if other != found and other.weekday() == WEEKDAYS[parts.month]:
            raise Refusal(BadTime.WHICH_DATE)
    return found


def _next_numbered(day: int, today: date) -> date:
    """The first date from today on that is that day of its month."""
    while today.day != day:
        today += timedelta(days=1)
    return today


def _zone(parts: Parts) -> tzinfo | None:
    """The zone that is named, if one is."""
    if offset := re.fullmatch(r"([+-]) ?(\d\d??):?(\d\d)?", parts.offset):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        if size > WIDEST_OFFSET or parts.zone not in ("", "utc", "gmt"):
            raise Refusal(BadTime.WHICH_ZONE)
        return timezone(size if offset[1] == "+" else -size)
    if parts.zone in ("", "utc", "gmt"):
        return UTC if parts.zone else None
    if not (name := (ZONES | SEASONAL_ZONES).get(parts.zone) or _zone_names().get(parts.zone)):
        raise Refusal(BadTime.WHICH_ZONE)
    return ZoneInfo(name)


@cache
def _zone_names() -> dict[str, str]:
    """The IANA names, by their lower case."""
    return {name.lower(): name for name in available_timezones()}
