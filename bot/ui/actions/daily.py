"""Opening the daily, and sharing its result."""

from dataclasses import replace
from functools import partial

from bot.club.daily.refusal import WhyNot
from bot.club.daily.service import sit_down
from bot.club.due import WHOLE_BOT
from bot.sentences import Sentence
from bot.store import attempts, daily
from bot.tables.refusal import Refusal
from bot.ui.actions.deals import own_attempt, screen_of
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context
from bot.ui.platform import permissions
from bot.ui.platform.failures import UNDELIVERED
from bot.ui.platform.reply import Token
from bot.ui.screens.daily import OpenDaily, PlayToday, Share, share_line

SHUFFLING = Sentence("Shuffling, to find five deals worth playing. This starts by itself in a few seconds.")


@on(OpenDaily, PlayToday)
async def open_daily(ctx: Context, control: object = None) -> None:
    notice: list[Token] = []

    async def shuffling() -> None:
        notice.append(await ctx.reply.private(ctx.say(SHUFFLING)))

    only_today = isinstance(control, PlayToday)
    work = partial(
        sit_down, user_id=ctx.user_id, name=ctx.name, guild_id=ctx.place.guild_id, only_today=only_today
    )
    screen = await screen_of(ctx, await ctx.club.daily.with_deals(WHOLE_BOT, work, shuffling))
    await (ctx.reply.rewrite(notice[0], screen) if notice else ctx.reply.private(screen))


@on(Share)
async def share(ctx: Context, control: Share) -> None:
    if not (attempt := await own_attempt(ctx, control)).finished:
        raise Refusal(WhyNot.UNFINISHED)
    if attempt.set.kind != daily.KIND:
        raise Refusal(WhyNot.NOT_YOURS)
    line = share_line(ctx.say_aloud, attempt, ctx.name)
    if ctx.in_dm:  # Here it is only something to copy, so the one post is kept for a server.
        await ctx.reply.private(line)
        return
    permissions.require_may_post(ctx.interaction)
    if not await ctx.database.write(attempts.share, attempt.id):
        raise Refusal("You have shared this day already.")
    try:
        await ctx.reply.wait()
        await ctx.reply.announce(line)
    except UNDELIVERED:
        await ctx.database.write(attempts.share, attempt.id, shared=False)
        raise Refusal(
            "Discord did not take the post, so nothing was shared. Try again, or in another channel."
        ) from None
    await ctx.reply.update(await screen_of(ctx, replace(attempt, shared=True)))
