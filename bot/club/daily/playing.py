"""Every change to an attempt: a move with the computer's answer, or the next deal."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime

from bot.club.daily.deals import Candidate, is_over, latest_deal, score
from bot.club.daily.refusal import WhyNot
from bot.engine import Move
from bot.engine.settled import is_settled, playout
from bot.store import attempts, people
from bot.store.attempts import Attempt
from bot.store.database import Database
from bot.store.deal_sets import Line
from bot.tables.refusal import Refusal, Why
from bot.tables.worker import Unavailable, Worker


class DealService:
    def __init__(
        self, database: Database, now: Callable[[], datetime], changed: Callable[[int], None]
    ) -> None:
        """`changed` is called with a server, after a write that bears on its steps or its posts."""
        self._database, self._now, self.changed = database, now, changed
        # A process of its own, so that no table waits for these answers.
        self._answerer = Worker()
        # The demo's page stands still while the bot works, unless it is told not to wait.
        self.long_wait: Callable[[Awaitable[None]], Awaitable[None]] = lambda work: work

    async def move(self, attempt: Attempt, number: int, move: Move | None) -> Attempt:
        """Make move `number`, or with None finish a settled hand. Raises `IllegalMove` or `Refusal`."""
        (*before, line), game = attempt.lines, latest_deal(attempt)
        if number != attempt.move_number or is_over(game):
            raise Refusal(Why.STALE)
        if move:
            game.play(move)
        elif not is_settled(game):
            raise Refusal(Why.NOT_SETTLED)
        return await self._carry_on(attempt, before, (*line, move) if move else line, finish=move is None)

    async def next_deal(self, attempt: Attempt) -> Attempt:
        if attempt.finished or not attempt.between_deals:
            raise Refusal(Why.STALE)
        return await self._carry_on(attempt, [*attempt.lines], ())

    async def close(self) -> None:
        await self._answerer.close()

    async def _carry_on(self, old: Attempt, before: list[Line], line: Line, finish: bool = False) -> Attempt:
        """A move is saved with its answer, so a failed search or a crash shows and changes nothing."""
        if not old.set.is_open(self._now().timestamp()):
            raise Refusal(WhyNot.CLOSED)
        deal = Candidate.of(old.set, len(before))
        auto_play = (await self._database.read(people.preferences, old.user_id)).auto_play
        try:
            if not finish:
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
        return new
