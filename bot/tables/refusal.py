"""The one way of saying no. The interface chooses the words."""

from collections.abc import Hashable
from enum import Enum, auto


class Why(Enum):
    NO_GAME = auto()
    CHANNEL_BUSY = auto()
    GAME_OVER = auto()
    DAMAGED = auto()
    NOT_STARTED = auto()
    ALREADY_STARTED = auto()
    NOT_SEATED = auto()
    ALREADY_SEATED = auto()
    TABLE_FULL = auto()
    TOO_FEW = auto()
    INVITATION_OPEN = auto()
    NOT_HOST = auto()
    REMOVED = auto()
    SEATS_CHANGED = auto()
    TERMS_CHANGED = auto()
    NOT_YOUR_TURN = auto()
    STALE = auto()
    TOO_MANY_CARDS = auto()
    AWAY = auto()
    NOT_AWAY = auto()
    RESIGNED = auto()
    TOO_LATE_TO_ABORT = auto()
    OPPONENT_HERE = auto()
    PAUSED = auto()
    NOT_SETTLED = auto()
    NO_CLOCK = auto()
    NO_PAUSES = auto()
    NO_PAUSES_LEFT = auto()
    NO_HINTS = auto()
    NOTHING_TO_DECIDE = auto()
    STILL_THINKING = auto()
    THINKER_BUSY = auto()
    NOT_FINISHED = auto()


class Refusal(Exception):
    """Nothing was changed. `why` is a `Why`, the engine's `Fault`, or a sentence with these `blanks`."""

    def __init__(self, why: Hashable, **blanks: object) -> None:
        super().__init__()
        self.why, self.blanks = why, blanks
