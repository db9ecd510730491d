"""What one person may ask for. Each limit is well above real use, and none touches a move."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.records.endings import Presence
from bot.tables.refusal import Refusal
from bot.tables.registry import Registry
from bot.ui.text import moment
from bot.ui.words import Sentence
from bot.ui.words import limits as words


class Rate(NamedTuple):
    most: int
    seconds: int
    refusal: Sentence


OPEN_TABLES = 25
OPENINGS = Rate(30, 600, words.OPENINGS)
REVIEWS = Rate(10, 600, words.REVIEWS)
EXPORTS = Rate(5, 600, words.EXPORTS)
POSTS = Rate(10, 60, words.POSTS)
SWEEP_SECONDS = 600


class Limits:
    def __init__(self, registry: Registry, now: Callable[[], float]) -> None:
        self._registry, self._now = registry, now
        self._uses: dict[tuple[int, Rate], list[float]] = {}  # when each stops counting
        self._sitting_down: Counter[int] = Counter()
        self._swept_at = 0.0

    @contextmanager
    def spending(self, user_id: int, rate: Rate) -> Iterator[None]:
        """A use counts from its start, so that many at once cannot slip by. One that is refused is free."""
        now, key = self._now(), (user_id, rate)
        if now - self._swept_at > SWEEP_SECONDS:
            self._swept_at = now
            self._uses = {whose: ends for whose, ends in self._uses.items() if ends and max(ends) > now}
        uses = self._uses[key] = [end for end in self._uses.get(key, ()) if end > now]
        if len(uses) >= rate.most:
            raise Refusal(rate.refusal, when=moment(min(uses) + 1))
        uses.append(mine := now + rate.seconds)
        try:
            yield
        except Refusal:
            if mine in (uses := self._uses.get(key, [])):
                uses.remove(mine)
            raise

    def is_full(self, user_id: int, channel_id: int | None = None) -> bool:
        """A seat held in `channel_id` does not count. Nor does an invitation, which anyone can send."""
        tables = (live.table for live in self._registry.of_player(user_id))
        seats = (t.seats[t.seat_of(user_id) or 0] for t in tables if t.place.channel_id != channel_id)
        held = sum(not seat.invited and seat.presence is not Presence.RESIGNED for seat in seats)
        return held + self._sitting_down[user_id] >= OPEN_TABLES

    @contextmanager
    def sitting_down(self, user_id: int, channel_id: int | None = None) -> Iterator[None]:
        if self.is_full(user_id, channel_id):
            raise Refusal(words.OPEN_TABLES, most=OPEN_TABLES)
        self._sitting_down[user_id] += 1
        try:
            yield
        finally:
            self._sitting_down -= Counter([user_id])

    @contextmanager
    def opening(self, user_id: int, channel_id: int | None = None) -> Iterator[None]:
        with self.sitting_down(user_id, channel_id), self.spending(user_id, OPENINGS):
            yield
