"""Runs the searches for computers' moves, hints and reviews, so that hints and reviews delay no game."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Any, TypeVar

from cachetools import LRUCache

from bot.ai import choose
from bot.ai.advice import Advice, advise
from bot.ai.review import Review, review
from bot.engine import Move, View
from bot.tables.refusal import Refusal, Why
from bot.tables.worker import Worker

T = TypeVar("T")
ANSWERS_KEPT = 256
MOST_WAITING = 20  # people, for a hint or a review


class Thinker:
    def __init__(self) -> None:
        # Moves have their own process, so that no game waits for a review or for deals to be chosen.
        self._moves, self._reviews = Worker("moves"), Worker()
        self._one_hint = asyncio.Lock()  # Hints queue one at a time, so moves overtake waiting hints.
        self._answers: LRUCache[tuple[int, Hashable], Any] = LRUCache(ANSWERS_KEPT)  # by person and question
        self._under_way: dict[int, tuple[Hashable, asyncio.Task[Any]]] = {}  # by person

    async def move(self, view: View, level: str) -> Move:
        """Choose a computer's move. Raises Unavailable if the search fails."""
        if level in ("hard", "expert") and len(view.legal) > 1:
            return await self._moves.run(choose, view, level, random.Random())
        return choose(view, level, random.Random())

    async def hint(self, user_id: int, view: View) -> Advice:
        async def search() -> Advice:
            async with self._one_hint:
                return await self._moves.run(advise, view, random.Random(view.move_number))

        return await self.answer(user_id, view, search)

    async def review(self, decisions: Sequence[tuple[View, Move]]) -> Review:
        """Review a player's decisions. Call it through `answer` when a person asks for the review."""
        return await self._reviews.run(review, decisions, random.Random(0))

    async def answer(self, user_id: int, question: Hashable, search: Callable[[], Awaitable[T]]) -> T:
        """Return `search`'s result. Equal questions share a search, and a person has one at a time."""
        if (user_id, question) not in self._answers:
            if user_id not in self._under_way:
                if len(self._under_way) >= MOST_WAITING:
                    raise Refusal(Why.THINKER_BUSY)
                task = asyncio.create_task(self._search(user_id, question, search))
                self._under_way[user_id] = question, task
            asked, task = self._under_way[user_id]
            if asked != question:
                raise Refusal(Why.STILL_THINKING)
            await asyncio.shield(task)
        found: T = self._answers[user_id, question]
        return found

    async def close(self) -> None:
        await self._moves.close()
        await self._reviews.close()

    async def _search(self, user_id: int, question: Hashable, search: Callable[[], Awaitable[Any]]) -> None:
        try:
            self._answers[user_id, question] = await search()
        finally:
            del self._under_way[user_id]
