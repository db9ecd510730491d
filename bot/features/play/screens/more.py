"""The More menu of a hand, and the question that it asks before someone leaves the game."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.engine import View
from bot.features.links import ShowPreferences, switch
from bot.features.play.screens import parts
from bot.features.play.screens.parts import Dismiss
from bot.features.play.screens.rules import terms
from bot.features.play.screens.story import Story
from bot.records.endings import Presence, forced_ending
from bot.sentences import Sentence
from bot.store.people import Preferences
from bot.store.results import Played
from bot.tables.formats import Board
from bot.tables.outcome import FREE_ABORTS, may_abort
from bot.tables.table import PAUSES_A_GAME, Table
from bot.ui.controls import AtTable
from bot.ui.names import Names
from bot.ui.screen import Screen, note, row
from bot.ui.text import h3, lines, small
from bot.ui.words import Words

COST_OF_A_HINT = Sentence("A win with a hint does not count as your first win on this level.")


class AskToResign(AtTable, name="quit", label=Sentence("Resign")):
    """Says what leaving would cost, and asks for confirmation."""


class Resign(AtTable, name="resign", label=Sentence("Resign"), style=ButtonStyle.danger):
    """Leaves the game, even if that counts as a loss."""


class Abort(AtTable, name="abort", label=Sentence("Abort"), style=ButtonStyle.danger):
    """Leaves the game, but only if that does not count as a loss."""


class PauseFromMore(AtTable, name="more-pause", label=Sentence("Pause")):
    """Asks for a pause from the More menu, which is then removed."""


def leaving_screen(say: Words, table: Table, seat: int) -> Screen:
    free = may_abort(table, seat)
    after = [Presence.RESIGNED if n == seat else other for n, other in enumerate(table.presences)]
    told = [
        say("Abort this game?") if free else say("Resign this game?"),
        *_cost(say, table, seat, free),
        say("The game ends.") if forced_ending(after, resigning=True) else say("A computer takes your seat."),
    ]
    return note(
        lines(parts.place(say, table, in_dm=True), " ".join(told)),
        (Abort if free else Resign)(table.id).button(say),
        Dismiss().button(say, say("Keep playing")),
    )


def _cost(say: Words, table: Table, seat: int, free: bool) -> Iterator[str]:
    """The sentences that say what leaving now would cost."""
    played = table.played(seat)
    if free and table.format.in_tournament:
        yield say(
            "You have made no move, so it reaches no board. But you lose this round of the tournament, "
            "and are withdrawn until you join again."
        )
    elif free:
        yield say("You have made no move, so nobody wins or loses anything by it.")
    elif table.format.board is Board.NONE:
        yield say("It is casual, so it reaches no board.")
    else:
        if table.format.in_tournament:
            yield say("You lose this round of the tournament.")
        if played is Played.NO_MOVE:
            yield say("You have aborted {aborts} games in 24 hours.", aborts=FREE_ABORTS)
        if table.format.rated:
            yield say("It counts as a rated loss, with no points.")
        else:
            yield say("It counts as a loss, with no points.")
        if len(table.people) > 1 and played is Played.A_HAND:
            yield say("Your opponents keep their points, and can be given the win.")
        elif len(table.people) > 1:
            yield say("You have played no whole hand, so nobody else gains by it.")


def more_screen(say: Words, table: Table, view: View, preferences: Preferences, in_dm: bool) -> Screen:
    story = Story(view, Names(say, table.seats, view.seat), finished_early=table.finished_early)
    asked = table.paused or view.seat in table.pause_votes
    may_pause = table.format.pauses and table.pauses < PAUSES_A_GAME and not asked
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
            parts.link(table, say("Go to the table")) if in_dm and table.place.has_table else None,
        ),
        row(switch(say, preferences, "remarks")) if len(table.people) > 1 else None,
        lines(
            small(terms(say, table)),
            small(say(COST_OF_A_HINT)) if table.format.hints else None,
            parts.fine_print(say, table),
        ),
    )
