"""The daily's board, and the deals of days that are closed."""

from bot.club.daily.refusal import WhyNot
from bot.store import attempts, daily, deal_sets, tournaments
from bot.store.deal_sets import DealSet
from bot.store.tournaments import Close
from bot.tables.refusal import Refusal
from bot.ui.actions.boards import leaderboard
from bot.ui.actions.tournament import may_see
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context
from bot.ui.layout.screen import Screen
from bot.ui.screens.daily import BoardOfDay, DailyBoard, Unveil, names_for
from bot.ui.screens.daily_board import MONTHS, SPANS, Span, daily_board_screen
from bot.ui.screens.duplicate import ChooseDeal, Results, results_screen
from bot.ui.screens.standings import Field
from bot.ui.screens.unveiled import ChooseDay, TurnUnveiled, unveiled_screen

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


@on(Unveil, TurnUnveiled, ChooseDay, ChooseDeal)
async def unveil(ctx: Context, control: Unveil | TurnUnveiled | ChooseDay | ChooseDeal) -> None:
    set_id, page = ctx.chosen(int)[0] if isinstance(control, ChooseDay) else control.set, 0
    if isinstance(control, ChooseDeal | TurnUnveiled):
        page = control.deal if isinstance(control, TurnUnveiled) else ctx.chosen(int)[0]
    screen = await closed_deals(ctx, set_id, page)
    await (ctx.reply.private if isinstance(control, Unveil) else ctx.reply.page)(screen)


async def closed_deals(ctx: Context, set_id: int, page: int) -> Screen:
    """One deal of a closed set, from 1, or with 0 its scores."""
    read, guild_id = ctx.database.read, ctx.place.guild_id
    deals = await read(deal_sets.find, set_id)
    if deals is None or not deals.closed:
        raise Refusal(WhyNot.STILL_SECRET)
    own = await read(attempts.of_person, deals.id, ctx.user_id)
    tournament = await read(tournaments.of_set, deals.id)
    at_home = await read(deal_sets.server_of, deals.id) == guild_id and (
        not tournament or may_see(ctx, tournament)
    )
    if not (deals.day or own or at_home) or (
        deals.shuffled and not (tournament and tournament.closed is Close.PLAYED)
    ):
        raise Refusal(WhyNot.NOT_YOURS)
    names, page = names_for(ctx.say, ctx.user_id, ctx.name), min(max(page, 0), len(deals.deals))
    if tournament:
        results = Results(Field(ctx.say, tournament), ctx.user_id, own)
        best = results.best(page) if page else None
        best_line = await read(tournaments.line_of, best, results.order[page - 1]) if best else None
        return results_screen(results, names, page, best_line)
    found, days = (
        await read(daily.scores_found, guild_id, deals.id),
        await read(deal_sets.days, DAYS_OFFERED, only_closed=True),
    )
    return unveiled_screen(names, deals, page, own, found, days)
