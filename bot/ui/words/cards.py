"""The words of the game that several screens share."""

from bot.engine import Suit
from bot.ui.words import Sentence

SUITS = {
    Suit.SPADES: Sentence("spades"),
    Suit.HEARTS: Sentence("hearts"),
    Suit.DIAMONDS: Sentence("diamonds"),
    Suit.CLUBS: Sentence("clubs"),
}
LEVELS = {
    "easy": Sentence("easy"),
    "normal": Sentence("normal"),
    "hard": Sentence("hard"),
    "expert": Sentence("expert"),
}
YOU, COMPUTER = Sentence("You"), Sentence("Computer")
FORMER_PLAYER, MEMBER = Sentence("Former player"), Sentence("member")
PARTNERS = Sentence("{first} & {second}")

# What `/fives play` reads. Commas part the groups, and spaces the words that mean the same.
TYPED_RANKS = Sentence("two, three, four, five, six, seven, eight, nine, ten, jack, queen, king, ace")
TYPED_SUITS = Sentence("spades spade s, hearts heart h, diamonds diamond d, clubs club c")
TYPED_JOINTS = Sentence("the, of")
