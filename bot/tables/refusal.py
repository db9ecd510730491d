"""Why a table says no. The interface chooses the words."""

from enum import Enum, auto

from bot.engine import Move, View
from bot.engine.errors import Fault
from bot.tables.table import Table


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
    NOT_YOUR_TURN = auto()
    STALE = auto()
    TOO_MANY_CARDS = auto()
    AWAY = auto()
    NOT_AWAY = auto()
    RESIGNED = auto()
    TOO_LATE_TO_ABORT = auto()
    OPPONENT_HERE = auto()
    PAUSED = auto()
    NO_PAUSES_LEFT = auto()
    NO_HINTS = auto()
    THINKER_BUSY = auto()
    NOT_FINISHED = auto()


class Refusal(Exception):
    """Nothing was changed. `table` and `view` are what the refused player could see at the time."""

    def __init__(self, why: Why | Fault, move: Move | None = None, table: Table | None = None) -> None:
        super().__init__(why.name)
        self.why = why
        self.move = move
        self.table = table
        self.view: View | None = None
