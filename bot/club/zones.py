"""Time zones as people name them: `Europe/Madrid`, `new york` or `São Paulo`."""

from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale

from bot.engine.reading import squeeze
from bot.store.servers import zone_of as zone_of

LONGEST_NAME = 100
_REGIONS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_WINTER_AND_SUMMER = (datetime(2030, 1, 15), datetime(2030, 7, 15))


def zone_named(text: str, languages: tuple[str, ...]) -> str | None:
    """The IANA name. None if there is no such zone, or cities of that name keep different times."""
    if exact := [
        zone for zone in available_timezones() if "/" in zone and zone.lower() == text.strip().lower()
    ]:
        return exact[0]
    found = _names(languages).get(squeeze(text[:LONGEST_NAME]), [])
    times = {tuple(map(ZoneInfo(zone).utcoffset, _WINTER_AND_SUMMER)) for zone in found}
    return min(found, key=len) if len(times) == 1 else None


def zones_begun(text: str, languages: tuple[str, ...]) -> list[str]:
    """The zones that someone who has typed this much may mean, with cities that begin so first."""
    start = squeeze(text[:LONGEST_NAME])
    names = sorted((not name.startswith(start), name) for name in _names(languages) if start in name)
    return [*dict.fromkeys(zone for _, name in names for zone in _names(languages)[name])]


@cache
def _names(languages: tuple[str, ...]) -> dict[str, list[str]]:
    """Each zone under its own name, and under its city's in each language."""
    found: dict[str, list[str]] = {"utc": ["UTC"]}
    cities = [Locale.parse(code).time_zones for code in languages]
    for zone in sorted(available_timezones()):
        if zone.startswith(tuple(f"{region}/" for region in _REGIONS)):
            names = (
                zone,
                zone.rpartition("/")[2],
                *(each.get(zone, {}).get("city", zone) for each in cities),
            )
            for name in {*map(squeeze, names)}:
                found.setdefault(name, []).append(zone)
    return found
