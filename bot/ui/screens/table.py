"""The one public message of a game. It is only ever given the public's view."""

from bot.engine import View
from bot.records.endings import Presence
from bot.tables.table import Table
from bot.ui.names import Names
from bot.ui.pictures.final import final_picture
from bot.ui.pictures.table import table_picture
from bot.ui.screen import GOLD, GREY, Screen, row
from bot.ui.screens import parts
from bot.ui.screens.lobby import lobby_screen
from bot.ui.screens.outcome import Rematch, afterwards, outcome
from bot.ui.story import Story
from bot.ui.text import dotted, lines
from bot.ui.words import Words
from bot.ui.words import game as words
from bot.ui.words.cards import LEVELS
from bot.ui.words.outcome import OPEN_ANOTHER


def table_screen(say: Words, table: Table, view: View | None) -> Screen:
    names = Names(say, table.seats)
    if view is None:
        if table.ending:
            return Screen.of(f"{outcome(table, names)} {say(OPEN_ANOTHER)}", colour=GREY)
        return lobby_screen(say, table)
    if view.seat is not None:
        raise ValueError("the table is drawn from the public's view")
    story = Story(view, names)
    if table.ending:
        winners = table.result.winners if table.result and not table.result.voided else ()
        totals = table.totals if table.totals[-1] == view.scores else (*table.totals, view.scores)
        return Screen.of(
            outcome(table, names),
            final_picture(say, names.drawn, totals, winners, table.rules.target)
            if view.move_number
            else None,
            story.past(),
            row(Rematch(table.id).button(say), *afterwards(say, table)),
            parts.fine_print(say, table),
            colour=GOLD if table.ending.counts else GREY,
        )
    return Screen.of(
        lines(
            f"### {dotted(say(words.HAND, hand=view.hand_number), story.trumps())}",
            dotted(
                story.scores(),
                say(words.PRACTICE, level=say(LEVELS[table.level])) if table.computers else None,
            ),
            story.past(),
            story.deal(),
            story.trick(),
            parts.absences(table, names),
        ),
        # Low in the message, so that it stays in sight above a private hand.
        table_picture(say, view, names.drawn),
        dotted(say(words.PAUSED) if table.paused else story.task(words.TO_MOVE), parts.deadline(say, table)),
        row(
            parts.MyHand(table.id).button(say),
            parts.Back(table.id).button(say) if Presence.AWAY in table.presences else None,
            parts.pause_button(say, table, None),
            parts.TableRules(table.id).button(say),
        ),
        parts.fine_print(say, table),
        marks=[view.move_number],
    )
