"""The data types shared by message sync, the request planner and the transport."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from bot.store.messages import EVERYONE, Posted
from bot.ui.delivery.budget import Urgency
from bot.ui.reply import Failure, Token
from bot.ui.screen import Screen


class Role(StrEnum):
    """What a message is for."""

    TABLE = "table"
    POST = "post"  # belongs to no game
    DM = "dm"
    CALL = "call"  # mentions whoever is waited for
    NOTICE = "notice"  # says that a player's DMs are closed, or to everyone that the result is void
    # The rest are not stored. Only a token can reach an ephemeral message, and it dies with the process.
    PRIVATE = "private"  # the ephemeral hand
    ASIDE = "aside"  # an ephemeral note that would push a hand out of sight
    OLD = "old"  # replaced by a newer message, and on its way out

    @cached_property
    def stored(self) -> bool:
        return self in (Role.TABLE, Role.POST, Role.DM, Role.CALL, Role.NOTICE)

    @cached_property
    def ephemeral(self) -> bool:
        return not self.stored and self is not Role.OLD


class Slot(NamedTuple):
    """A place for one message. `key` is a seat, or for an old message its id."""

    role: Role
    key: int = EVERYONE


TABLE, CALL = Slot(Role.TABLE), Slot(Role.CALL)


@dataclass(frozen=True, slots=True)
class Want:
    """What a message should show now."""

    screen: Screen | None  # None takes the message down
    urgency: Urgency = field(default=Urgency.LATER, compare=False)
    may_send: bool = True
    occasion: int | None = None  # a new value forces a new message, because edits notify nobody
    push: str | None = None  # the push notification's text, when a new `occasion` resends a hand


class Unanswered(NamedTuple):
    """A send that may have arrived, though no answer did."""

    content: Screen | str | None
    occasion: int | None


class Known(NamedTuple):
    """All that is known of one message."""

    posted: Posted = Posted()
    stored: Posted = Posted()
    to_replace: bool = False  # Send a new message: chat has buried this one, or Discord refuses edits.
    blocked: bool = False  # The bot may not write there, so tries are few and far between.
    shown: Screen | None = None  # what the message shows, or None if that is unknown
    token: Token | None = None
    token_edits: tuple[float, ...] = ()  # start times of the token's last few edits, on the loop's clock
    unanswered: Unanswered | None = None
    failures: int = 0
    failed_at: Want | None = None
    retry_at: float = 0.0  # on the loop's clock

    def live_token(self, now: float) -> Token | None:
        return self.token if self.token and now < self.token.expires_at else None


UNKNOWN = Known()


class Action(Enum):
    REMEMBER = auto()  # store where the message is
    OPEN_DM = auto()
    SEND = auto()
    EDIT = auto()
    DELETE = auto()


class Request(NamedTuple):
    action: Action
    urgency: Urgency | None = None  # None if it need not wait for the budget
    content: Screen | str | None = None
    token: Token | None = None


class Wait(NamedTuple):
    until: float  # on the loop's clock


class Outcome(NamedTuple):
    """Discord's answer to a request."""

    id: int = 0  # of the new message or channel
    failure: Failure | None = None
    retry_after: float = 0.0
    detail: str = ""  # for the log
    status: int = 0  # HTTP's, of a failure
