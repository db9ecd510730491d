"""Draws off the event loop, once for each picture, and not at all while that would hold anything up."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor

from cachetools import FIFOCache

from bot.ui.layout.screen import Picture

log = logging.getLogger(__name__)
LONGEST_QUEUE = 6
KEPT = 256  # drawings, of about 15 kB each
REST_SECONDS = 30  # Long enough that a table does not flicker between text and picture.


class Painter:
    def __init__(self) -> None:
        self._easel = ThreadPoolExecutor(1, "pictures")
        self._queue = 0
        self._rests_until = 0.0
        self._drawings = FIFOCache[object, asyncio.Future[bytes | None]](KEPT)

    @property
    def resting(self) -> bool:
        return time.monotonic() < self._rests_until

    def rest(self) -> None:
        self._rests_until = time.monotonic() + REST_SECONDS

    def ready(self, picture: Picture) -> bytes | None:
        """The drawing, if it costs no wait."""
        drawing = self._drawings.get((picture.draw, picture.scene))
        return drawing.result() if drawing and drawing.done() and not self.resting else None

    async def draw(self, picture: Picture) -> bytes | None:
        """None if the message should go without."""
        key = (picture.draw, picture.scene)
        if key not in self._drawings and self._queue >= LONGEST_QUEUE:
            self.rest()
        if self.resting and not picture.rare:
            return None
        if key not in self._drawings:
            self._queue += 1
            self._drawings[key] = asyncio.get_running_loop().run_in_executor(self._easel, _drawn, picture)
            self._drawings[key].add_done_callback(self._finished)
        return await asyncio.shield(self._drawings[key])

    def close(self) -> None:
        self._easel.shutdown(wait=False)

    def _finished(self, _: object) -> None:
        self._queue -= 1


def _drawn(picture: Picture) -> bytes | None:
    try:
        return picture.draw(picture.scene)
    except Exception:
        log.exception("A picture could not be drawn")
        return None
