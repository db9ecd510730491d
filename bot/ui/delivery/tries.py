"""When a message whose request failed may be tried again."""

import asyncio
from collections.abc import Callable

from bot.ui.delivery.want import Want

# Seconds before each further try. The first three fall within half a minute, and the last ones are for a
# slow game, in which nothing else may happen all day.
BACKOFF = (0.5, 6, 15, 30, 60, 120, 300, 600, 1800, 3600, 3 * 3600, 6 * 3600)
BLOCKED_BACKOFF = (15, 30, 60, 120, 300, 600)


class Tries:
    def __init__(self, again: Callable[[], None]) -> None:
        self.failures = 0
        self.blocked = False  # the bot may not write in the channel
        self._again = again
        self._failed_at: Want | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def waiting(self) -> bool:
        return self._timer is not None

    @property
    def spent(self) -> bool:
        return self.failures > len(BACKOFF)

    def consider(self, want: Want | None) -> None:
        """Each new position gets tries of its own, unless they would only be refused."""
        if self.failures and want != self._failed_at and not self.blocked:
            self.reset()

    def fail(self, want: Want | None) -> None:
        self.failures, self._failed_at = self.failures + 1, want

    def give_up(self, want: Want | None) -> None:
        self.failures, self._failed_at = len(BACKOFF) + 1, want

    def succeed(self) -> None:
        self.reset()
        self.blocked = False

    def back_off(self, blocked: bool, game_is_open: bool, at_least: float = 0) -> None:
        self.blocked = blocked
        if blocked and game_is_open:
            self.failures = min(self.failures, len(BLOCKED_BACKOFF))  # The last wait repeats.
            delay: float = BLOCKED_BACKOFF[self.failures - 1]
        elif self.spent:
            return
        else:
            delay = max(BACKOFF[self.failures - 1], BLOCKED_BACKOFF[0] * blocked)
        self.wait(max(delay, at_least))

    def wait(self, seconds: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, self._ring)

    def reset(self) -> None:
        self.failures, self._failed_at = 0, None
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _ring(self) -> None:
        self._timer = None
        self._again()
