"""Splits a typed time into its parts, in English, Spanish or Portuguese. Every word must belong to a part."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

_Meaning = TypeVar("_Meaning")
NIGHT = (*range(18, 24), *range(4))
# The words below are alternatives in a regular expression.
NOW = "now|right now|ahora|ahora mismo|ya|agora|agora mesmo|ja"
IN = "in|en|em|dentro de|daqui a|daqui"
HALF_AN_HOUR = "half an hour|media hora|meia hora"
AND_A_HALF = "and a half|y media|e meia"
AT = "at|a las|a la|las|as|a|ao|al"
CLOCK_SUFFIX = "h|hs|hr|hrs|hora|horas"
NOON = "noon|midday|medio ?dia|meio[ -]?dia"
MIDNIGHT = "midnight|media ?noche|meia[ -]?noite"
BEFORE_PERIOD = "in the|at|de la|por la|en la|a la|la|da|de|pela|na|a"
THIS = "this coming|this|coming|este|esta|nesta|neste|nessa|nesse|essa|esse"
NEXT = "next|proxim[oa]|que viene|que vem"
LAST = "last|pasado|passad[oa]"
NEXT_WEEK = "next week|proxima semana|semana (?:que viene|que vem|proxima)"
FILLERS = "on|the|of|el|la|de|del|dia|na|no|da|do|o'?clock|sharp|en punto|em ponto"
AMBIGUOUS_ZONES = "cst|ist|ast|amt|gst|sst|central"  # Each is in use in several parts of the world.
_ORDINAL = "(?:st|nd|rd|th|ro|o)"
_AT = f"(?:(?P<at>{AT}) )?"
# A number between a weekday and one of these is the day of the month.
_TIME_AHEAD = r"(?:at|a las?|as|por la|en la|pela) |a noite|a tarde|\d\d?(?:[:.]\d|h| ?[ap]m)"
_NOT_A_CLOCK = rf"(?! ?(?:[ap]m|{CLOCK_SUFFIX})\b)"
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


def _meanings(rows: Iterable[tuple[_Meaning, str]]) -> dict[str, _Meaning]:
    """Each word's meaning, from rows of a meaning and its words."""
    return {word: meaning for meaning, words in rows for word in words.split("|")}


WEEKDAYS = _meanings(
    enumerate(
        (
            "monday|mon|lunes|lun|segunda|seg",
            "tuesday|tues|tue|martes|mar|terca|ter",
            "wednesday|weds|wed|miercoles|mie|quarta|qua",
            "thursday|thurs|thur|thu|jueves|jue|quinta|qui",
            "friday|fri|viernes|vie|sexta|sex",
            "saturday|sat|sabado|sab",
            "sunday|sun|domingo|dom",
        )
    )
)
MONTHS = _meanings(
    enumerate(
        (
            "january|jan|enero|ene|janeiro",
            "february|feb|febrero|fevereiro|fev",
            "march|mar|marzo|marco",
            "april|apr|abril|abr",
            "may|mayo|maio|mai",
            "june|jun|junio|junho",
            "july|jul|julio|julho",
            "august|aug|agosto|ago",
            "september|sept|sep|septiembre|setiembre|setembro|set",
            "october|oct|octubre|outubro|out",
            "november|nov|noviembre|novembro",
            "december|dec|diciembre|dic|dezembro|dez",
        ),
        1,
    )
)
NUMBERS = _meanings(
    enumerate(
        (
            *("one|una|un|uma|um", "two|dos|duas|dois", "three|tres", "four|cuatro|quatro", "five|cinco"),
            *("six|seis", "seven|siete|sete", "eight|ocho|oito", "nine|nueve|nove", "ten|diez|dez"),
            *("eleven|once|onze", "twelve|doce|doze"),
        ),
        1,
    )
)
DAYS_AHEAD = _meanings(
    [
        (-1, "yesterday|ayer|ontem"),
        (0, "today|tonight|tonite|hoy|hoje|hj"),
        (1, "tomorrow|tmrw|tmr|manana|amanha"),
        (2, "day after tomorrow|pasado manana|depois de amanha"),
    ]
)
PERIODS: dict[str, tuple[int, ...]] = _meanings(  # the hours that each covers
    [
        (tuple(range(7)), "madrugada"),
        (tuple(range(1, 12)), "morning|manana|manha"),
        (tuple(range(12, 22)), "afternoon|tarde"),
        (tuple(range(16, 24)), "evening"),
        (NIGHT, "night|tonight|tonite|noche|noite"),
    ]
)
MINUTES_PAST = _meanings([(15, "y cuarto"), (30, "y media|e meia")])
UNIT_SECONDS = _meanings(
    [
        (1, "seconds|second|secs|sec|s|segundos|segundo"),
        (60, "minutes|minute|mins|min|m|minutos|minuto"),
        (3600, "hours|hour|hrs|hr|hs|h|horas|hora"),
    ]
)
UNIT_DAYS = _meanings([(1, "days|day|d|dias|dia"), (7, "weeks|week|semanas|semana")])

ZONES = _meanings(
    [
        ("America/New_York", "et|eastern|eastern time"),
        ("America/Chicago", "ct|central time"),
        ("America/Denver", "mt|mountain time"),
        ("America/Los_Angeles", "pt|pacific|pacific time"),
        ("America/Mexico_City", "cdmx|hora cdmx"),
        ("America/Bogota", "cot|hora colombia|hora de colombia"),
        ("America/Argentina/Buenos_Aires", "art|hora argentina|hora de argentina"),
        ("America/Sao_Paulo", "brt|brasilia|horario de brasilia|hora de brasilia"),
        ("Europe/London", "uk|uk time"),
        ("Europe/Madrid", "hora peninsular|hora espanola|hora de espana"),
        ("Asia/Tokyo", "jst"),
    ]
)
# Each of these names holds for only part of the year.
SEASONAL_ZONES = _meanings(
    [
        ("America/New_York", "est|edt"),
        ("America/Chicago", "cdt"),
        ("America/Denver", "mst|mdt"),
        ("America/Los_Angeles", "pst|pdt"),
        ("Europe/London", "bst"),
        ("Europe/Lisbon", "wet|west"),
        ("Europe/Paris", "cet|cest"),
        ("Europe/Athens", "eet|eest"),
        ("Australia/Sydney", "aest|aedt"),
    ]
)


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


_NUMBER = rf"\d\d?|{_any(NUMBERS)}"
_MONTH, _YEAR = _any(MONTHS), r"(?:19|20)\d\d"
_AND_YEAR = rf"(?:(?:[ /-]| del? )(?P<year>{_YEAR}))?"
_PERIOD = f"(?P<period>{_any(PERIODS)})"
_PAST = f"(?: (?P<minutes_past>{_any(MINUTES_PAST)}))?"
_ZONE = f"{_any([*ZONES, *SEASONAL_ZONES])}|{AMBIGUOUS_ZONES}"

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
        rf"(?:{IN}) (?P<amount>\d{{1,3}}|a|{_NUMBER}) ?(?P<unit>{_any(UNIT_DAYS)})",
        rf"(?P<weekday>{_any(WEEKDAYS)})(?:[ -]feira)?(?: (?P<day>\d\d?)(?= (?:{_TIME_AHEAD})))?",
        r"(?P<near_day>(?P<period>tonight|tonite))",
        # "Manana" is the morning after one of these words, and tomorrow anywhere else.
        rf"(?:(?P<this>{THIS})|(?!de manana)(?:{BEFORE_PERIOD})) {_PERIOD}",
        rf"(?P<near_day>{_any(DAYS_AHEAD)})",
        _PERIOD,
        rf"(?P<next_week>{NEXT_WEEK})",
        rf"(?P<this>{THIS})|(?P<next>{NEXT})|(?P<last>{LAST})",
        rf"{_AT}(?:12 (?:del |do )?)?(?:(?P<noon>{NOON}){_PAST}|(?P<midnight>{MIDNIGHT}))",
        rf"{_AT}(?P<hour>\d\d?) ?(?P<suffix>h)(?: (?=\d\d ?m(?:in)?\b))?(?P<minute>\d\d)(?: ?m| ?min)?",
        rf"{_AT}(?P<hour>{_NUMBER})(?:(?P<separator>[:.])(?P<minute>\d\d)(?::(?P<second>\d\d))?)?"
        rf"(?: ?(?P<suffix>{CLOCK_SUFFIX}))?{_PAST}(?: ?(?P<meridiem>[ap])m)?",
        r"(?:(?P<zone>utc|gmt) ?|(?=\+\d\d:?\d\d))(?P<offset>[+-](?: (?=[\d:]+$))?\d\d?(?::?[0-5]\d)?)",
        rf"(?P<zone>utc|gmt|{_ZONE}|[a-z]+/[a-z_/-]+)",
        rf"{FILLERS}|-",
    )
]
_AMOUNT = rf"(\d{{1,5}}(?:\.[27]?5)?|(?:an?|{_NUMBER})(?= )) ?({_any(UNIT_SECONDS)})(?![a-z])"
_WAIT = re.compile(rf"(?:{_AMOUNT}(?: and | y | e | )?){{1,3}}", re.ASCII)  # hours, minutes and seconds


def normalised(text: str) -> str:
    """The text in lower case, with single spaces, and without accents or idle punctuation."""
    letters = unicodedata.normalize("NFKD", text).lower()
    text = "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return " ".join(text.split())


def number(text: str) -> int:
    """The value of digits, of a number's name, or of "a" or "an"."""
    return int(text) if text.isdigit() else NUMBERS.get(text, 1)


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
    start = re.match(rf"({_NUMBER})(?:\.\d\d)? ?(?:{CLOCK_SUFFIX})(?![a-z])", text, re.ASCII)
    return number(start[1]) <= 24 if start else bool(re.match(r"0\d|\d{4}", text))


def seconds_in(text: str) -> float | None:
    """The length of a normalised wait such as "1h30m" or "media hora". None if it is not one."""
    text = re.sub(f"^(?:{HALF_AN_HOUR})$", "30m", text)
    text = re.sub(f"(hours?|horas?) (?:{AND_A_HALF})$", r"\1 30m", re.sub("^hora ", "1 hora ", text))
    text = re.sub(r"(?<=\dh)(\d\d)$", r"\1m", text)
    if not _WAIT.fullmatch(text):
        return None
    amounts = [(count, UNIT_SECONDS[unit]) for count, unit in re.findall(_AMOUNT, text)]
    return sum((float(count) if "." in count else number(count)) * unit for count, unit in amounts)
