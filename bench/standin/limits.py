"""Latency and rate limits."""

import random
import time
from dataclasses import dataclass, field

GLOBAL_REQUESTS, GLOBAL_SECONDS = 50, 1.0
CHANNEL_REQUESTS, CHANNEL_SECONDS = 5, 5.0
# The limit on new threads is unpublished. Others report waits of nearly five minutes; the count is a guess.
NEW_THREADS, THREAD_SECONDS = 50, 300.0
TOKEN_EDITS, TOKEN_SECONDS = 5, 2.0
LOGINS, LOGIN_SECONDS = 1000, 24 * 3600.0
OLD_MESSAGE_RETRY = 3600.0
ATTACHMENT_BYTES = 10 * 2**20


@dataclass
class Conditions:
    """How the stand-in behaves. Any field may be changed while it runs."""

    latency: float = 0.080  # The mean round trip of a request. A gateway event takes half of it.
    rate_limits: bool = True
    acknowledge_within: float = 3.0
    late_by: float = 0.0  # Added to the journey of a command or a click. Its deadline does not move.
    late_share: float = 1.0  # Of commands and clicks, the share that `late_by` delays.
    token_lifetime: float = 15 * 60
    rng: random.Random = field(default_factory=lambda: random.Random(0), repr=False)

    def one_way(self) -> float:
        """The time for a request to arrive, or for its reply to return: half the latency, ±50%."""
        return self.latency / 2 * self.rng.uniform(0.5, 1.5)

    def lateness(self) -> float:
        """How long Discord holds the next command or click before it sends it to the bot."""
        return self.late_by if self.late_by and self.rng.random() < self.late_share else 0.0


@dataclass(slots=True)
class Window:
    """Allows `limit` requests in a period that opens with the first of them."""

    limit: int
    seconds: float
    used: int = 0
    closes: float = 0.0

    def admit(self) -> bool:
        now = time.monotonic()
        if now >= self.closes:
            self.used, self.closes = 0, now + self.seconds
        if self.used == self.limit:
            return False
        self.used += 1
        return True

    @property
    def remaining(self) -> int:
        return self.limit - self.used if time.monotonic() < self.closes else self.limit

    @property
    def reset_after(self) -> float:
        return round(max(self.closes - time.monotonic(), 0.0) + 0.001, 3)

    def headers(self, bucket: str) -> dict[str, str]:
        reset_after = self.reset_after
        return {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(self.limit),
            "X-RateLimit-Remaining": str(self.limit - self.used),
            "X-RateLimit-Reset": f"{time.time() + reset_after:.3f}",
            "X-RateLimit-Reset-After": str(reset_after),
        }
