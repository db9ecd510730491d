"""When a day of the daily begins and ends."""

from datetime import date, datetime, time, timedelta

from bot.store import Connection, deal_sets
from bot.store.deal_sets import DealSet

SHORTEST_DAY = 12 * 3600  # After a move of the time zone, the days are squeezed and none is left out.


def today(db: Connection, now: datetime) -> DealSet | None:
    """Opens the day if it is new. None if no deals are chosen for it yet.

    A day keeps the end that it opened with, and dates only go up, so no change of zone brings one back.
    """
    last = next(iter(deal_sets.days(db, 1)), None)
    if last and last.day:
        if now.timestamp() < last.ends_at and not last.closed:
            return last
        day = last.day + timedelta(days=1)
        if (ends_at := max(_end_of(day, now), last.ends_at + SHORTEST_DAY)) > now.timestamp():
            return deal_sets.use_spare(db, day, ends_at)
    return deal_sets.use_spare(db, now.date(), _end_of(now.date(), now))


def _end_of(day: date, now: datetime) -> float:
    return datetime.combine(day + timedelta(days=1), time(), now.tzinfo).timestamp()
