"""The rules and the lesson."""

from collections.abc import Sequence

from bot.sentences import Sentence
from bot.store import servers
from bot.tables import lesson
from bot.ui.actions.which_game import tables_meant
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context
from bot.ui.screens.lesson import LessonPage, TurnLesson, lesson_screen, turned
from bot.ui.screens.parts import TableRules
from bot.ui.screens.rules import TeachMe, rules_screen


@on(TableRules)
async def rules(ctx: Context, _: object = None) -> None:
    tables = [ctx.about] if ctx.about else await tables_meant(ctx)
    if len(tables) == 1:
        await ctx.reply.private(
            rules_screen(ctx.say, tables[0].table.rules, Sentence("{rules} at this table"))
        )
    else:
        defaults = await ctx.database.read(servers.settings, ctx.place.guild_id)
        await ctx.reply.private(rules_screen(ctx.say, defaults.rules, Sentence("{rules} in this server")))


@on(TeachMe, LessonPage, TurnLesson)
async def teach(ctx: Context, control: TeachMe | LessonPage | TurnLesson) -> None:
    moves: Sequence[str] = []
    if isinstance(control, LessonPage):
        moves = control.moves.split(".")[1:]
    elif isinstance(control, TurnLesson):
        moves = turned(ctx.marks(2), back=control.way == "back")
    followed = lesson.on_script(moves)
    await ctx.reply.page(lesson_screen(ctx.say, moves if followed else moves[:-1], missed=not followed))
