"""What a server sees when the bot joins it."""

from discord import ButtonStyle

from bot.sentences import Sentence
from bot.ui.layout.controls import Control
from bot.ui.layout.screen import Screen, row
from bot.ui.layout.text import h2, lines, small
from bot.ui.screens.daily import OpenDaily
from bot.ui.screens.lesson import Practise
from bot.ui.screens.rules import TeachMe
from bot.ui.words import Words


class PlayAFriend(Control, name="friend", label=Sentence("Play a friend"), style=ButtonStyle.primary):
    """Opens a lobby."""


def welcome_screen(say: Words) -> Screen:
    return Screen.of(
        lines(
            h2(say("All Fives")),
            say(
                "A quick trick-taking card game for two to four. Catch the scoring trumps, "
                "and race to the target: "
                "31 in a quick game, or 61 in a full one. Every move is one tap."
            ),
        ),
        row(Practise().button(say), OpenDaily().button(say)),
        row(PlayAFriend().button(say), TeachMe().button(say, style=ButtonStyle.secondary)),
        small(say("`/fives` lists everything else.")),
    )
