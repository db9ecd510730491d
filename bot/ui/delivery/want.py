"""The messages that a game has, and what can be asked of one."""

from dataclasses import dataclass
from enum import StrEnum

from bot.ui.delivery.budget import Urgency
from bot.ui.screen import Screen


class Kind(StrEnum):
    TABLE = "table"
    DM = "dm"
    PRIVATE = "private"  # the ephemeral hand, which only a token can edit
    CALL = "call"  # mentions the player to move
    NOTICE = "notice"  # says that a player's DMs are closed, or to everyone that the result is void


@dataclass(frozen=True, slots=True)
class Want:
    screen: Screen | None  # None takes the message down
    urgency: Urgency = Urgency.LATER
    may_send: bool = True
    occasion: int | None = None  # one not seen before calls for a new message, because edits notify nobody
    push: str | None = None  # what a phone says when a hand is sent for an occasion
