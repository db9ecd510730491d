"""The computer players: a seat's view in, a move out."""

from bot.ai.levels import LEVELS, choose

__all__ = ["LEVELS", "choose"]
