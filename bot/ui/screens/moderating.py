"""A server's defaults, and the questions before a moderator does something for good."""

from collections.abc import Sequence
from datetime import datetime, timezone
from typing import Literal

from discord import ButtonStyle

from bot.engine.rules import MAX_TARGET, MIN_TARGET
from bot.store.servers import ServerSettings
from bot.tables.clock import Clock
from bot.tables.table import Table
from bot.ui.layout.controls import AtTable, Control
from bot.ui.layout.screen import Option, Screen, note, row
from bot.ui.layout.text import lines, small
from bot.ui.screens.club import ClubSettings
from bot.ui.screens.language import language_menu
from bot.ui.screens.names import Names
from bot.ui.screens.outcome import outcome
from bot.ui.screens.parts import Dismiss
from bot.ui.screens.rules import house_rules_menu, summary
from bot.ui.words import Words
from bot.ui.words import moderating as words

MOST_NAMED = 50


class SetRules(Control, name="set-rules", label="Turn house rules on or off"):
    """A menu of the house rules."""


class SetTarget(Control, name="set-target", label="Target"):
    """A menu of targets."""


class SetServerLanguage(Control, name="set-language", label="The language of public messages"):
    """A menu of languages."""


class SetClock(Control, name="set-clock"):
    clock: Clock


class SetPreset(Control, name="set-preset"):
    preset: Literal["standard", "hoyle"]


class CloseSeason(Control, name="season", style=ButtonStyle.danger):
    season: int


class EndGame(AtTable, name="end"):
    """Ends one of a channel's several games."""


class Exclude(Control, name="exclude", label="Undo"):
    user: int
    on: bool


class Void(Control, name="void", label="Void the result", style=ButtonStyle.danger):
    game: int


def settings_screen(say: Words, settings: ServerSettings, now: datetime) -> Screen:
    """`now` is in the server's zone."""
    rules, clock = settings.rules, Clock(settings.clock)
    targets = (
        Option(say(words.PLAY_TO, target=n), str(n), chosen=n == rules.target)
        for n in sorted({*range(MIN_TARGET, MAX_TARGET + 1, 10), rules.target})
    )
    clocks = (
        SetClock(each).button(
            say, "✓ " * (each is clock) + say(name), ButtonStyle.primary if each is clock else None
        )
        for each, name in words.CLOCKS.items()
    )
    return Screen.of(
        lines(
            f"## {say(words.TITLE)}",
            summary(say, rules, clock),
            say(words.ZONE, zone=f"`{now.tzinfo}`", now=f"{now:%H:%M}"),
            small(say(words.FIXED_OFFSET)) if isinstance(now.tzinfo, timezone) else None,
            small(say(words.SAVED)),
        ),
        house_rules_menu(say, SetRules(), rules),
        SetTarget().menu(say(SetTarget.label), targets),
        language_menu(say, SetServerLanguage(), settings.language, words.AS_THE_SERVER),
        row(*clocks),
        row(
            SetPreset("standard").button(say, say(words.USE_STANDARD)),
            SetPreset("hoyle").button(say, say(words.USE_HOYLE)),
        ),
        row(ClubSettings().button(say)),
    )


def exclusion_screen(say: Words, user_id: int, everyone: Sequence[int]) -> Screen:
    excluded, others = (
        user_id in everyone,
        [f"<@{user}>" for user in everyone if user > 0 and user != user_id],
    )
    return note(
        lines(
            say(words.EXCLUDED if excluded else words.LET_BACK, name=f"<@{user_id}>"),
            small(say(words.ALSO_EXCLUDED, names=say.all_of(others[:MOST_NAMED]))) if others else None,
        ),
        Exclude(user_id, not excluded).button(say),
    )


def season_question(say: Words, season: int) -> Screen:
    return note(
        say(words.ASK_SEASON, season=season, next=season + 1),
        CloseSeason(season).button(say, say(words.START_SEASON, next=season + 1)),
        Dismiss().button(say, say(words.NOT_NOW)),
    )


def void_question(say: Words, table: Table) -> Screen:
    return note(
        lines(say(words.ASK_VOID, game=table.id), outcome(table, Names(say, table.seats), heading="")),
        Void(table.id).button(say),
        Dismiss().button(say, say(words.KEEP_IT)),
    )
