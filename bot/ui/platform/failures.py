"""What a failed request to Discord means."""

from enum import Enum, auto

import aiohttp
import discord

UNDELIVERED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


class Failure(Enum):
    PASSING = auto()  # the same request may well succeed later
    MESSAGE_GONE = auto()
    NEEDS_NEW_MESSAGE = auto()
    CHANNEL_GONE = auto()
    TOKEN_DEAD = auto()
    ALREADY_ACKNOWLEDGED = auto()
    DMS_CLOSED = auto()
    FORBIDDEN = auto()
    UPLOAD_REFUSED = auto()
    TOO_LARGE = auto()
    REJECTED = auto()  # the request itself was at fault


_BY_CODE = {
    10003: Failure.CHANNEL_GONE,
    10004: Failure.CHANNEL_GONE,  # with its server
    10008: Failure.MESSAGE_GONE,
    10013: Failure.DMS_CLOSED,  # the account was deleted
    10015: Failure.TOKEN_DEAD,
    10062: Failure.TOKEN_DEAD,
    30046: Failure.NEEDS_NEW_MESSAGE,  # too many edits of old messages
    40003: Failure.PASSING,  # opening DMs too fast
    40004: Failure.FORBIDDEN,  # sending is disabled
    40005: Failure.TOO_LARGE,
    40060: Failure.ALREADY_ACKNOWLEDGED,
    50007: Failure.DMS_CLOSED,
    50027: Failure.TOKEN_DEAD,
    50083: Failure.NEEDS_NEW_MESSAGE,  # the thread is archived, and a new message wakes it
    50278: Failure.DMS_CLOSED,  # no server in common
    160005: Failure.FORBIDDEN,  # the thread is locked
    400001: Failure.UPLOAD_REFUSED,
}
_BY_STATUS = {401: Failure.FORBIDDEN, 403: Failure.FORBIDDEN, 413: Failure.TOO_LARGE, 429: Failure.PASSING}


def failure_of(error: BaseException, editing: bool = False) -> Failure:
    if editing and isinstance(error, discord.RateLimited):
        return Failure.NEEDS_NEW_MESSAGE  # 30046 as a 429 with a long wait, whose code discord.py drops
    if not isinstance(error, discord.HTTPException):
        return Failure.PASSING
    otherwise = Failure.PASSING if error.status >= 500 else Failure.REJECTED
    return _BY_CODE.get(error.code, _BY_STATUS.get(error.status, otherwise))


def describe(error: BaseException) -> str:
    """For the log. The error's own text can hold an address, and so an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
