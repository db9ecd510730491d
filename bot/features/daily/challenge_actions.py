"""Making and answering a challenge, and its posts."""

from typing import Any

import discord

from bot.features.daily import challenge_screens, rules, store
from bot.features.daily.actions import SHUFFLING, scores_here
from bot.features.daily.challenge_screens import (
    AskWhom,
    ChallengeFriend,
    Decline,
    PlayChallenge,
    WithdrawChallenge,
)
from bot.features.daily.rules import Daily
from bot.features.daily.store import Side
from bot.features.deals.actions import KINDS, AsText, SetKind, screen_of
from bot.features.deals.attempts import Attempt
from bot.features.deals.rules import WhyNot
from bot.features.deals.screens import AttemptView, Page
from bot.features.deals.sets import DealSet
from bot.features.play.actions.which_game import SOURCES
from bot.features.play.screens.games import Playable
from bot.sentences import Sentence
from bot.store import Connection
from bot.store.people import Name
from bot.store.posts import Post
from bot.tables.refusal import Refusal
from bot.ui import permissions
from bot.ui.delivery.posts import GONE, Draft, draws
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import NEEDS_SERVER, Context
from bot.ui.incoming.limits import POSTS
from bot.ui.screen import Secret
from bot.ui.words import Words

NOT_A_FRIEND = Sentence("Choose another person who can see this channel.")


@on(AskWhom)
async def ask_whom(ctx: Context, _: AskWhom) -> None:
    await _require_channel(ctx)
    await ctx.reply.private(challenge_screens.whom_screen(ctx.say))


@on(ChallengeFriend)
async def challenge(ctx: Context, _: ChallengeFriend) -> None:
    await _require_channel(ctx)
    sides = Side(ctx.user_id, ctx.name, None), _friend(ctx)
    with ctx.limits.spending(ctx.user_id, POSTS):
        deals = await ctx.app.service(Daily).with_deals(
            ctx.guild_id,
            lambda db, now: rules.make_challenge(db, ctx.place, *sides, now.timestamp()),
            lambda: ctx.reply.update(ctx.say(SHUFFLING)),
        )
    await ctx.reply.update(challenge_screens.challenged_screen(ctx.say, deals.id, sides[1].name))


@on(PlayChallenge, Decline, WithdrawChallenge)
async def answer_challenge(ctx: Context, control: PlayChallenge | Decline | WithdrawChallenge) -> None:
    """These buttons also work in a DM, so the change is made in the challenge's own server."""
    if (guild_id := await ctx.database.read(_server, control.set)) is None:
        raise Refusal(WhyNot.CLOSED)
    request = guild_id, control.set, ctx.user_id, ctx.scheduler.now().timestamp()
    if isinstance(control, PlayChallenge):
        attempt = await ctx.scheduler.write(rules.accept_challenge, *request)
        await ctx.reply.private(await screen_of(ctx, attempt))
        return
    declines = isinstance(control, Decline)
    await ctx.scheduler.write(rules.call_off_challenge, *request, declines)
    done = Sentence("You declined the challenge.") if declines else Sentence("You withdrew the challenge.")
    await ctx.reply.private(ctx.say(done))


async def _require_channel(ctx: Context) -> None:
    if ctx.interaction.guild_id is None:
        raise Refusal(NEEDS_SERVER)
    await permissions.require_table_here(ctx.say, ctx.interaction)


def _friend(ctx: Context) -> Side:
    user_id = ctx.chosen(int)[0]
    data: dict[str, Any] = dict(ctx.interaction.data or {})
    user, member = (data.get("resolved", {}).get(kind, {}).get(str(user_id)) for kind in ("users", "members"))
    if not (user and member) or user.get("bot") or user_id == ctx.user_id:
        raise Refusal(NOT_A_FRIEND)
    if "permissions" in member and not discord.Permissions(int(member["permissions"])).view_channel:
        raise Refusal(NOT_A_FRIEND)
    name = Name(member.get("nick") or user.get("global_name") or user["username"], user["username"])
    return Side(user_id, name, None)


@draws(rules.INVITATION)
def _invitation(say: Words, db: Connection, post: Post) -> Draft:
    """A challenge's invitation makes way for its result, and goes if either person is erased."""
    found = store.find_challenge(db, post.subject)
    if found is None or (found.set.closed and found.friend.attempt):
        return GONE
    return Draft(challenge_screens.invitation_screen(say, found), final=found.set.closed)


@draws(rules.RESULT)
def _challenge_result(say: Words, db: Connection, post: Post) -> Draft:
    found = store.find_challenge(db, post.subject)
    return Draft(found and challenge_screens.result_screen(say, found))


@draws(rules.DECLINED)
def _notification(say: Words, db: Connection, post: Post) -> Draft:
    found = store.find_challenge(db, post.subject)
    if found is None:
        return GONE
    only_invited = post.user_id == found.friend.user_id and not found.friend.attempt
    return Draft(challenge_screens.notification(say, found, post.user_id), unasked=only_invited)


async def _not_in_play(ctx: Context) -> list[Playable]:
    """The caller's open challenges that they have yet to begin, or have finished."""
    return [
        challenge_screens.listing(ctx.say, one, ctx.user_id)
        for one in await ctx.database.read(
            store.challenges_awaiting, ctx.user_id, ctx.scheduler.now().timestamp()
        )
        if (attempt := one.seen_by(ctx.user_id)[0].attempt) is None or attempt.finished
    ]


def _title(db: Connection, say: Words, attempt: Attempt, as_text: AsText) -> str:
    if (found := store.find_challenge(db, attempt.set.id)) is None:  # The other person was erased.
        return say("Challenge")
    return say("Challenge: {name}", name=as_text(found.seen_by(attempt.user_id)[1].name.shown))


def _server(db: Connection, set_id: int) -> int | None:
    return found.guild_id if (found := store.find_challenge(db, set_id)) else None


async def _last_challenge_screen(ctx: Context, seen: AttemptView) -> Secret:
    return challenge_screens.side_done_screen(
        seen, await ctx.database.read(store.find_challenge, seen.attempt.set.id)
    )


async def _closed_challenge_page(ctx: Context, deals: DealSet, own: Attempt | None, number: int) -> Page:
    if not own and await ctx.database.read(_server, deals.id) != ctx.place.guild_id:
        raise Refusal(WhyNot.NOT_YOURS)
    return Page(ctx.say("Challenge"), await scores_here(ctx, deals, own, number))


SOURCES.append(_not_in_play)
KINDS[store.CHALLENGE_KIND] = SetKind(
    Sentence("Five hands, the same for you both. Every point counts."),
    _title,
    _last_challenge_screen,
    _closed_challenge_page,
    reminder=_notification,
)
