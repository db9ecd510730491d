"""The daily as it runs: shuffling ahead of time, and each day's steps."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import TypeVar

from bot.club.daily.choosing import choose_deals
from bot.club.daily.playing import DealService
from bot.club.daily.refusal import WhyNot
from bot.club.due import WHOLE_BOT, Step
from bot.engine.shuffle import SEED_BYTES
from bot.store import Connection, attempts, daily, deal_sets
from bot.store.attempts import Attempt
from bot.store.database import Database
from bot.store.deal_sets import DealSet
from bot.store.people import Name
from bot.tables.refusal import Refusal, Why
from bot.tables.worker import Unavailable, Worker

T = TypeVar("T")
SHORTEST_DAY = 12 * 3600  # After a move of the time zone, the days are squeezed and none is left out.


class Daily(DealService):
    def __init__(
        self, database: Database, now: Callable[[], datetime], changed: Callable[[int], None]
    ) -> None:
        super().__init__(database, now, changed)
        # A process of its own, so that no table and no answer to a move waits for a choosing.
        self._chooser, self._choosing = Worker(), asyncio.Lock()

    async def with_deals(
        self,
        guild_id: int,
        work: Callable[[Connection, datetime], T | None],
        shuffling: Callable[[], Awaitable[None]],
    ) -> T:
        """Commit `work`. If it gives None for want of deals, they are chosen and it is run again."""
        found = await self._database.write(work, self._now())
        if found is None:
            await shuffling()
        while found is None:
            try:
                await self._shuffle()
            except Unavailable:
                raise Refusal(Why.THINKER_BUSY) from None
            found = await self._database.write(work, self._now())
        for changed in {WHOLE_BOT, guild_id}:
            self.changed(changed)
        return found

    async def close(self) -> None:
        await super().close()
        await self._chooser.close()

    async def _shuffle(self) -> None:
        await self.long_wait(self._choose_a_spare())

    async def _choose_a_spare(self) -> None:
        async with self._choosing:
            if await self._database.read(deal_sets.spare) is None:
                secret = secrets.token_bytes(SEED_BYTES)
                chosen = await self._chooser.run(choose_deals, secret)
                await self._database.write(deal_sets.add, secret, chosen)

    def steps(self, db: Connection, guild_id: int, now: datetime) -> list[Step]:
        """The daily has no steps until it is first asked for. From then on one set is kept spare."""
        if guild_id != WHOLE_BOT or not (latest := deal_sets.days(db, 1)):
            return []
        steps = [*map(_closing, deal_sets.unclosed_days(db))]
        if deal_sets.spare(db) is None:
            return [*steps, Step(f"daily:shuffle:{deal_sets.newest(db)}", 0, lambda *_: None, self._shuffle)]
        (last,) = latest
        return [*steps, Step(f"daily:after:{last.id}", last.ends_at, partial(_turn, last, now))]


def open_day(db: Connection, now: datetime) -> DealSet | None:
    """Today's deals, opened if the day is new. None if no deals are chosen for it yet.

    A day keeps the end that it opened with, and dates only go up, so no change of zone brings one back.
    """
    last = next(iter(deal_sets.days(db, 1)), None)
    if last and last.day:
        if now.timestamp() < last.ends_at and not last.closed:
            return last
        day = last.day + timedelta(days=1)
        if (ends_at := max(_end_of(day, now), last.ends_at + SHORTEST_DAY)) > now.timestamp():
            return deal_sets.use_spare(db, day, ends_at, daily.KIND)
    return deal_sets.use_spare(db, now.date(), _end_of(now.date(), now), daily.KIND)


def _end_of(day: date, now: datetime) -> float:
    return datetime.combine(day + timedelta(days=1), time(), now.tzinfo).timestamp()


def _turn(last: DealSet, now: datetime, db: Connection, _: None) -> bool:
    return open_day(db, now) not in (None, last)


def _closing(deals: DealSet) -> Step:
    return Step(f"daily:close:{deals.id}", deals.closes_at, lambda db, _: deal_sets.reveal(db, deals.id))


def sit_down(
    db: Connection, now: datetime, user_id: int, name: Name, guild_id: int, only_today: bool = False
) -> Attempt | None:
    """Yesterday's attempt while it can still be finished, unless `only_today`, and otherwise today's."""
    begun = () if only_today else attempts.under_way(db, user_id, now.timestamp())
    attempt = next((found for found in begun if found.set.kind == daily.KIND), None)
    if attempt is None:
        if (today := open_day(db, now)) is None:
            return None
        if (attempt := attempts.begin(db, today, user_id)) is None:
            raise Refusal(WhyNot.SPENT)
    if guild_id:
        daily.enter(db, guild_id, attempt.set.id, user_id, name)
    return attempt
