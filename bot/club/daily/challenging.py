"""Challenges: who may make one, who may play it, and how it ends. Each function is one transaction."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from bot.club.daily import windows
from bot.club.daily.refusal import WhyNot
from bot.club.due import Step
from bot.store import Connection, attempts, challenges, daily, deal_sets, posts
from bot.store.attempts import Attempt
from bot.store.challenges import Challenge, Side
from bot.store.deal_sets import DealSet
from bot.tables.place import Place
from bot.tables.refusal import Refusal

SECONDS = 3 * 24 * 3600
MOST_AT_ONCE = 3  # Each holds a set of deals, and mentions someone.
INVITATION, RESULT = "challenge", "challenge result"  # kinds of post
DECLINED = "challenge declined"  # a kind of letter


def issue(db: Connection, place: Place, challenger: Side, friend: Side, now: float) -> DealSet | None:
    """Make a challenge. None if no deals are chosen for it yet."""
    recent = challenges.of_person(db, challenger.user_id, now)
    made = [one for one in recent if one.challenger.user_id == challenger.user_id]
    if any(one.declined and one.friend.user_id == friend.user_id for one in made):
        raise Refusal(WhyNot.JUST_DECLINED)
    if any(side.user_id == friend.user_id for one in recent if not one.set.closed for side in one.sides):
        raise Refusal(WhyNot.ALREADY_CHALLENGED)
    if sum(not one.set.closed for one in made) >= MOST_AT_ONCE:
        raise Refusal(WhyNot.TOO_MANY_CHALLENGES)
    if deals := deal_sets.use_spare(db, None, now + SECONDS, challenges.KIND):
        for side in (challenger, friend):
            daily.enter(db, place.guild_id, deals.id, side.user_id, side.name)
        challenges.add(db, deals.id, place.guild_id, place.channel_id, challenger.user_id, friend.user_id)
        posts.add(db, INVITATION, place.guild_id, deals.id, place.channel_id)
    return deals


def take_up(db: Connection, guild_id: int, set_id: int, user_id: int, now: float) -> Attempt:
    attempt = attempts.begin(db, _open_to(db, set_id, user_id, now).set, user_id)
    assert attempt is not None
    return attempt


def decline(db: Connection, guild_id: int, set_id: int, user_id: int, now: float) -> None:
    challenge = _unanswered(db, set_id, user_id, now)
    if user_id != challenge.friend.user_id:
        raise Refusal(WhyNot.NOT_YOURS)
    challenges.call_off(db, set_id, "declined")
    posts.add(db, DECLINED, guild_id, set_id, challenge.channel_id, to=challenge.challenger.user_id)


def withdraw(db: Connection, guild_id: int, set_id: int, user_id: int, now: float) -> None:
    if user_id != _unanswered(db, set_id, user_id, now).challenger.user_id:
        raise Refusal(WhyNot.NOT_YOURS)
    challenges.call_off(db, set_id, "withdrawn")


def _unanswered(db: Connection, set_id: int, user_id: int, now: float) -> Challenge:
    if (challenge := _open_to(db, set_id, user_id, now)).friend.attempt:
        raise Refusal(WhyNot.ALREADY_ACCEPTED)
    return challenge


def steps(db: Connection, guild_id: int, now: datetime) -> Iterator[Step]:
    for challenge in challenges.open_in(db, guild_id):
        people = [side.user_id for side in challenge.sides]
        finished = all(side.total is not None for side in challenge.sides)
        ending = partial(_conclude, challenge.set.id)
        yield from windows.steps(
            challenge.set, guild_id, challenge.channel_id, people, ending, at_once=finished
        )


def _conclude(set_id: int, db: Connection) -> None:
    """Call for a challenge's result. One that was never accepted has none."""
    if (challenge := challenges.find(db, set_id)) and challenge.friend.attempt:
        posts.add(db, RESULT, challenge.guild_id, set_id, challenge.channel_id)


def _open_to(db: Connection, set_id: int, user_id: int, now: float) -> Challenge:
    challenge = challenges.find(db, set_id)
    if challenge and all(side.user_id != user_id for side in challenge.sides):
        raise Refusal(WhyNot.NOT_YOURS)
    if challenge is None or not challenge.set.is_open(now):
        raise Refusal(WhyNot.CLOSED)
    return challenge
