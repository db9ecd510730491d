"""What someone is told when they reach a limit."""

from bot.ui.words import Sentence

OPEN_TABLES = Sentence(
    "You are at {most} tables, the most that one person can be. "
    "Try again when you have finished or left one: `/fives games` lists them."
)
OPENINGS = Sentence("You have opened a lot of tables in a short time. Try again {when}.")
INVITATIONS = Sentence(
    "They have declined or not answered your invitations, so I will not mention them for you for an hour. "
    "They can still join a table that you open with `/fives new`."
)
REVIEWS = Sentence("You have asked for a lot of reviews in a short time. Try again {when}.")
EXPORTS = Sentence("You have exported your data several times just now. Try again {when}.")
POSTS = Sentence("You have had me post a lot in a short time. Try again {when}.")
