"""What one person may ask for. Each limit is well above real use, and none touches a move."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from itertools import permutations
from typing import NamedTuple

from cachetools import TTLCache

from bot.sentences import Sentence
from bot.tables.live import LiveTable
from bot.tables.refusal import Refusal
from bot.tables.registry import Registry
from bot.tables.table import Changed
from bot.ui.text import moment


class Rate(NamedTuple):
    most: int
    seconds: int
    refusal: Sentence


OPEN_TABLES = 25
OPENINGS = Rate(30, 600, Sentence("You have opened a lot of tables in a short time. Try again {when}."))
REVIEWS = Rate(10, 600, Sentence("You have asked for a lot of reviews in a short time. Try again {when}."))
EXPORTS = Rate(5, 600, Sentence("You have exported your data several times just now. Try again {when}."))
POSTS = Rate(10, 60, Sentence("You have had me post a lot in a short time. Try again {when}."))
LONGEST_RATE_SECONDS = 600
INVITATIONS, INVITATION_SECONDS = 3, 3600  # from one person to another, that are not accepted
PEOPLE_KEPT = 100_000


class Limits:
    def __init__(self, registry: Registry, now: Callable[[], float]) -> None:
        self._registry, self._now = registry, now
        # When each use stops counting, by person and rate.
        self._uses: TTLCache[tuple[int, Rate], list[float]] = TTLCache(PEOPLE_KEPT, LONGEST_RATE_SECONDS, now)
        # By host and guest. A guest who declines uses up all that are left.
        self._invitations: TTLCache[tuple[int, int], int] = TTLCache(PEOPLE_KEPT, INVITATION_SECONDS, now)
        self._sitting_down: Counter[int] = Counter()

    @contextmanager
    def inviting(self, host_id: int, guests: Collection[int]) -> Iterator[None]:
        """Count an invitation, or refuse it if a guest has declined or ignored the last few."""
        if any(self._invitations.get((host_id, guest), 0) >= INVITATIONS for guest in guests):
            raise Refusal(
                "They have declined or not answered your invitations, "
                "so I will not mention them for you for an hour. "
                "They can still join a table that you open with `/fives new`."
            )
        yield
        for guest in guests:
            self._invitations[host_id, guest] = self._invitations.get((host_id, guest), 0) + 1

    def table_changed(self, live: LiveTable) -> None:
        """Reset the count of invitations when one is accepted, and use them all up when one is declined."""
        table = live.table
        if not live.move_number:
            for pair in permutations((s.user_id for s in table.seats if s.user_id and not s.invited), 2):
                self._invitations.pop(pair, None)
        if not table.started and table.changes and table.changes[-1].what == Changed.DECLINED:
            self._invitations[table.host_id, table.changes[-1].user_id or 0] = INVITATIONS

    @contextmanager
    def spending(self, user_id: int, rate: Rate) -> Iterator[None]:
        """Count a use from its start, so that many at once cannot slip by. One that is refused is free."""
        now, key = self._now(), (user_id, rate)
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
        """Whether a person may sit at no more tables. A seat held in `channel_id` does not count."""
        held = sum(place.channel_id != channel_id for place in self._registry.seats_held(user_id))
        return held + self._sitting_down[user_id] >= OPEN_TABLES

    @contextmanager
    def sitting_down(self, user_id: int, channel_id: int | None = None) -> Iterator[None]:
        if self.is_full(user_id, channel_id):
            raise Refusal(
                "You are at {most} tables, the most that one person can be. "
                "Try again when you have finished or left one: `/fives games` lists them.",
                most=OPEN_TABLES,
            )
        self._sitting_down[user_id] += 1
        try:
            yield
        finally:
            self._sitting_down -= Counter([user_id])

    @contextmanager
    def opening(self, user_id: int, channel_id: int | None = None) -> Iterator[None]:
        with self.sitting_down(user_id, channel_id), self.spending(user_id, OPENINGS):
            yield
