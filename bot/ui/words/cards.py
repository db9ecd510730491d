"""The words of the game that several screens share."""

from bot.engine import Suit
from bot.ui.words import Sentence

SUITS = {
    Suit.SPADES: Sentence("spades"),
    Suit.HEARTS: Sentence("hearts"),
    Suit.DIAMONDS: Sentence("diamonds"),
    Suit.CLUBS: Sentence("clubs"),
}
LEVELS = {"easy": Sentence("easy"), "normal": Sentence("normal"), "hard": Sentence("hard")}
YOU, COMPUTER = Sentence("You"), Sentence("Computer")
