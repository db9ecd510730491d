"""Changes to a game in progress. Each gives a new sitting or raises Refusal."""

import random
from collections.abc import Sequence
from dataclasses import replace

from bot.ai import choose
from bot.engine import Card, IllegalMove, Move
from bot.engine.deal import Phase
from bot.engine.rules import HAND_SIZE
from bot.records.endings import Ending, Presence, forced_ending, may_claim
from bot.tables.clock import PAUSES_A_GAME, STRIKES, Clock
from bot.tables.outcome import may_abort
from bot.tables.refusal import Refusal, Why
from bot.tables.sitting import Author, Event, Sitting
from bot.tables.table import Stage, Table


def seat_in_play(table: Table, user_id: int) -> int:
    seat = table.seat_of(user_id)
    if table.stage is Stage.OVER:
        raise Refusal(Why.GAME_OVER)
    if seat is None:
        raise Refusal(Why.NOT_SEATED)
    if table.stage is Stage.LOBBY:
        raise Refusal(Why.NOT_STARTED)
    if _resigned(table, seat):
        raise Refusal(Why.RESIGNED)
    return seat


def seat_to_move(sitting: Sitting, user_id: int, number: int) -> int:
    """The person's seat, if they may move now and were looking at the current position."""
    seat = _seat_attended(sitting.table, user_id)
    if sitting.table.paused:
        raise Refusal(Why.PAUSED)
    if number != sitting.game.move_number:
        raise Refusal(Why.STALE)
    if seat != sitting.game.turn:
        raise Refusal(Why.NOT_YOUR_TURN)
    return seat


def move(sitting: Sitting, now: float, seat: int, author: Author, moves: Sequence[Move]) -> Sitting:
    """Every move comes through here, whoever makes it. Only discards come several at a time."""
    if len(moves) > 1:
        view = sitting.game.view(seat)
        if view.phase is not Phase.DISCARD or len(view.hand) - len(moves) < HAND_SIZE:
            raise Refusal(Why.TOO_MANY_CARDS)
        moves = sorted(moves, key=lambda card: isinstance(card, Card) and card.suit is view.trumps)
    for one in moves:
        try:
            sitting = sitting.log(now, seat, author, one)
        except IllegalMove as illegal:
            raise Refusal(illegal.fault, one) from None
    # The last trick plays itself.
    while (game := sitting.game).phase is Phase.PLAY and len(hand := game.deal.hands[game.deal.turn]) == 1:
        sitting = sitting.log(now, game.deal.turn, Author.AUTOMATIC, hand[0])
    return sitting if sitting.game.winner is None else end(sitting, Ending.PLAYED)


def time_out(sitting: Sitting, now: float) -> Sitting:
    """The clock plays the turn of someone who has not."""
    seat = sitting.game.deal.turn
    while True:
        discarding = sitting.game.phase is Phase.DISCARD
        choice = choose(sitting.game.view(seat), "normal", random.Random())
        sitting = move(sitting, now, seat, Author.CLOCK, [choice])
        if not (discarding and sitting.game.phase is Phase.DISCARD and sitting.game.turn == seat):
            break
    if sitting.table.ending or sitting.table.seats[seat].strikes < STRIKES:
        return sitting
    return _depart(sitting.log(now, seat, Author.CLOCK, Event.AWAY), resigning=False)


def resign(sitting: Sitting, now: float, user_id: int) -> Sitting:
    if (seat := sitting.table.seat_of(user_id)) is not None and _resigned(sitting.table, seat):
        return sitting
    seat = seat_in_play(sitting.table, user_id)
    return _depart(sitting.log(now, seat, Author.PERSON, Event.RESIGN), resigning=True)


def abort(sitting: Sitting, now: float, user_id: int) -> Sitting:
    """Resign, but only if that counts for nothing."""
    left = resign(sitting, now, user_id)
    if left is not sitting and not may_abort(sitting.table, seat_in_play(sitting.table, user_id)):
        raise Refusal(Why.TOO_LATE_TO_ABORT)
    return left


def claim(sitting: Sitting, now: float, user_id: int) -> Sitting:
    """End a game whose other sides have all left."""
    if sitting.table.ending is Ending.CLAIMED and sitting.table.seat_of(user_id) is not None:
        return sitting
    _seat_attended(sitting.table, user_id)
    if not may_claim(sitting.table.presences):
        raise Refusal(Why.OPPONENT_HERE)
    return end(sitting, Ending.CLAIMED)


def come_back(sitting: Sitting, now: float, user_id: int) -> Sitting:
    seat = seat_in_play(sitting.table, user_id)
    if sitting.table.seats[seat].attended:
        raise Refusal(Why.NOT_AWAY)
    return sitting.log(now, seat, Author.PERSON, Event.BACK)


def ask_pause(sitting: Sitting, now: float, user_id: int) -> Sitting:
    """The game pauses when everyone who is there has asked. A request lapses at the end of the hand."""
    table = sitting.table
    seat = _seat_attended(table, user_id)
    if table.paused or seat in table.pause_votes:
        return sitting
    if table.pauses >= PAUSES_A_GAME:
        raise Refusal(Why.NO_PAUSES_LEFT)
    agreed = all(n == seat or n in table.pause_votes for n, other in enumerate(table.seats) if other.attended)
    return sitting.log(now, seat, Author.PERSON, Event.PAUSE if agreed else Event.ASK_PAUSE)


def resume(sitting: Sitting, now: float, user_id: int) -> Sitting:
    """End the pause, or take back a request for one."""
    table = sitting.table
    seat = _seat_attended(table, user_id)
    if not table.paused and seat not in table.pause_votes:
        return sitting
    return sitting.log(now, seat, Author.PERSON, Event.RESUME if table.paused else Event.WITHDRAW_PAUSE)


def end(sitting: Sitting, ending: Ending) -> Sitting:
    if sitting.table.ending:
        raise Refusal(Why.GAME_OVER)
    return sitting.with_table(replace(sitting.table, ending=ending))


def waiting_for(sitting: Sitting) -> tuple[object, ...]:
    """What the table's deadline is for. The clock is wound again when this changes."""
    table = sitting.table
    if table.stage is not Stage.PLAYING:
        return (table.stage, table.seats, table.level)
    return (table.paused or (sitting.game.move_number, table.seats[sitting.game.deal.turn].attended),)


def wind(sitting: Sitting, now: float) -> Sitting:
    """Give whatever the table is waiting for its full time."""
    table = sitting.table
    due_at = remind_at = None
    if table.stage is Stage.LOBBY:
        due_at = now + table.clock.lobby
    elif table.stage is Stage.PLAYING and table.paused:
        due_at = now + table.clock.pause
    elif table.stage is Stage.PLAYING and table.seats[sitting.game.deal.turn].attended:
        due_at = now + table.clock.move
        # A slow game calls a player as their turn begins, unless they were the last to move and so are here.
        if table.clock is Clock.LIVE or sitting.last_active == sitting.game.turn:
            remind_at = now + table.clock.move / 2
    stopped_at = table.stopped_at and now
    return sitting.with_table(replace(table, due_at=due_at, remind_at=remind_at, stopped_at=stopped_at))


def _resigned(table: Table, seat: int) -> bool:
    return table.seats[seat].presence is Presence.RESIGNED


def _depart(sitting: Sitting, resigning: bool) -> Sitting:
    ending = forced_ending(sitting.table.presences, resigning)
    return end(sitting, ending) if ending else sitting


def _seat_attended(table: Table, user_id: int) -> int:
    seat = seat_in_play(table, user_id)
    if not table.seats[seat].attended:
        raise Refusal(Why.AWAY)
    return seat
