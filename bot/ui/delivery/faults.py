"""What a failed request means for the message that it was about."""

from enum import Enum, auto

import discord

from bot.ui.reply import is_passing


class Trouble(Enum):
    PASSING = auto()
    MESSAGE_GONE = auto()
    NEEDS_NEW_MESSAGE = auto()
    CHANNEL_GONE = auto()
    TOKEN_DEAD = auto()
    FORBIDDEN = auto()
    REJECTED = auto()  # the request itself was at fault


_BY_CODE = {
    10003: Trouble.CHANNEL_GONE,
    10004: Trouble.CHANNEL_GONE,  # with its server
    10008: Trouble.MESSAGE_GONE,
    10013: Trouble.FORBIDDEN,  # the account was deleted
    10015: Trouble.TOKEN_DEAD,
    10062: Trouble.TOKEN_DEAD,
    30046: Trouble.NEEDS_NEW_MESSAGE,  # too many edits of old messages
    40003: Trouble.PASSING,  # opening DMs too fast
    40004: Trouble.FORBIDDEN,  # sending is disabled
    50007: Trouble.FORBIDDEN,  # DMs are closed
    50027: Trouble.TOKEN_DEAD,
    50083: Trouble.NEEDS_NEW_MESSAGE,  # the thread is archived, and a new message wakes it
    50278: Trouble.FORBIDDEN,  # no server in common
    160005: Trouble.FORBIDDEN,  # the thread is locked
}


def is_about_recipient(error: BaseException) -> bool:
    """Whether a refused DM is the person's own doing. Any other is about the bot."""
    return isinstance(error, discord.HTTPException) and error.code in (10013, 50007, 50278)


def trouble_of(error: BaseException, editing: bool = False) -> Trouble:
    if editing and isinstance(error, discord.RateLimited):
        return Trouble.NEEDS_NEW_MESSAGE  # 30046 as a 429 with a long wait, whose code discord.py drops
    if isinstance(error, discord.HTTPException):
        if error.code in _BY_CODE:
            return _BY_CODE[error.code]
        if error.status in (401, 403):
            return Trouble.FORBIDDEN
    return Trouble.PASSING if is_passing(error) else Trouble.REJECTED
