"""Draws off the event loop, and not at all while that would hold anything up."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor

from bot.ui.screen import Picture

log = logging.getLogger(__name__)
LONGEST_QUEUE = 6
REST_SECONDS = 30  # Long enough that a table does not flicker between text and picture.


class Painter:
    def __init__(self) -> None:
        self._easel = ThreadPoolExecutor(1, "pictures")
        self._queue = 0
        self._rests_until = 0.0

    def rest(self) -> None:
        self._rests_until = time.monotonic() + REST_SECONDS

    async def draw(self, picture: Picture) -> bytes | None:
        """None if the message should go without."""
        if self._queue >= LONGEST_QUEUE:
            self.rest()
        if time.monotonic() < self._rests_until:
            return None
        self._queue += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._easel, picture.draw, picture.scene)
        except Exception:
            log.exception("A picture could not be drawn")
            return None
        finally:
            self._queue -= 1

    def close(self) -> None:
        self._easel.shutdown(wait=False, cancel_futures=True)
