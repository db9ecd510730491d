"""Moves and the other things that a player does during a game, the rules, and the lesson."""

from collections.abc import Callable
from functools import partial

from bot.engine import Move
from bot.features.play import lesson
from bot.features.play.actions.which_game import tables_meant
from bot.features.play.screens import hand, more
from bot.features.play.screens.lesson import LessonPage, TurnLesson, lesson_screen, page_of, turned
from bot.features.play.screens.parts import Back, MyHand, Pause, Resume, TableRules
from bot.features.play.screens.rules import TeachMe, rules_screen
from bot.sentences import Sentence
from bot.store import servers
from bot.tables import play
from bot.tables.refusal import Refusal
from bot.tables.state import State
from bot.tables.table import Stage
from bot.ui.controls import AtTable
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import UNKNOWN_BUTTON, Context

_ACTIONS: dict[type[AtTable], Callable[[State, float, int], State]] = {
    Pause: play.ask_pause,
    Resume: play.resume,
    Back: play.come_back,
    hand.Claim: play.claim,
}


@on(hand.Play, hand.FinishHand, hand.Discard, hand.Refresh, hand.MakeRemark, *_ACTIONS)
async def change_and_redraw(ctx: Context, control: AtTable) -> None:
    if isinstance(control, hand.Play | hand.Discard):
        moves = [control.move] if isinstance(control, hand.Play) else ctx.chosen(Move)
        await ctx.live.move(ctx.user_id, moves, control.number)
    elif isinstance(control, hand.FinishHand):
        await ctx.live.finish(ctx.user_id, control.number)
    elif isinstance(control, hand.MakeRemark):
        await ctx.live.act(ctx.user_id, partial(play.remark, phrase=hand.REMARKS[control.key]))
    elif action := _ACTIONS.get(type(control)):
        await ctx.live.act(ctx.user_id, action)
    await ctx.delivery.redraw_clicked(ctx.reply, ctx.live)


@on(MyHand)
async def show_hand(ctx: Context, _: MyHand) -> None:
    play.seat_in_play(ctx.live.table, ctx.user_id)
    await ctx.delivery.show_hand(ctx.reply, ctx.live)


@on(hand.More)
async def show_more(ctx: Context, _: hand.More) -> None:
    play.seat_in_play(ctx.live.table, ctx.user_id)
    view = ctx.live.view(ctx.user_id)
    assert view is not None
    screen = more.more_screen(ctx.say, ctx.live.table, view, ctx.live.preferences[ctx.user_id], ctx.in_dm)
    await ctx.delivery.show_aside(ctx.reply, ctx.live, screen, until=None)


@on(more.PauseFromMore)
async def pause_from_more(ctx: Context, _: more.PauseFromMore) -> None:
    await ctx.live.act(ctx.user_id, play.ask_pause)
    await ctx.reply.wait()
    await ctx.reply.token_for_clicked().delete()  # The player's hand shows the pause instead.


@on(more.AskToResign)
async def ask_to_resign(ctx: Context, _: more.AskToResign) -> None:
    if ctx.live.table.stage is Stage.LOBBY and ctx.user_id in ctx.live.table.people:
        raise Refusal("The game has not started. `/fives leave` gives up your seat.")
    seat = play.seat_in_play(ctx.live.table, ctx.user_id)
    await ctx.reply.private(more.leaving_screen(ctx.say, await ctx.live.with_aborts(), seat))


@on(more.Resign, more.Abort)
async def resign(ctx: Context, control: AtTable) -> None:
    abort = isinstance(control, more.Abort)
    await ctx.live.leave(ctx.user_id, play.abort if abort else play.resign)
    await ctx.reply.update(ctx.say(Sentence("You left the game.") if abort else Sentence("You resigned.")))


@on(TableRules)
async def rules(ctx: Context, _: object = None) -> None:
    tables = [ctx.about] if ctx.about else await tables_meant(ctx)
    if len(tables) == 1:
        screen = rules_screen(ctx.say, tables[0].table.rules, Sentence("{rules} at this table"))
    else:
        defaults = await ctx.database.read(servers.settings, ctx.place.guild_id)
        screen = rules_screen(ctx.say, defaults.rules, Sentence("{rules} in this server"))
    await ctx.reply.private(screen)


@on(TeachMe, LessonPage, TurnLesson)
async def teach(ctx: Context, control: TeachMe | LessonPage | TurnLesson) -> None:
    page, missed = 0, False
    if isinstance(control, TurnLesson):
        page = turned(ctx.marks(1)[0] % len(lesson.PAGES), back=control.way == "back")
    elif isinstance(control, LessonPage):
        moves = tuple(control.moves.split(".")[1:])
        if moves[:-1] not in lesson.PAGES:
            raise Refusal(UNKNOWN_BUTTON)
        missed = moves not in lesson.PAGES
        page = page_of(moves[:-1] if missed else moves)
    await ctx.reply.page(lesson_screen(ctx.say, page, missed))
