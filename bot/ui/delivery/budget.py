"""Shares out the requests that Discord allows each second."""

import asyncio
from collections.abc import Callable
from enum import IntEnum

# Requests bunch up on their way, and a few are made outside the budget.
SHARE = 0.88
BURST = 3
Claim = Callable[[], bool]  # Called when its turn comes. Says whether it made a request after all.


class Urgency(IntEnum):
    """The seconds for which a request gives way to more urgent ones, so that none waits for ever."""

    NOW = 0
    SOON = 30
    LATER = 60


class Budget:
    def __init__(self, per_second: float) -> None:
        self._rate = per_second * SHARE
        self._burst = max(BURST, per_second / 20)
        self._credit = self._burst
        self._counted_at: float | None = None
        self._queues: dict[Urgency, dict[Claim, float]] = {urgency: {} for urgency in Urgency}
        self._timer: asyncio.Handle | None = None

    @property
    def backlog(self) -> float:
        """The seconds that it will take to serve everything that is waiting."""
        return sum(map(len, self._queues.values())) / self._rate

    def ask(self, claim: Claim, urgency: Urgency) -> None:
        """Asking again keeps the claim's place, unless it has become more urgent."""
        for level, queue in self._queues.items():
            if claim in queue:
                if level <= urgency:
                    return
                del queue[claim]
        loop = asyncio.get_running_loop()
        self._queues[urgency][claim] = loop.time() + urgency
        self._timer = self._timer or loop.call_soon(self._serve)

    def close(self) -> None:
        for queue in self._queues.values():
            queue.clear()
        if self._timer:
            self._timer.cancel()

    def _serve(self) -> None:
        loop = asyncio.get_running_loop()
        now = loop.time()
        self._credit = min(self._burst, self._credit + (now - (self._counted_at or now)) * self._rate)
        self._counted_at = now
        try:
            while self._credit > 0.999 and (waiting := [queue for queue in self._queues.values() if queue]):
                queue = min(waiting, key=lambda queue: next(iter(queue.values())))
                claim = next(iter(queue))
                del queue[claim]
                self._credit -= claim()
        finally:
            wait = max(0, 1 - self._credit) / self._rate
            self._timer = loop.call_later(wait, self._serve) if self.backlog else None
