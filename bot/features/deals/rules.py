"""Playing a set of deals alone against `hard`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from enum import Enum

from bot.engine import Game, Move, View
from bot.engine.settled import Settled, is_settled, playout, why_settled
from bot.features.deals import attempts, sets
from bot.features.deals.attempts import Attempt
from bot.features.deals.candidate import PLAYER, Line, is_over, score
from bot.features.deals.sets import DealSet
from bot.scheduler import Scheduler, Step
from bot.sentences import Sentence
from bot.store import Connection, people, posts
from bot.tables.refusal import Refusal, Why

REMINDER = "deals reminder"  # a kind of notification, sent only to someone who has deals left
REMINDER_SECONDS = 12 * 3600  # before the close


class WhyNot(Enum):
    """The refusals that several kinds of deal set share."""

    NOT_YOURS = Sentence("That is for someone else. `/fives daily` deals your own hands.")
    CLOSED = Sentence("Those deals can no longer be played. `/fives daily` deals today's.")
    UNFINISHED = Sentence("Finish all the deals first.")


def latest_deal(attempt: Attempt) -> Game:
    return attempt.set.candidate(len(attempt.lines) - 1).after(attempt.lines[-1])


def view_of(attempt: Attempt) -> View:
    """What the player sees of an attempt's latest deal."""
    return latest_deal(attempt).view(PLAYER)


def settled_in(attempt: Attempt) -> Settled | None:
    return None if attempt.between_deals else why_settled(latest_deal(attempt))


class DealService:
    """Makes a person's moves in an attempt, and stores each with the computer's answer."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._database, self._now = scheduler.database, scheduler.now
        self._answerer = scheduler.worker()  # of its own, so that no table waits for these answers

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

    async def _carry_on(self, old: Attempt, before: list[Line], line: Line, finish: bool = False) -> Attempt:
        """Add the computer's replies to `line` and save both at once, so that a failure changes nothing."""
        if not old.set.is_open(self._now().timestamp()):
            raise Refusal(WhyNot.CLOSED)
        deal = old.set.candidate(len(before))
        auto_play = (await self._database.read(people.preferences, old.user_id)).auto_play
        if not finish:
            line = await self._answerer.run(deal.answered, line, auto_play)
        game = deal.after(line)
        if early := (finish or auto_play) and is_settled(game):
            game = deal.after(line := (*line, *playout(game)))
        scores = old.scores + (score(game),) * is_over(game)
        new = replace(old, lines=(*before, line), scores=scores, finished_early=early)
        if not await self._database.write(attempts.save, old, new):
            raise Refusal(Why.STALE)
        return new


def window_steps(
    deals: DealSet,
    guild_id: int,
    channel_id: int,
    people: Iterable[int],
    conclude: Callable[[Connection], None],
    at_once: bool = False,
) -> Iterator[Step]:
    """The steps of a set that has a deadline: a reminder to `people`, and its close, which calls `conclude`.

    With `at_once` it closes without waiting for the deadline.
    """

    def remind(db: Connection, _: None) -> None:
        fresh = sets.find(db, deals.id)
        for user_id in people if fresh and not fresh.closed else ():
            posts.add(db, REMINDER, guild_id, deals.id, channel_id, to=user_id)

    def close(db: Connection, _: None) -> bool:
        if (fresh := sets.find(db, deals.id)) and fresh.ends_at > deals.ends_at:  # It has been given longer.
            return False
        sets.reveal(db, deals.id)
        conclude(db)
        return True

    yield Step(f"daily:close:{deals.id}", 0 if at_once else deals.closes_at, close)
    yield Step(f"daily:remind:{deals.id}", deals.closes_at - REMINDER_SECONDS, remind)
