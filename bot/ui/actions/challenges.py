"""Challenging a friend, and answering a challenge."""

from collections.abc import Callable
from typing import Any, TypeVar

import discord

from bot.club.daily import challenging
from bot.club.daily.refusal import WhyNot
from bot.sentences import Sentence
from bot.store import Connection, challenges
from bot.store.attempts import Attempt
from bot.store.challenges import Side
from bot.store.deal_sets import DealSet
from bot.store.people import Name
from bot.tables.refusal import Refusal
from bot.ui.actions.daily import SHUFFLING
from bot.ui.actions.daily_past import scores_here
from bot.ui.actions.deals import KINDS, AsText, SetKind, screen_of
from bot.ui.actions.which_game import SOURCES
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import NEEDS_SERVER, Context
from bot.ui.incoming.limits import POSTS
from bot.ui.layout.audience import Secret
from bot.ui.platform import permissions
from bot.ui.screens import challenge as screens
from bot.ui.screens.challenge import AskWhom, ChallengeFriend, Decline, PlayChallenge, Withdraw
from bot.ui.screens.deals import Sitting
from bot.ui.screens.games import Playable
from bot.ui.screens.unveiled import Page
from bot.ui.words import Words

T = TypeVar("T")
NOT_A_FRIEND = Sentence("Choose another person who can see this channel.")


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
            lambda: ctx.reply.update(ctx.say(SHUFFLING)),
        )
    await ctx.reply.update(screens.challenged_screen(ctx.say, deals.id, sides[1].name))


@on(PlayChallenge)
async def play(ctx: Context, control: PlayChallenge) -> None:
    attempt = await _change(ctx, challenging.take_up, control.set)
    await ctx.reply.private(await screen_of(ctx, attempt))


@on(Decline)
async def decline(ctx: Context, control: Decline) -> None:
    await _change(ctx, challenging.decline, control.set)
    await ctx.reply.private(ctx.say("You declined the challenge."))


@on(Withdraw)
async def withdraw(ctx: Context, control: Withdraw) -> None:
    await _change(ctx, challenging.withdraw, control.set)
    await ctx.reply.private(ctx.say("You withdrew the challenge."))


async def _change(ctx: Context, change: Callable[[Connection, int, int, int, float], T], set_id: int) -> T:
    """Apply one of the changes in `challenging`, in the challenge's server wherever it was asked for."""
    if (found := await ctx.database.read(challenges.find, set_id)) is None:
        raise Refusal(WhyNot.CLOSED)
    return await ctx.club.write(change, found.guild_id, set_id, ctx.user_id, ctx.club.now().timestamp())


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


async def _not_in_play(ctx: Context) -> list[Playable]:
    """The caller's open challenges that they have yet to begin, or have finished."""
    return [
        screens.listing(ctx.say, one, ctx.user_id)
        for one in await ctx.database.read(challenges.awaiting, ctx.user_id, ctx.club.now().timestamp())
        if (attempt := one.seen_by(ctx.user_id)[0].attempt) is None or attempt.finished
    ]


def _title(db: Connection, say: Words, attempt: Attempt, as_text: AsText) -> str:
    if (found := challenges.find(db, attempt.set.id)) is None:  # The other person was erased.
        return say("Challenge")
    return say("Challenge: {name}", name=as_text(found.seen_by(attempt.user_id)[1].name.shown))


def _server(db: Connection, set_id: int) -> int | None:
    return found.guild_id if (found := challenges.find(db, set_id)) else None


async def _last_screen(ctx: Context, sitting: Sitting) -> Secret:
    return screens.side_done_screen(sitting, await ctx.database.read(challenges.find, sitting.attempt.set.id))


async def _closed_page(ctx: Context, deals: DealSet, own: Attempt | None, number: int) -> Page:
    if not own and await ctx.database.read(_server, deals.id) != ctx.place.guild_id:
        raise Refusal(WhyNot.NOT_YOURS)
    return Page(ctx.say("Challenge"), await scores_here(ctx, deals, own, number))


SOURCES.append(_not_in_play)
KINDS[challenges.KIND] = SetKind(
    Sentence("Five hands, the same for you both. Every point counts."),
    _title,
    _server,
    _last_screen,
    _closed_page,
)
