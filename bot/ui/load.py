"""How hard pressed the bot is, and what it gives up for that: pictures, then public edits, then new games."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.store.database import Database
from bot.ui.delivery.budget import Budget
from bot.ui.pictures.painter import Painter

AT_ONCE = 48  # clicks being worked on. The rest wait, so that none is begun and then left unfinished.
# Seconds that a click has waited, at which each thing is given up. Discord allows three in all.
NO_PICTURES, NO_PUBLIC_EDITS, NO_NEW_GAMES, TOO_LATE = 0.25, 0.6, 1.0, 1.5
ANSWERED_BY = 2.0  # A click is too late sooner, if it would take longer than this with its own work.
CALM_SECONDS = 5  # without such a wait, before public edits and new games are back
# Shares of a core. Pictures more than double the work, so they return only when there is room for that.
FULL, ROOMY = 0.85, 0.35
FEW_GAMES = 15  # in a second: so few cannot be what keeps the processor busy
DRIFT = 0.001  # the most that this computer's clocks are taken to gain on Discord's, each second


class Load:
    def __init__(
        self,
        painter: Painter,
        budget: Budget,
        database: Database,
        now: Callable[[], float],
        steady: Callable[[], float] = time.monotonic,
        cpu: Callable[[], float] = time.process_time,
    ) -> None:
        self._painter, self._budget, self._database = painter, budget, database
        self._clocks, self._cpu = (now, steady), cpu
        self._places = asyncio.Semaphore(AT_ONCE)
        self._offsets = [math.inf, math.inf]  # for each clock, the least age that a click has had
        self._busy_until = -math.inf
        self._work = 0.0  # the seconds that a click has lately taken, once begun
        self._second = (steady(), cpu())  # when the present one began
        self._games: set[int] = set()  # clicked in it

    @property
    def busy(self) -> bool:
        """Too busy for a new game."""
        return self._clocks[1]() < self._busy_until

    @asynccontextmanager
    async def admit(self, game: int, made_at: float) -> AsyncIterator[bool]:
        """Wait for a click's turn, and say whether it can still be answered. `made_at` is Discord's time."""
        self._waited(made_at)
        async with self._places:
            waited = self._waited(made_at)
            self._watch_processor(game)
            if waited >= NO_PICTURES:
                self._painter.rest()
            if waited >= NO_PUBLIC_EDITS:
                self._budget.hold_back(CALM_SECONDS)
            if waited >= NO_NEW_GAMES:
                self._busy_until = self._clocks[1]() + CALM_SECONDS
            in_time, began = waited < min(TOO_LATE, ANSWERED_BY - self._work), self._clocks[1]()
            yield in_time
            if in_time:
                self._work += (min(self._clocks[1]() - began, TOO_LATE) - self._work) / 10

    def _waited(self, made_at: float) -> float:
        """Beyond the quickest click, as neither clock is set by Discord's. Both must agree: one can leap."""
        ages = [clock() - made_at for clock in self._clocks]
        self._offsets = [*map(min, ages, self._offsets)]
        return min(age - offset for age, offset in zip(ages, self._offsets, strict=True))

    def _watch_processor(self, game: int) -> None:
        self._games.add(game)
        (began, used), now = self._second, self._clocks[1]()
        if now - began >= 1:
            share, crowded = (
                (self._cpu() - used) / (now - began),
                len(self._games) > FEW_GAMES * (now - began),
            )
            if crowded:
                self._database.gather(CALM_SECONDS)
            if crowded and share > (ROOMY if self._painter.resting else FULL):
                self._painter.rest()
            self._offsets = [offset + DRIFT * (now - began) for offset in self._offsets]
            self._second, self._games = (now, self._cpu()), set()
