"""Challenging a friend, and answering a challenge."""

from collections.abc import Callable
from typing import Any, TypeVar

import discord

from bot.club.daily import challenging
from bot.club.daily.refusal import WhyNot
from bot.store import Connection, challenges
from bot.store.challenges import Side
from bot.store.people import Name
from bot.tables.refusal import Refusal
from bot.ui.actions.daily import screen_of
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context
from bot.ui.incoming.limits import POSTS
from bot.ui.platform import permissions
from bot.ui.screens import challenge as screens
from bot.ui.screens.challenge import ChallengeFriend, Decline, Withdraw
from bot.ui.screens.daily import AskWhom, PlayChallenge
from bot.ui.words import daily as words
from bot.ui.words import refusals

T = TypeVar("T")


@on(AskWhom)
async def ask_whom(ctx: Context, _: AskWhom) -> None:
    await _require_channel(ctx)
    await ctx.reply.private(screens.whom_screen(ctx.say))


@on(ChallengeFriend)
async def challenge(ctx: Context, _: ChallengeFriend) -> None:
    await _require_channel(ctx)
    sides = Side(ctx.user_id, ctx.name, None), _friend(ctx)
    with ctx.limits.spending(ctx.user_id, POSTS):
        deals = await ctx.club.daily.with_deals(
            ctx.guild_id,
            lambda db, now: challenging.issue(db, ctx.place, *sides, now.timestamp()),
            lambda: ctx.reply.update(ctx.say(words.SHUFFLING)),
        )
    await ctx.reply.update(screens.challenged_screen(ctx.say, deals.id, sides[1].name))


@on(PlayChallenge)
async def play(ctx: Context, control: PlayChallenge) -> None:
    attempt = await _change(ctx, challenging.take_up, control.set)
    await ctx.reply.private(await screen_of(ctx, attempt))


@on(Decline)
async def decline(ctx: Context, control: Decline) -> None:
    await _change(ctx, challenging.decline, control.set)
    await ctx.reply.private(ctx.say(words.YOU_DECLINED))


@on(Withdraw)
async def withdraw(ctx: Context, control: Withdraw) -> None:
    await _change(ctx, challenging.withdraw, control.set)
    await ctx.reply.private(ctx.say(words.YOU_WITHDREW))


async def _change(ctx: Context, change: Callable[[Connection, int, int, int, float], T], set_id: int) -> T:
    """Apply one of the changes in `challenging`, in the challenge's server wherever it was asked for."""
    if (found := await ctx.database.read(challenges.find, set_id)) is None:
        raise Refusal(WhyNot.CLOSED)
    return await ctx.club.write(change, found.guild_id, set_id, ctx.user_id, ctx.club.now().timestamp())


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
