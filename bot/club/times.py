"""Reading a time as people type it."""

import re
from datetime import datetime, timedelta
from enum import Enum, auto

from bot.tables.refusal import Refusal

FURTHEST = timedelta(days=366)
_UNIT = re.compile(r"\d\s*(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?)\b")
_MONTH = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|\d[-/]\d")
_WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)")


class BadTime(Enum):
    UNREADABLE = auto()
    PAST = auto()
    TOO_FAR = auto()
    NO_HOUR = auto()
    AM_OR_PM = auto()
    DAY_OR_MONTH = auto()
    CLOCKS_CHANGE = auto()  # that time comes twice, or not at all


def read_time(text: str, now: datetime) -> datetime:
    """In the zone of `now`. Raises Refusal with a `BadTime`."""
    text = " ".join(text.lower().split())
    try:
        if stamp := re.fullmatch(r"<t:(\d+)(:\w)?>", text):
            when = datetime.fromtimestamp(int(stamp[1]), now.tzinfo)
        else:
            when = now if text == "now" else _in_words(text, now)
    except (ValueError, OverflowError, OSError):
        raise Refusal(BadTime.UNREADABLE) from None
    if when.timestamp() < now.timestamp():
        raise Refusal(BadTime.PAST)
    if when - now > FURTHEST:
        raise Refusal(BadTime.TOO_FAR)
    return when


def _in_words(text: str, now: datetime) -> datetime:
    import parsedatetime  # Most runs never need it.

    constants = parsedatetime.Constants("en_US", usePyICU=False)
    constants.CurrentDOWParseStyle = True  # On a Friday, "fri" is today.
    calendar = parsedatetime.Calendar(constants, version=parsedatetime.VERSION_CONTEXT_STYLE)
    text, local = re.sub(r"(?<=\dh)(?=\d)", " ", text), now.replace(tzinfo=None, microsecond=0)
    found, context = calendar.parseDT(text, local)
    # The library skips what it does not know, such as a zone's name or the 30th of February.
    phrases = [phrase[-1] for phrase in calendar.nlp(text, local) or ()]
    if phrases not in ([text], [text.removeprefix("at ")]) or not context.hasDateOrTime:
        raise Refusal(BadTime.UNREADABLE)
    if _MONTH.search(text) and not context.accuracy & context.ACU_MONTH:
        raise Refusal(BadTime.UNREADABLE)
    if _UNIT.search(text):  # Time that passes, whatever the clocks do meanwhile.
        return datetime.fromtimestamp(now.timestamp() + (found - local).total_seconds(), now.tzinfo)
    if not context.hasTime:
        raise Refusal(BadTime.NO_HOUR)
    if re.search(r"(?<![\d:])[1-9]:\d\d(?!\s*[ap]\.?m?\b)", text):
        raise Refusal(BadTime.AM_OR_PM)
    if re.search(r"(?<![\d-])\d\d?[-/]\d", text) and found.month != found.day <= 12:
        raise Refusal(BadTime.DAY_OR_MONTH)
    if (
        found < local
        and _WEEKDAY.search(text)
        and "last" not in text
        and not context.accuracy & context.ACU_MONTH
    ):
        found += timedelta(weeks=1)
    when: datetime = found.replace(tzinfo=now.tzinfo)
    if when.utcoffset() != when.replace(fold=1).utcoffset():
        raise Refusal(BadTime.CLOCKS_CHANGE)
    return when
