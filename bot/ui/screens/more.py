"""What a hand leaves out: its story so far, Pause, Resign and the preferences."""

from bot.engine import View
from bot.sentences import Sentence
from bot.store.people import Preferences
from bot.tables.clock import PAUSES_A_GAME
from bot.tables.table import Table
from bot.ui.layout.controls import AtTable
from bot.ui.layout.screen import Screen, row
from bot.ui.layout.text import h3, lines, small
from bot.ui.screens import parts
from bot.ui.screens.leaving import AskToResign
from bot.ui.screens.names import Names
from bot.ui.screens.personal import ShowPreferences, switch
from bot.ui.screens.rules import terms
from bot.ui.screens.story import Story
from bot.ui.words import Words

COST_OF_A_HINT = Sentence("A win with a hint does not count as your first win on this level.")


class PauseFromMore(AtTable, name="more-pause", label=Sentence("Pause")):
    """As Pause, on a message that is not a hand."""


def more_screen(say: Words, table: Table, view: View, preferences: Preferences, in_dm: bool) -> Screen:
    story = Story(view, Names(say, table.seats, view.seat), finished_early=table.finished_early)
    may_pause = (
        table.format.pauses
        and not table.paused
        and table.pauses < PAUSES_A_GAME
        and view.seat not in table.pause_votes
    )
    return Screen.of(
        lines(
            h3(say("Hand {hand} so far", hand=view.hand_number)),
            *story.so_far(),
            small(story.scored(view.last_hand)) if view.last_hand else None,
        ),
        row(
            PauseFromMore(table.id).button(say) if may_pause else None,
            AskToResign(table.id).button(say),
            ShowPreferences().button(say),
        ),
        row(
            switch(say, preferences, "auto_play"),
            parts.link(table, say("Go to the table")) if in_dm and not table.place.is_dm else None,
        ),
        lines(
            small(terms(say, table)),
            small(say(COST_OF_A_HINT)) if table.format.hints else None,
            parts.fine_print(say, table),
        ),
    )
