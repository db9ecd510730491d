"""What a command or a control does. Importing a module here registers its handlers."""

from bot.ui.actions import (
    boards,
    challenges,
    daily,
    daily_past,
    learning,
    lobby,
    moderating,
    opening,
    past,
    personal,
    playing,
    retired,
)

__all__ = [
    "boards",
    "challenges",
    "daily",
    "daily_past",
    "learning",
    "lobby",
    "moderating",
    "opening",
    "past",
    "personal",
    "playing",
    "retired",
]
