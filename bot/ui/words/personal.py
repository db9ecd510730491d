"""A person's preferences, and what is stored about them."""

from bot.store.people import Notices
from bot.ui.words import Sentence

TITLE, EVERYWHERE = Sentence("Your preferences"), Sentence("These hold in every server.")
# For each preference, when it is off and when it is on: how things stand, and the button that changes that.
PREFERENCES = {
    "dms": (
        (Sentence("**DMs are off.** Press My hand on the table."), Sentence("Turn DMs on")),
        (Sentence("**DMs are on.** Your hand comes by DM."), Sentence("Turn DMs off")),
    ),
    "auto_play": (
        (
            Sentence("**You play every card yourself**, even a forced one."),
            Sentence("Play forced cards for me"),
        ),
        (
            Sentence("**Forced cards are played for you**, and settled hands are finished."),
            Sentence("I'll play forced cards"),
        ),
    ),
    "pictures": (
        (Sentence("**Your hand is text only.**"), Sentence("Turn pictures on")),
        (Sentence("**Your hand shows the table's picture.**"), Sentence("Turn pictures off")),
    ),
    "listed": (
        (
            Sentence("**You are off the public boards**, and only you can see your stats."),
            Sentence("Put me on the boards"),
        ),
        (Sentence("**You are on the public boards.**"), Sentence("Keep me off the boards")),
    ),
}
NOTICES = {
    Notices.TURNS: (
        Sentence("Tell me when it is my turn"),
        Sentence("If you have looked away for 30 seconds"),
    ),
    Notices.REMINDERS: (Sentence("Only remind me"), Sentence("When half your time for a move is gone")),
    Notices.NEVER: (Sentence("Never notify me"), Sentence("Your hand still updates, in silence")),
}
LANGUAGE, AS_DISCORD = Sentence("Language: {name}"), Sentence("as in my Discord")

LANGUAGE_REACH = Sentence("Your language is for what only you read. The public table follows the server's.")

STORED = Sentence(
    "## What I store about you\n"
    "- Your Discord id, your username, and your name in each server where you have played.\n"
    "- Your games: where they were played, each move and its time, and the result.\n"
    "- Your totals and rating in each server.\n"
    "- Whether you took hints in a game, and the figures of your reviews.\n"
    "- Your lobbies, the tournaments that you entered or organised, and your place on a waiting list.\n"
    "- Your moves and scores in the daily, challenges and duplicates, and the servers where you opened "
    "them.\n"
    "- Notices that are on their way to you, and whether a moderator keeps you off a server's boards.\n"
    "- Your preferences and language, the id of our DM channel, and the ids of your games' messages."
)
WHERE_STORED = Sentence(
    "It all stays on the computer of whoever hosts this bot, who can read it. "
    "I never read or keep what you write in chat."
)
KEPT_AFTER_ERASURE = Sentence(
    "If you erase your data, I keep only keyed hashes of your id: so that no backup brings the data back, "
    "so that open deals cannot be played again, and so that a moderator's exclusion still holds."
)
EXPORT = Sentence("Everything that I store about you:")
EXPORT_PART = Sentence("Everything that I store about you, part {part} of {parts}:")
ASK_ERASE = Sentence(
    "Erase your id, names and preferences in every server? You leave any lobby and resign any game "
    "that you are in. Your results pass to an anonymous *Former player*, so that other people's "
    "records stay whole. Your reviews, dailies and challenges are deleted, "
    "and open deals cannot be played again. "
    "**This cannot be undone.**"
)
KEEP_MY_DATA = Sentence("Keep my data")
ERASED = Sentence(
    "You are erased. Messages already posted stay on Discord. If you play again, you start afresh."
)
UNCHANGED = Sentence("Nothing was changed.")
