"""When a weekly tournament is next held, and when a duplicate closes. Both follow the wall clock. Pure."""

from datetime import datetime, timedelta

from bot.store.servers import zone_of
from bot.store.tournaments import Plan

WEEK = timedelta(weeks=1)


def local(plan: Plan, now: datetime) -> datetime:
    """`now`, which is in the server's zone, in the zone whose clocks the tournament follows."""
    return now.astimezone(zone_of(plan.zone)) if plan.zone else now


def next_week(plan: Plan, now: datetime) -> datetime | None:
    """When the next tournament of a series starts. None if this one does not repeat."""
    if not plan.weekly:
        return None
    at = datetime.fromisoformat(plan.weekly).replace(tzinfo=local(plan, now).tzinfo) + WEEK
    # A duplicate of seven days closes as the next is due, which is then worth opening a moment late.
    while at + timedelta(days=plan.days / 2) <= now or at.timestamp() <= plan.starts_at:
        at += WEEK
    return at


def closes_at(plan: Plan, opened: datetime) -> float:
    """When a duplicate closes: after its days, but no later than next week's is due to open."""
    end = local(plan, opened) + timedelta(days=plan.days)
    return min(end, next_week(plan, opened) or end).timestamp()
