"""The More menu of a hand, and the question that it asks before someone leaves the game."""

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
from bot.ui.text import channel, h3, lines, small
from bot.ui.words import Words

COST_OF_A_HINT = Sentence("A win with a hint does not count as your first win on this level.")


class AskToResign(AtTable, name="quit", label=Sentence("Resign")):
    """Asks first."""


class Resign(AtTable, name="resign", label=Sentence("Resign"), style=ButtonStyle.danger):
    """Leaves, whatever that costs."""


class Abort(AtTable, name="abort", label=Sentence("Abort"), style=ButtonStyle.danger):
    """Leaves, if that still costs nothing."""


def leaving_screen(say: Words, table: Table, seat: int) -> Screen:
    seats = [Presence.RESIGNED if n == seat else other for n, other in enumerate(table.presences)]
    free, here = may_abort(table, seat), table.place.is_dm
    abort, resign = (
        (Sentence("Abort this game?"), Sentence("Resign this game?"))
        if here
        else (Sentence("Abort the game in {channel}?"), Sentence("Resign the game in {channel}?"))
    )
    in_tournament = table.format.in_tournament
    aborting = [
        abort,
        Sentence(
            "You have made no move, so it reaches no board. But you lose this round of the tournament, "
            "and are "
            "withdrawn until you join again."
        )
        if in_tournament
        else Sentence("You have made no move, so nobody wins or loses anything by it."),
    ]
    told = [
        *(
            aborting
            if free
            else [
                resign,
                *[Sentence("You lose this round of the tournament.")] * in_tournament,
                *_cost(table, seat),
            ]
        ),
        Sentence("The game ends.")
        if forced_ending(seats, resigning=True)
        else Sentence("A computer takes your seat."),
    ]
    return note(
        " ".join(say(each, channel=channel(table.place.channel_id), aborts=FREE_ABORTS) for each in told),
        (Abort if free else Resign)(table.id).button(say),
        Dismiss().button(say, say("Keep playing")),
    )


def _cost(table: Table, seat: int) -> list[Sentence]:
    loss, played = (
        Sentence("It counts as a rated loss, with no points.")
        if table.format.rated
        else Sentence("It counts as a loss, with no points."),
        table.played(seat),
    )
    if table.format.board is Board.NONE:
        return [Sentence("It is casual, so it reaches no board.")]
    if played is Played.NO_MOVE:
        return [
            Sentence("You have aborted {aborts} games in 24 hours."),
            loss,
            Sentence("Nobody else gains by it."),
        ]
    if len(table.people) == 1:
        return [loss]
    return [
        loss,
        Sentence("Your opponents keep their points, and can be given the win.")
        if played is Played.A_HAND
        else Sentence("You have played no whole hand, so nobody else gains by it."),
    ]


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
            parts.link(table, say("Go to the table")) if in_dm and table.place.has_table else None,
        ),
        row(switch(say, preferences, "remarks")) if len(table.people) > 1 else None,
        lines(
            small(terms(say, table)),
            small(say(COST_OF_A_HINT)) if table.format.hints else None,
            parts.fine_print(say, table),
        ),
    )
