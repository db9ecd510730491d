"""One game in memory: the lock that every change takes, and the timer for its clock and computers."""

from __future__ import annotations

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.ai.advice import Advice
from bot.engine import Move, View
from bot.engine.deal import Phase
from bot.engine.rules import HAND_SIZE
from bot.engine.settled import Settled
from bot.records.endings import Ending
from bot.store import games, ladder
from bot.store.files import StoreError
from bot.store.people import Preferences
from bot.tables import lobby, play, saving
from bot.tables.refusal import Refusal, Why
from bot.tables.state import Event, State
from bot.tables.table import DELIVERY_SECONDS, Author, Stage, Table
from bot.tables.timekeeper import RETRY_SECONDS
from bot.tables.worker import Unavailable

if TYPE_CHECKING:
    from bot.tables.registry import Registry

log = logging.getLogger(__name__)
LATE_SECONDS = 5  # A timer that fires this late shows that the machine was not running.
EARLY_SECONDS = 0.05  # Timers and the wall clock never agree exactly.

Change = Callable[[State, float], State]


class LiveTable:
    def __init__(self, registry: Registry, state: State) -> None:
        self._registry, self._state = registry, state
        self._timekeeper = registry.timekeeper
        self.shown = False  # whether the database records the game's messages as up to date
        self.used = True  # whether the game was fetched since the registry last checked for idle games
        self._lock = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._rings_at = math.inf
        self._excused = False  # True if the bot failed during this turn, which earns a fresh deadline

    @property
    def table(self) -> Table:
        return self._state.table

    @property
    def preferences(self) -> Mapping[int, Preferences]:
        return self._state.preferences

    @property
    def move_number(self) -> int:
        return self._state.dealt.move_number if self._state.dealt else 0

    @property
    def turn(self) -> int | None:
        return self._state.dealt.turn if self._state.dealt else None

    @property
    def settled(self) -> Settled | None:
        """Why the hand is settled, or None. It sees all cards, so computers and hints must not use it."""
        return self._state.settled

    async def mark_shown(self, still_so: Callable[[], bool]) -> None:
        """Store that the messages are up to date, so the game can be unloaded while awaiting a person."""
        async with self._lock:
            table = self.table
            all_seated = table.stage is Stage.PLAYING and not any(seat.left for seat in table.presences)
            if still_so() and all_seated and not self._machine_author():
                # A game with no clock shows no deadline, so its messages cannot show an outdated one.
                shown_due_at = table.due_at if table.format.timed else math.inf
                await self._registry.database.write_small(games.mark_shown, table.id, shown_due_at)
                self.shown = True

    def view(self, user_id: int | None = None) -> View | None:
        """What this person may see of the cards. None in the lobby."""
        game = self._state.dealt
        return game.view(self.table.seat_of(user_id)) if game else None

    async def arrange(self, user_id: int, change: Callable[[Table, int], Table]) -> None:
        """Apply one of the changes in `lobby`."""

        def arranged(state: State, now: float) -> State:
            table = state.table
            if change is lobby.start and table.stage is Stage.PLAYING and table.seat_of(user_id) is not None:
                return state
            lobby.require_open(table)
            return state.with_table(lobby.asked_again(table, change(table, user_id), user_id))

        await self.change(arranged)

    async def move(self, user_id: int, moves: Sequence[Move], number: int) -> None:
        """Make a person's move. `number` is the move number that they were looking at."""
        await self.change(
            lambda s, now: play.move(s, now, play.seat_to_move(s, user_id, number), Author.PERSON, moves)
        )

    async def finish(self, user_id: int, number: int) -> None:
        """End a settled hand. Makes the same checks of turn and move number as `move`."""
        await self.change(
            lambda s, now: play.finish(s, now, play.seat_to_move(s, user_id, number), Author.PERSON)
        )

    async def act(self, user_id: int, action: Callable[[State, float, int], State]) -> None:
        """Apply one of the changes in `play` that is not a move."""
        await self.change(lambda state, now: action(state, now, user_id))

    async def leave(self, user_id: int, action: Callable[[State, float, int], State]) -> None:
        """Apply `play.resign` or `play.abort`, after loading the recent aborts that decide the cost."""
        aborts = (await self.with_aborts()).aborts

        def left(state: State, now: float) -> State:
            informed = state.with_table(replace(state.table, aborts=aborts))
            after = action(informed, now, user_id)
            return state if after is informed else after

        await self.change(left)

    async def with_aborts(self) -> Table:
        """The table with `aborts` read from the database, to work out what leaving would cost."""
        return await self._registry.database.read(saving.with_aborts, self.table, self._timekeeper.now())

    async def end(self, ending: Ending) -> None:
        await self.change(lambda state, now: play.end(state, ending))

    async def delivered(self, seat: int) -> None:
        """Let a seat's clock run, as its player has their first hand or has been told where it is."""
        await self.change(lambda state, now: play.delivered(state, now, seat))

    async def lose_place(self) -> None:
        """End the game, or move a tournament's, because its channel, thread or server is gone."""
        with suppress(Refusal):
            await self.change(play.lose_place)

    async def hint(self, user_id: int) -> tuple[View, Advice]:
        if not self.table.format.hints:
            play.seat_in_play(self.table, user_id)
            raise Refusal(Why.NO_HINTS)
        seat = play.seat_to_move(self._state, user_id, self.move_number)
        view = self._state.game.view(seat)
        if self.settled or len(view.legal) == 1:
            raise Refusal(Why.NOTHING_TO_DECIDE)
        advice = await self._registry.thinker.hint(user_id, view)
        await self._registry.database.write(ladder.note_hint, self.table.id)
        return view, advice

    def excuse(self, user_id: int) -> None:
        """Make up for a dropped click: if the person is to move, renew their deadline when it passes."""
        self._excused |= self.turn is not None and self.table.seat_of(user_id) == self.turn

    def schedule(self, at_least: float = 0) -> None:
        """Set the timer for the next automatic move, reminder or deadline, or stop it if there is none."""
        self.stop_timer()
        table = self.table
        if not self._timekeeper.running or table.ending:
            return
        if self._machine_author():
            deal = self._state.game.deal  # Discards are face down, so a computer need not pause between them.
            discarding = deal.discards[deal.turn] and len(deal.hands[deal.turn]) > HAND_SIZE
            delay = 0 if discarding else self._registry.computer_pause
        elif table.id in self._timekeeper.stopped:
            return
        elif table.due_at is None and play.on_hold(self._state):
            delay = DELIVERY_SECONDS
        else:
            delay = (table.remind_at or table.due_at or 0) - self._timekeeper.now()
        loop, delay = asyncio.get_running_loop(), max(delay, at_least)
        self._timer, self._rings_at = loop.call_later(delay, self._ring), loop.time() + delay

    def stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    async def change(self, change: Change) -> None:
        """Apply a change under the lock: validate, save, and only then announce. All changes use this."""
        async with self._lock:
            now, old = self._timekeeper.now(), self._state
            new = change(old, now)
            if new is old:
                self.schedule()
                return
            if play.waiting_for(new) != play.waiting_for(old):
                new = play.reset_deadline(new, now)
            try:
                new = await self._registry.database.write_small(saving.save, new, now, old.table)
            except StoreError:
                self._excused = True
                raise
            self._excused &= new.table.due_at == old.table.due_at
            if new.table.stage is not old.table.stage:
                ending = new.table.ending
                log.info("Game %d %s", new.table.id, f"ended: {ending}" if ending else "started")
            self._become(new)

    def _become(self, saved: State) -> None:
        """Switch to a state that is already saved, so a crash from here on loses only a message edit."""
        self._state, self.shown = saved, False
        self.schedule()
        self._registry.announce(self)

    def _machine_author(self) -> Author | None:
        """The `Author` of the next move if the bot makes it, or else None."""
        table = self.table
        if table.stage is not Stage.PLAYING or table.paused:
            return None
        game = self._state.game
        seat = table.seats[game.deal.turn]
        if seat.user_id is None or not seat.attended:
            return Author.COMPUTER
        if not self.preferences.get(seat.user_id, Preferences()).auto_play or game.phase is not Phase.PLAY:
            return None
        return Author.AUTOMATIC if self._state.settled or len(game.legal_moves()) == 1 else None

    def _ring(self) -> None:
        if asyncio.get_running_loop().time() - self._rings_at > LATE_SECONDS:
            self._excused = True
        self._timer = None
        self._registry.tasks.start(self._wake(), f"The timer of game {self.table.id}")

    async def _wake(self) -> None:
        try:
            if author := self._machine_author():
                await self._machine_move(author)
            else:
                await self.change(self._time_passes)
        except StoreError as error:
            log.warning("Game %d could not be saved, and will try again: %s", self.table.id, error)
        except Unavailable:
            log.warning("The computer of game %d could not search, and will try again", self.table.id)
        finally:
            if self._timer is None:
                self.schedule(at_least=RETRY_SECONDS)

    async def _machine_move(self, author: Author) -> None:
        game = self._state.game
        seat = game.deal.turn
        level = self.table.level if self.table.seats[seat].user_id is None else "normal"
        finishing = author is Author.AUTOMATIC and self._state.settled
        choice = None if finishing else await self._registry.thinker.move(game.view(seat), level)

        def moved(state: State, now: float) -> State:
            if state.game is not game or self._machine_author() is not author:
                return state
            if choice is None:
                return play.finish(state, now, seat, author)
            return play.move(state, now, seat, author, [choice])

        await self.change(moved)

    def _time_passes(self, state: State, now: float) -> State:
        table = state.table
        if table.ending or self._machine_author() or table.id in self._timekeeper.stopped:
            return state
        if play.on_hold(state):  # The first hand did not arrive in time, so start the clock anyway.
            return play.delivered(state, now, state.game.deal.turn)
        soon = now + EARLY_SECONDS
        if table.due_at is not None and soon < table.due_at:
            remind = table.remind_at is not None and soon >= table.remind_at
            return state.with_table(replace(table, remind_at=None)) if remind else state
        if self._excused or table.due_at is None:
            return play.reset_deadline(state, now)
        if table.stage is Stage.LOBBY:
            return play.end(state, Ending.EXPIRED)
        if table.paused:
            return state.log(now, state.game.deal.turn, Author.CLOCK, Event.RESUME)
        return play.time_out(state, now)


async def change_together(
    tables: Sequence[LiveTable], save: Callable[[], Awaitable[Callable[[State], State]]]
) -> None:
    """Change many games with one write. `save` writes, and returns the function that updates each state."""
    async with AsyncExitStack() as locks:
        # The locks are always taken in the same order, so that two callers cannot wait for each other.
        for live in sorted(tables, key=lambda live: live.table.id):
            await locks.enter_async_context(live._lock)
        effect = await save()
        for live in tables:
            live._become(effect(live._state))
