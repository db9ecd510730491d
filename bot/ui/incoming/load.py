"""How hard pressed the bot is, and what it gives up for that: pictures, then public edits, then new games.

The evidence is all from this process: how fast its event loop turns, its own queue of clicks, and its use of
the processor. A click's age on arrival, and the time that Discord takes to reply, are no sign of load.
"""

import asyncio
import math
import statistics
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from bot.store.database import Database
from bot.ui.delivery.budget import Budget
from bot.ui.pictures.painter import Painter

TURNS_A_CLICK = 8  # of the event loop, roughly, from beginning a click to sending its answer
TURNS_TIMED = 5  # recent event loop iterations kept for their median, so one stall cannot move it
# Clicks queue while this many are being worked on, or while a click's turns take this many seconds. One is
# still begun in each turn, so the queue empties at once if those at work are only waiting for Discord.
AT_ONCE, SLOW_WORK = 48, 0.6
# Seconds that a click spends here, in the queue and in its turns, at which each thing is given up.
NO_PICTURES, NO_PUBLIC_EDITS, NO_NEW_GAMES = 0.25, 0.6, 1.0
NEWEST_FIRST = 1.5  # Beyond this, serving the queue in order would make every answer late.
TOO_LATE = 3.0  # Discord takes no answer after this.
CALM_SECONDS = 5  # seconds without a long delay before public edits and new games resume
FULL, ROOMY = 0.8, 0.7  # CPU shares of a core: pictures are cut above FULL, and return below ROOMY.
PICTURES_KEPT = 0.8  # the share of pictures kept at each sign of overload
FEW_GAMES = 15  # games clicked per second; this few cannot be what keeps the processor busy


class _Click(NamedTuple):
    arrived: float
    admitted: asyncio.Future[bool]

    def decide(self, admitted: bool) -> None:
        if not self.admitted.cancelled():
            self.admitted.set_result(admitted)


class Load:
    """Admits clicks on games' messages, and sheds work as they wait longer. Its times are the loop's."""

    def __init__(self, painter: Painter, budget: Budget, database: Database) -> None:
        self._painter, self._budget, self._database = painter, budget, database
        self._queue: deque[_Click] = deque()  # oldest first
        self._working = 0  # clicks
        self._turns = deque([0.0] * TURNS_TIMED, TURNS_TIMED)  # seconds
        self._busy_until = -math.inf
        self._second = (-math.inf, 0.0)  # when the current second began, and the CPU time then
        self._games: set[int] = set()  # the games clicked in the current second

    @property
    def busy(self) -> bool:
        """Whether the bot is too busy for a new game."""
        return asyncio.get_running_loop().time() < self._busy_until

    @asynccontextmanager
    async def admit(self, game: int) -> AsyncIterator[bool]:
        """Wait for a click's turn. It gives False if the click waited too long to be answered in time."""
        loop = asyncio.get_running_loop()
        click = _Click(loop.time(), loop.create_future())
        if not self._queue:
            loop.call_soon(self._serve, click.arrived)
        self._queue.append(click)
        self._watch_processor(game, click.arrived)
        admitted = await click.admitted
        self._working += 1
        try:
            yield admitted
        finally:
            self._working -= 1

    def _serve(self, asked: float) -> None:
        """Let some clicks in. It runs in each turn of the loop while any wait, and times that turn."""
        queue, loop = self._queue, asyncio.get_running_loop()
        now = loop.time()
        self._turns.append(now - asked)
        work = TURNS_A_CLICK * statistics.median(self._turns)
        room = AT_ONCE - self._working if work < SLOW_WORK else 0
        take = queue.pop if work + now - queue[0].arrived >= NEWEST_FIRST else queue.popleft
        for _ in range(min(max(room, 1), len(queue))):
            take().decide(admitted=True)
        self._shed(work + (now - queue[0].arrived if queue else 0), now)
        # Drop clicks that cannot be answered in time, so that they do not delay the others.
        patience = max(NEWEST_FIRST, TOO_LATE - work)
        while queue and now - queue[0].arrived >= patience:
            queue.popleft().decide(admitted=False)
        if queue:
            loop.call_soon(self._serve, now)

    def _shed(self, delay: float, now: float) -> None:
        if delay >= NO_PICTURES:
            self._painter.limit(PICTURES_KEPT)
        if delay >= NO_PUBLIC_EDITS:
            self._budget.hold_back(CALM_SECONDS)
        if delay >= NO_NEW_GAMES:
            self._busy_until = now + CALM_SECONDS

    def _watch_processor(self, game: int, now: float) -> None:
        self._games.add(game)
        began, used = self._second
        if now - began >= 1:
            share = (time.process_time() - used) / (now - began)
            if len(self._games) > FEW_GAMES * (now - began):
                self._database.gather(CALM_SECONDS)
                if share > ROOMY:
                    self._painter.limit(PICTURES_KEPT if share > FULL else 1)
            self._second, self._games = (now, time.process_time()), set()
