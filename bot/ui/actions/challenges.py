"""Challenging a friend, and a challenge's two public messages."""

from datetime import datetime
from typing import Any

import discord

from bot.club.daily import challenging
from bot.store import Connection, challenges
from bot.store.challenges import Side
from bot.store.people import Name
from bot.store.posts import Post
from bot.tables.refusal import Refusal
from bot.ui import permissions
from bot.ui.actions.daily import screen_of
from bot.ui.boundary import on
from bot.ui.context import Context
from bot.ui.delivery.posts import Draft, draws
from bot.ui.limits import POSTS
from bot.ui.screens import challenge as screens
from bot.ui.screens.challenge import ChallengeFriend, Decline
from bot.ui.screens.daily import AskWhom, PlayChallenge
from bot.ui.words import Words, refusals
from bot.ui.words import daily as words


@on(AskWhom)
async def ask_whom(ctx: Context, _: AskWhom) -> None:
    await _require_channel(ctx)
    await ctx.reply.private(screens.whom_screen(ctx.say))


@on(ChallengeFriend)
async def challenge(ctx: Context, _: ChallengeFriend) -> None:
    await _require_channel(ctx)
    sides = Side(ctx.user_id, ctx.name, None), _friend(ctx)
    with ctx.limits.spending(ctx.user_id, POSTS):
        deals = await ctx.daily.with_deals(
            lambda db, now: challenging.issue(db, ctx.place, *sides, now.timestamp()),
            lambda: ctx.reply.update(ctx.say(words.SHUFFLING)),
        )
    ctx.posts.refresh(ctx.guild_id)
    await ctx.reply.update(screens.challenged_screen(ctx.say, deals.id, sides[1].name))


@on(PlayChallenge)
async def play(ctx: Context, control: PlayChallenge) -> None:
    attempt = await ctx.database.write(
        challenging.take_up, control.set, ctx.user_id, ctx.due.now().timestamp()
    )
    if found := await ctx.database.read(challenges.find, control.set):
        ctx.posts.refresh(found.guild_id)
    await ctx.reply.private(await screen_of(ctx, attempt))


@on(Decline)
async def decline(ctx: Context, control: Decline) -> None:
    await ctx.database.write(challenging.decline, control.set, ctx.user_id, ctx.due.now().timestamp())
    ctx.posts.refresh(ctx.interaction.guild_id)
    await ctx.reply.private(ctx.say(words.YOU_DECLINED))


@draws(challenging.INVITATION)
def invitation(say: Words, db: Connection, post: Post, _: datetime) -> Draft:
    """It makes way for the result, and goes if either person is erased."""
    found = challenges.find(db, post.subject)
    if found is None or (found.set.closed and found.friend.attempt):
        return Draft(None)
    return Draft(screens.invitation_screen(say, found), final=found.set.closed)


@draws(challenging.RESULT)
def result(say: Words, db: Connection, post: Post, _: datetime) -> Draft:
    found = challenges.find(db, post.subject)
    return Draft(screens.result_screen(say, found) if found else None)


async def _require_channel(ctx: Context) -> None:
    if ctx.interaction.guild_id is None:
        raise Refusal(refusals.NEEDS_SERVER)
    await permissions.require_table_here(ctx.say, ctx.interaction)


def _friend(ctx: Context) -> Side:
    user_id = ctx.chosen(int)[0]
    data: dict[str, Any] = dict(ctx.interaction.data or {})
    user, member = (data.get("resolved", {}).get(kind, {}).get(str(user_id)) for kind in ("users", "members"))
    if not (user and member) or user.get("bot") or user_id == ctx.user_id:
        raise Refusal(words.NOT_A_FRIEND)
    if "permissions" in member and not discord.Permissions(int(member["permissions"])).view_channel:
        raise Refusal(words.NOT_A_FRIEND)
    return Side(
        user_id,
        Name(member.get("nick") or user.get("global_name") or user["username"], user["username"]),
        None,
    )
