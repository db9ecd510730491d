"""When a public table that chat has buried, or that someone has deleted, is posted again. Pure."""

from bot.engine import View

BURIED_UNDER = 8  # messages
REPOST_EVERY = 5 * 60  # seconds, unless a new hand has been dealt
MOST_DELETIONS = 3  # in one position; more suggests another bot, which would only delete it again


class Reposting:
    def __init__(self) -> None:
        self._chat = 0  # messages written below the table
        self._reposted = (-1, -1, 0.0)  # the move, the hand and the time
        self._deletions: tuple[object, int] = (None, 0)  # the position, and how often

    @property
    def buried(self) -> bool:
        return self._chat >= BURIED_UNDER

    def chatted(self) -> bool:
        """Whether the table has just been buried, or buried as deep again."""
        self._chat += 1
        return self._chat % BURIED_UNDER == 0

    def posted(self) -> None:
        self._chat = 0

    def is_due(self, view: View | None, over: bool, now: float) -> bool:
        """Whether a buried table is posted again now: at most once a move, so an idle game never nags."""
        this_move, this_hand = (view.move_number, view.hand_number) if view else (-2, 0)
        move, hand, then = self._reposted
        if due := over or (move != this_move and (hand != this_hand or now - then >= REPOST_EVERY)):
            self._chat, self._reposted = 0, (this_move, this_hand, now)
        return due

    def deleted(self, position: object) -> None:
        last, count = self._deletions
        self._chat, self._deletions = 0, (position, 1 + count * (last == position))

    def deleted_too_often(self, position: object) -> bool:
        return self._deletions[1] > MOST_DELETIONS and self._deletions[0] == position
