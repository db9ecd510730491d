"""Changes to a game in progress. Each gives a new state or raises Refusal."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

from bot.ai import choose
from bot.engine import Card, IllegalMove, Move
from bot.engine.deal import Phase
from bot.engine.rules import HAND_SIZE
from bot.engine.settled import playout
from bot.records.endings import Ending, Presence, forced_ending, may_claim
from bot.sentences import Sentence
from bot.store.results import Played
from bot.store.uptime import DAY_SECONDS
from bot.tables.formats import Kind
from bot.tables.outcome import may_abort
from bot.tables.place import Place, PlaceKind
from bot.tables.refusal import Refusal, Why
from bot.tables.state import Event, State
from bot.tables.table import IDLE_SECONDS, PAUSES_A_GAME, STRIKES, Author, Remark, Seat, Stage, Table


def seat_in_play(table: Table, user_id: int) -> int:
    """The person's seat, if the game is under way and they have not resigned it."""
    seat = table.seat_of(user_id)
    if table.stage is Stage.OVER:
        raise Refusal(Why.GAME_OVER)
    if seat is None:
        raise Refusal(Why.NOT_SEATED)
    if table.stage is Stage.LOBBY:
        raise Refusal(Why.NOT_STARTED)
    if table.seats[seat].presence is Presence.RESIGNED:
        raise Refusal(Why.RESIGNED)
    return seat


def seat_to_move(state: State, user_id: int, number: int) -> int:
    """The person's seat, if they may move now and were looking at the current position."""
    seat = _seat_attended(state.table, user_id)
    if state.table.paused:
        raise Refusal(Why.PAUSED)
    if number != state.game.move_number:
        raise Refusal(Why.STALE)
    if seat != state.game.turn:
        raise Refusal(Why.NOT_YOUR_TURN)
    return seat


def move(state: State, now: float, seat: int, author: Author, moves: Sequence[Move]) -> State:
    """Play a move, whoever makes it. `moves` has several items only for discards."""
    hand_number = state.game.hand_number
    if len(moves) > 1:
        view = state.game.view(seat)
        if view.phase is not Phase.DISCARD or len(view.hand) - len(moves) < HAND_SIZE:
            raise Refusal(Why.TOO_MANY_CARDS)
        moves = sorted(moves, key=lambda card: isinstance(card, Card) and card.suit is view.trumps)
    for one in moves:
        try:
            state = state.log(now, seat, author, one)
        except IllegalMove as illegal:
            raise Refusal(illegal.fault, move=one) from None
    # The last trick plays itself.
    while (game := state.game).phase is Phase.PLAY and len(hand := game.deal.hands[game.deal.turn]) == 1:
        state = state.log(now, game.deal.turn, Author.AUTOMATIC, hand[0])
    return _after_moves(state, now, hand_number)


def finish(state: State, now: float, seat: int, author: Author) -> State:
    """End a settled hand for everyone, by playing out its cards."""
    if state.settled is None:
        raise Refusal(Why.NOT_SETTLED)
    hand_number, state = state.game.hand_number, state.log(now, seat, author, Event.FINISH)
    for card in playout(state.game):
        state = state.log(now, state.game.deal.turn, Author.AUTOMATIC, card)
    return _after_moves(state, now, hand_number)


def _after_moves(state: State, now: float, hand_number: int) -> State:
    """End the game if the moves just made decided it. `hand_number` is the hand before those moves."""
    if state.game.winner is not None:
        return end(state, Ending.PLAYED)
    if state.game.hand_number > hand_number and now >= (state.table.last_hand_at or math.inf):
        return end(state, Ending.LAST_HAND)
    return _forfeit(state).assessed()


def time_out(state: State, now: float) -> State:
    """Play the turn of a player whose time ran out. A settled hand is finished, with no strike."""
    seat = state.game.deal.turn
    if not state.table.format.timed:
        return end(state, Ending.ABANDONED)
    if state.settled:
        return finish(state, now, seat, Author.AUTOMATIC)
    while True:
        discarding = state.game.phase is Phase.DISCARD
        choice = choose(state.game.view(seat), "normal", random.Random())
        state = move(state, now, seat, Author.CLOCK, [choice])
        if not (discarding and state.game.phase is Phase.DISCARD and state.game.turn == seat):
            break
    if state.table.ending or state.table.seats[seat].strikes < STRIKES:
        return state
    return _depart(state.log(now, seat, Author.CLOCK, Event.AWAY), resigning=False)


def resign(state: State, now: float, user_id: int) -> State:
    if any(seat.user_id == user_id and seat.presence is Presence.RESIGNED for seat in state.table.seats):
        return state
    seat = seat_in_play(state.table, user_id)
    return _depart(state.log(now, seat, Author.PERSON, Event.RESIGN), resigning=True)


def abort(state: State, now: float, user_id: int) -> State:
    """Resign, but only if that still costs the player nothing."""
    left = resign(state, now, user_id)
    if left is not state and not may_abort(state.table, seat_in_play(state.table, user_id)):
        raise Refusal(Why.TOO_LATE_TO_ABORT)
    return left


def claim(state: State, now: float, user_id: int) -> State:
    """End a game whose other sides have all left."""
    if state.table.ending is Ending.CLAIMED and state.table.seat_of(user_id) is not None:
        return state
    _seat_attended(state.table, user_id)
    if not may_claim(state.table.presences):
        raise Refusal(Why.OPPONENT_HERE)
    return end(state, Ending.CLAIMED)


def come_back(state: State, now: float, user_id: int) -> State:
    seat = seat_in_play(state.table, user_id)
    if state.table.seats[seat].attended:
        raise Refusal(Why.NOT_AWAY)
    return state.log(now, seat, Author.PERSON, Event.BACK)


def ask_pause(state: State, now: float, user_id: int) -> State:
    """Ask for a pause, which begins once all present have asked. A request lapses when the hand ends."""
    table = state.table
    seat = _seat_attended(table, user_id)
    if not table.format.pauses:
        raise Refusal(Why.NO_PAUSES if table.format.timed else Why.NO_CLOCK)
    if table.paused or seat in table.pause_votes:
        return state
    if table.pauses >= PAUSES_A_GAME:
        raise Refusal(Why.NO_PAUSES_LEFT)
    agreed = all(n == seat or n in table.pause_votes for n, other in enumerate(table.seats) if other.attended)
    return state.log(now, seat, Author.PERSON, Event.PAUSE if agreed else Event.ASK_PAUSE)


def resume(state: State, now: float, user_id: int) -> State:
    """End the pause, or take back a request for one."""
    table = state.table
    seat = _seat_attended(table, user_id)
    if not table.paused and seat not in table.pause_votes:
        return state
    return state.log(now, seat, Author.PERSON, Event.RESUME if table.paused else Event.WITHDRAW_PAUSE)


def remark(state: State, now: float, user_id: int, phrase: Sentence) -> State:
    """Say a phrase to the table. Each player may say one between two moves of their own."""
    speaker = _seat_attended(state.table, user_id)
    if state.table.seats[speaker].has_remarked:
        raise Refusal("You can make another remark after your next move.")
    seats = tuple(
        replace(seat, new_remark=Remark(speaker, phrase), has_remarked=seat.has_remarked or n == speaker)
        for n, seat in enumerate(state.table.seats)
    )
    return state.with_table(replace(state.table, seats=seats))


def end(state: State, ending: Ending) -> State:
    if state.table.ending:
        raise Refusal(Why.GAME_OVER)
    return state.with_table(replace(state.table, ending=ending))


def lose_place(state: State, now: float) -> State:
    """End a game whose channel is gone, unless it is a tournament's, which goes on as a guest."""
    table, place = state.table, state.table.place
    if table.ending or not table.format.in_tournament:
        return end(state, Ending.CHANNEL_GONE)
    if place.is_guest:
        return state
    guest = Place(PlaceKind.GUEST, place.parent_id or place.channel_id, place.guild_id)
    return state.with_table(replace(table, place=guest))


def leave_tournament(state: State, now: float) -> State:
    """Make an ordinary game of one whose tournament was cancelled."""
    table = replace(state.table, kind=Kind.RANKED, last_hand_at=None, undelivered=frozenset())
    return state if table.ending else reset_deadline(state.with_table(table), now)


def is_idle(table: Table, now: float) -> bool:
    """Whether a table with a deadline of a day or more has been idle long enough to give up its channel."""
    waited = now - ((table.due_at or math.inf) - table.time_allowed)
    return table.time_allowed >= DAY_SECONDS and waited >= IDLE_SECONDS and not table.place.is_dm


def give_way(state: State, now: float) -> State:
    """Free the channel for another table by making this one a guest there. Refuses unless it is idle."""
    table = state.table
    if table.ending or table.place.is_guest:
        return state
    if not is_idle(table, now):
        raise Refusal(Why.CHANNEL_BUSY)
    return state.with_table(replace(table, place=replace(table.place, kind=PlaceKind.GUEST)))


def postponed(state: State, seconds: float) -> State:
    """The state with every deadline moved on, as `games.postpone` stores it."""
    table = state.table
    due_at, remind_at, last_hand_at = (
        when and when + seconds for when in (table.due_at, table.remind_at, table.last_hand_at)
    )
    return state.with_table(replace(table, due_at=due_at, remind_at=remind_at, last_hand_at=last_hand_at))


def waiting_for(state: State) -> tuple[object, ...]:
    """What the table's deadline is for. The deadline is reset when this changes."""
    table = state.table
    if table.stage is not Stage.PLAYING:
        return (table.stage, table.seats, table.level, table.rules, table.kind, table.clock)
    return (table.paused or (state.game.move_number, table.seats[state.game.deal.turn].attended),)


def reset_deadline(state: State, now: float) -> State:
    """Give whatever the table is waiting for its full time."""
    table, due_at, remind_at = state.table, None, None
    if table.stage is Stage.LOBBY or (table.stage is Stage.PLAYING and table.paused):
        due_at = now + table.time_allowed
    elif table.stage is Stage.PLAYING and table.seats[state.game.deal.turn].attended and not on_hold(state):
        due_at = now + table.time_allowed
        # A reminder that is set for the deadline itself is never sent.
        remind_at = (now + due_at) / 2 if table.format.timed and not state.settled else due_at
    return state.with_table(replace(table, due_at=due_at, remind_at=remind_at, reset_at=now))


def awaiting_hands(state: State) -> State:
    """In a tournament game just opened or loaded, hold the clocks of players who may lack their hands."""
    table = state.table
    if not table.format.in_tournament:
        return state
    seats = (
        n for n, seat in enumerate(table.seats) if seat.attended and not seat.played and not seat.strikes
    )
    return state.with_table(replace(table, undelivered=frozenset(seats)))


def on_hold(state: State) -> bool:
    """Whether the player to move has yet to get their first hand."""
    turn = state.dealt.turn if state.dealt else None
    return turn is not None and turn in state.table.undelivered and not state.table.seats[turn].played


def delivered(state: State, now: float, seat: int) -> State:
    table = state.table
    if table.ending or seat not in table.undelivered:
        return state
    state = state.with_table(replace(table, undelivered=table.undelivered - {seat}))
    return reset_deadline(state, now) if table.due_at is None else state


def would_forfeit(table: Table, seat: Seat) -> bool:
    """Whether this seat loses the game at once if it is marked away."""
    return table.format.in_tournament and seat.played is Played.NO_MOVE


def _forfeit(state: State) -> State:
    """End the game if a player never came, but only after an opponent moves, as both may be absent."""
    seats = state.table.seats
    absent = any(seat.presence is Presence.AWAY and would_forfeit(state.table, seat) for seat in seats)
    present = any(seat.attended and seat.played for seat in seats)
    return end(state, Ending.CLAIMED) if absent and present else state


def _depart(state: State, resigning: bool) -> State:
    ending = forced_ending(state.table.presences, resigning)
    return end(state, ending) if ending else _forfeit(state)


def _seat_attended(table: Table, user_id: int) -> int:
    seat = seat_in_play(table, user_id)
    if not table.seats[seat].attended:
        raise Refusal(Why.AWAY)
    return seat
