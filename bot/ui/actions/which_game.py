"""Which game a typed command is for: a table, the daily or a challenge."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from bot.records.endings import Presence
from bot.store import attempts
from bot.store.attempts import Attempt
from bot.tables.live import LiveTable
from bot.tables.refusal import Refusal
from bot.tables.table import Stage
from bot.ui.actions.daily import title_of
from bot.ui.incoming.context import Context
from bot.ui.layout.controls import AtTable, Control
from bot.ui.layout.screen import note
from bot.ui.layout.text import lines, plain
from bot.ui.screens.games import MOST_NAMED, table_line
from bot.ui.words import game as words
from bot.ui.words import refusals

MOST_CHOICES = 20

AnyGame = LiveTable | Attempt


async def tables_meant(ctx: Context) -> list[LiveTable]:
    """In a channel, its games and never another's. In a DM, every game that the person is playing."""
    if not ctx.in_dm:
        return await ctx.registry.meant_by(ctx.user_id, ctx.place.channel_id)
    return [live for live in await own_tables(ctx) if live.table.stage is Stage.PLAYING]


async def games_meant(ctx: Context) -> list[AnyGame]:
    """The tables meant, and the caller's attempts, which go wherever they do and come before watching."""
    tables, begun = await tables_meant(ctx), await own_attempts(ctx)
    return [*(live for live in tables if not begun or _is_playing(ctx, live)), *begun]


async def own_tables(ctx: Context) -> list[LiveTable]:
    """The caller's tables in every server, but for those that they have resigned."""
    return [
        live
        for live in await ctx.registry.of_player(ctx.user_id)
        if live.table.seats[live.table.seat_of(ctx.user_id) or 0].presence is not Presence.RESIGNED
    ]


async def own_attempts(ctx: Context) -> list[Attempt]:
    return await ctx.database.read(attempts.under_way, ctx.user_id, ctx.club.now().timestamp())


async def one_of(
    ctx: Context, games: Sequence[AnyGame], control: Callable[[AnyGame], Control]
) -> AnyGame | None:
    """The one game that a command is for. If it could be several, each gets a button instead."""
    if ctx.place.is_dm and not ctx.in_dm and not games:  # a group DM
        raise Refusal(refusals.NEEDS_SERVER)
    if not games:
        raise (
            Refusal(refusals.PLAYING_NOWHERE) if ctx.in_dm else ctx.registry.why_no_game(ctx.place.channel_id)
        )
    if len(games) == 1:
        if isinstance(games[0], LiveTable):
            ctx.attend(games[0])
        return games[0]
    say, told, choices, named = ctx.say, [], [], len(games) <= MOST_NAMED
    for game in games[:MOST_CHOICES]:
        if isinstance(game, LiveTable):
            label, line = say(words.GAME, game=game.table.id), table_line(say, game.table, ctx.user_id, named)
        else:
            label, line = await title_of(ctx, game, plain), f"- **{await title_of(ctx, game)}**"
        told.append(line)
        choices.append(control(game).button(say, label, ButtonStyle.primary))
    await ctx.reply.private(note(lines(say(words.WHICH_GAME), *told), *choices))
    return None


async def one_table(ctx: Context, tables: Sequence[LiveTable], control: type[AtTable]) -> bool:
    """As `one_of`, for a command that only a table takes. The table is then `ctx.live`."""

    def button(game: AnyGame) -> Control:
        assert isinstance(game, LiveTable)
        return control(game.table.id)

    return await one_of(ctx, tables, button) is not None


def _is_playing(ctx: Context, live: LiveTable) -> bool:
    return live.table.stage is Stage.PLAYING and ctx.user_id in live.table.people
