"""The question before someone leaves a game, which says what that is worth."""

from discord import ButtonStyle

from bot.records.endings import Presence, forced_ending
from bot.store.results import Played
from bot.tables.formats import Board
from bot.tables.outcome import FREE_ABORTS, may_abort
from bot.tables.table import Table
from bot.ui.layout.controls import AtTable
from bot.ui.layout.screen import Screen, note
from bot.ui.layout.text import channel
from bot.ui.screens.parts import Dismiss
from bot.ui.words import Sentence, Words
from bot.ui.words import game as words


class AskToResign(AtTable, name="quit", label="Resign"):
    """Asks first."""


class Resign(AtTable, name="resign", label="Resign", style=ButtonStyle.danger):
    """Leaves, whatever that costs."""


class Abort(AtTable, name="abort", label="Abort", style=ButtonStyle.danger):
    """Leaves, if that still costs nothing."""


def leaving_screen(say: Words, table: Table, seat: int) -> Screen:
    seats = [Presence.RESIGNED if n == seat else other for n, other in enumerate(table.presences)]
    free, here = may_abort(table, seat), table.place.is_dm
    abort, resign = (
        (words.ASK_ABORT_HERE, words.ASK_RESIGN_HERE) if here else (words.ASK_ABORT, words.ASK_RESIGN)
    )
    in_tournament = table.format.in_tournament
    aborting = [abort, words.ABORT_LOSES_ROUND if in_tournament else words.COSTS_NOTHING]
    told = [
        *(aborting if free else [resign, *[words.LOSES_ROUND] * in_tournament, *_cost(table, seat)]),
        words.GAME_ENDS if forced_ending(seats, resigning=True) else words.SEAT_TAKEN,
    ]
    return note(
        " ".join(say(each, channel=channel(table.place.channel_id), aborts=FREE_ABORTS) for each in told),
        (Abort if free else Resign)(table.id).button(say),
        Dismiss().button(say, say(words.KEEP_PLAYING)),
    )


def _cost(table: Table, seat: int) -> list[Sentence]:
    loss, played = words.A_RATED_LOSS if table.format.rated else words.A_LOSS, table.played(seat)
    if table.format.board is Board.NONE:
        return [words.COSTS_NO_BOARD]
    if played is Played.NO_MOVE:
        return [words.ABORTS_SPENT, loss, words.NOBODY_GAINS]
    if len(table.people) == 1:
        return [loss]
    return [loss, words.OTHERS_GAIN if played is Played.A_HAND else words.NO_WHOLE_HAND]
