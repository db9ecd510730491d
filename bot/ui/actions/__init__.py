"""What a command or a control does. Importing a module here registers its handlers."""

from bot.ui.actions import (
    boards,
    challenges,
    club,
    commands,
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
    tournament,
)

__all__ = [
    "boards",
    "challenges",
    "club",
    "commands",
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
    "tournament",
]
