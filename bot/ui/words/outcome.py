"""How a game ended, and what each person takes from it."""

from bot.records.endings import Ending
from bot.ui.words import About, Sentence

NO_RESULT = {
    Ending.ABANDONED: Sentence("Everyone was away, so the game was closed without a result."),
    Ending.MODERATOR: Sentence("A moderator ended the game without a result."),
    Ending.CHANNEL_GONE: Sentence(
        "The game was closed without a result: its channel was deleted, or I was removed."
    ),
    Ending.RESTORED: Sentence("The game was closed without a result: I was restored from a backup."),
    Ending.CANCELLED: Sentence("The lobby was cancelled."),
    Ending.EXPIRED: Sentence("The lobby closed because nobody started the game."),
    Ending.DAMAGED: Sentence("The game could not be loaded, and was closed without a result."),
}
RULED = Sentence(
    "A moderator ended the game. It reaches no board, and the tournament's standings show who has its point."
)
LEFT_A_WEEK = Sentence("No move was made for a week, so the game was closed without a result.")
LAST_HAND = Sentence("The round's time was up, so the game ended with that hand.")
OPEN_ANOTHER = Sentence("`/fives new` opens another.")
OVER, ABORTED, VOIDED = Sentence("Game over"), Sentence("Game aborted"), Sentence("Result voided")
VOID = Sentence("A moderator has voided this result. It counts for nothing.")
WINS = About(Sentence("🏆 {name} wins"), Sentence("🏆 You win"))
PARTNERS_WIN, SHARED = Sentence("🏆 {names} win"), Sentence("🏆 {names} share the win")
RESIGNED = About(Sentence("{name} resigned"), Sentence("You resigned"))
LEFT = About(Sentence("{name} left"), Sentence("You left"))
TIMED_OUT = About(Sentence("{name} timed out"), Sentence("You timed out"))

FIRST_WIN = Sentence("🪜 A first win on {level}!")
TOP_LEVEL = Sentence("There is no higher level.")
WON_WITH_HINTS = Sentence("A win with hints. The first win on {level} without them is still to come.")
NEXT_LEVEL = Sentence("Next level: {level}")

NO_MOVE, NOTHING = Sentence("no move made"), Sentence("no points")
LEFT_EARLY = Sentence("Leaving before a whole hand gives nobody else points or a win.")
FORFEIT = Sentence("A forfeit counts in the tournament, and gives no points on the leaderboard.")
LOST_TO_COMPUTER = Sentence("The player was away, so the computer has the point in the tournament.")
LAST, A_LOSS = Sentence("last place"), Sentence("a loss")
PLAIN_POINTS = Sentence("{count:,} point", "{count:,} points")
POINTS = {  # by whether it was practice
    False: Sentence("{count} point to the leaderboard", "{count} points to the leaderboard"),
    True: Sentence("{count} point to the practice board", "{count} points to the practice board"),
}
RATING = Sentence("rating {rating} ({change})")
BEST_CATCH = About(
    Sentence("Best catch: {name} caught {cards} for **+{points}** in hand {hand}."),
    Sentence("Best catch: you caught {cards} for **+{points}** in hand {hand}."),
)
SERIES = Sentence("Series: {wins}")

IN_A_DM = Sentence("Practice: a game in a DM reaches no board.")
CASUAL = Sentence("Casual: this game reaches no board and is not rated.")
PRACTICE = Sentence("Practice: a game with a computer has its own board, and is not rated.")
TOO_SHORT = Sentence("Not rated: only a game to {target} or more is.")
