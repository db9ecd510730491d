"""The rules of All Fives: immutable, standard library only, no I/O and no clock."""

from bot.engine.cards import Bid, Card, Move, Suit
from bot.engine.errors import IllegalMove
from bot.engine.game import Game
from bot.engine.rules import HOYLE, Rules
from bot.engine.view import View

__all__ = ["HOYLE", "Bid", "Card", "Game", "IllegalMove", "Move", "Rules", "Suit", "View"]
