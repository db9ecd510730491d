"""One live table: the door that every change enters by, and the timer behind its clock and computers."""

from __future__ import annotations

import asyncio
import logging
import math
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace

from bot.ai.advice import Advice
from bot.engine import Move, View
from bot.engine.deal import Phase
from bot.engine.rules import HAND_SIZE
from bot.records.endings import Ending
from bot.store import games
from bot.store.database import Database
from bot.store.files import StoreError
from bot.store.people import Name, Preferences
from bot.tables import lobby, play, saving
from bot.tables.clock import DELIVERY_SECONDS
from bot.tables.refusal import Refusal, Why
from bot.tables.state import Author, Event, State
from bot.tables.table import Stage, Table
from bot.tables.tasks import Tasks
from bot.tables.thinker import Thinker

log = logging.getLogger(__name__)
RETRY_SECONDS = 10
LATE_SECONDS = 5  # A timer that rings this late shows that the machine was not running.
# Downtime moves a deadline on, and the one shown is then early. A slow game is redrawn only for this much.
DRIFT_SECONDS = 3600
REDRAWS_A_SECOND = 5  # of such games, since a long outage moves them all
Change = Callable[[State, float], State]


@dataclass(slots=True)
class Services:
    """What all the tables share."""

    database: Database
    thinker: Thinker
    tasks: Tasks
    now: Callable[[], float]  # the wall clock; reading it gives back the time of any leap
    computer_pause: float
    changed: Callable[[LiveTable], None]
    damaged: Callable[[LiveTable, Exception], None]
    running: bool = False  # clocks and computers wait while the bot is off Discord


class LiveTable:
    """With a `log` it is not replayed until `unpack`, and `table` lacks what only the log can tell."""

    def __init__(
        self, services: Services, state: State, preferences: dict[int, Preferences], log: bytes | None = None
    ) -> None:
        self.shown_due_at: float | None = None  # in its messages, while nothing is keeping them up to date
        self.preferences = preferences
        self.lock = asyncio.Lock()
        self._services = services
        self._state, self._log = state, log
        self._timer: asyncio.TimerHandle | None = None
        self._rings_at = math.inf
        self._excused = False  # the database or the machine failed during this turn, and not the player

    @property
    def table(self) -> Table:
        return self._state.table

    @property
    def move_number(self) -> int:
        return self._state.dealt.move_number if self._state.dealt else 0

    @property
    def turn(self) -> int | None:
        return self._state.dealt.turn if self._state.dealt else None

    @property
    def drifted(self) -> bool:
        return (self.table.due_at or 0) - (self.shown_due_at or math.inf) >= DRIFT_SECONDS

    def unpack(self) -> bool:
        """False if the game turns out to be damaged."""
        if self._log is not None:
            try:
                self._state, self._log = saving.unpacked(self._state, self._log), None
            except Exception as error:
                self._services.damaged(self, error)
        return self._log is None

    async def mark_shown(self, still_so: Callable[[], bool]) -> None:
        """Its messages are up to date. If it only waits for a person, the next start can leave it alone."""
        async with self.lock:
            table = self.table
            # Loading these takes more than the log: what leaving is worth now, or whose hand has arrived.
            special = table.format.organised or any(seat.presence.left for seat in table.seats)
            if still_so() and not self._machine_author() and not special:
                await self._services.database.write(games.mark_shown, table.id, table.due_at)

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
            if table.stage is not Stage.LOBBY:
                raise Refusal(Why.GAME_OVER if state.table.ending else Why.ALREADY_STARTED)
            return state.with_table(change(table, user_id))

        await self._change(arranged)

    async def move(self, user_id: int, moves: Sequence[Move], number: int) -> None:
        """`number` is the move number that the player was looking at."""
        await self._change(
            lambda s, now: play.move(s, now, play.seat_to_move(s, user_id, number), Author.PERSON, moves)
        )

    async def act(self, user_id: int, action: Callable[[State, float, int], State]) -> None:
        """Apply one of the changes in `play` that is not a move."""
        await self._change(lambda state, now: action(state, now, user_id))

    async def recall_leavings(self) -> None:
        """Bring `table.lately` up to date, to say what leaving would be worth."""
        async with self.lock:
            table = await self._services.database.read(saving.with_lately, self.table, self._services.now())
            self._state = self._state.with_table(replace(self.table, lately=table.lately))

    async def end(self, ending: Ending) -> None:
        await self._change(lambda state, now: play.end(state, ending))

    async def delivered(self, seat: int) -> None:
        """This seat's first hand has arrived, or its player has been told where to find it."""
        await self._change(lambda state, now: play.delivered(state, now, seat))

    async def leave_thread(self) -> None:
        """Its thread is gone, and it goes on without one."""
        async with self.lock:
            await self._services.database.write(games.leave_thread, self.table.id)
            place = replace(self.table.place, channel_id=self.table.place.parent_id or 0)
            self._state = self._state.with_table(replace(self.table, place=place))
        self._services.changed(self)

    async def hint(self, user_id: int) -> tuple[View, Advice]:
        if not self.table.format.hints:
            play.seat_in_play(self.table, user_id)
            raise Refusal(Why.NO_HINTS)
        seat = play.seat_to_move(self._state, user_id, self.move_number)
        view = self._state.game.view(seat)
        return view, await self._services.thinker.hint(view)

    def excuse(self, user_id: int) -> None:
        """The bot had no time for this person's click. If it is their turn, they will not lose it on time."""
        self._excused |= self.unpack() and self.turn is not None and self.table.seat_of(user_id) == self.turn

    def stop_clock(self, at: float) -> None:
        if self.table.stopped_at is None:
            self._state = replace(self._state, table=replace(self.table, stopped_at=at))
        self.schedule()

    def postpone(self, seconds: float) -> None:
        """Follow `games.postpone`. The caller holds the lock."""
        table = self.table
        moments = (table.due_at, table.remind_at, table.last_hand_at)
        due_at, remind_at, last_hand_at = (when and when + seconds for when in moments)
        table = replace(table, due_at=due_at, remind_at=remind_at, last_hand_at=last_hand_at, stopped_at=None)
        self._state = replace(self._state, table=table)

    def rename(self, user_id: int, name: Name, new_id: int) -> None:
        """Follow `people.rename` or `people.erase`. The caller holds the lock."""
        table = self.table
        seats = tuple(
            replace(s, user_id=new_id, name=name.shown, username=name.username) if s.user_id == user_id else s
            for s in table.seats
        )
        changes = tuple(
            c._replace(user_id=new_id, name=name.shown) if c.user_id == user_id else c for c in table.changes
        )
        host_id = new_id if table.host_id == user_id else table.host_id
        self._state = replace(
            self._state, table=replace(table, seats=seats, host_id=host_id, changes=changes)
        )

    def schedule(self, at_least: float = 0) -> None:
        """Set the timer for the next thing that happens by itself, or stop it if nothing will."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        services, table = self._services, self.table
        if not services.running or table.ending:
            return
        if self._machine_author():
            delay = services.computer_pause * self._pause_share()
        elif table.stopped_at is not None:
            return
        elif table.due_at is None and play.on_hold(self._state):
            delay = DELIVERY_SECONDS
        else:
            delay = (table.remind_at or table.due_at or 0) - services.now()
            if self.drifted:
                delay = min(delay, table.id % 5000 / REDRAWS_A_SECOND)
        loop, delay = asyncio.get_running_loop(), max(delay, at_least)
        self._timer, self._rings_at = loop.call_later(delay, self._ring), loop.time() + delay

    async def _change(self, change: Change) -> None:
        services = self._services
        if not self.unpack():
            raise Refusal(Why.DAMAGED)
        async with self.lock:
            now, old = services.now(), self._state
            try:
                new = change(old, now)
                if new is old:
                    self.schedule()
                    return
                if play.waiting_for(new) != play.waiting_for(old):
                    new = play.wind(new, now)
                if new.table.started and not old.table.started:
                    self.preferences = await services.database.read(saving.preferences_at, new.table.people)
                # Saved first: a crash after this line loses only an edit.
                new = await services.database.write_small(saving.save, new, now, not old.table.started)
                stopped_meanwhile = self.table.stopped_at
                self._state = new
                if stopped_meanwhile is not None:
                    self.stop_clock(max(now, stopped_meanwhile))
            except StoreError:
                self._excused = True
                raise
            if new.table.due_at != old.table.due_at:
                self._excused = False
            self.schedule()
        if new.table.stage is not old.table.stage:
            log.info(
                "Game %d %s", new.table.id, f"ended: {new.table.ending}" if new.table.ending else "started"
            )
        services.changed(self)

    def _machine_author(self) -> Author | None:
        """Who makes the next move, if it is not waiting for a person."""
        table = self.table
        if table.stage is not Stage.PLAYING or table.paused or self._log is not None:
            return None
        game = self._state.game
        seat = table.seats[game.deal.turn]
        if seat.user_id is None or not seat.attended:
            return Author.COMPUTER
        wanted = self.preferences.get(seat.user_id, Preferences()).auto_play
        return (
            Author.AUTOMATIC if wanted and game.phase is Phase.PLAY and len(game.legal_moves()) == 1 else None
        )

    def _pause_share(self) -> float:
        """Discards are face down, so there is nothing to follow between them."""
        deal = self._state.game.deal
        midway = deal.discards[deal.turn] and len(deal.hands[deal.turn]) > HAND_SIZE
        return 0 if midway else 1

    def _ring(self) -> None:
        if asyncio.get_running_loop().time() - self._rings_at > LATE_SECONDS:
            self._excused = True
        self._timer = None
        self._services.tasks.start(self._wake(), f"The timer of game {self.table.id}")

    async def _wake(self) -> None:
        if not self.unpack():
            return
        if self.drifted:
            self.shown_due_at = None
            self._services.changed(self)
        try:
            if author := self._machine_author():
                await self._machine_move(author)
            else:
                await self._change(self._time_passes)
        except StoreError as error:
            log.warning("Game %d could not be saved, and will try again: %s", self.table.id, error)
        finally:
            if self._timer is None:
                self.schedule(at_least=RETRY_SECONDS)

    async def _machine_move(self, author: Author) -> None:
        game = self._state.game
        seat = game.deal.turn
        level = self.table.level if self.table.seats[seat].user_id is None else "normal"
        choice = await self._services.thinker.move(game.view(seat), level)

        def moved(state: State, now: float) -> State:
            if state.game is not game or self._machine_author() is not author:
                return state
            return play.move(state, now, seat, author, [choice])

        await self._change(moved)

    def _time_passes(self, state: State, now: float) -> State:
        table = state.table
        if table.ending or self._machine_author() or table.stopped_at is not None:
            return state
        if play.on_hold(state):  # It has waited long enough.
            return play.delivered(state, now, state.game.deal.turn)
        soon = now + 0.05  # Timers and the wall clock never agree exactly.
        if table.due_at is not None and soon < table.due_at:
            remind = table.remind_at is not None and soon >= table.remind_at
            return state.with_table(replace(table, remind_at=None)) if remind else state
        if self._excused or table.due_at is None:
            return play.wind(state, now)
        if table.stage is Stage.LOBBY:
            return play.end(state, Ending.EXPIRED)
        if table.paused:
            return state.log(now, state.game.deal.turn, Author.CLOCK, Event.RESUME)
        return play.time_out(state, now)


@asynccontextmanager
async def locked(tables: Iterable[LiveTable]) -> AsyncIterator[None]:
    """Always in the same order, so that two callers cannot wait for each other."""
    async with AsyncExitStack() as stack:
        for live in sorted(tables, key=lambda live: live.table.id):
            await stack.enter_async_context(live.lock)
        yield
