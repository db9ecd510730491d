"""A pure function that says whether a player should be notified, and with what words."""

import math
from typing import NamedTuple

from bot.engine import View
from bot.features.play.screens.outcome import verdict
from bot.features.play.screens.story import Story
from bot.records.endings import Ending, Presence
from bot.store.people import Notices
from bot.tables.table import Table
from bot.ui.names import Names
from bot.ui.words import Words

LOOKED_AWAY = 30  # seconds without using the game, after which a player is notified of what happens


class News(NamedTuple):
    text: str
    shared: str = ""  # the words for several people at once, if they differ


def news_for(
    say: Words, table: Table, view: View | None, seat: int, notices: Notices, touched_at: float
) -> News | None:
    """The notification that a seat is due now, even if already sent. `view` is the public view."""
    if view is None or notices is Notices.NEVER or table.seats[seat].presence is Presence.RESIGNED:
        return None

    def missed(moment: float) -> bool:
        return notices is Notices.TURNS and moment - touched_at >= LOOKED_AWAY

    if table.result:
        # With its channel gone or its moves undone, even a player who was watching needs telling.
        own, public = Names(say, table.seats, seat), Names(say, table.seats)
        tell = missed(table.result.ended_at) or table.ending in (Ending.CHANNEL_GONE, Ending.RESTORED)
        return News(verdict(table, own), verdict(table, public)) if tell else None
    if not table.seats[seat].attended or table.paused or not table.format.timed:
        return None
    to_move, pause_just_asked = view.turn == seat, table.pause_asked_at == view.move_number
    if pause_just_asked and table.pause_votes and seat not in table.pause_votes:
        asker = Names(say, table.seats)[min(table.pause_votes)]
        return News(say("{asker} asks to pause the game.", asker=asker))
    if to_move and table.reminding:
        return News(say("It is still your turn, and half your time is gone."))
    if table.resumed_at == view.move_number:
        tell = to_move and table.resumed_by != seat
        return News(say("Play has resumed, and your clock is running.")) if tell else None
    if not view.move_number and not table.pause_calls and not table.reminding:
        began = table.due_at - table.clock.move if table.due_at else touched_at
        begun = say("Your game has begun.")
        text = say("Your game has begun, and it is your turn.") if to_move else begun
        return News(text, begun) if missed(math.inf if seat in table.undelivered else began) else None
    if to_move and missed(table.moved_at) and not pause_just_asked:
        last_move = Story(view, Names(say, table.seats, seat)).last_move()
        return News(say("{last_move} It is your turn.", last_move=last_move))
    return None
