"""Where features meet without knowing each other: one shows a button or a line, and another supplies it."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Literal

from discord import ButtonStyle

from bot.hooks import Hook
from bot.sentences import Sentence
from bot.store import Connection
from bot.store.people import Preferences
from bot.ui.controls import AtTable, Control
from bot.ui.incoming.context import App, Context
from bot.ui.screen import Button
from bot.ui.words import Words

stats_sections = Hook[Callable[[Context, int], Awaitable[str | None]]]()  # given whose stats they are
# Lines on the club's panel, given its server and a test of which channels it may name.
panel_lines = Hook[Callable[[Words, Connection, int, Callable[[int], bool]], str | None]]()
game_ended_by_moderator = Hook[Callable[[Context, int], Awaitable[None]]]()  # given the game
club_channel_chosen = Hook[Callable[[Connection, int, int], None]]()  # given the server and the channel
listing_changed = Hook[Callable[[Connection, int, int], None]]()  # given a server, and the person
# Slow work that a real bot does as it starts, so that nobody need wait for it later.
warm_up = Hook[Callable[[App], Coroutine[Any, Any, None]]]()
Switch = Literal["dms", "auto_play", "pictures", "remarks", "listed"]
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
    "remarks": (
        (Sentence("**Remarks are off.**"), Sentence("Turn remarks on")),
        (Sentence("**You see other players' remarks.**"), Sentence("Turn remarks off")),
    ),
    "listed": (
        (
            Sentence("**You are off the public boards**, and only you can see your stats."),
            Sentence("Put me on the boards"),
        ),
        (Sentence("**You are on the public boards.**"), Sentence("Keep me off the boards")),
    ),
}


class ShowTournament(Control, name="tournament", label=Sentence("Tournament")):
    """Shows the server's current or next tournament, with the caller's next step."""


class Hint(AtTable, name="hint", label=Sentence("Hint")):
    """Asks for the best move."""


class OpenReview(Control, name="review", label=Sentence("Review")):
    game: int


class Replay(Control, name="replay", label=Sentence("Replay")):
    game: int


class Record(Control, name="record", label=Sentence("Record")):
    game: int


class ShowPreferences(Control, name="preferences", label=Sentence("Preferences")):
    """Shows all of the caller's preferences."""


class Prefer(Control, name="prefer"):
    what: Switch
    on: bool


class Champions(Control, name="champions", label=Sentence("Past champions")): ...


class OpenDaily(Control, name="daily", label=Sentence("Daily"), style=ButtonStyle.success):
    """Does what `/fives daily` does, from any message."""


class DailyBoard(Control, name="daily-board", label=Sentence("Board")):
    """Changes the daily board's period or page. The current ones are read from the message's marks."""

    to: Literal["today", "yesterday", "month", "last_month", "back", "on"]


class ShowBoard(Control, name="leaders", label=Sentence("Leaderboard")): ...


class SetUp(Control, name="set-up", label=Sentence("Set up")):
    """For moderators: a form for the server's settings, and a trial of what Discord allows."""


class ClubSettings(Control, name="club", label=Sentence("Club and monthly seasons")): ...


def switch(say: Words, now: Preferences, what: Switch) -> Button:
    on = getattr(now, what)
    return Prefer(what, not on).button(say, say(PREFERENCES[what][on][1]))
