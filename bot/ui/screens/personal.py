"""A person's preferences, and what is stored about them."""

from typing import Literal

from discord import ButtonStyle

from bot.store.people import Preferences
from bot.ui.controls import Control
from bot.ui.screen import Screen, note, row
from bot.ui.screens.parts import Dismiss
from bot.ui.text import lines, small
from bot.ui.words import Words
from bot.ui.words import personal as words


class Prefer(Control, name="prefer"):
    what: Literal["dms", "auto", "listed"]
    on: bool

    @property
    def field(self) -> str:
        return "auto_play" if self.what == "auto" else self.what


class Export(Control, name="export", label="Export my data"):
    """Sends everything stored about the caller."""


class AskToErase(Control, name="erase", label="Erase me", style=ButtonStyle.danger):
    """Asks first."""


class Erase(Control, name="erase-confirmed", label="Erase me for good", style=ButtonStyle.danger):
    """Erases the caller in every server."""


def preferences_screen(say: Words, now: Preferences) -> Screen:
    switches = [
        Prefer("dms", not now.dms),
        Prefer("auto", not now.auto_play),
        Prefer("listed", not now.listed),
    ]
    told = [words.PREFERENCES[switch.what][not switch.on] for switch in switches]
    buttons = [switch.button(say, say(label)) for switch, (_, label) in zip(switches, told, strict=True)]
    return Screen.of(
        lines(f"## {say(words.TITLE)}", *(say(state) for state, _ in told), small(say(words.EVERYWHERE))),
        row(*buttons[:2]),
        row(*buttons[2:]),
    )


def privacy_screen(say: Words) -> Screen:
    return Screen.of(
        say(words.STORED), say(words.WHERE_STORED), row(Export().button(say), AskToErase().button(say))
    )


def erase_question(say: Words) -> Screen:
    return note(say(words.ASK_ERASE), Erase().button(say), Dismiss().button(say, say(words.KEEP_MY_DATA)))
