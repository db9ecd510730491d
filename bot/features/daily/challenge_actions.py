"""Making and answering a challenge."""

from typing import Any

import discord

from bot.features.daily import challenge_screens, rules, store
from bot.features.daily.actions import SHUFFLING
from bot.features.daily.challenge_screens import AskWhom, ChallengeFriend, Decline, PlayChallenge, Withdraw
from bot.features.daily.rules import Daily
from bot.features.daily.screens import closed_scores
from bot.features.daily.store import Side
from bot.features.deals import attempts
from bot.features.deals.actions import KINDS, AsText, SetKind, screen_of
from bot.features.deals.attempts import Attempt
from bot.features.deals.rules import WhyNot
from bot.features.deals.screens import Page
from bot.features.deals.sets import DealSet
from bot.features.play.actions.which_game import SOURCES
from bot.features.play.screens.games import Playable
from bot.sentences import Sentence
from bot.store import Connection
from bot.store.people import Name
from bot.tables.refusal import Refusal
from bot.ui import permissions
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import NEEDS_SERVER, Context
from bot.ui.incoming.limits import POSTS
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


@on(PlayChallenge, Decline, Withdraw)
async def answer_challenge(ctx: Context, control: PlayChallenge | Decline | Withdraw) -> None:
    """Play, decline or withdraw a challenge, in a server or a DM. The friend accepts by playing."""
    now, declines = ctx.scheduler.now().timestamp(), isinstance(control, Decline)

    def answer(db: Connection) -> tuple[int, Attempt | None]:
        found = rules.challenge_open_to(db, control.set, ctx.user_id, now)
        if isinstance(control, PlayChallenge):
            return found.guild_id, attempts.begin(db, found.set, ctx.user_id)
        rules.call_off_challenge(db, found, ctx.user_id, declines)
        return found.guild_id, None

    guild_id, attempt = await ctx.database.write(answer)
    ctx.scheduler.changed(guild_id)
    done = Sentence("You declined the challenge.") if declines else Sentence("You withdrew the challenge.")
    await ctx.reply.private(await screen_of(ctx, attempt) if attempt else ctx.say(done))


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
    found = await ctx.database.read(store.challenges_awaiting, ctx.user_id, ctx.scheduler.now().timestamp())
    return [
        challenge_screens.listing(ctx.say, one, ctx.user_id)
        for one in found
        if (attempt := one.seen_by(ctx.user_id)[0].attempt) is None or attempt.finished
    ]


def _title(db: Connection, say: Words, attempt: Attempt, as_text: AsText) -> str:
    if (found := store.find_challenge(db, attempt.set.id)) is None:  # The other person was erased.
        return say("Challenge")
    return say("Challenge: {name}", name=as_text(found.seen_by(attempt.user_id)[1].name.shown))


async def _closed_page(ctx: Context, deals: DealSet, own: Attempt | None, number: int) -> Page:
    found = await ctx.database.read(store.find_challenge, deals.id)
    sides = found.sides if found and found.guild_id == ctx.place.guild_id else ()
    if not (own or sides):
        raise Refusal(WhyNot.NOT_YOURS)
    scores = [[*side.attempt.scores] for side in sides if side.attempt and side.attempt.finished]
    return Page(ctx.say("Challenge"), closed_scores(ctx.say, deals, own, number, scores))


SOURCES.append(_not_in_play)
KINDS[store.CHALLENGE_KIND] = SetKind(
    Sentence("Five hands, the same for you both. Every point counts."),
    _title,
    challenge_screens.last_screen,
    _closed_page,
    challenge_screens.draw_notification,
)
