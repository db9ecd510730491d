"""The one public message of a game. It is only ever given the public's view."""

from bot.engine import View
from bot.records.endings import Presence
from bot.sentences import Plural, Sentence
from bot.tables.table import Table
from bot.ui.layout.screen import GOLD, GREY, Screen, row
from bot.ui.layout.text import dotted, lines
from bot.ui.screens import parts
from bot.ui.screens.lobby import lobby_screen
from bot.ui.screens.names import Names
from bot.ui.screens.outcome import afterwards, ending, outcome, play_again
from bot.ui.screens.story import Story, Task
from bot.ui.words import Words

TO_MOVE = {
    Task.STAND_OR_BEG: Sentence("**{name}** to stand or beg"),
    Task.GIVE_OR_RUN: Sentence("**{name}** to give a point or run the cards"),
    Task.DISCARD: Plural("**{name}** to discard {count} card", "**{name}** to discard {count} cards"),
    Task.LEAD: Sentence("**{name}** to lead"),
    Task.PLAY: Sentence("**{name}** to play"),
}
OPEN_ANOTHER = Sentence("`/fives new` opens another.")


def table_screen(say: Words, table: Table, view: View | None, pictured: bool = True) -> Screen:
    names = Names(say, table.seats)
    if view is None:
        if table.ending:
            return Screen.of(f"{outcome(table, names)} {say(OPEN_ANOTHER)}", colour=GREY)
        return lobby_screen(say, table)
    if view.seat is not None:
        raise ValueError("the table is drawn from the public's view")
    if table.ending:
        return Screen.of(
            *ending(table, view, names, pictured),
            row(
                parts.ShowTournament().button(say) if table.format.in_tournament else None,
                *play_again(say, table),
            ),
            row(*afterwards(say, table)),
            parts.public_print(say, table),
            colour=GOLD if table.ending.counts else GREY,
        )
    story = Story(view, names, finished_early=table.finished_early)
    turn = say("⏸ **Paused**") if table.paused else f"{story.news()} {story.task(TO_MOVE)}".strip()
    return Screen.of(
        story.picture() if pictured else story.position(),
        lines(story.early_finish(), parts.absences(table, names), dotted(turn, parts.deadline(say, table))),
        row(
            parts.MyHand(table.id).button(say),
            parts.Back(table.id).button(say) if Presence.AWAY in table.presences else None,
            parts.pause_answer(say, table, None),
            parts.TableRules(table.id).button(say),
        ),
        marks=[view.move_number],
    )
