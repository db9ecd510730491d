"""Which of a person's games a typed command is for."""

from collections.abc import Awaitable, Callable, Sequence

from discord import ButtonStyle

from bot.features.play.screens.games import MOST_NAMED, Playable, table_line
from bot.features.play.screens.parts import GAME, MyHand
from bot.records.endings import Presence
from bot.tables.live import LiveTable
from bot.tables.refusal import Refusal
from bot.tables.table import Stage
from bot.ui.controls import AtTable, Control
from bot.ui.incoming.context import NEEDS_SERVER, Context
from bot.ui.screen import note
from bot.ui.text import lines

MOST_CHOICES = 20
FINISH = "finish"

# Functions that list the caller's games that have no table. Each feature with such games appends one.
SOURCES: list[Callable[[Context], Awaitable[Sequence[Playable]]]] = []


class PlayThere(AtTable, name="there"):
    """Makes a typed move at a table. Shown as a button when the player must choose between games."""

    choice: str  # the move's number, a dash and the move


def _playable(ctx: Context, live: LiveTable, named: bool) -> Playable:
    table = live.table
    return Playable(
        table_line(ctx.say, table, ctx.user_id, named),
        ctx.say(GAME, game=table.id),
        MyHand(table.id),
        lambda move: PlayThere(table.id, f"{live.move_number}-{move or FINISH}"),
        None if table.paused else live.view(ctx.user_id),
        bool(live.settled),
        patient=False,
    )


async def tables_meant(ctx: Context) -> list[LiveTable]:
    """The tables that a command may be for: in a channel, those there; in a DM, all the caller's."""
    if not ctx.in_dm:
        return await ctx.registry.meant_by(ctx.user_id, ctx.place.channel_id)
    return [live for live in await own_tables(ctx) if live.table.stage is Stage.PLAYING]


async def games_meant(ctx: Context) -> list[Playable]:
    """The games from `tables_meant` and `SOURCES`. Any of the latter hide tables the caller only watches."""
    others = [game for game in await other_games(ctx) if game.mover]
    tables = await tables_meant(ctx)
    if others:
        tables = [live for live in tables if live.table.started and ctx.user_id in live.table.people]
    return [*(_playable(ctx, live, len(tables) + len(others) <= MOST_NAMED) for live in tables), *others]


async def own_tables(ctx: Context) -> list[LiveTable]:
    """The caller's tables in every server, except games that they have resigned."""
    return [
        live
        for live in await ctx.registry.of_player(ctx.user_id)
        if live.table.seats[live.table.seat_of(ctx.user_id) or 0].presence is not Presence.RESIGNED
    ]


async def other_games(ctx: Context) -> list[Playable]:
    return [game for source in SOURCES for game in await source(ctx)]


async def one_of(ctx: Context, choices: Sequence[tuple[Playable, Control]]) -> Control | None:
    """The control of the one game that a command is for. With several, asks which and returns None."""
    if not choices:
        if ctx.in_dm:
            raise Refusal("You are not playing anywhere. `/fives new computers:1` starts a game here.")
        raise Refusal(NEEDS_SERVER) if ctx.place.is_dm else ctx.registry.why_no_game(ctx.place.channel_id)
    if len(choices) == 1:
        if isinstance(control := choices[0][1], AtTable):
            ctx.attend(await ctx.registry.get(control.game))
        return control
    say, shown = ctx.say, choices[:MOST_CHOICES]
    buttons = (control.button(say, game.label, ButtonStyle.primary) for game, control in shown)
    question = lines(say("Which game do you mean?"), *(game.line for game, _ in shown))
    await ctx.reply.private(note(question, *buttons))
    return None


async def one_table(ctx: Context, tables: Sequence[LiveTable], control: type[AtTable]) -> Control | None:
    """Like `one_of`, for a command that works only at a table. A single match becomes `ctx.live`."""
    named = len(tables) <= MOST_NAMED
    return await one_of(ctx, [(_playable(ctx, live, named), control(live.table.id)) for live in tables])
