"""The daily as it runs: shuffling ahead of time, each day's steps, and every change to an attempt."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import TypeVar

from bot.club.daily import days
from bot.club.daily.choosing import choose_deals
from bot.club.daily.deals import Candidate, is_over, latest_deal, score
from bot.club.daily.refusal import WhyNot
from bot.club.due import WHOLE_BOT, Step
from bot.engine import Move
from bot.engine.settled import is_settled, playout
from bot.engine.shuffle import SEED_BYTES
from bot.store import Connection, attempts, daily, deal_sets, people
from bot.store.attempts import Attempt
from bot.store.database import Database
from bot.store.deal_sets import DealSet, Line
from bot.store.people import Name
from bot.tables.refusal import Refusal, Why
from bot.tables.worker import Unavailable, Worker

T = TypeVar("T")
PATIENCE = 600  # seconds for one search, which the click's token outlasts


class Daily:
    def __init__(
        self, database: Database, now: Callable[[], datetime], changed: Callable[[int], None]
    ) -> None:
        """`changed` is called with a server, after a write that bears on its steps or its posts."""
        self._database, self._now, self._changed = database, now, changed
        # Processes of their own, so that no table waits for the daily, and no answer for a choosing.
        self._chooser, self._answerer = Worker(1, PATIENCE), Worker(1, PATIENCE)
        self._choosing, self._answering = asyncio.Lock(), asyncio.Lock()
        # The demo's page stands still while the bot works, unless it is told not to wait.
        self.long_wait: Callable[[Awaitable[None]], Awaitable[None]] = lambda work: work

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
            self._changed(changed)
        return found

    async def move(self, attempt: Attempt, number: int, move: Move | None) -> Attempt:
        """Make a move, or with None finish a settled hand. `number` is the one that the player was looking
        at.
        """
        (*before, line), game = attempt.lines, latest_deal(attempt)
        if number != attempt.move_number or is_over(game) or (move and move not in game.legal_moves()):
            raise Refusal(Why.STALE)
        if move is None and not is_settled(game):
            raise Refusal(Why.NOT_SETTLED)
        return await self._carry_on(attempt, before, (*line, move) if move else line, finish=move is None)

    async def next_deal(self, attempt: Attempt) -> Attempt:
        if attempt.finished or not attempt.between_deals:
            raise Refusal(Why.STALE)
        return await self._carry_on(attempt, [*attempt.lines], ())

    async def close(self) -> None:
        await self._answerer.close()
        await self._chooser.close()

    async def _carry_on(self, old: Attempt, before: list[Line], line: Line, finish: bool = False) -> Attempt:
        """A move is saved with its answer, so a failed search or a crash shows and changes nothing."""
        if not old.set.is_open(self._now().timestamp()):
            raise Refusal(WhyNot.CLOSED)
        deal = Candidate.of(old.set, len(before))
        auto_play = (await self._database.read(people.preferences, old.user_id)).auto_play
        try:
            if not finish:
                async with self._answering:
                    line = await self._answerer.run(deal.answered, line, auto_play)
        except Unavailable:
            raise Refusal(Why.THINKER_BUSY) from None
        game = deal.after(line)
        if early := (finish or auto_play) and is_settled(game):
            game = deal.after(line := (*line, *playout(game)))
        scores = old.scores + (score(game),) * is_over(game)
        new = replace(old, lines=(*before, line), scores=scores, finished_early=early)
        if not await self._database.write(attempts.save, old, new):
            raise Refusal(Why.STALE)
        if new.finished and (guild_id := await self._database.read(deal_sets.server_of, new.set.id)):
            self._changed(guild_id)
        return new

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
        if guild_id != WHOLE_BOT or not (newest := deal_sets.newest(db)):
            return []
        steps = [*map(_closing, deal_sets.unclosed_days(db))]
        if deal_sets.spare(db) is None:
            return [*steps, Step(f"daily:shuffle:{newest}", 0, lambda *_: None, self._shuffle)]
        return steps + [
            Step(f"daily:after:{last.id}", last.ends_at, partial(_turn, last, now))
            for last in deal_sets.days(db, 1)
        ]


def _turn(last: DealSet, now: datetime, db: Connection, _: None) -> bool:
    return days.today(db, now) not in (None, last)


def _closing(deals: DealSet) -> Step:
    return Step(f"daily:close:{deals.id}", deals.closes_at, lambda db, _: deal_sets.close(db, deals.id))


def sit_down(
    db: Connection, now: datetime, user_id: int, name: Name, guild_id: int, only_today: bool = False
) -> Attempt | None:
    """Yesterday's attempt while it can still be finished, unless `only_today`, and otherwise today's."""
    begun = () if only_today else attempts.under_way(db, user_id, now.timestamp())
    attempt = next((found for found in begun if found.set.day), None)
    if attempt is None:
        if (today := days.today(db, now)) is None:
            return None
        if (attempt := attempts.begin(db, today, user_id)) is None:
            raise Refusal(WhyNot.SPENT)
    if guild_id:
        daily.enter(db, guild_id, attempt.set.id, user_id, name)
    return attempt
