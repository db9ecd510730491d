"""What follows a daily: its last screen, its board, and its deals once they have closed."""

from bot.sentences import Sentence
from bot.store import attempts, challenges, daily, deal_sets, people
from bot.store.attempts import Attempt
from bot.store.deal_sets import DealSet
from bot.ui.actions.boards import leaderboard
from bot.ui.actions.deals import KINDS, SetKind, closed_deals
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context
from bot.ui.layout.audience import Secret
from bot.ui.layout.screen import Option, Screen
from bot.ui.layout.text import lines
from bot.ui.screens import daily as screens
from bot.ui.screens.daily import MONTHS, SPANS, BoardOfDay, ChooseDay, DailyBoard, Span, daily_board_screen
from bot.ui.screens.deals import Sitting
from bot.ui.screens.unveiled import Page

DAYS_OFFERED = 25


async def board(ctx: Context, span: Span = "today", page: int = 0) -> None:
    days = await ctx.database.read(deal_sets.days, 2)
    # Just after midnight or a start, the new day may still be waiting for its deals.
    today = days.pop(0) if days and ctx.club.now().timestamp() < days[0].ends_at else None
    yesterday = days[0] if days else None
    deals = {"today": today, "yesterday": yesterday}.get(span, today or yesterday)
    if span == "last_month" and deals and deals.day:
        deals = await ctx.database.read(deal_sets.day_before, deals.day.replace(day=1))
    await ctx.reply.page(await _board_screen(ctx, span, deals, page))


@on(BoardOfDay)
async def board_of_day(ctx: Context, control: BoardOfDay) -> None:
    deals = await ctx.database.read(deal_sets.find, control.set)
    span: Span = "today" if deals and ctx.club.now().timestamp() < deals.ends_at else "yesterday"
    await ctx.reply.private(await _board_screen(ctx, span, deals if deals and deals.day else None, 0))


async def _board_screen(ctx: Context, span: Span, deals: DealSet | None, page: int) -> Screen:
    read, guild_id = ctx.database.read, ctx.guild_id
    ranked = daily.of_month if span in MONTHS else daily.of_day
    standings = await read(ranked, guild_id, deals.day) if deals and deals.day else []
    own = await read(attempts.of_person, deals.id, ctx.user_id) if deals and span == "yesterday" else None
    return daily_board_screen(ctx.say, span, deals, standings, ctx.user_id, page, own)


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
    found = await ctx.database.read(daily.scores_found, ctx.place.guild_id, deals.id)
    shown = [number - 1] if number else range(len(deals.deals))
    return lines(*(screens.deal_scores(ctx.say, deals, n, own, found) for n in shown))


async def _closed_page(ctx: Context, deals: DealSet, own: Attempt | None, number: int) -> Page:
    days = await ctx.database.read(deal_sets.days, DAYS_OFFERED, only_closed=True)
    options = [Option(str(day.day), str(day.id), chosen=day.id == deals.id) for day in days]
    menu = ChooseDay().menu(ctx.say("Another day"), options) if days[1:] else None
    return Page(screens.title(ctx.say, deals), await scores_here(ctx, deals, own, number), menu=menu)


async def _last_screen(ctx: Context, sitting: Sitting) -> Secret:
    read, guild_id, day = ctx.database.read, ctx.place.guild_id, sitting.attempt.set.day
    after = screens.Afterwards(
        await read(daily.of_day, guild_id, day) if guild_id and day else None,
        await read(daily.form, ctx.user_id),
        (await read(people.preferences, ctx.user_id)).listed,
        next(iter(await read(deal_sets.days, 1, only_closed=True)), None),
        await read(challenges.awaiting, ctx.user_id, sitting.now),
    )
    return screens.last_screen(sitting, after)


KINDS[daily.KIND] = SetKind(
    Sentence("Five hands, the same for everyone. Every point counts."),
    title=lambda db, say, attempt, as_text: screens.title(say, attempt.set),
    server=lambda db, set_id: None,
    last_screen=_last_screen,
    closed_page=_closed_page,
)
