"""Each server's date in the daily, when its post and its reminders are due, and the rules of challenges.

A date has one set of deals, which each server plays on its own date. The set closes, and its cards may be
shown, an hour after the date has ended in every server that plays.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterator
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import partial
from typing import TypeVar

from bot.club.daily.choosing import choose_deals
from bot.engine.shuffle import SEED_BYTES
from bot.features.daily import store
from bot.features.daily.store import ONE_DAY, Challenge, Side, midnight
from bot.features.deals import attempts, sets
from bot.features.deals.attempts import Attempt
from bot.features.deals.rules import WhyNot, window_steps
from bot.features.deals.sets import DealSet
from bot.scheduler import WHOLE_BOT, Scheduler, Step
from bot.store import Connection, posts, servers
from bot.store.people import Name
from bot.store.uptime import DAY_SECONDS
from bot.tables.place import Place
from bot.tables.refusal import Refusal

T = TypeVar("T")
MORNING, EVENING = time(8), time(20)  # for the post that comes by itself, and for reminders
CHALLENGE_SECONDS = 3 * DAY_SECONDS
MOST_CHALLENGES = 3  # Each holds a set of deals, and mentions someone.
INVITATION, RESULT = "challenge", "challenge result"  # kinds of post
DECLINED, REMINDER = "challenge declined", "streak reminder"  # kinds of notification


class Daily:
    """Keeps a spare set of deals ready, for the next date or challenge."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler, self._database, self._now = scheduler, scheduler.database, scheduler.now
        # A worker of its own, so that no table and no answer to a move waits while deals are chosen.
        self._chooser, self._choosing = scheduler.worker(), asyncio.Lock()

    async def with_deals(
        self,
        guild_id: int,
        work: Callable[[Connection, datetime], T | None],
        shuffling: Callable[[], Awaitable[None]],
    ) -> T:
        """Run `work` in a transaction. If it returns None for lack of deals, choose some and run it again."""
        found = await self._database.write(work, self._now())
        if found is None:
            await shuffling()
        while found is None:
            await self.choose_a_spare()
            found = await self._database.write(work, self._now())
        for changed in {WHOLE_BOT, guild_id}:
            self._scheduler.changed(changed)
        return found

    async def choose_a_spare(self) -> None:
        """Choose five deals for the next date or challenge, unless some are waiting."""

        async def choose() -> None:
            async with self._choosing:
                if await self._database.read(sets.spare) is None:
                    secret = secrets.token_bytes(SEED_BYTES)
                    chosen = await self._chooser.run(choose_deals, secret)
                    await self._database.write(sets.add, secret, chosen)

        await self._scheduler.long_wait(choose())

    def steps(self, db: Connection, guild_id: int, now: datetime) -> Iterator[Step]:
        """Yield steps that open and close each date and choose spare deals, once the daily is in use."""
        if guild_id != WHOLE_BOT or not (latest := sets.days(db, 1)):
            return
        for deals in sets.unclosed_days(db):
            yield Step(f"daily:close:{deals.id}", deals.closes_at, partial(_close_day, deals))
        if sets.spare(db) is None:
            yield Step("daily:shuffle", 0, lambda *_: False, self.choose_a_spare)
        elif (last := latest[0]).day:
            # A date that passes while the bot is down gets no set, and so breaks no streak.
            day = last.day + timedelta(1 + (now.timestamp() - last.ends_at) // DAY_SECONDS)
            yield Step(
                f"daily:after:{last.id}", last.ends_at, lambda db, _: bool(open_day(db, day, now.tzinfo))
            )


def local_time(db: Connection, now: datetime, guild_id: int, user_id: int) -> datetime:
    """The host's `now` in a server's zone. In a DM, that is the server where the person last played."""
    return now.astimezone(servers.zone(db, guild_id or store.home(db, user_id), now.tzinfo or UTC))


def streak(db: Connection, now: datetime, user_id: int) -> int:
    """The person's streak, by the date in the server where they last played."""
    local = local_time(db, now, 0, user_id)
    return store.streak_of(db, user_id, local.date(), local.tzinfo)


def today(db: Connection, local: datetime) -> date:
    """The daily's date at this local time: the local date, or the next unclosed one if that has closed."""
    day = local.date()
    while (deals := sets.of_day(db, day)) and deals.closed:
        day += ONE_DAY
    return day


def open_day(db: Connection, day: date, zone: tzinfo | None) -> DealSet | None:
    """A date's deals, which are taken from the spare if the date is new. None if there is no spare."""
    if deals := sets.of_day(db, day):
        return deals
    return sets.use_spare(
        db, day, max(midnight(day, each) for each in store.zones(db) or [zone or UTC]), store.KIND
    )


def _close_day(listed: DealSet, db: Connection, _: None) -> bool:
    """Close a date, or put that off if a zone whose day ends later has begun to play."""
    assert listed.day is not None
    ends_at = max((midnight(listed.day, zone) for zone in store.zones(db)), default=0)
    if ends_at > listed.ends_at:
        sets.end_at(db, listed.id, ends_at)
        return False
    sets.reveal(db, listed.id)
    return True


def sit_down(
    db: Connection,
    now: datetime,
    user_id: int,
    name: Name,
    guild_id: int,
    channel_id: int = 0,
    only_today: bool = False,
) -> Attempt | None:
    """Begin or resume today's attempt. None if no deals are chosen for it yet.

    For an hour after midnight it resumes yesterday's instead, unless `only_today`. `channel_id` is where
    the person is, if the day's post may go there.
    """
    local = local_time(db, now, guild_id, user_id)
    an_hour_ago = today(db, local - timedelta(seconds=sets.GRACE))
    begun = [attempt.set.day for attempt in attempts.under_way(db, user_id, now.timestamp())]
    day = an_hour_ago if an_hour_ago in begun and not only_today else today(db, local)
    if (deals := open_day(db, day, local.tzinfo)) is None:
        return None
    sets.end_at(db, deals.id, max(deals.ends_at, midnight(day, local.tzinfo)))
    if (attempt := attempts.begin(db, deals, user_id)) is None:
        raise Refusal("You erased today's attempt, and a day has only one. Come back tomorrow.")
    in_public = guild_id and not store.is_hidden(db, guild_id, user_id)
    home = guild_id or store.home(db, user_id)
    store.note_opening(db, home, user_id, day, str(local.tzinfo), channel_id if in_public else 0)
    if guild_id:
        store.enter(db, guild_id, deals.id, user_id, name)
    # After a day on which someone played, the post waits for the morning.
    if in_public and not (local < _at(day, MORNING, local) and store.of_day(db, guild_id, day - ONE_DAY)):
        store.add_post(db, guild_id, day)
    return attempt


def server_steps(hosts: tzinfo, db: Connection, guild_id: int, now: datetime) -> Iterator[Step]:
    """A server's morning post and evening reminders. `hosts` is the host's zone."""
    if (server := store.server(db, guild_id)) is None:
        return
    if server.zone != str(now.tzinfo):
        old = now.astimezone(servers.zone_of(server.zone) if server.zone else hosts)

        def move(db: Connection, _: None) -> bool:
            store.move_zone(db, guild_id, old, now)
            return False  # Do not record the step as done, as the zone may change again.

        yield Step(f"daily:zone:{guild_id}", 0, move)
        return
    first = today(db, now)
    for day in (first, first + ONE_DAY):
        if server.day >= day - ONE_DAY:
            at = _at(day, MORNING, now).timestamp()
            yield Step(f"daily:post:{guild_id}:{day}", at, partial(_post_in_the_morning, guild_id, day))
        if store.wanting_reminders(db, guild_id):
            at = _at(day, EVENING, now).timestamp()
            yield Step(
                f"daily:evening:{guild_id}:{day}", at, partial(_remind, guild_id, server.channel_id, day)
            )
    yesterday = sets.of_day(db, first - ONE_DAY) if server.day >= first - ONE_DAY else None
    if yesterday and (at := yesterday.closes_at + 1) > _at(first, MORNING, now).timestamp():
        # This step does nothing, but any step redraws the post, which can now show yesterday's cards.
        yield Step(f"daily:unveil:{guild_id}:{at:.0f}", at, lambda *_: None)


def _at(day: date, clock: time, local: datetime) -> datetime:
    return datetime.combine(day, clock, local.tzinfo)


def _post_in_the_morning(guild_id: int, day: date, db: Connection, _: None) -> None:
    if store.of_day(db, guild_id, day - ONE_DAY):
        store.add_post(db, guild_id, day)


def _remind(guild_id: int, channel_id: int, day: date, db: Connection, _: None) -> None:
    """Queue each reminder. It is drawn only for someone whose streak is at stake."""
    for user_id in store.wanting_reminders(db, guild_id):
        # Someone who is hidden is given no channel, so that they are never mentioned in place of a DM.
        fallback = 0 if store.is_hidden(db, guild_id, user_id) else channel_id
        posts.add(db, REMINDER, guild_id, day.toordinal(), fallback, to=user_id)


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


def call_off_challenge(db: Connection, challenge: Challenge, user_id: int, declines: bool) -> None:
    """End a challenge before it is accepted: the friend may decline, and the challenger withdraw."""
    set_id = challenge.set.id
    if challenge.friend.attempt:
        raise Refusal("That challenge has been accepted. Press Play to carry on.")
    if declines != (user_id == challenge.friend.user_id):
        raise Refusal(WhyNot.NOT_YOURS)
    store.call_off_challenge(db, set_id, "declined" if declines else "withdrawn")
    if declines:
        posts.add(
            db, DECLINED, challenge.guild_id, set_id, challenge.channel_id, challenge.challenger.user_id
        )


def challenge_steps(db: Connection, guild_id: int, now: datetime) -> Iterator[Step]:
    for challenge in store.open_challenges(db, guild_id):
        people = [side.user_id for side in challenge.sides]
        finished = all(side.total is not None for side in challenge.sides)
        ending = partial(_conclude, challenge.set.id)
        yield from window_steps(
            challenge.set, guild_id, challenge.channel_id, people, ending, at_once=finished
        )


def _conclude(set_id: int, db: Connection) -> None:
    """Queue the post of a challenge's result. One that was never accepted has none."""
    if (challenge := store.find_challenge(db, set_id)) and challenge.friend.attempt:
        posts.add(db, RESULT, challenge.guild_id, set_id, challenge.channel_id)


def challenge_open_to(db: Connection, set_id: int, user_id: int, now: float) -> Challenge:
    """Load a challenge. Refuses one that is other people's, or over."""
    challenge = store.find_challenge(db, set_id)
    if challenge and all(side.user_id != user_id for side in challenge.sides):
        raise Refusal(WhyNot.NOT_YOURS)
    if challenge is None or not challenge.set.is_open(now):
        raise Refusal(WhyNot.CLOSED)
    return challenge
