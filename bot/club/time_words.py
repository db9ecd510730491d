"""The English, Spanish and Portuguese words of a typed time, in lower case and without accents."""

from collections.abc import Iterable
from typing import TypeVar

_Meaning = TypeVar("_Meaning")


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
NIGHT = (*range(18, 24), *range(4))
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
AMBIGUOUS_ZONES = "cst|ist|ast|amt|gst|sst|central"  # Each is in use in several parts of the world.
