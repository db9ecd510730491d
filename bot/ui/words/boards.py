"""The leaderboard, and one player's figures."""

from bot.store.ladder import Hints
from bot.ui.words import Sentence

LEADERBOARD, PRACTICE_BOARD, BETWEEN_PEOPLE = (
    Sentence("Leaderboard"),
    Sentence("Practice board"),
    Sentence("Between people"),
)
# Each order's button, and its heading.
ORDERS = {
    "points": (Sentence("Points"), Sentence("By points")),
    "wins": (Sentence("Wins"), Sentence("By wins")),
    "rating": (Sentence("Rating"), Sentence("By rating")),
}
ALL_TIME, SEASON, SEASON_END = (
    Sentence("all time"),
    Sentence("season {season}"),
    Sentence("at the end of season {season}"),
)
PAGE = Sentence("page {page} of {pages}")
NONE_RATED = Sentence("No rated games yet. `/fives new` opens a table.")
NONE_FINISHED = Sentence("No finished games yet. `/fives new` opens a table.")
PROVISIONAL = Sentence("A ? marks a rating from fewer than {games} games.")
YOUR_PLACE, NOT_ON_IT = Sentence("Your place: {line}"), Sentence("You are not on this board yet.")
PREVIOUS, NEXT, SHARE = Sentence("Previous"), Sentence("Next"), Sentence("Show the channel")
ANOTHER_SEASON, SEASON_OPTION, ALL_TIME_OPTION = (
    Sentence("Another season"),
    Sentence("Season {season}"),
    Sentence("All time"),
)
GAMES = Sentence("{count:,} game", "{count:,} games")
POINTS = Sentence("{count:,} point", "{count:,} points")
WINS = Sentence("{count:,} win ({share:.0%})", "{count:,} wins ({share:.0%})")
WON = Sentence("won {wins:,}/{games:,}")
NO_SUCH_SEASON = Sentence("This server is in season {season}. Choose that or an earlier one.")

PRACTICE_GAMES, GAMES_BETWEEN_PEOPLE = Sentence("Practice games"), Sentence("Games between people")
WINNING = Sentence("Streak: {count} win", "Streak: {count} won in a row")
LOSING = Sentence("Streak: {count} loss", "Streak: {count} lost in a row")
CAUGHT = Sentence("Caught: {tens} and {fives} of trumps")
TENS, FIVES = Sentence("{count:,} ten", "{count:,} tens"), Sentence("{count:,} five", "{count:,} fives")
NO_GAMES = Sentence("No finished games here yet. `/fives new` opens a table.")
AGAINST_YOU = Sentence(
    "Against you: ahead in {count:,} game, behind in {behind}",
    "Against you: ahead in {count:,} games, behind in {behind}",
)
RATING, PROVISIONAL_RATING = Sentence("Rating: **{rating}**"), Sentence("Rating: **{rating}** (provisional)")
MORE_THERE = Sentence("`/fives stats` in a server adds your games and your rating there.")
UNLISTED = Sentence("That player keeps their figures off the public boards.")
YOU_KEEP_OFF = Sentence("You keep off the boards. `/fives preferences` puts you on them.")
HIDDEN = Sentence(
    "{count} player keeps off the boards, and still holds a place in this season.",
    "{count} players keep off the boards, and still hold their places in this season.",
)
YOU_ARE_KEPT_OFF = Sentence("A moderator keeps you off this server's boards.")

LADDER = Sentence("Against the computer")
RUNGS = {
    Hints.NONE: Sentence("won {wins:,} of {games:,}"),
    Hints.TAKEN: Sentence("with hints, {wins:,} of {games:,}"),
    Hints.UNRECORDED: Sentence("before hints were noted, {wins:,} of {games:,}"),
}
UNPLAYED = Sentence("not played yet")
TREND = Sentence("Points given away for each decision")
LATEST_REVIEWS = Sentence(
    "**{points}** in {count} review so far", "**{points}** over your last {count} reviews"
)
EARLIER_REVIEWS = Sentence("{points} over the {count} before it", "{points} over the {count} before them")
EACH_REVIEW = Sentence("Oldest first: {figures}. Less is better. Only you see this.")
NO_REVIEWS = Sentence("Press Review after a game, and your progress shows here.")
