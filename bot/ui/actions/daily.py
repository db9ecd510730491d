"""Playing the daily, or one side of a challenge."""

from dataclasses import replace
from functools import partial

from bot.club.daily.deals import PLAYER, Deal
from bot.club.daily.refusal import WhyNot
from bot.club.daily.service import sit_down
from bot.store import Connection, attempts, challenges, daily, deal_sets, people
from bot.store.attempts import Attempt
from bot.tables.refusal import Refusal, Why
from bot.ui.audience import Secret
from bot.ui.boundary import on
from bot.ui.context import Context
from bot.ui.failures import UNDELIVERED
from bot.ui.limits import REVIEWS
from bot.ui.reply import Token
from bot.ui.screens import daily as screens
from bot.ui.screens.advice import review_screen
from bot.ui.screens.daily import DailyRules, InAttempt, NextDeal, OpenDaily, PlayDaily, ReviewDaily, Share
from bot.ui.words import daily as words


@on(OpenDaily)
async def open_daily(ctx: Context, _: object = None) -> None:
    notice: list[Token] = []

    async def shuffling() -> None:
        notice.append(await ctx.reply.private(ctx.say(words.SHUFFLING)))

    work = partial(sit_down, user_id=ctx.user_id, name=ctx.name, guild_id=ctx.place.guild_id)
    screen = await screen_of(ctx, await ctx.daily.with_deals(work, shuffling))
    await (ctx.reply.rewrite(notice[0], screen) if notice else ctx.reply.private(screen))


async def screen_of(ctx: Context, attempt: Attempt) -> Secret:
    read, names = ctx.database.read, screens.names_for(ctx.say, ctx.user_id, ctx.name)
    view = Deal.of(attempt.set, len(attempt.lines) - 1).after(attempt.lines[-1]).view(PLAYER)
    if not attempt.between_deals:
        pictures = (await read(people.preferences, ctx.user_id)).pictures
        return screens.deal_screen(attempt, view, names, pictures)
    if not attempt.finished:
        return screens.score_screen(attempt, view, names)
    if not attempt.set.day:
        return screens.side_done_screen(attempt, view, names, await read(challenges.find, attempt.set.id))
    after = await read(_afterwards, attempt, ctx.place.guild_id, ctx.due.now().timestamp())
    return screens.last_screen(attempt, view, names, after)


def _afterwards(db: Connection, attempt: Attempt, guild_id: int, now: float) -> screens.Afterwards:
    assert attempt.set.day is not None
    return screens.Afterwards(
        daily.of_day(db, guild_id, attempt.set.day) if guild_id else None,
        daily.form(db, attempt.user_id),
        next(iter(deal_sets.days(db, 1, only_closed=True)), None),
        [one for one in challenges.of_person(db, attempt.user_id, now) if not one.set.closed],
    )


@on(PlayDaily, NextDeal)
async def play(ctx: Context, control: PlayDaily | NextDeal) -> None:
    attempt = await _own(ctx, control)
    try:
        if isinstance(control, PlayDaily):
            attempt = await ctx.daily.move(attempt, control.number, control.move)
        else:
            attempt = await ctx.daily.next_deal(attempt)
    except Refusal as refusal:
        if refusal.why is Why.STALE:
            await _redraw(ctx, control, await _own(ctx, control))
        raise
    await _redraw(ctx, control, attempt)


async def _redraw(ctx: Context, control: InAttempt, attempt: Attempt) -> None:
    """The cards change at once, and the picture follows."""
    screen = (await screen_of(ctx, attempt)).open_for(ctx.reply.caller)
    if not await ctx.reply.update_at_once(screen):
        await ctx.reply.update(screen)
    # A quicker tap may have been answered meanwhile, and its screen just written over.
    while (latest := await _own(ctx, control)) != attempt:
        await ctx.reply.update(await screen_of(ctx, attempt := latest))


@on(DailyRules)
async def rules(ctx: Context, _: DailyRules) -> None:
    await ctx.reply.private(screens.how_screen(ctx.say))


@on(ReviewDaily)
async def review(ctx: Context, control: ReviewDaily) -> None:
    attempt = await _finished(ctx, control)
    with ctx.limits.spending(ctx.user_id, REVIEWS):
        await ctx.reply.wait(thinking=True)
        decisions = [
            (replace(view, hand_number=number + 1), move)
            for number, line in enumerate(attempt.lines)
            for view, move in Deal.of(attempt.set, number).decisions(line)
        ]
        found = await ctx.registry.thinker.review(decisions)
    names = screens.names_for(ctx.say, ctx.user_id, ctx.name)
    await ctx.reply.private(review_screen(ctx.say, ctx.say(words.REVIEW), found, names))


@on(Share)
async def share(ctx: Context, control: Share) -> None:
    attempt = await _finished(ctx, control)
    if not attempt.set.day:
        raise Refusal(WhyNot.NOT_YOURS)
    line = screens.share_line(ctx.say_aloud, attempt, ctx.name)
    if ctx.in_dm:  # Here it is only something to copy, so the one post is kept for a server.
        await ctx.reply.private(line)
        return
    if not await ctx.database.write(attempts.share, attempt.id):
        raise Refusal(words.ALREADY_SHARED)
    try:
        await ctx.reply.wait()
        await ctx.reply.announce(line)
    except UNDELIVERED:
        await ctx.database.write(attempts.share, attempt.id, shared=False)
        raise
    await ctx.reply.update(await screen_of(ctx, replace(attempt, shared=True)))


async def _own(ctx: Context, control: InAttempt) -> Attempt:
    attempt = await ctx.database.read(attempts.find, control.attempt)
    if attempt is None or attempt.user_id != ctx.user_id or ctx.reply.clicked_audience != ctx.reply.caller:
        raise Refusal(WhyNot.NOT_YOURS)
    return attempt


async def _finished(ctx: Context, control: InAttempt) -> Attempt:
    if not (attempt := await _own(ctx, control)).finished:
        raise Refusal(WhyNot.UNFINISHED)
    return attempt
