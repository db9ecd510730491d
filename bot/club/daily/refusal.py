"""Why the daily, or a challenge, says no."""

from enum import Enum, auto


class WhyNot(Enum):
    NOT_YOURS = auto()
    CLOSED = auto()
    SPENT = auto()
    SPENT_FOR_GOOD = auto()
    UNFINISHED = auto()
    STILL_SECRET = auto()
    ALREADY_CHALLENGED = auto()
    JUST_DECLINED = auto()
    TOO_MANY_CHALLENGES = auto()
    ALREADY_ACCEPTED = auto()
