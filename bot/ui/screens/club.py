"""The club's panel, its settings, and its seasons."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from discord import ButtonStyle

from bot.store.clubs import Club
from bot.store.daily import DailyLine
from bot.store.people import Name
from bot.store.seasons import Podium
from bot.store.seeks import Seek
from bot.store.tournaments import Tournament
from bot.tables.clock import Clock
from bot.ui.layout.controls import Control
from bot.ui.layout.screen import GOLD, Option, Screen, row
from bot.ui.layout.text import channel, dotted, escaped, lines, signed, small
from bot.ui.pictures.podium import Placed, podium_picture
from bot.ui.screens.boards import Champions
from bot.ui.screens.daily import OpenDaily
from bot.ui.screens.finding import FindGame
from bot.ui.screens.lesson import Practise
from bot.ui.screens.names import alone, in_a_list
from bot.ui.screens.parts import ShowTournament
from bot.ui.screens.rules import TeachMe
from bot.ui.screens.tournament import where_it_stands
from bot.ui.words import Words
from bot.ui.words import club as words
from bot.ui.words.boards import POINTS

MOST_LISTED = 10


class ShowBoard(Control, name="leaders", label="Leaderboard"): ...


class ClubSettings(Control, name="club", label="Club and monthly seasons"): ...


class SetClub(Control, name="set-club"):
    what: Literal[
        "podium", "monthly", "role", "channel"
    ]  # "role" on makes a role. "channel" is only ever off.
    on: bool


class SetPodiumBy(Control, name="podium-by", label="What the season's podium ranks"):
    """A menu of `PodiumBy`."""


class ToggleRole(Control, name="club-role", label="🔔 Mention me"):
    """Gives the club's role, or takes it back."""


class Doings(NamedTuple):
    waiting: list[tuple[Seek, bool]]  # each with whether its owner is on the boards, and so may be named
    games: int
    threads: list[int]  # of the games that are in the club's channel
    tournament: Tournament | None
    season: int
    best: Podium
    offers_role: bool = False


def panel_screen(say: Words, now: Doings) -> Screen:
    waiting = [
        say(
            words.WAITER[Clock(seek.clock)], name=alone(say, seek.owner.name) if named else say(words.SOMEONE)
        )
        for seek, named in now.waiting[:MOST_LISTED]
    ]
    links = " ".join(map(channel, now.threads[:MOST_LISTED]))
    return Screen.of(
        f"## {say(words.TITLE)}",
        lines(
            say(words.WAITING, names=say.all_of(waiting)) if waiting else say(words.NOBODY_WAITING),
            say(words.UNDER_WAY, count=now.games, links=links).strip() if now.games else None,
            where_it_stands(say, now.tournament) if now.tournament else None,
        ),
        lines(
            dotted(say(words.SEASON, season=now.season), _ranked_by(say, now.best)),
            _ranks(_placed(say, now.best)) or say(words.EMPTY_SEASON),
        ),
        row(FindGame(Clock.LIVE).button(say), Practise().button(say, style=ButtonStyle.secondary)),
        row(OpenDaily().button(say, style=ButtonStyle.secondary), ShowTournament().button(say)),
        row(ShowBoard().button(say), TeachMe().button(say, style=ButtonStyle.secondary)),
        row(ToggleRole().button(say)) if now.offers_role else None,
    )


def club_settings_screen(
    say: Words, club: Club, zone: str, podium_by: str, offers_role: bool = False
) -> Screen:
    podium, monthly = bool(club.podium), club.month is not None
    rankings = (
        Option(say(words.RANKS, how=say(name).lower()), by, say(about), by == podium_by)
        for by, (name, about) in words.PODIUM_BY.items()
    )
    return Screen.of(
        lines(
            f"## {say(words.SETTINGS)}",
            say(words.HOME, channel=channel(club.channel_id)) if club.channel_id else say(words.NO_HOME),
            say(words.ROLE, role=f"<@&{club.role_id}>") if club.role_id else say(words.NO_ROLE),
            small(say(words.ROLE_BUTTON)) if club.role_id and not offers_role else None,
            small(say(words.CALENDAR, zone=f"`{zone}`")),
        ),
        SetPodiumBy().menu(say(SetPodiumBy.label), rankings),
        row(SetClub("podium", not podium).button(say, say(words.PODIUM[podium])))
        if club.channel_id
        else None,
        row(SetClub("monthly", not monthly).button(say, say(words.MONTHLY[monthly]))),
        row(
            SetClub("role", False).button(say, say(words.FORGET_ROLE)) if club.role_id else None,
            SetClub("channel", False).button(say, say(words.CLOSE_CLUB)) if club.channel_id else None,
        ),
        row(SetClub("role", True).button(say, say(words.MAKE_ROLE))) if not offers_role else None,
    )


def season_screen(say: Words, season: int, best: Podium) -> Screen:
    placed = _placed(say, best)
    return Screen.of(
        f"## 🏆 {say(words.SEASON_OVER, season=season)}",
        podium_picture(say, placed),
        lines(_ranked_by(say, best), _ranks(placed), small(say(words.SEASON_NEXT, season=season + 1))),
        row(Champions().button(say)),
        colour=GOLD,
    )


def morning_screen(say: Words, best: Sequence[DailyLine]) -> Screen:
    names = in_a_list(say, {one.user_id: one.name for one in best[:MOST_LISTED]})
    placed = [
        Placed(one.place, Name(names[one.user_id], one.name.username), signed(one.score))
        for one in best[:MOST_LISTED]
    ]
    return Screen.of(
        f"## {say(words.MORNING)}",
        podium_picture(say, placed),
        _ranks(placed),
        row(OpenDaily().button(say)),
        colour=GOLD,
    )


def champions_screen(say: Words, podiums: dict[int, Podium]) -> Screen:
    told = []
    for season, podium in podiums.items():
        names = [escaped(one.name.shown) for one in _placed(say, podium) if one.place == 1]
        told.append(
            say(words.CHAMPION if names else words.HIDDEN_CHAMPION, season=season, names=say.all_of(names))
        )
    return Screen.of(f"## {say(words.CHAMPIONS)}", lines(*told) or say(words.NO_CHAMPIONS))


def _placed(say: Words, podium: Podium) -> list[Placed]:
    names = in_a_list(say, {step.user_id: step.name for step in podium.steps})
    return [
        Placed(
            place,
            Name(names[user_id], name.username),
            str(figure) if podium.by == "rating" else say(POINTS, count=figure),
        )
        for place, user_id, name, figure in podium.steps
    ]


def _ranked_by(say: Words, podium: Podium) -> str:
    return say(words.PODIUM_BY[podium.by][0])


def _ranks(placed: Sequence[Placed]) -> str:
    return lines(*(dotted(f"`{one.place}.` {escaped(one.name.shown)}", one.score) for one in placed))
