"""How long things may take, in seconds."""

from enum import StrEnum

STRIKES = 2  # moves in a row made by the clock, after which a player is away
PAUSES_A_GAME = 3
UNTIMED_SECONDS = 7 * 24 * 3600  # that a game with no clock waits for a move
IDLE_SECONDS = 90  # without a move, after which a game with no clock gives up its channel if asked
DELIVERY_SECONDS = 120  # the longest that a clock waits for a first hand to arrive


class Clock(StrEnum):
    LIVE = "live"
    SLOW = "slow"

    @property
    def move(self) -> int:
        return 90 if self is Clock.LIVE else 24 * 3600

    @property
    def pause(self) -> int:
        return 15 * 60 if self is Clock.LIVE else 3 * 24 * 3600

    @property
    def lobby(self) -> int:
        return 15 * 60 if self is Clock.LIVE else 24 * 3600
