"""Shows a server's leaderboard, or a player's stats."""

from bot.features import links
from bot.features.links import ShowBoard
from bot.features.ranking import screens, store
from bot.features.ranking.screens import ORDERS, Ranking, ShowStats
from bot.store import exclusions, people
from bot.store.people import Name
from bot.tables.refusal import Refusal
from bot.ui import permissions
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context
from bot.ui.incoming.limits import POSTS


async def leaderboard(
    ctx: Context,
    by: str,
    practice: bool | None = None,
    season: int | None = None,
    page: int = 0,
    share: bool = False,
) -> None:
    """Show a board to the caller, or with `share` to the channel. `store.leaderboard` explains the rest."""
    board = await ctx.database.read(store.leaderboard, ctx.guild_id, ctx.user_id, by, practice, season, page)
    if board.season > board.current_season:
        raise Refusal(
            "This server is in season {season}. Choose that or an earlier one.", season=board.current_season
        )
    if share:
        permissions.require_may_post(ctx.interaction)
        with ctx.limits.spending(ctx.user_id, POSTS):
            await ctx.reply.public(screens.board_screen(ctx.say_aloud, board, private=False))
        return
    why_off = None
    if await ctx.database.read(exclusions.has, ctx.guild_id, ctx.user_id):
        why_off = ctx.say("A moderator keeps you off this server's boards.")
    elif not (await ctx.database.read(people.preferences, ctx.user_id)).listed:
        why_off = ctx.say("You keep off the boards. `/fives preferences` puts you on them.")
    await ctx.reply.page(screens.board_screen(ctx.say, board, why_off=why_off))


@on(Ranking)
async def turn_board(ctx: Context, control: Ranking) -> None:
    (order, practice, season, page), to = ctx.marks(4), control.to
    by = to if to in ORDERS else ORDERS[order]
    if to == "season":
        await leaderboard(ctx, by, bool(practice) or None, ctx.chosen(int)[0])
    else:
        page = {"back": page - 1, "on": page + 1, "share": page}.get(to, 0)
        await leaderboard(ctx, by, bool(practice) != (to == "other"), season, page, share=to == "share")


async def player_stats(ctx: Context, user_id: int, name: Name | None, practice: bool | None = None) -> None:
    """Show a player's figures. Without a `name`, the one last stored in this server is used."""
    own, read = user_id == ctx.user_id, ctx.database.read
    sections = [await section(ctx, user_id) for section in links.stats_sections]
    if ctx.in_dm:
        await ctx.reply.page(screens.dm_stats_screen(ctx.say, ctx.name, *sections))
        return
    if name:
        await ctx.players.seen(ctx.guild_id, user_id, name)
    if not own and not (await read(people.preferences, user_id)).listed:
        raise Refusal("That player keeps their figures off the public boards.")
    found = await read(store.player_stats, ctx.guild_id, user_id, ctx.user_id, practice)
    name = name or await read(people.name_of, ctx.guild_id, user_id)
    played = bool(found.games) or practice is not None
    await ctx.reply.page(screens.stats_screen(ctx.say, found, user_id, name, own, played, *sections))


@on(ShowStats)
async def other_stats(ctx: Context, control: ShowStats) -> None:
    await player_stats(ctx, control.user, None, control.practice)


@on(ShowBoard)
async def show_board(ctx: Context, _: ShowBoard) -> None:
    await leaderboard(ctx, "points")
