"""Computer moves, hints and reviews, each within a budget."""

import random
from collections.abc import Hashable, Sequence
from contextlib import suppress

from cachetools import LRUCache

from bot.ai import choose
from bot.ai.advice import Advice, advise
from bot.ai.review import Review, review
from bot.engine import Move, View
from bot.tables.refusal import Refusal, Why
from bot.tables.worker import Unavailable, Worker

REVIEWS_KEPT = 256


class Thinker:
    def __init__(self) -> None:
        # A review takes seconds, so it must not share a queue with moves.
        self._quick = Worker(queue=20, seconds=2.5)
        self._slow = Worker(queue=4, seconds=40)
        # The latest, for those who are trying their mistakes again.
        self.reviews: LRUCache[Hashable, Review] = LRUCache(REVIEWS_KEPT)

    async def move(self, view: View, level: str) -> Move:
        if level in ("hard", "expert") and len(view.legal) > 1:
            with suppress(Unavailable):
                return await self._quick.run(choose, view, level, random.Random())
        return choose(view, "easy" if level == "easy" else "normal", random.Random())

    async def hint(self, view: View) -> Advice:
        """Asking twice gives the same answer."""
        try:
            return await self._quick.run(advise, view, random.Random(view.move_number))
        except Unavailable:
            raise Refusal(Why.THINKER_BUSY) from None

    async def review(self, decisions: Sequence[tuple[View, Move]]) -> Review:
        try:
            return await self._slow.run(review, decisions, random.Random(0))
        except Unavailable:
            raise Refusal(Why.THINKER_BUSY) from None

    async def close(self) -> None:
        await self._quick.close()
        await self._slow.close()
