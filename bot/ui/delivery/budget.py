"""Shares out the requests that Discord allows each second."""

import asyncio
import heapq
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from enum import IntEnum
from typing import NamedTuple

SHARE = 0.906  # of the limit, spread evenly
BURST = 3
SPARE = 1  # requests a second that are left for those made outside the budget, such as looking up a thread
LOGIN_REQUESTS = 6
TRIPS = 128  # recent round trips kept for their median; enough that one slow second cannot move it
MARGIN = 0.03  # seconds, taken off that median
OVERDUE_EVERY = 4  # one turn in this many may go to an overdue request
Claim = Callable[[], bool]  # Called when its turn comes. Says whether it made a request after all.


class Urgency(IntEnum):
    """A request's priority. Its value is the seconds after which it is overdue, and gets a share of turns."""

    NOW = 0
    WATCHED = 10
    SOON = 30
    LATER = 60
    LAST = 120


class _Waiting(NamedTuple):
    until: float
    server: int | None


class Budget:
    def __init__(self, per_second: float) -> None:
        self.per_second, self._rate = per_second, per_second * SHARE
        self._burst = max(BURST, per_second / 20)
        self._credit = self._burst
        self._counted_at: float | None = None
        self._queues: dict[Urgency, dict[Claim, _Waiting]] = {urgency: {} for urgency in Urgency}
        self._last_server: int | None = None
        self._turns = 0
        self._timer: asyncio.Handle | None = None
        # Requests bunch up on their way, so each holds a place for a second, and for as long again as it was
        # slower than a usual one. Then Discord cannot count many more than there are places in any second.
        self._trips = deque([0.0] * TRIPS, TRIPS)
        self._held_until = 0.0
        self._places = max(1, per_second - SPARE)
        self._in_flight: dict[Claim, float] = {}
        self._cooling: list[float] = []  # a heap of the times at which places come free

    @property
    def backlog(self) -> float:
        """The seconds that it will take to serve everything that is waiting."""
        return sum(map(len, self._queues.values())) / self._rate

    def ask(self, claim: Claim, urgency: Urgency, server: int | None = None) -> None:
        """Queue a claim for a turn. Asking again keeps its place, unless it has become more urgent."""
        for level, queue in self._queues.items():
            if claim in queue:
                if level <= urgency:
                    return
                del queue[claim]
        loop = asyncio.get_running_loop()
        self._queues[urgency][claim] = _Waiting(loop.time() + urgency, server)
        self._timer = self._timer or loop.call_soon(self._serve)

    @asynccontextmanager
    async def turn(self, urgency: Urgency, server: int | None = None) -> AsyncIterator[None]:
        """Wait for a turn, and make one request inside the block."""
        granted = asyncio.Event()

        def claim() -> bool:
            granted.set()
            return True

        self.ask(claim, urgency, server)
        try:
            await granted.wait()
            yield
        finally:
            self._queues[urgency].pop(claim, None)
            self.answered(claim)

    def answered(self, claim: Claim) -> None:
        """Note that Discord has answered a claim's request."""
        if (sent := self._in_flight.pop(claim, None)) is not None:
            trip = asyncio.get_running_loop().time() - sent
            usual = max(0.0, sorted(self._trips)[TRIPS // 2] - MARGIN)
            heapq.heappush(self._cooling, sent + 1 + max(0.0, trip - usual))
            self._trips.append(trip)

    def hold_back(self, seconds: float) -> None:
        """For `seconds`, hold back requests of urgency LATER unless they are overdue."""
        self._held_until = asyncio.get_running_loop().time() + seconds

    def close(self) -> None:
        for queue in self._queues.values():
            queue.clear()
        if self._timer:
            self._timer.cancel()

    def _take_next(self, now: float) -> tuple[Claim, int | None] | None:
        """Pop the most urgent claim, except that no server goes twice running while another waits.

        What is overdue gets only a share of the turns, or a long backlog would hold up every new hand.
        """
        heads = self._heads(now, but=self._last_server) or self._heads(now, but=None)
        if not heads:
            return None
        queue, claim = min(heads, key=lambda head: head[0][head[1]].until)
        if self._turns % OVERDUE_EVERY or now < queue[claim].until:
            queue, claim = heads[0]
        return claim, queue.pop(claim).server

    def _heads(self, now: float, but: int | None) -> list[tuple[dict[Claim, _Waiting], Claim]]:
        heads = []
        for urgency, queue in self._queues.items():
            if not queue:
                continue
            claim = next((c for c, each in queue.items() if but is None or each.server != but), None)
            if claim and not (urgency is Urgency.LATER and now < min(self._held_until, queue[claim].until)):
                heads.append((queue, claim))
        return heads

    def _serve(self) -> None:
        loop = asyncio.get_running_loop()
        now = loop.time()
        if self._counted_at is None:
            self._cooling.extend([now + 1] * LOGIN_REQUESTS)
        while self._cooling and self._cooling[0] <= now:
            heapq.heappop(self._cooling)
        # A request that hangs has long since been counted, and must not hold up the rest.
        free = self._places - len(self._cooling) - sum(now - at < 2 for at in self._in_flight.values())
        self._credit = min(self._burst, self._credit + (now - (self._counted_at or now)) * self._rate)
        self._counted_at = now
        try:
            while free >= 1 and self._credit > 0.999 and (taken := self._take_next(now)):
                claim, server = taken
                if claim():
                    self._last_server, self._turns = server, self._turns + 1
                    self._in_flight[claim] = now
                    self._credit, free = self._credit - 1, free - 1
        finally:
            wait = max(1 - self._credit, 0.25) / self._rate
            self._timer = loop.call_later(wait, self._serve) if self.backlog else None
