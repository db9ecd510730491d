"""A person's preferences and privacy, a server's settings, and the questions that moderators are asked."""

from collections.abc import Sequence
from datetime import datetime, timezone
from typing import Literal, get_args

from discord import ButtonStyle, ChannelType

from bot.engine.rules import MAX_TARGET, MIN_TARGET
from bot.features.links import PREFERENCES, ClubSettings, SetUp, Switch, switch
from bot.features.play.screens.outcome import outcome
from bot.features.play.screens.parts import Dismiss
from bot.features.play.screens.rules import house_rules_menu, summary
from bot.sentences import Sentence
from bot.store.people import Notices, Preferences
from bot.store.servers import ServerSettings
from bot.tables.table import Clock, Table
from bot.ui.controls import AtTable, Control
from bot.ui.names import Names
from bot.ui.screen import Blank, Block, Button, Form, Option, Screen, Select, note, row
from bot.ui.text import channel, h2, lines, small
from bot.ui.words import Words, every_language

AUTOMATIC = "auto"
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
MOST_NAMED = 50
CLOCKS = {Clock.LIVE: Sentence("Live clock"), Clock.SLOW: Sentence("Slow clock")}


def language_menu(say: Words, control: Control, chosen: str, automatic: Sentence) -> Select:
    """A menu of languages, each named in itself, so that anyone can find their own."""
    names = {AUTOMATIC: say(automatic)} | {each.code: each.name for each in every_language()}
    chosen = chosen if chosen in names else AUTOMATIC
    options = (
        Option(say("Language: {name}", name=name), code, chosen=code == chosen)
        for code, name in names.items()
    )
    return control.menu(say(control.label), options)


class SetNotices(Control, name="notices", label=Sentence("When to notify you")):
    """A menu of `Notices`."""


class SetLanguage(Control, name="language", label=Sentence("Your language")):
    """A menu of languages."""


class Export(Control, name="export", label=Sentence("Export my data")):
    """Sends everything stored about the caller."""


class AskToErase(Control, name="erase", label=Sentence("Erase me"), style=ButtonStyle.danger):
    """Asks the caller to confirm before their data is erased."""


class Erase(Control, name="erase-confirmed", label=Sentence("Erase me for good"), style=ButtonStyle.danger):
    """Erases the caller in every server."""


def preferences_screen(say: Words, now: Preferences) -> Screen:
    blocks: list[Block | None] = []
    for what in get_args(Switch):
        blocks += [say(PREFERENCES[what][getattr(now, what)][0]), row(switch(say, now, what))]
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


class SetRules(Control, name="set-rules", label=Sentence("Turn house rules on or off")):
    """A menu of the house rules."""


class SetTarget(Control, name="set-target", label=Sentence("Target")):
    """A menu of targets."""


class SetServerLanguage(Control, name="set-language", label=Sentence("The language of public messages")):
    """A menu of languages."""


class SetClock(Control, name="set-clock"):
    clock: Clock


class SetLively(Control, name="set-lively", label=Sentence("Lively deals")):
    on: bool


class SaveSetUp(Control, name="set-up-form"):
    """Submits the form of Set up."""


class TryClick(Control, name="try-click", label=Sentence("Try a click"), style=ButtonStyle.primary):
    """Tests that a click can be answered as a move is: by an edit with a picture."""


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
    """The server's default settings, with their controls. `now` is in the server's zone."""
    rules, clock = settings.rules, Clock(settings.clock)
    targets = (
        Option(say("Play to {target}", target=n), str(n), chosen=n == rules.target)
        for n in sorted({*range(MIN_TARGET, MAX_TARGET + 1, 10), rules.target})
    )

    def ticked(control: Control, name: str, on: bool) -> Button:
        return control.button(say, "✓ " * on + say(name), ButtonStyle.primary if on else None)

    return Screen.of(
        lines(
            h2(say("This server's defaults")),
            summary(say, rules, clock),
            _time_zone(say, now),
            small(say("Each change is saved at once. Tables that are already open keep their rules.")),
        ),
        house_rules_menu(say, SetRules(), rules),
        SetTarget().menu(say(SetTarget.label), targets),
        language_menu(say, SetServerLanguage(), settings.language, Sentence("the server's own")),
        row(*(ticked(SetClock(each), name, each is clock) for each, name in CLOCKS.items())),
        row(ticked(SetLively(not rules.lively), SetLively.label, rules.lively)),
        row(
            SetPreset("standard").button(say, say("Use standard rules")),
            SetPreset("hoyle").button(say, say("Use Hoyle")),
        ),
        row(ClubSettings().button(say), SetUp().button(say)),
    )


def set_up_form(say: Words, settings: ServerSettings, club_channel: int | None) -> Form:
    languages = language_menu(say, SetServerLanguage(), settings.language, Sentence("the server's own"))
    blanks = [
        Blank("zone", say("Time zone"), settings.timezone, say("A large city near you, such as Madrid")),
        Blank("language", languages.prompt, "", menu=languages.options),
        Blank(
            "channel",
            say("The club's channel"),
            str(club_channel or ""),
            say("I keep a panel there for finding games. You may leave this empty."),
            ChannelType.text,
        ),
    ]
    return Form(SaveSetUp().custom_id, say(SetUp.label), blanks)


def set_up_screen(say: Words, now: datetime, club_channel: int | None, refusals: Sequence[str]) -> Screen:
    """What Set up has saved, and how its checks went. `now` is in the server's zone."""
    return Screen.of(
        lines(
            h2(say("Saved")),
            _time_zone(say, now),
            say("The club is in {channel}.", channel=channel(club_channel)) if club_channel else None,
        ),
        *(f"⚠ {refusal}" for refusal in refusals),
        None if refusals else say("✓ Discord took a DM to you, and an edit with a picture."),
    )


def _time_zone(say: Words, now: datetime) -> str:
    return lines(
        say(
            "Time zone: {zone}, where it is {now}. `/fives-admin settings timezone:` changes it.",
            zone=f"`{now.tzinfo}`",
            now=f"{now:%H:%M}",
        ),
        small(say("A fixed offset has no summer time. If your clocks change, give a city instead."))
        if isinstance(now.tzinfo, timezone)
        else None,
    )


def exclusion_screen(say: Words, user_id: int, everyone: Sequence[int]) -> Screen:
    excluded, others = user_id in everyone, [f"<@{user}>" for user in everyone if 0 < user != user_id]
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
