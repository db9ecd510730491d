"""Open games that the registry keeps out of memory, as their messages are up to date and nothing is due."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from dataclasses import dataclass
from heapq import nsmallest
from typing import Any

from bot.tables.tasks import Tasks

# Downtime postpones deadlines. A resting game is loaded and redrawn once its shown one is this far off.
DRIFT_SECONDS = 3600
WAKES_A_SECOND = 5  # limits the load after a long outage, when every resting game needs redrawing


@dataclass(slots=True)
class Resting:
    """What stays in memory of an unloaded game: its players, and when it must be loaded again."""

    people: tuple[int, ...]
    wakes_at: float  # its reminder, or else its deadline
    drift: float  # how far its deadline has moved since its messages showed it

    def wait(self, now: float) -> float:
        return 0 if self.drift >= DRIFT_SECONDS else self.wakes_at - now


class RestingGames(dict[int, Resting]):
    """The resting games by id, with one timer that loads each when it is due."""

    def __init__(
        self, tasks: Tasks, now: Callable[[], float], wake: Callable[[list[int]], Coroutine[Any, Any, None]]
    ) -> None:
        self._tasks, self._now, self._wake = tasks, now, wake
        self._timer: asyncio.TimerHandle | None = None

    def postpone(self, lost: Mapping[int, float]) -> None:
        for game_id in lost.keys() & self.keys():
            self[game_id].wakes_at += lost[game_id]
            self[game_id].drift += lost[game_id]

    def schedule(self, running: bool = True, at_least: float = 0) -> None:
        """Set the timer for the next game that must be loaded, or stop it if `running` is False."""
        if self._timer:
            self._timer.cancel()
        if running and self:
            now = self._now()
            wait = min(game.wait(now) for game in self.values())
            self._timer = asyncio.get_running_loop().call_later(max(wait, at_least), self._ring)

    def _ring(self) -> None:
        now = self._now()
        first = nsmallest(WAKES_A_SECOND, self, key=lambda game_id: self[game_id].wakes_at)
        drifted = [game_id for game_id, game in self.items() if game.drift >= DRIFT_SECONDS]
        due = [game_id for game_id in first if self[game_id].wait(now) <= 1] or drifted[:WAKES_A_SECOND]
        self._tasks.start(self._wake(due), "Waking games that are due")
        self.schedule(at_least=1)
