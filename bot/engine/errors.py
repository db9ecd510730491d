"""Why the engine refuses a move."""

from enum import Enum


class Fault(Enum):
    NOT_A_MOVE = "that is neither a card nor a bid"
    GAME_OVER = "the game is over"
    WRONG_PHASE = "that kind of move is not due now"
    NOT_HELD = "the player does not hold that card"
    MUST_FOLLOW = "the player must follow suit"
    MUST_KEEP_TRUMPS = "trumps are discarded only when no plain card is left"
    GIFT_WOULD_WIN = "the dealer may not give the winning point"


class IllegalMove(ValueError):
    """A move that the rules refuse. Its message names no card, so it is safe to log."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault

    def __str__(self) -> str:
        return self.fault.value
