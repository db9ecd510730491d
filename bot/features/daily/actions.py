"""Opening the daily, its post, its board and its closed days."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial

from bot.features import links
from bot.features.daily import post, rules, screens, store
from bot.features.daily.post import CompareLines, Remind, StopPosts
from bot.features.daily.rules import Daily, sit_down
from bot.features.daily.screens import BoardOfDay, ChooseDay, PlayToday, Share, Span
from bot.features.daily.store import ONE_DAY, SERVERS_WITH_STEPS
from bot.features.deals import attempts, sets
from bot.features.deals.actions import KINDS, SetKind, closed_deals, names_of, own_attempt, screen_of
from bot.features.deals.attempts import Attempt
from bot.features.deals.rules import WhyNot
from bot.features.deals.screens import Page, closed_deals_screen
from bot.features.deals.sets import DealSet
from bot.features.links import ClubSettings, DailyBoard, OpenDaily
from bot.sentences import Sentence
from bot.store import people, servers
from bot.store.people import Notices
from bot.tables.refusal import Refusal
from bot.ui import permissions
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import App, Context, setup
from bot.ui.names import alone
from bot.ui.reply import UNDELIVERED, Token
from bot.ui.screen import Option, Screen, note

SHUFFLING = Sentence("Shuffling, to find five deals worth playing. This starts by itself in a few seconds.")
DAYS_OFFERED = 25


@on(OpenDaily, PlayToday)
async def open_daily(ctx: Context, control: object = None) -> None:
    notice: list[Token] = []

    async def shuffling() -> None:
        notice.append(await ctx.reply.private(ctx.say(SHUFFLING)))

    guild_id, channel_id = ctx.place.guild_id, 0
    with suppress(Refusal):  # The day's post may go only where both the member and the bot may post.
        await permissions.require_table_here(ctx.say, ctx.interaction)
        channel_id = 0 if ctx.place.parent_id else ctx.place.channel_id  # A thread is seen by too few.
    request = ctx.user_id, ctx.name, guild_id, channel_id, isinstance(control, PlayToday)
    attempt = await ctx.app.service(Daily).with_deals(
        guild_id or await ctx.database.read(store.home, ctx.user_id),
        lambda db, now: sit_down(db, now, *request),
        shuffling,
    )
    screen = await screen_of(ctx, attempt)
    await (ctx.reply.rewrite(notice[0], screen) if notice else ctx.reply.private(screen))


@on(Share)
async def share(ctx: Context, control: Share) -> None:
    if not (attempt := await own_attempt(ctx, control)).finished:
        raise Refusal(WhyNot.UNFINISHED)
    if attempt.set.kind != store.KIND:
        raise Refusal(WhyNot.NOT_YOURS)
    line = screens.share_screen(ctx.say_aloud, attempt, ctx.name)
    if ctx.in_dm:  # In a DM the line is only for copying, so it does not use up the day's one share.
        await ctx.reply.private(line)
        return
    permissions.require_may_post(ctx.interaction)
    if not await ctx.database.write(attempts.share, attempt.id):
        raise Refusal("You have shared this day already.")
    try:
        await ctx.reply.wait()
        await ctx.reply.public(line)
    except UNDELIVERED:
        await ctx.database.write(attempts.share, attempt.id, shared=False)
        raise Refusal(
            "Discord did not take the post, so nothing was shared. Try again, or in another channel."
        ) from None
    await ctx.reply.update(await screen_of(ctx, replace(attempt, shared=True)))


links.listing_changed.add(store.redraw_posts)
links.warm_up.add(lambda app: app.service(Daily).choose_a_spare())


@setup.add
def _setup(app: App) -> None:
    app.services[Daily] = service = Daily(app.scheduler)
    app.scheduler.add(service.steps, SERVERS_WITH_STEPS)
    app.scheduler.add(partial(rules.server_steps, app.scheduler.zone))
    app.scheduler.add(rules.challenge_steps)


@links.stats_sections.add
async def _stats(ctx: Context, user_id: int) -> str | None:
    """The daily's line of someone's stats. Others see it only in servers where that person opened a daily."""
    own, read = user_id == ctx.user_id, ctx.database.read
    if not own and not await read(store.days_opened, ctx.guild_id, user_id):
        return None
    figures = await read(store.against_par, user_id, with_open_days=own)
    streak = await read(rules.streak, ctx.scheduler.now(), user_id)
    return screens.stats_line(ctx.say, streak, figures) if figures else None


@on(DailyBoard)
async def turn_board(ctx: Context, control: DailyBoard) -> None:
    if control.to == "back" or control.to == "on":
        span, page = ctx.marks(2)
        await ctx.reply.page(await _board(ctx, screens.SPANS[span], page + (1 if control.to == "on" else -1)))
    else:
        await ctx.reply.page(await _board(ctx, control.to))


@on(BoardOfDay)
async def board_of_day(ctx: Context, control: BoardOfDay) -> None:
    deals = await ctx.database.read(sets.find, control.set)
    await ctx.reply.private(await _board(ctx, "today", day=deals.day if deals else None))


async def _board(ctx: Context, span: Span, page: int = 0, day: date | None = None) -> Screen:
    """The board of a span, or of `day` if one is given. Any earlier day's is shown as yesterday's is."""
    local = await ctx.scheduler.local_now(ctx.guild_id)
    today = await ctx.database.read(rules.today, local)
    span = "yesterday" if day and day < today else span
    day = day or {"yesterday": today - ONE_DAY, "last_month": today.replace(day=1) - ONE_DAY}.get(span, today)
    reader = ctx.say, ctx.guild_id, ctx.user_id
    return await ctx.database.read(screens.board_screen, *reader, span, day, local.tzinfo, page)


@on(ChooseDay)
async def choose_day(ctx: Context, _: ChooseDay) -> None:
    await ctx.reply.page(await closed_deals(ctx, ctx.chosen(int)[0], 0))


async def _closed_page(ctx: Context, deals: DealSet, own: Attempt | None, number: int) -> Page:
    days = await ctx.database.read(sets.days, DAYS_OFFERED, only_closed=True)
    options = [Option(str(day.day), str(day.id), chosen=day.id == deals.id) for day in days]
    menu = ChooseDay().menu(ctx.say("Another day"), options) if days[1:] else None
    assert deals.day is not None
    others = [one.scores for one in await ctx.database.read(store.of_day, ctx.place.guild_id, deals.day)]
    scores = screens.closed_scores(ctx.say, deals, own, number, others)
    return Page(screens.title(ctx.say, deals), scores, menu=menu)


KINDS[store.KIND] = SetKind(
    Sentence("Five hands, the same for everyone. Every point counts."),
    title=lambda db, say, attempt, as_text: screens.title(say, attempt.set),
    last_screen=screens.last_screen,
    closed_page=_closed_page,
)


@on(CompareLines)
async def compare_lines(ctx: Context, control: CompareLines) -> None:
    """Show the server's best line beside the caller's, or beside its lowest if the caller did no worse."""
    read, n = ctx.database.read, control.deal - 1
    deals = await read(sets.find, control.set)
    day = deals.day if deals and deals.closed and n in range(len(deals.deals)) else None
    board = await read(store.of_day, ctx.guild_id, day) if day else []
    if deals is None or len({one.scores[n] for one in board}) < 2:  # There is only par to compare with.
        await ctx.reply.private(await closed_deals(ctx, control.set, control.deal))
        return
    high, *_, low = sorted(board, key=lambda one: -one.scores[n])
    lowest, best, own = [
        await read(attempts.of_person, deals.id, user) for user in (low.user_id, high.user_id, ctx.user_id)
    ]
    assert lowest is not None
    assert best is not None
    page = (await _closed_page(ctx, deals, own, control.deal))._replace(
        best=(alone(ctx.say, high.name), best.lines[n]),
        lowest=None if own and own.finished and own.scores[n] < high.scores[n] else lowest.lines[n],
    )
    await ctx.reply.private(closed_deals_screen(names_of(ctx), deals, own, control.deal, page))


@on(StopPosts)
async def stop_posts(ctx: Context, _: StopPosts) -> None:
    guild_id = ctx.moderated()
    await ctx.reply.wait(thinking=True)  # The write takes down the message that was clicked.
    await ctx.scheduler.write(servers.change_club, guild_id, daily_post=False)
    text = ctx.say("The daily's post is off in this server. The club's settings turn it on again.")
    await ctx.reply.private(note(text, ClubSettings().button(ctx.say)))


@on(Remind)
async def remind(ctx: Context, control: Remind) -> None:
    if control.on and (await ctx.database.read(people.preferences, ctx.user_id)).notices is Notices.NEVER:
        raise Refusal("Your notices are off, so I cannot remind you. `/fives preferences` turns them on.")
    home = await ctx.database.read(store.home, ctx.user_id) or ctx.place.guild_id
    await ctx.scheduler.write(store.set_reminder, home, ctx.user_id, control.on)
    await ctx.reply.page(post.reminder_set_screen(ctx.say, control.on))
