"""A person's preferences, and what is stored about them."""

from typing import Literal, get_args

from discord import ButtonStyle

from bot.store.people import Preferences
from bot.ui.layout.controls import Control
from bot.ui.layout.screen import Block, Button, Option, Screen, note, row
from bot.ui.layout.text import lines, small
from bot.ui.screens.language import language_menu
from bot.ui.screens.parts import Dismiss
from bot.ui.words import Words
from bot.ui.words import personal as words

Switch = Literal["dms", "auto_play", "pictures", "listed"]


class ShowPreferences(Control, name="preferences", label="Preferences"):
    """Shows them all."""


class SetNotices(Control, name="notices", label="When to notify you"):
    """A menu of `Notices`."""


class SetLanguage(Control, name="language", label="Your language"):
    """A menu of languages."""


class Prefer(Control, name="prefer"):
    what: Switch
    on: bool


class Export(Control, name="export", label="Export my data"):
    """Sends everything stored about the caller."""


class AskToErase(Control, name="erase", label="Erase me", style=ButtonStyle.danger):
    """Asks first."""


class Erase(Control, name="erase-confirmed", label="Erase me for good", style=ButtonStyle.danger):
    """Erases the caller in every server."""


def switch(say: Words, now: Preferences, what: Switch) -> Button:
    on = getattr(now, what)
    return Prefer(what, not on).button(say, say(words.PREFERENCES[what][on][1]))


def preferences_screen(say: Words, now: Preferences) -> Screen:
    blocks: list[Block | None] = []
    for what in get_args(Switch):
        blocks += [
            say(words.PREFERENCES[what][getattr(now, what)][0]),
            row(switch(say, now, what)),
        ]
    notices = (
        Option(say(name), each, say(when), each is now.notices)
        for each, (name, when) in words.NOTICES.items()
    )
    return Screen.of(
        lines(f"## {say(words.TITLE)}", small(say(words.EVERYWHERE))),
        SetNotices().menu(say(SetNotices.label), notices),
        *blocks,
        language_menu(say, SetLanguage(), now.language, words.AS_DISCORD),
        small(say(words.LANGUAGE_REACH)),
    )


def privacy_screen(say: Words) -> Screen:
    return Screen.of(
        say(words.STORED),
        say(words.WHERE_STORED),
        say(words.KEPT_AFTER_ERASURE),
        row(Export().button(say), AskToErase().button(say)),
    )


def erase_question(say: Words) -> Screen:
    return note(say(words.ASK_ERASE), Erase().button(say), Dismiss().button(say, say(words.KEEP_MY_DATA)))
