"""What a command or a control does. Importing a module here registers its handlers."""

from bot.ui.actions import boards, learning, lobby, moderating, opening, past, personal, playing, retired

__all__ = ["boards", "learning", "lobby", "moderating", "opening", "past", "personal", "playing", "retired"]
