"""Challenges: who may make one, who may play it, and how it ends. Each function is one transaction."""

from bot.club.daily.refusal import WhyNot
from bot.store import Connection, attempts, challenges, daily, deal_sets, posts
from bot.store.attempts import Attempt
from bot.store.challenges import Challenge, Side
from bot.store.deal_sets import DealSet
from bot.tables.place import Place
from bot.tables.refusal import Refusal

SECONDS = 3 * 24 * 3600
MOST_AT_ONCE = 3  # Each costs a choosing, and mentions someone.
INVITATION, RESULT = "challenge", "challenge result"  # kinds of post


def issue(db: Connection, place: Place, challenger: Side, friend: Side, now: float) -> DealSet | None:
    """None if no deals are chosen for it yet."""
    recent = challenges.of_person(db, challenger.user_id, now)
    made = [one for one in recent if one.challenger.user_id == challenger.user_id]
    if any(one.declined and one.friend.user_id == friend.user_id for one in made):
        raise Refusal(WhyNot.JUST_DECLINED)
    if any(side.user_id == friend.user_id for one in recent if not one.set.closed for side in one.sides):
        raise Refusal(WhyNot.ALREADY_CHALLENGED)
    if sum(not one.set.closed for one in made) >= MOST_AT_ONCE:
        raise Refusal(WhyNot.TOO_MANY_CHALLENGES)
    if deals := deal_sets.use_spare(db, None, now + SECONDS):
        for side in (challenger, friend):
            daily.enter(db, place.guild_id, deals.id, side.user_id, side.name)
        challenges.add(db, deals.id, place.guild_id, place.channel_id, challenger.user_id, friend.user_id)
        posts.add(db, INVITATION, place.guild_id, deals.id, place.channel_id)
    return deals


def take_up(db: Connection, set_id: int, user_id: int, now: float) -> Attempt:
    attempt = attempts.begin(db, _open_to(db, set_id, user_id, now).set, user_id)
    assert attempt is not None
    return attempt


def decline(db: Connection, set_id: int, user_id: int, now: float) -> None:
    friend = _open_to(db, set_id, user_id, now).friend
    if user_id != friend.user_id or friend.attempt:
        raise Refusal(WhyNot.ALREADY_ACCEPTED if user_id == friend.user_id else WhyNot.NOT_YOURS)
    challenges.decline(db, set_id)


def conclude(db: Connection, set_id: int) -> None:
    """One that was never accepted has no result."""
    deal_sets.close(db, set_id)
    if (challenge := challenges.find(db, set_id)) and challenge.friend.attempt:
        posts.add(db, RESULT, challenge.guild_id, set_id, challenge.channel_id)


def _open_to(db: Connection, set_id: int, user_id: int, now: float) -> Challenge:
    challenge = challenges.find(db, set_id)
    if challenge and all(side.user_id != user_id for side in challenge.sides):
        raise Refusal(WhyNot.NOT_YOURS)
    if challenge is None or not challenge.set.is_open(now):
        raise Refusal(WhyNot.CLOSED)
    return challenge
