"""The question before someone leaves a game, which says what that is worth."""

from discord import ButtonStyle

from bot.records.endings import Presence, forced_ending
from bot.sentences import Sentence
from bot.store.results import Played
from bot.tables.formats import Board
from bot.tables.outcome import FREE_ABORTS, may_abort
from bot.tables.table import Table
from bot.ui.layout.controls import AtTable
from bot.ui.layout.screen import Screen, note
from bot.ui.layout.text import channel
from bot.ui.screens.parts import Dismiss
from bot.ui.words import Words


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
