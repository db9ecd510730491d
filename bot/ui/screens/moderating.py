"""A server's defaults, and the questions before a moderator does something for good."""

from collections.abc import Sequence
from datetime import datetime, timezone
from typing import Literal

from discord import ButtonStyle

from bot.engine.rules import MAX_TARGET, MIN_TARGET
from bot.sentences import Sentence
from bot.store.servers import ServerSettings
from bot.tables.clock import Clock
from bot.tables.table import Table
from bot.ui.layout.controls import AtTable, Control
from bot.ui.layout.screen import Option, Screen, note, row
from bot.ui.layout.text import h2, lines, small
from bot.ui.screens.club import ClubSettings
from bot.ui.screens.language import language_menu
from bot.ui.screens.names import Names
from bot.ui.screens.outcome import outcome
from bot.ui.screens.parts import Dismiss
from bot.ui.screens.rules import house_rules_menu, summary
from bot.ui.words import Words

MOST_NAMED = 50
CLOCKS = {Clock.LIVE: Sentence("Live clock"), Clock.SLOW: Sentence("Slow clock")}


class SetRules(Control, name="set-rules", label=Sentence("Turn house rules on or off")):
    """A menu of the house rules."""


class SetTarget(Control, name="set-target", label=Sentence("Target")):
    """A menu of targets."""


class SetServerLanguage(Control, name="set-language", label=Sentence("The language of public messages")):
    """A menu of languages."""


class SetClock(Control, name="set-clock"):
    clock: Clock


class SetPreset(Control, name="set-preset"):
    preset: Literal["standard", "hoyle"]


class CloseSeason(Control, name="season", style=ButtonStyle.danger):
    season: int


class EndGame(AtTable, name="end"):
    """Ends one of a channel's several games."""


class Exclude(Control, name="exclude", label=Sentence("Undo")):
    user: int
    on: bool


class Void(Control, name="void", label=Sentence("Void the result"), style=ButtonStyle.danger):
    game: int


def settings_screen(say: Words, settings: ServerSettings, now: datetime) -> Screen:
    """`now` is in the server's zone."""
    rules, clock = settings.rules, Clock(settings.clock)
    targets = (
        Option(say("Play to {target}", target=n), str(n), chosen=n == rules.target)
        for n in sorted({*range(MIN_TARGET, MAX_TARGET + 1, 10), rules.target})
    )
    clocks = (
        SetClock(each).button(
            say, "✓ " * (each is clock) + say(name), ButtonStyle.primary if each is clock else None
        )
        for each, name in CLOCKS.items()
    )
    return Screen.of(
        lines(
            h2(say("This server's defaults")),
            summary(say, rules, clock),
            say(
                "Time zone: {zone}, where it is {now}. `/fives-admin settings timezone:` changes it.",
                zone=f"`{now.tzinfo}`",
                now=f"{now:%H:%M}",
            ),
            small(say("A fixed offset has no summer time. If your clocks change, give a city instead."))
            if isinstance(now.tzinfo, timezone)
            else None,
            small(say("Each change is saved at once. Tables that are already open keep their rules.")),
        ),
        house_rules_menu(say, SetRules(), rules),
        SetTarget().menu(say(SetTarget.label), targets),
        language_menu(say, SetServerLanguage(), settings.language, Sentence("the server's own")),
        row(*clocks),
        row(
            SetPreset("standard").button(say, say("Use standard rules")),
            SetPreset("hoyle").button(say, say("Use Hoyle")),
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
            say(
                Sentence(
                    "{name} is kept off this server's boards, podiums and tournaments. Nothing is deleted."
                )
                if excluded
                else Sentence("{name} is back on this server's boards, and may enter its tournaments."),
                name=f"<@{user_id}>",
            ),
            small(say("Also kept off: {names}", names=say.all_of(others[:MOST_NAMED]))) if others else None,
        ),
        Exclude(user_id, not excluded).button(say),
    )


def season_question(say: Words, season: int) -> Screen:
    return note(
        say(
            "Close season {season} and start season {next}? The leaderboard starts from zero. "
            "Past seasons, the all-time board and ratings are kept.",
            season=season,
            next=season + 1,
        ),
        CloseSeason(season).button(say, say("Start season {next}", next=season + 1)),
        Dismiss().button(say, say("Not now")),
    )


def void_question(say: Words, table: Table) -> Screen:
    return note(
        lines(
            say("Strike game {game} from the boards and ratings? This cannot be undone.", game=table.id),
            outcome(table, Names(say, table.seats), heading=""),
        ),
        Void(table.id).button(say),
        Dismiss().button(say, say("Keep it")),
    )
