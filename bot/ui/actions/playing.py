"""Moves, and the other things that a player does during a game."""

from collections.abc import Callable

from bot.engine import Move
from bot.sentences import Sentence
from bot.tables import play
from bot.tables.refusal import Refusal
from bot.tables.state import State
from bot.tables.table import Stage
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context
from bot.ui.layout.controls import AtTable
from bot.ui.layout.screen import Screen
from bot.ui.layout.text import small
from bot.ui.screens.advice import hint_screen
from bot.ui.screens.hand import Claim, Discard, Finish, Hint, More, Play, Refresh
from bot.ui.screens.leaving import Abort, AskToResign, Resign, leaving_screen
from bot.ui.screens.more import COST_OF_A_HINT, PauseFromMore, more_screen
from bot.ui.screens.parts import Back, MyHand, Pause, Resume

_DEEDS: dict[type[AtTable], Callable[[State, float, int], State]] = {
    Pause: play.ask_pause,
    Resume: play.resume,
    Back: play.come_back,
    Claim: play.claim,
}


@on(Play, Finish, Discard, Refresh, *_DEEDS)
async def change_and_redraw(ctx: Context, control: AtTable) -> None:
    if isinstance(control, Play | Discard):
        moves = [control.move] if isinstance(control, Play) else ctx.chosen(Move)
        await ctx.live.move(ctx.user_id, moves, control.number)
    elif isinstance(control, Finish):
        await ctx.live.finish(ctx.user_id, control.number)
    elif deed := _DEEDS.get(type(control)):
        await ctx.live.act(ctx.user_id, deed)
    await ctx.delivery.redraw_clicked(ctx.reply, ctx.live)


@on(MyHand)
async def show_hand(ctx: Context, _: object = None) -> None:
    play.seat_in_play(ctx.live.table, ctx.user_id)
    await ctx.delivery.show_hand(ctx.reply, ctx.live)


@on(More)
async def more(ctx: Context, _: More) -> None:
    play.seat_in_play(ctx.live.table, ctx.user_id)
    view = ctx.live.view(ctx.user_id)
    assert view is not None
    screen = more_screen(ctx.say, ctx.live.table, view, ctx.live.preferences[ctx.user_id], ctx.in_dm)
    await ctx.delivery.show_aside(ctx.reply, ctx.live, screen, until=None)


@on(PauseFromMore)
async def pause_from_more(ctx: Context, _: PauseFromMore) -> None:
    await ctx.live.act(ctx.user_id, play.ask_pause)
    await ctx.reply.wait()
    await ctx.reply.token_for_clicked().delete()  # The hand tells of the pause, for as long as it lasts.


@on(Hint)
async def hint(ctx: Context, _: Hint) -> None:
    view, advice = await ctx.live.hint(ctx.user_id)
    screen = Screen.of(*hint_screen(ctx.say, view, advice).blocks, small(ctx.say(COST_OF_A_HINT)))
    await ctx.delivery.show_aside(ctx.reply, ctx.live, screen, until=view.move_number)


@on(AskToResign)
async def ask_to_resign(ctx: Context, _: AskToResign) -> None:
    if ctx.live.table.stage is Stage.LOBBY and ctx.user_id in ctx.live.table.people:
        raise Refusal("The game has not started. Press Leave in the lobby, or use `/fives leave`.")
    seat = play.seat_in_play(ctx.live.table, ctx.user_id)
    await ctx.reply.private(leaving_screen(ctx.say, await ctx.live.with_aborts(), seat))


@on(Resign, Abort)
async def resign(ctx: Context, control: AtTable) -> None:
    abort = isinstance(control, Abort)
    await ctx.live.leave(ctx.user_id, play.abort if abort else play.resign)
    await ctx.reply.update(ctx.say(Sentence("You left the game.") if abort else Sentence("You resigned.")))
