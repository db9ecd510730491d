"""The one public message of a game. It is only ever given the public's view."""

from discord import ButtonStyle

from bot.engine import View
from bot.records.endings import Presence
from bot.tables.table import Table
from bot.ui.pictures.final import final_picture
from bot.ui.pictures.table import table_picture
from bot.ui.screen import GOLD, GREY, Button, Screen, action, row
from bot.ui.screens import parts
from bot.ui.screens.lobby import lobby_screen
from bot.ui.story import Story, drawn_names, seat_names
from bot.ui.text import lines
from bot.ui.words import ENGLISH


def table_screen(table: Table, view: View | None) -> Screen:
    names = seat_names(table.seats)
    if view is None:
        if table.ending:
            return Screen.of(f"{parts.outcome(table, names)} `/fives new` opens another.", colour=GREY)
        return lobby_screen(table)
    if view.seat is not None:
        raise ValueError("the table is drawn from the public's view")
    story = Story(view, names)
    if table.ending:
        rematch = Button("Rematch", action("rematch", table.id), ButtonStyle.success)
        winners = table.result.winners if table.result and not table.result.voided else ()
        totals = table.totals if table.totals[-1] == view.scores else (*table.totals, view.scores)
        return Screen.of(
            parts.outcome(table, names),
            final_picture(ENGLISH, drawn_names(table.seats), totals, winners, table.rules.target)
            if view.move_number
            else None,
            story.past(),
            row(rematch, *parts.afterwards(table)),
            parts.fine_print(table),
            colour=GOLD if table.ending.counts else GREY,
        )
    turn = "⏸ **Paused**" if table.paused else f"**{names[view.turn or 0]}** to {story.task()}"
    away = any(seat.presence is Presence.AWAY for seat in table.seats)
    return Screen.of(
        lines(
            f"### Hand {view.hand_number} · {story.trumps()}",
            story.scores() + f" · practice, {table.level}" * table.practice,
            story.past(),
            story.deal(),
            story.trick(),
            parts.absences(table, names),
        ),
        # Low in the message, so that it stays in sight above a private hand.
        table_picture(ENGLISH, view, drawn_names(table.seats)),
        turn + parts.deadline(table),
        row(
            Button("My hand", action("open", table.id), ButtonStyle.primary),
            parts.back_button(table) if away else None,
            parts.pause_button(table, None),
            Button("Rules", action("rules", table.id)),
        ),
        parts.fine_print(table),
        marks=[view.move_number],
    )
