"""The one message that a server gets unasked."""

from bot.ui.words import Sentence

TITLE = Sentence("All Fives")
PITCH = Sentence(
    "A quick trick-taking card game for two to four. Catch the scoring trumps, and be the first to 61. "
    "Every move is one tap."
)
COMMANDS = Sentence("`/fives` lists everything else.")
