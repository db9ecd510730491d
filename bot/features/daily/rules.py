"""Opening and closing each day of the daily, and who may make or play a challenge."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterator
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import TypeVar

from bot.engine.shuffle import SEED_BYTES
from bot.features.daily import store
from bot.features.daily.store import Challenge, Side
from bot.features.deals import attempts, sets
from bot.features.deals import rules as deals_rules
from bot.features.deals.attempts import Attempt
from bot.features.deals.choosing import choose_deals
from bot.features.deals.rules import WhyNot
from bot.features.deals.sets import DealSet
from bot.scheduler import WHOLE_BOT, Scheduler, Step
from bot.store import Connection, posts
from bot.store.people import Name
from bot.tables.place import Place
from bot.tables.refusal import Refusal, Why
from bot.tables.worker import Unavailable, Worker

T = TypeVar("T")
SHORTEST_DAY = 12 * 3600  # After a move of the time zone, the days are squeezed and none is left out.
CHALLENGE_SECONDS = 3 * 24 * 3600
MOST_CHALLENGES = 3  # Each holds a set of deals, and mentions someone.
INVITATION, RESULT = "challenge", "challenge result"  # kinds of post
DECLINED = "challenge declined"  # a kind of notification


class Daily:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler, self._database, self._now = scheduler, scheduler.database, scheduler.now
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
                await self._choose_a_spare()
            except Unavailable:
                raise Refusal(Why.THINKER_BUSY) from None
            found = await self._database.write(work, self._now())
        for changed in {WHOLE_BOT, guild_id}:
            self._scheduler.changed(changed)
        return found

    async def close(self) -> None:
        await self._chooser.close()

    async def _choose_a_spare(self) -> None:
        async def choose() -> None:
            async with self._choosing:
                if await self._database.read(sets.spare) is None:
                    secret = secrets.token_bytes(SEED_BYTES)
                    await self._database.write(
                        sets.add, secret, await self._chooser.run(choose_deals, secret)
                    )

        await self._scheduler.long_wait(choose())

    def steps(self, db: Connection, guild_id: int, now: datetime) -> list[Step]:
        """The daily has no steps until it is first asked for. From then on one set is kept spare."""
        if guild_id != WHOLE_BOT or not (latest := sets.days(db, 1)):
            return []
        steps = [*map(_closing, sets.unclosed_days(db))]
        if sets.spare(db) is None:
            return [
                *steps,
                Step(
                    "daily:shuffle",
                    0,
                    lambda *_: False,
                    lambda: self._scheduler.long_wait(self._choose_a_spare()),
                ),
            ]
        (last,) = latest
        return [*steps, Step(f"daily:after:{last.id}", last.ends_at, partial(_turn, last, now))]


def open_day(db: Connection, now: datetime) -> DealSet | None:
    """Today's deals, opened if the day is new. None if no deals are chosen for it yet.

    A day keeps the end that it opened with, and dates only go up, so no change of zone brings one back.
    """
    last = next(iter(sets.days(db, 1)), None)
    if last and last.day:
        if now.timestamp() < last.ends_at and not last.closed:
            return last
        day = last.day + timedelta(days=1)
        if (ends_at := max(_end_of(day, now), last.ends_at + SHORTEST_DAY)) > now.timestamp():
            return sets.use_spare(db, day, ends_at, store.KIND)
    return sets.use_spare(db, now.date(), _end_of(now.date(), now), store.KIND)


def _end_of(day: date, now: datetime) -> float:
    return datetime.combine(day + timedelta(days=1), time(), now.tzinfo).timestamp()


def _turn(last: DealSet, now: datetime, db: Connection, _: None) -> bool:
    return open_day(db, now) not in (None, last)


def _closing(deals: DealSet) -> Step:
    return Step(f"daily:close:{deals.id}", deals.closes_at, lambda db, _: sets.reveal(db, deals.id))


def sit_down(
    db: Connection, now: datetime, user_id: int, name: Name, guild_id: int, only_today: bool = False
) -> Attempt | None:
    """Yesterday's attempt while it can still be finished, unless `only_today`, and otherwise today's."""
    begun = () if only_today else attempts.under_way(db, user_id, now.timestamp())
    attempt = next((found for found in begun if found.set.kind == store.KIND), None)
    if attempt is None:
        if (today := open_day(db, now)) is None:
            return None
        if (attempt := attempts.begin(db, today, user_id)) is None:
            raise Refusal("You erased today's attempt, and a day has only one. Come back tomorrow.")
    if guild_id:
        store.enter(db, guild_id, attempt.set.id, user_id, name)
    return attempt


def make_challenge(
    db: Connection, place: Place, challenger: Side, friend: Side, now: float
) -> DealSet | None:
    """Make a challenge. None if no deals are chosen for it yet."""
    recent = store.challenges_of(db, challenger.user_id, now)
    made = [one for one in recent if one.challenger.user_id == challenger.user_id]
    if any(one.declined and one.friend.user_id == friend.user_id for one in made):
        raise Refusal("They declined your last challenge. Ask again when its three days are up.")
    if any(side.user_id == friend.user_id for one in recent if not one.set.closed for side in one.sides):
        raise Refusal("You two have a challenge open. `/fives games` lists it.")
    if sum(not one.set.closed for one in made) >= MOST_CHALLENGES:
        raise Refusal("Three challenges of yours are open. Wait until one of them ends.")
    if deals := sets.use_spare(db, None, now + CHALLENGE_SECONDS, store.CHALLENGE_KIND):
        store.add_challenge(db, Challenge(deals, place.guild_id, place.channel_id, challenger, friend))
        posts.add(db, INVITATION, place.guild_id, deals.id, place.channel_id)
    return deals


def accept_challenge(db: Connection, guild_id: int, set_id: int, user_id: int, now: float) -> Attempt:
    """Begin or resume one side of a challenge. By beginning theirs, the friend accepts it."""
    attempt = attempts.begin(db, _open_to(db, set_id, user_id, now).set, user_id)
    assert attempt is not None
    return attempt


def call_off_challenge(
    db: Connection, guild_id: int, set_id: int, user_id: int, now: float, declines: bool
) -> None:
    """End a challenge before it is accepted: the friend may decline, and the challenger withdraw."""
    challenge = _open_to(db, set_id, user_id, now)
    if challenge.friend.attempt:
        raise Refusal("That challenge has been accepted. Press Play to carry on.")
    if declines != (user_id == challenge.friend.user_id):
        raise Refusal(WhyNot.NOT_YOURS)
    store.call_off_challenge(db, set_id, "declined" if declines else "withdrawn")
    if declines:
        posts.add(db, DECLINED, guild_id, set_id, challenge.channel_id, to=challenge.challenger.user_id)


def challenge_steps(db: Connection, guild_id: int, now: datetime) -> Iterator[Step]:
    for challenge in store.open_challenges(db, guild_id):
        people = [side.user_id for side in challenge.sides]
        finished = all(side.total is not None for side in challenge.sides)
        ending = partial(_conclude, challenge.set.id)
        yield from deals_rules.window_steps(
            challenge.set, guild_id, challenge.channel_id, people, ending, at_once=finished
        )


def _conclude(set_id: int, db: Connection) -> None:
    """Call for a challenge's result. One that was never accepted has none."""
    if (challenge := store.find_challenge(db, set_id)) and challenge.friend.attempt:
        posts.add(db, RESULT, challenge.guild_id, set_id, challenge.channel_id)


def _open_to(db: Connection, set_id: int, user_id: int, now: float) -> Challenge:
    challenge = store.find_challenge(db, set_id)
    if challenge and all(side.user_id != user_id for side in challenge.sides):
        raise Refusal(WhyNot.NOT_YOURS)
    if challenge is None or not challenge.set.is_open(now):
        raise Refusal(WhyNot.CLOSED)
    return challenge
