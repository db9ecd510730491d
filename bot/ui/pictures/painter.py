"""Draws pictures, and decides which messages have one while the bot cannot afford them all."""

import logging
import time
from collections.abc import Callable

from bot.ui.screen import Picture

log = logging.getLogger(__name__)
HOLD_SECONDS, GROWTH = 5, 0.04  # Seconds that `room` is frozen after `limit`, then its growth per second.
# Ranges of rank for each kind of message; low ranks keep their pictures longest. A game's position in
# each range is fixed, so that its picture does not flicker.
ANSWER, WATCHED, HAND, UNWATCHED_TABLE = (0.02, 0.02), (0.02, 0.2), (0.2, 0.8), (0.8, 1.0)
_SPREAD = 0.618034  # Multiples of the golden ratio lie evenly over a band.


class Painter:
    """Draws pictures. A message gets one if its rank is below `room`, which falls from 1 under load."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now, self._room, self._grows_from = now, 1.0, 0.0
        # An upload counts towards an interaction's 3 seconds, so after a slow one the next is deferred first.
        self.uploads_are_slow = False

    @property
    def room(self) -> float:
        return min(1.0, self._room + GROWTH * max(0.0, self._now() - self._grows_from))

    def limit(self, share: float) -> None:
        """Multiply `room` by `share`, and stop it from growing for HOLD_SECONDS."""
        self._room, self._grows_from = self.room * share, self._now() + HOLD_SECONDS

    def has_room(self, band: tuple[float, float], game_id: int = 0) -> bool:
        low, high = band
        return low + (high - low) * (game_id * _SPREAD % 1) < self.room

    def draw(self, picture: Picture | None) -> bytes | None:
        """Return the PNG, or None to omit the picture. Runs on the event loop, as a thread costs more."""
        return _drawn(picture) if picture and (picture.rare or self.has_room(ANSWER)) else None


def _drawn(picture: Picture) -> bytes | None:
    try:
        return picture.draw(picture.scene)
    except Exception:
        log.exception("A picture could not be drawn")
        return None
