"""A person's preferences, and what is stored about them."""

from typing import Literal, get_args

from discord import ButtonStyle

from bot.sentences import Sentence
from bot.store.people import Notices, Preferences
from bot.ui.layout.controls import Control
from bot.ui.layout.screen import Block, Button, Option, Screen, note, row
from bot.ui.layout.text import h2, lines, small
from bot.ui.screens.language import language_menu
from bot.ui.screens.parts import Dismiss
from bot.ui.words import Words

Switch = Literal["dms", "auto_play", "pictures", "listed"]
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
ASK_ERASE = Sentence(
    "Erase your id, names and preferences in every server? You leave any lobby and resign any game "
    "that you are in. Your results pass to an anonymous *Former player*, so that other people's "
    "records stay whole. Your reviews, dailies and challenges are deleted, "
    "and open deals cannot be played again. "
    "**This cannot be undone.**"
)


class ShowPreferences(Control, name="preferences", label=Sentence("Preferences")):
    """Shows them all."""


class SetNotices(Control, name="notices", label=Sentence("When to notify you")):
    """A menu of `Notices`."""


class SetLanguage(Control, name="language", label=Sentence("Your language")):
    """A menu of languages."""


class Prefer(Control, name="prefer"):
    what: Switch
    on: bool


class Export(Control, name="export", label=Sentence("Export my data")):
    """Sends everything stored about the caller."""


class AskToErase(Control, name="erase", label=Sentence("Erase me"), style=ButtonStyle.danger):
    """Asks first."""


class Erase(Control, name="erase-confirmed", label=Sentence("Erase me for good"), style=ButtonStyle.danger):
    """Erases the caller in every server."""


def switch(say: Words, now: Preferences, what: Switch) -> Button:
    on = getattr(now, what)
    return Prefer(what, not on).button(say, say(PREFERENCES[what][on][1]))


def preferences_screen(say: Words, now: Preferences) -> Screen:
    blocks: list[Block | None] = []
    for what in get_args(Switch):
        blocks += [
            say(PREFERENCES[what][getattr(now, what)][0]),
            row(switch(say, now, what)),
        ]
    notices = (
        Option(say(name), each, say(when), each is now.notices) for each, (name, when) in NOTICES.items()
    )
    return Screen.of(
        lines(h2(say("Your preferences")), small(say("These hold in every server."))),
        SetNotices().menu(say(SetNotices.label), notices),
        *blocks,
        language_menu(say, SetLanguage(), now.language, Sentence("as in my Discord")),
        small(say("Your language is for what only you read. The public table follows the server's.")),
    )


def privacy_screen(say: Words) -> Screen:
    return Screen.of(
        say(STORED),
        say(
            "It all stays on the computer of whoever hosts this bot, who can read it. "
            "I never read or keep what you write in chat."
        ),
        say(
            "If you erase your data, I keep only keyed hashes of your id: "
            "so that no backup brings the data back, "
            "so that open deals cannot be played again, and so that a moderator's exclusion still holds."
        ),
        row(Export().button(say), AskToErase().button(say)),
    )


def erase_question(say: Words) -> Screen:
    return note(say(ASK_ERASE), Erase().button(say), Dismiss().button(say, say("Keep my data")))
