"""Opening the daily, its post, its board and its closed days."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial

from bot.features import links
from bot.features.daily import post, rules, screens, store
from bot.features.daily.post import CompareLines, Day, Remind, StopPosts
from bot.features.daily.rules import Daily, sit_down
from bot.features.daily.screens import (
    MONTHS,
    SPANS,
    Afterwards,
    BoardOfDay,
    ChooseDay,
    PlayToday,
    Share,
    Span,
)
from bot.features.daily.store import ONE_DAY, SERVERS_WITH_STEPS, midnight
from bot.features.deals import attempts, sets
from bot.features.deals.actions import KINDS, SetKind, closed_deals, own_attempt, screen_of
from bot.features.deals.attempts import Attempt
from bot.features.deals.rules import WhyNot
from bot.features.deals.screens import AttemptView, Page, closed_deals_screen, names_for
from bot.features.deals.sets import DealSet
from bot.features.links import ClubSettings, DailyBoard, OpenDaily
from bot.features.ranking.actions import leaderboard
from bot.sentences import Sentence
from bot.store import Connection, people, servers
from bot.store.posts import Post
from bot.tables.refusal import Refusal
from bot.ui import permissions
from bot.ui.delivery.budget import Urgency
from bot.ui.delivery.posts import GONE, Draft, draws
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import App, Context, setup
from bot.ui.names import alone
from bot.ui.reply import UNDELIVERED, Token
from bot.ui.screen import Option, Screen, Secret, note
from bot.ui.text import lines
from bot.ui.words import Words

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
        channel_id = ctx.place.channel_id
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
    if ctx.in_dm:  # Here it is only something to copy, so the one post is kept for a server.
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


links.warm_up.add(lambda app: app.service(Daily).choose_a_spare())


@setup.add
def _setup(app: App) -> None:
    app.services[Daily] = service = Daily(app.scheduler)
    app.on_close.append(service.close)
    app.scheduler.add(service.steps, SERVERS_WITH_STEPS)
    app.scheduler.add(partial(rules.server_steps, app.scheduler.zone))
    app.scheduler.add(rules.challenge_steps)


@links.stats_sections.add
async def _stats(ctx: Context, user_id: int) -> str | None:
    """The daily spans servers, so others see someone's figures only where that person has opened it."""
    own, read = user_id == ctx.user_id, ctx.database.read
    if not (own or await read(store.has_entered, ctx.guild_id, user_id)):
        return None
    figures = await read(store.against_par, user_id, with_open_days=own)
    return screens.stats_line(ctx.say, await _streak(ctx, user_id), figures) if figures else None


async def _streak(ctx: Context, user_id: int) -> int:
    local = await ctx.database.read(rules.local_time, ctx.scheduler.now(), 0, user_id)
    return await ctx.database.read(store.streak_of, user_id, local.date(), local.tzinfo)


async def board(ctx: Context, span: Span = "today", page: int = 0) -> None:
    day = await ctx.database.read(rules.today, await ctx.scheduler.local_now(ctx.guild_id))
    day = {"yesterday": day - ONE_DAY, "last_month": day.replace(day=1) - ONE_DAY}.get(span, day)
    await ctx.reply.page(await _board_screen(ctx, span, day, page))


@on(BoardOfDay)
async def board_of_day(ctx: Context, control: BoardOfDay) -> None:
    today = await ctx.database.read(rules.today, await ctx.scheduler.local_now(ctx.guild_id))
    deals = await ctx.database.read(sets.find, control.set)
    day = deals.day if deals and deals.day else today
    await ctx.reply.private(await _board_screen(ctx, "yesterday" if day < today else "today", day, 0))


async def _board_screen(ctx: Context, span: Span, day: date, page: int) -> Screen:
    read, zone = ctx.database.read, (await ctx.scheduler.local_now(ctx.guild_id)).tzinfo
    deals = await read(sets.of_day, day)
    standings = await read(store.of_month if span in MONTHS else store.of_day, ctx.guild_id, day)
    own = await read(attempts.of_person, deals.id, ctx.user_id) if deals and span == "yesterday" else None
    about = screens.about_board(ctx.say, span, day, deals, midnight(day, zone))
    return screens.daily_board_screen(ctx.say, span, about, deals, standings, ctx.user_id, page, own)


@on(DailyBoard)
async def turn_board(ctx: Context, control: DailyBoard) -> None:
    if control.to == "games":
        await leaderboard(ctx, "points")
    elif control.to == "back" or control.to == "on":
        span, page = ctx.marks(2)
        await board(ctx, SPANS[span], page + (1 if control.to == "on" else -1))
    else:
        await board(ctx, control.to)


@on(ChooseDay)
async def choose_day(ctx: Context, _: ChooseDay) -> None:
    await ctx.reply.page(await closed_deals(ctx, ctx.chosen(int)[0], 0))


async def scores_here(ctx: Context, deals: DealSet, own: Attempt | None, number: int) -> str:
    """The scores of the deal on this page, or on page 0 of every deal."""
    found = await ctx.database.read(store.scores_found, ctx.place.guild_id, deals.id)
    shown = [number - 1] if number else range(len(deals.deals))
    return lines(*(screens.deal_scores(ctx.say, deals, n, own, found) for n in shown))


async def _closed_page(ctx: Context, deals: DealSet, own: Attempt | None, number: int) -> Page:
    days = await ctx.database.read(sets.days, DAYS_OFFERED, only_closed=True)
    options = [Option(str(day.day), str(day.id), chosen=day.id == deals.id) for day in days]
    menu = ChooseDay().menu(ctx.say("Another day"), options) if days[1:] else None
    return Page(screens.title(ctx.say, deals), await scores_here(ctx, deals, own, number), menu=menu)


async def _last_screen(ctx: Context, seen: AttemptView) -> Secret:
    read, guild_id, day = ctx.database.read, ctx.place.guild_id, seen.attempt.set.day
    assert day is not None
    local = await read(rules.local_time, ctx.scheduler.now(), guild_id, ctx.user_id)
    after = Afterwards(
        await read(store.of_day, guild_id, day) if guild_id else None,
        await _streak(ctx, ctx.user_id),
        midnight(day, local.tzinfo),
        (await read(people.preferences, ctx.user_id)).listed,
        next(iter(await read(sets.days, 1, only_closed=True)), None),
        await read(store.challenges_awaiting, ctx.user_id, seen.now),
    )
    return screens.last_screen(seen, after)


KINDS[store.KIND] = SetKind(
    Sentence("Five hands, the same for everyone. Every point counts."),
    title=lambda db, say, attempt, as_text: screens.title(say, attempt.set),
    last_screen=_last_screen,
    closed_page=_closed_page,
)


@draws(store.POST)
def _post(say: Words, db: Connection, wanted: Post) -> Draft:
    """The day's post. It is kept up to date, and comes back if deleted, until its date has closed."""
    guild_id, day = wanted.guild_id, date.fromordinal(wanted.subject)
    deals, server = sets.of_day(db, day), store.server(db, guild_id)
    is_over = bool(deals and deals.closed)
    if server is None or not (wanted.message_id if is_over else server.channel_id):
        return GONE
    today, yesterday, before = (_day(db, guild_id, day - n * ONE_DAY) for n in range(3))
    # Yesterday may still be open in a server to the west, and then the day before stands in for it.
    earlier = yesterday if yesterday and yesterday.deals.closed else before
    streak = store.group_streak(db, guild_id, day, servers.zone_of(server.zone or "UTC"))
    screen = post.post_screen(
        say, day, streak, today, yesterday, earlier if earlier and earlier.deals.closed else None
    )
    # It stays for a day more, so that someone who leaves the boards is still taken off it.
    final = any(last.day and last.day > day for last in sets.days(db, 1, only_closed=True))
    return Draft(screen, final, Urgency.LAST, comes_back=not is_over)


def _day(db: Connection, guild_id: int, day: date) -> Day | None:
    deals, board = sets.of_day(db, day), store.of_day(db, guild_id, day)
    return Day(deals, board) if deals and board else None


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
    page = Page(
        screens.title(ctx.say, deals),
        await scores_here(ctx, deals, own, control.deal),
        best=(alone(ctx.say, high.name), best.lines[n]),
        lowest=None if own and own.finished and own.scores[n] < high.scores[n] else lowest.lines[n],
    )
    names = names_for(ctx.say, ctx.user_id, ctx.name)
    await ctx.reply.private(closed_deals_screen(names, deals, own, control.deal, page))


@on(StopPosts)
async def stop_posts(ctx: Context, _: StopPosts) -> None:
    guild_id = ctx.moderated()
    await ctx.reply.wait(thinking=True)  # The write takes down the message that was clicked.
    await ctx.scheduler.write(servers.change_club, guild_id, daily_post=False)
    text = ctx.say("The daily's post is off in this server. The club's settings turn it on again.")
    await ctx.reply.private(note(text, ClubSettings().button(ctx.say)))


@on(Remind)
async def remind(ctx: Context, control: Remind) -> None:
    home = await ctx.database.read(store.home, ctx.user_id) or ctx.place.guild_id
    await ctx.scheduler.write(store.set_reminder, home, ctx.user_id, control.on)
    await ctx.reply.page(post.reminder_set_screen(ctx.say, control.on))


@draws(rules.REMINDER)
def _reminder(say: Words, db: Connection, wanted: Post) -> Draft:
    day, server = date.fromordinal(wanted.subject), store.server(db, wanted.guild_id)
    deals = sets.of_day(db, day)
    own = attempts.of_person(db, deals.id, wanted.user_id) if deals else None
    if server is None or (own and own.finished):
        return GONE
    zone = servers.zone_of(server.zone)
    streak = store.streak_of(db, wanted.user_id, day, zone)
    return (
        Draft(post.reminder_screen(say, streak, midnight(day, zone)), urgency=Urgency.LAST)
        if streak
        else GONE
    )
