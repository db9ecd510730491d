"""The rules."""

from bot.tables.clock import Clock
from bot.tables.formats import Kind
from bot.ui.words import Sentence

# Discord allows a menu's description 100 characters.
HOUSE_RULES = {
    "trump_anytime": (
        Sentence("Trump any time"),
        Sentence("You may trump even when you could follow a plain suit."),
    ),
    "discard_to_six": (
        Sentence("Discard to six"),
        Sentence("After a run, everyone discards face down to six, trumps last."),
    ),
    "gift_to_all": (Sentence("Gift to all"), Sentence("The gift point goes to every side but the dealer's.")),
    "turned_jack": (Sentence("Turned jack"), Sentence("The dealer scores 1 for each jack turned up.")),
    "game_point": (
        Sentence("Game point"),
        Sentence(
            "1 point for the most pips taken in a hand: "
            "any 10 is 10, A 4, K 3, Q 2, J 1, and the trump five 5."
        ),
    ),
    "peg": (
        Sentence("Peg out"),
        Sentence("Reaching the target wins on the spot. The dealer may not give a winning point."),
    ),
}
CLOCKS = {
    Clock.LIVE: Sentence("90 seconds a move"),
    Clock.SLOW: Sentence("24 hours a move"),
    None: Sentence("no clock"),
}
# A kind of game that is not an ordinary table is named in its lobby, and under More.
FORMAT_NAMES = {Kind.TOURNAMENT: Sentence("Tournament")}
STANDARD, HOUSE, HOYLE = Sentence("Standard rules"), Sentence("House rules"), Sentence("Hoyle rules")
TARGET = Sentence("playing to **{target}**")
AT_THIS_TABLE, IN_THIS_SERVER = Sentence("{rules} at this table"), Sentence("{rules} in this server")

TITLE = Sentence("How to play All Fives")
AIM = Sentence(
    "Take tricks that hold the scoring trumps: **10** scores 10, **5** scores 5, "
    "**A** 4, **K** 3, **Q** 2 and **J** 1. No other card scores in a trick."
)
DEAL = Sentence("**Deal.** Six cards each. The next card is turned up to propose trumps.")
STAND_OR_BEG = Sentence(
    "**Stand or beg.** The player after the dealer *stands* to accept that suit, or *begs*."
)
GIVE_OR_RUN = Sentence(
    "**Give or run.** After a beg the dealer *gives* the beggar 1 point and keeps the suit, or "
    "*runs the cards*: three more each and a new turn-up, until another suit shows."
)
GIVE_TO_ALL_OR_RUN = Sentence(
    "**Give or run.** After a beg the dealer *gives* the dealer's opponents 1 point and keeps the suit, or "
    "*runs the cards*: three more each and a new turn-up, until another suit shows."
)
PLAY = Sentence(
    "**Play.** The player after the dealer leads. {following} The highest trump takes the trick, or "
    "else the highest card of the suit led. Aces are high. The taker leads next."
)
FOLLOW = Sentence("Follow suit if you can. If you can't, play anything.")
FOLLOW_OR_TRUMP = Sentence("If you hold the suit led, follow it or trump. If you don't, play anything.")
FINISH = Sentence("When no way of playing can change a hand's points, **Finish hand** ends it in one tap.")
WIN = Sentence(
    "**Win.** When a hand ends, the highest total of **{target}** or more wins. A shared lead plays on."
)
PEG = Sentence("**Win.** The first to reach **{target}** wins on the spot.")
PLAYERS = Sentence("Two or three play for themselves. Four play as partners, sitting opposite.")
COMMANDS = Sentence(
    "`/fives new` opens a table, and `/fives new computers:1` starts a practice game. Move with the "
    "buttons on your hand, or `/fives play`. `/fives resign` gives up."
)
