"""The daily as it runs: shuffling ahead of time, each day's steps, and every change to an attempt."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import TypeVar

from bot.club.daily import challenging, days
from bot.club.daily.choosing import choose_deals
from bot.club.daily.deals import Deal, is_over, score
from bot.club.daily.refusal import WhyNot
from bot.club.due import Due, Step
from bot.engine import Move
from bot.engine.shuffle import SEED_BYTES
from bot.store import Connection, attempts, challenges, daily, deal_sets, people
from bot.store.attempts import Attempt
from bot.store.database import Database
from bot.store.deal_sets import DealSet, Line
from bot.store.people import Name
from bot.tables.refusal import Refusal, Why
from bot.tables.worker import Unavailable, Worker

T = TypeVar("T")
PATIENCE = 600  # The click's token outlasts it.


class Daily:
    def __init__(self, database: Database, due: Due) -> None:
        self._database, self._due = database, due
        # Processes of their own, so that no table waits for the daily, and no answer for a choosing.
        self._chooser, self._answerer = Worker(1, PATIENCE), Worker(1, PATIENCE)
        self._choosing, self._answering = asyncio.Lock(), asyncio.Lock()
        # The demo's page stands still while the bot works, unless it is told not to wait.
        self.long_wait: Callable[[Awaitable[None]], Awaitable[None]] = lambda work: work
        due.sources.append(self._steps)

    async def with_deals(
        self, work: Callable[[Connection, datetime], T | None], shuffling: Callable[[], Awaitable[None]]
    ) -> T:
        """Commit `work`. If it gives None for want of deals, they are chosen and it is run again."""
        found = await self._database.write(work, self._due.now())
        if found is None:
            await shuffling()
        while found is None:
            try:
                await self._shuffle()
            except Unavailable:
                raise Refusal(Why.THINKER_BUSY) from None
            found = await self._database.write(work, self._due.now())
        self._due.look()
        return found

    async def move(self, attempt: Attempt, number: int, move: Move) -> Attempt:
        *before, line = attempt.lines
        game = Deal.of(attempt.set, len(before)).after(line)
        if number != attempt.move_number or is_over(game) or move not in game.legal_moves():
            raise Refusal(Why.STALE)
        return await self._carry_on(attempt, before, (*line, move))

    async def next_deal(self, attempt: Attempt) -> Attempt:
        if attempt.finished or not attempt.between_deals:
            raise Refusal(Why.STALE)
        return await self._carry_on(attempt, [*attempt.lines], ())

    async def close(self) -> None:
        await self._answerer.close()
        await self._chooser.close()

    async def _carry_on(self, old: Attempt, before: list[Line], line: Line) -> Attempt:
        """A move is saved with its answer, so a failed search or a crash shows and changes nothing."""
        if not old.set.is_open(self._due.now().timestamp()):
            raise Refusal(WhyNot.CLOSED)
        deal = Deal.of(old.set, len(before))
        auto_play = (await self._database.read(people.preferences, old.user_id)).auto_play
        try:
            async with self._answering:
                line = await self._answerer.run(deal.answered, line, auto_play)
        except Unavailable:
            raise Refusal(Why.THINKER_BUSY) from None
        game = deal.after(line)
        new = replace(old, lines=(*before, line), scores=old.scores + (score(game),) * is_over(game))
        if not await self._database.write(attempts.save, old, new):
            raise Refusal(Why.STALE)
        if new.finished and not new.set.day:
            self._due.look()
        return new

    async def _shuffle(self) -> None:
        await self.long_wait(self._choose_a_spare())

    async def _choose_a_spare(self) -> None:
        async with self._choosing:
            if await self._database.read(deal_sets.spare) is None:
                secret = secrets.token_bytes(SEED_BYTES)
                chosen = await self._chooser.run(choose_deals, secret)
                await self._database.write(deal_sets.add, secret, chosen)

    def _steps(self, db: Connection, now: datetime) -> list[Step]:
        """There are none until the daily is first asked for. From then on one set is kept spare."""
        if not (newest := deal_sets.newest(db)):
            return []
        steps = [_closing(db, deals) for deals in deal_sets.unclosed(db)]
        if deal_sets.spare(db) is None:
            return [*steps, Step(f"daily:shuffle:{newest}", 0, lambda *_: None, self._shuffle)]
        return steps + [
            Step(f"daily:after:{last.id}", last.ends_at, partial(_turn, last, now))
            for last in deal_sets.days(db, 1)
        ]


def _turn(last: DealSet, now: datetime, db: Connection, _: None) -> bool:
    return days.today(db, now) not in (None, last)


def _closing(db: Connection, deals: DealSet) -> Step:
    key, challenge = f"daily:close:{deals.id}", challenges.find(db, deals.id)
    if challenge is None:
        return Step(key, deals.closes_at, lambda db, _: deal_sets.close(db, deals.id))
    at = deals.closes_at if any(side.total is None for side in challenge.sides) else 0
    return Step(key, at, lambda db, _: challenging.conclude(db, deals.id), guild_id=challenge.guild_id)


def sit_down(db: Connection, now: datetime, user_id: int, name: Name, guild_id: int) -> Attempt | None:
    """Yesterday's attempt while it can still be finished, and otherwise today's."""
    open_days = (deals for deals in reversed(deal_sets.days(db, 2)) if deals.is_open(now.timestamp()))
    begun = (attempts.of_person(db, deals.id, user_id) for deals in open_days)
    attempt = next((found for found in begun if found and not found.finished), None)
    if attempt is None:
        if (today := days.today(db, now)) is None:
            return None
        if (attempt := attempts.begin(db, today, user_id)) is None:
            raise Refusal(WhyNot.SPENT)
    if guild_id:
        daily.enter(db, guild_id, attempt.set.id, user_id, name)
    return attempt
