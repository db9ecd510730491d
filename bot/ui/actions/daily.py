"""Playing the daily, one side of a challenge, or a duplicate tournament's deals."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.club.daily.deals import settled_in, view_of
from bot.club.daily.refusal import WhyNot
from bot.club.daily.service import sit_down
from bot.club.due import WHOLE_BOT
from bot.engine import Move
from bot.store import Connection, attempts, challenges, daily, deal_sets, people, tournaments
from bot.store.attempts import Attempt
from bot.tables.refusal import Refusal, Why
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context
from bot.ui.layout.audience import Secret
from bot.ui.layout.text import escaped
from bot.ui.platform import permissions
from bot.ui.platform.failures import UNDELIVERED
from bot.ui.platform.reply import Token
from bot.ui.screens import daily as screens
from bot.ui.screens.daily import (
    DailyMore,
    DailyRules,
    FinishDaily,
    InAttempt,
    NextDeal,
    OpenAttempt,
    OpenDaily,
    PlayDaily,
    PlayToday,
    Share,
)
from bot.ui.screens.duplicate import handed_in_screen
from bot.ui.words import daily as words


@on(OpenDaily, PlayToday)
async def open_daily(ctx: Context, control: object = None) -> None:
    notice: list[Token] = []

    async def shuffling() -> None:
        notice.append(await ctx.reply.private(ctx.say(words.SHUFFLING)))

    only_today = isinstance(control, PlayToday)
    work = partial(
        sit_down, user_id=ctx.user_id, name=ctx.name, guild_id=ctx.place.guild_id, only_today=only_today
    )
    screen = await screen_of(ctx, await ctx.club.daily.with_deals(WHOLE_BOT, work, shuffling))
    await (ctx.reply.rewrite(notice[0], screen) if notice else ctx.reply.private(screen))


@on(OpenAttempt)
async def open_attempt(ctx: Context, control: OpenAttempt) -> None:
    await ctx.reply.private(await screen_of(ctx, await own_attempt(ctx, control)))


async def title_of(ctx: Context, attempt: Attempt, as_text: Callable[[str], str] = escaped) -> str:
    """What tells an attempt from the caller's others. `as_text` makes a name safe where it is shown."""
    challenge = None if attempt.set.day else await ctx.database.read(challenges.find, attempt.set.id)
    if attempt.set.shuffled and (tournament := await ctx.database.read(tournaments.of_set, attempt.set.id)):
        return as_text(tournament.plan.name)
    if challenge is None:
        return screens.title(ctx.say, attempt.set)
    (other,) = (side for side in challenge.sides if side.user_id != attempt.user_id)
    return ctx.say(words.AGAINST, name=as_text(other.name.shown))


async def screen_of(ctx: Context, attempt: Attempt) -> Secret:
    read, names, now = (
        ctx.database.read,
        screens.names_for(ctx.say, ctx.user_id, ctx.name),
        ctx.club.now().timestamp(),
    )
    sitting = screens.Sitting(attempt, view_of(attempt), names, await title_of(ctx, attempt), now)
    if not attempt.between_deals:
        return screens.deal_screen(
            sitting, (await read(people.preferences, ctx.user_id)).pictures, settled_in(attempt)
        )
    if not attempt.finished:
        return screens.score_screen(sitting)
    if not attempt.set.day:
        if tournament := await read(tournaments.of_set, attempt.set.id):
            return handed_in_screen(
                sitting, tournament, at_home=ctx.place.guild_id == tournament.plan.guild_id
            )
        return screens.side_done_screen(sitting, await read(challenges.find, attempt.set.id))
    return screens.last_screen(sitting, await read(_afterwards, attempt, ctx.place.guild_id, now))


async def typed_move(ctx: Context, attempt: Attempt, move: Move | None) -> None:
    """Make a typed move, or with None finish the hand, and show the deal afresh."""
    if not attempt.between_deals and (move is None or move in view_of(attempt).legal):
        attempt = await ctx.club.daily.move(attempt, attempt.move_number, move)
    else:
        await ctx.reply.private(ctx.say(words.NOT_DUE, title=await title_of(ctx, attempt)))
    await ctx.reply.private(await screen_of(ctx, attempt))


def _afterwards(db: Connection, attempt: Attempt, guild_id: int, now: float) -> screens.Afterwards:
    assert attempt.set.day is not None
    return screens.Afterwards(
        daily.of_day(db, guild_id, attempt.set.day) if guild_id else None,
        daily.form(db, attempt.user_id),
        next(iter(deal_sets.days(db, 1, only_closed=True)), None),
        [one for one in challenges.of_person(db, attempt.user_id, now) if not one.set.closed],
    )


@on(PlayDaily, FinishDaily, NextDeal)
async def play(ctx: Context, control: PlayDaily | FinishDaily | NextDeal) -> None:
    attempt = await own_attempt(ctx, control)
    try:
        if isinstance(control, PlayDaily):
            attempt = await ctx.club.daily.move(attempt, control.number, control.move)
        elif isinstance(control, FinishDaily):
            attempt = await ctx.club.daily.move(attempt, control.number, None)
        else:
            attempt = await ctx.club.daily.next_deal(attempt)
    except Refusal as refusal:
        if refusal.why is Why.STALE:
            await _redraw(ctx, control, await own_attempt(ctx, control))
        raise
    await _redraw(ctx, control, attempt)


async def _redraw(ctx: Context, control: InAttempt, attempt: Attempt) -> None:
    """Show the attempt on the clicked message."""
    await ctx.reply.update(await screen_of(ctx, attempt))
    # A quicker tap may have been answered meanwhile, and its screen just written over.
    while (latest := await own_attempt(ctx, control)) != attempt:
        await ctx.reply.update(await screen_of(ctx, attempt := latest))


@on(DailyRules)
async def rules(ctx: Context, _: DailyRules) -> None:
    await ctx.reply.private(screens.how_screen(ctx.say))


@on(DailyMore)
async def more(ctx: Context, control: DailyMore) -> None:
    attempt, chosen = (
        await own_attempt(ctx, control),
        await ctx.database.read(people.preferences, ctx.user_id),
    )
    await ctx.reply.private(
        screens.more_screen(attempt, screens.names_for(ctx.say, ctx.user_id, ctx.name), chosen)
    )


@on(Share)
async def share(ctx: Context, control: Share) -> None:
    if not (attempt := await own_attempt(ctx, control)).finished:
        raise Refusal(WhyNot.UNFINISHED)
    if not attempt.set.day:
        raise Refusal(WhyNot.NOT_YOURS)
    line = screens.share_line(ctx.say_aloud, attempt, ctx.name)
    if ctx.in_dm:  # Here it is only something to copy, so the one post is kept for a server.
        await ctx.reply.private(line)
        return
    permissions.require_may_post(ctx.interaction)
    if not await ctx.database.write(attempts.share, attempt.id):
        raise Refusal(words.ALREADY_SHARED)
    try:
        await ctx.reply.wait()
        await ctx.reply.announce(line)
    except UNDELIVERED:
        await ctx.database.write(attempts.share, attempt.id, shared=False)
        raise Refusal(words.NOT_SHARED) from None
    await ctx.reply.update(await screen_of(ctx, replace(attempt, shared=True)))


async def own_attempt(ctx: Context, control: InAttempt) -> Attempt:
    attempt = await ctx.database.read(attempts.find, control.attempt)
    if (
        attempt is None
        or attempt.user_id != ctx.user_id
        or (_on_a_public_message(ctx) and not isinstance(control, OpenAttempt))
    ):
        raise Refusal(WhyNot.NOT_YOURS)
    return attempt


def _on_a_public_message(ctx: Context) -> bool:
    return ctx.reply.clicked is not None and ctx.reply.clicked_audience != ctx.reply.caller
