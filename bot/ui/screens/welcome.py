"""What a server sees when the bot joins it."""

from discord import ButtonStyle

from bot.ui.layout.controls import Control
from bot.ui.layout.screen import Screen, row
from bot.ui.layout.text import lines, small
from bot.ui.screens.daily import OpenDaily
from bot.ui.screens.lesson import Practise
from bot.ui.screens.rules import TeachMe
from bot.ui.words import Words
from bot.ui.words import welcome as words


class PlayAFriend(Control, name="friend", label="Play a friend", style=ButtonStyle.primary):
    """Opens a lobby."""


def welcome_screen(say: Words) -> Screen:
    return Screen.of(
        lines(f"## {say(words.TITLE)}", say(words.PITCH)),
        row(Practise().button(say), OpenDaily().button(say)),
        row(PlayAFriend().button(say), TeachMe().button(say, style=ButtonStyle.secondary)),
        small(say(words.COMMANDS)),
    )
