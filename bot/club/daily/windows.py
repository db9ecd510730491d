"""What a challenge and a duplicate tournament share: some people play one set of deals within a window."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from bot.club.due import Step
from bot.store import Connection, deal_sets, posts
from bot.store.deal_sets import DealSet

REMINDER = "deals reminder"  # a kind of letter, drawn only for someone who has deals left
REMINDER_SECONDS = 12 * 3600  # before the close


def steps(
    deals: DealSet,
    guild_id: int,
    channel_id: int,
    people: Iterable[int],
    conclude: Callable[[Connection], None],
    at_once: bool = False,
) -> Iterator[Step]:
    """One reminder, and the close: when time is up, or `at_once`. `conclude` then gives the result."""

    def remind(db: Connection, _: None) -> None:
        fresh = deal_sets.find(db, deals.id)
        for user_id in people if fresh and not fresh.closed else ():
            posts.add(db, REMINDER, guild_id, deals.id, channel_id, to=user_id)

    yield Step(f"daily:close:{deals.id}", 0 if at_once else deals.closes_at, partial(_close, deals, conclude))
    yield Step(f"daily:remind:{deals.id}", deals.closes_at - REMINDER_SECONDS, remind)


def _close(deals: DealSet, conclude: Callable[[Connection], None], db: Connection, _: None) -> bool:
    if (fresh := deal_sets.find(db, deals.id)) and fresh.ends_at > deals.ends_at:  # It has been given longer.
        return False
    deal_sets.reveal(db, deals.id)
    conclude(db)
    return True
