"""The one message that a server gets unasked."""

from bot.ui.words import Sentence

TITLE = Sentence("All Fives")
PITCH = Sentence(
    "A quick trick-taking card game for two to four. Catch the scoring trumps, and race to the target: "
    "31 in a quick game, or 61 in a full one. Every move is one tap."
)
COMMANDS = Sentence("`/fives` lists everything else.")
