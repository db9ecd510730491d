"""The daily's board, and the deals of days that are closed."""

from bot.club.daily.refusal import WhyNot
from bot.store import attempts, challenges, daily, deal_sets
from bot.store.deal_sets import DealSet
from bot.tables.refusal import Refusal
from bot.ui.actions.boards import leaderboard
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context
from bot.ui.layout.screen import Screen
from bot.ui.screens.daily import BoardOfDay, DailyBoard, Unveil, names_for
from bot.ui.screens.daily_board import SPANS, Span, daily_board_screen
from bot.ui.screens.unveiled import ChooseDay, TurnUnveiled, unveiled_screen

DAYS_OFFERED = 25


async def board(ctx: Context, span: Span = "today", page: int = 0) -> None:
    days = await ctx.database.read(deal_sets.days, 2)
    # Just after midnight or a start, the new day may still be waiting for its deals.
    today = days.pop(0) if days and ctx.club.now().timestamp() < days[0].ends_at else None
    yesterday = days[0] if days else None
    deals = {"today": today, "yesterday": yesterday, "month": today or yesterday}[span]
    await ctx.reply.page(await _board_screen(ctx, span, deals, page))


@on(BoardOfDay)
async def board_of_day(ctx: Context, control: BoardOfDay) -> None:
    deals = await ctx.database.read(deal_sets.find, control.set)
    span: Span = "today" if deals and ctx.club.now().timestamp() < deals.ends_at else "yesterday"
    await ctx.reply.private(await _board_screen(ctx, span, deals if deals and deals.day else None, 0))


async def _board_screen(ctx: Context, span: Span, deals: DealSet | None, page: int) -> Screen:
    read, guild_id = ctx.database.read, ctx.guild_id
    ranked = daily.of_month if span == "month" else daily.of_day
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


@on(Unveil, TurnUnveiled, ChooseDay)
async def unveil(ctx: Context, control: Unveil | TurnUnveiled | ChooseDay) -> None:
    read, guild_id = ctx.database.read, ctx.place.guild_id
    deals = await read(deal_sets.find, ctx.chosen(int)[0] if isinstance(control, ChooseDay) else control.set)
    if deals is None or not deals.closed:
        raise Refusal(WhyNot.STILL_SECRET)
    own = await read(attempts.of_person, deals.id, ctx.user_id)
    challenge = await read(challenges.find, deals.id)
    if not (deals.day or own or (challenge and challenge.guild_id == guild_id)):
        raise Refusal(WhyNot.NOT_YOURS)
    screen = unveiled_screen(
        names_for(ctx.say, ctx.user_id, ctx.name),
        deals,
        min(max(control.deal, 0), len(deals.deals)) if isinstance(control, TurnUnveiled) else 0,
        own,
        await read(daily.scores_found, guild_id, deals.id),
        await read(deal_sets.days, DAYS_OFFERED, only_closed=True),
    )
    await (ctx.reply.private if isinstance(control, Unveil) else ctx.reply.page)(screen)
