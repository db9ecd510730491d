"""Splitting a typed time into its parts. Every word must belong to one, so nothing is skipped."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from bot.club import time_words as words


class Parts(NamedTuple):
    """The parts of a date and time, as typed. One that was not given is empty."""

    year: str = ""
    month: str = ""
    day: str = ""
    either_order: str = ""  # set if `day` and `month` are numbers that may be the other way round
    year_first: str = ""  # set if the date is in the order of ISO 8601, whose clock has 24 hours
    month_first: str = ""  # set if the month's name came before the day
    near_day: str = ""  # such as "tomorrow"
    amount: str = ""  # of `unit`s, in "in 3 days"
    unit: str = ""
    weekday: str = ""
    this: str = ""
    next: str = ""
    last: str = ""
    next_week: str = ""
    at: str = ""
    hour: str = ""
    separator: str = ""
    minute: str = ""
    second: str = ""
    suffix: str = ""  # such as the "h" of "20h"
    minutes_past: str = ""  # such as "y media"
    meridiem: str = ""  # "a" or "p"
    midnight: str = ""
    noon: str = ""
    period: str = ""  # such as "evening"
    zone: str = ""
    offset: str = ""  # from UTC, with its sign


def _any(names: Iterable[str]) -> str:
    return "|".join(sorted(names, key=len, reverse=True))


_NUMBER = rf"\d\d?|{_any(words.NUMBERS)}"
_MONTH, _YEAR = _any(words.MONTHS), r"(?:19|20)\d\d"
_ORDINAL = "(?:st|nd|rd|th|ro|o)"
_AND_YEAR = rf"(?:(?:[ /-]| del? )(?P<year>{_YEAR}))?"
_AT = f"(?:(?P<at>{words.AT}) )?"
# A number between a weekday and one of these is the day of the month.
_TIME_AHEAD = r"(?:at|a las?|as|por la|en la|pela) |a noite|a tarde|\d\d?(?:[:.]\d|h| ?[ap]m)"
_NOT_A_CLOCK = rf"(?! ?(?:[ap]m|{words.CLOCK_SUFFIX})\b)"
_PERIOD = f"(?P<period>{_any(words.PERIODS)})"
_PAST = f"(?: (?P<minutes_past>{_any(words.MINUTES_PAST)}))?"
_ZONE = f"{_any([*words.ZONES, *words.SEASONAL_ZONES])}|{words.AMBIGUOUS_ZONES}"

# At each word, the first of these that fits is taken.
_PARTS = [
    re.compile(rf"(?:{pattern})(?: |$)", re.ASCII)
    for pattern in (
        rf"(?P<year>{_YEAR})(?P<year_first>[-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)",
        rf"(?P<day>\d\d?)(?P<either_order>[-/.])(?P<month>\d\d?)\2(?P<year>{_YEAR}|(?<!-)\d\d)",
        r"(?P<day>\d\d?)(?P<either_order>/)(?P<month>\d\d?)",
        rf"(?:the |el |dia |em )?(?P<day>\d\d?){_ORDINAL}?(?:[ /-]?| de | of )(?P<month>{_MONTH}){_AND_YEAR}",
        rf"(?P<month>{_MONTH})(?P<month_first> the | )(?P<day>\d\d?){_ORDINAL}?{_NOT_A_CLOCK}"
        rf"(?! (?:de )?(?:{_MONTH})\b){_AND_YEAR}",
        rf"(?:the |el |dia |(?=\d+{_ORDINAL}))(?P<day>\d\d?){_ORDINAL}?",
        rf"(?:{words.IN}) (?P<amount>\d{{1,3}}|a|{_NUMBER}) ?(?P<unit>{_any(words.UNIT_DAYS)})",
        rf"(?P<weekday>{_any(words.WEEKDAYS)})(?:[ -]feira)?(?: (?P<day>\d\d?)(?= (?:{_TIME_AHEAD})))?",
        r"(?P<near_day>(?P<period>tonight|tonite))",
        # "Manana" is the morning after one of these words, and tomorrow anywhere else.
        rf"(?:(?P<this>{words.THIS})|(?!de manana)(?:{words.BEFORE_PERIOD})) {_PERIOD}",
        rf"(?P<near_day>{_any(words.DAYS_AHEAD)})",
        _PERIOD,
        rf"(?P<next_week>{words.NEXT_WEEK})",
        rf"(?P<this>{words.THIS})|(?P<next>{words.NEXT})|(?P<last>{words.LAST})",
        rf"{_AT}(?:12 (?:del |do )?)?(?:(?P<noon>{words.NOON}){_PAST}|(?P<midnight>{words.MIDNIGHT}))",
        rf"{_AT}(?P<hour>\d\d?) ?(?P<suffix>h)(?: (?=\d\d ?m(?:in)?\b))?(?P<minute>\d\d)(?: ?m| ?min)?",
        rf"{_AT}(?P<hour>{_NUMBER})(?:(?P<separator>[:.])(?P<minute>\d\d)(?::(?P<second>\d\d))?)?"
        rf"(?: ?(?P<suffix>{words.CLOCK_SUFFIX}))?{_PAST}(?: ?(?P<meridiem>[ap])m)?",
        r"(?:(?P<zone>utc|gmt) ?|(?=\+\d\d:?\d\d))(?P<offset>[+-](?: (?=[\d:]+$))?\d\d?(?::?[0-5]\d)?)",
        rf"(?P<zone>utc|gmt|{_ZONE}|[a-z]+/[a-z_/-]+)",
        rf"{words.FILLERS}|-",
    )
]
_AMOUNT = rf"(\d{{1,5}}(?:\.[27]?5)?|(?:an?|{_NUMBER})(?= )) ?({_any(words.UNIT_SECONDS)})(?![a-z])"
_WAIT = re.compile(rf"(?:{_AMOUNT}(?: and | y | e | )?){{1,3}}", re.ASCII)  # hours, minutes and seconds
_REWRITES = (
    (r"[\u2010-\u2015\u2212]", "-"),
    ("\u2019", "'"),
    ("@", " at "),
    (r"(?<=\d),(?=\d ?h)", "."),  # a decimal comma
    (r"(?<![a-z])([ap])\.? ?m\b", r"\1m"),
    (r"(?<=[a-z])\.|[.!]\s*$|[,()]", " "),
    (r"(\d-\d\d)t([\d:]+)(?:\.\d+)?(?:z|([+-][\d:]+))", r"\1 \2 utc\3"),  # ISO 8601, with a zone
    (r"(\d-\d\d)t(?=\d)", r"\1 "),  # ISO 8601, without
    (r"(?<=\d)(?=\+|utc|gmt)", " "),
)


def normalised(text: str) -> str:
    """The text in lower case, with single spaces, and without accents or idle punctuation."""
    letters = unicodedata.normalize("NFKD", text).lower()
    text = "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return " ".join(text.split())


def number(text: str) -> int:
    """The value of digits, of a number's name, or of "a" or "an"."""
    return int(text) if text.isdigit() else words.NUMBERS.get(text, 1)


def parts_of(text: str) -> Parts | None:
    """The parts of a normalised date and time. None if a word is unknown, or a part comes twice."""
    found: dict[str, str] = {}
    while text:
        if not (match := next(filter(None, (part.match(text) for part in _PARTS)), None)):
            return None
        given = {name: value for name, value in match.groupdict().items() if value is not None}
        if given.keys() & found.keys():
            return None
        found, text = found | given, text[match.end() :]
    return Parts(**found)


def may_be_a_clock(text: str) -> bool:
    """Whether a normalised wait begins as a time of day may: "20h" and "2000 hours", not "30m" or "48h"."""
    start = re.match(rf"({_NUMBER})(?:\.\d\d)? ?(?:{words.CLOCK_SUFFIX})(?![a-z])", text, re.ASCII)
    return number(start[1]) <= 24 if start else bool(re.match(r"0\d|\d{4}", text))


def seconds_in(text: str) -> float | None:
    """The length of a normalised wait such as "1h30m" or "media hora". None if it is not one."""
    text = re.sub(f"^(?:{words.HALF_AN_HOUR})$", "30m", text)
    text = re.sub(f"(hours?|horas?) (?:{words.AND_A_HALF})$", r"\1 30m", re.sub("^hora ", "1 hora ", text))
    text = re.sub(r"(?<=\dh)(\d\d)$", r"\1m", text)
    if not _WAIT.fullmatch(text):
        return None
    amounts = [(count, words.UNIT_SECONDS[unit]) for count, unit in re.findall(_AMOUNT, text)]
    return sum((float(count) if "." in count else number(count)) * unit for count, unit in amounts)
