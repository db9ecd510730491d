"""The club's panel, its settings, and its seasons."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from discord import ButtonStyle

from bot.sentences import Plural, Sentence
from bot.store.clubs import Club
from bot.store.daily import DailyLine
from bot.store.people import Name
from bot.store.seasons import Podium
from bot.store.seeks import Seek
from bot.store.tournaments import Tournament
from bot.tables.clock import Clock
from bot.ui.layout.controls import Control
from bot.ui.layout.screen import GOLD, Option, Screen, row
from bot.ui.layout.text import channel, dotted, escaped, h2, lines, signed, small
from bot.ui.pictures.podium import Placed, podium_picture
from bot.ui.screens.boards import Champions
from bot.ui.screens.daily import POINTS, OpenDaily
from bot.ui.screens.finding import FindGame
from bot.ui.screens.lesson import Practise
from bot.ui.screens.names import alone, in_a_list
from bot.ui.screens.parts import ShowTournament
from bot.ui.screens.rules import TeachMe
from bot.ui.screens.tournament import where_it_stands
from bot.ui.words import Words

MOST_LISTED = 10
WAITER = {Clock.LIVE: Sentence("{name} (live)"), Clock.SLOW: Sentence("{name} (slow)")}
# What a season's podium ranks: its name, and how it is worked out.
PODIUM_BY = {
    "points": (Sentence("By points"), Sentence("All the points scored in games between people")),
    "rating": (Sentence("By rating"), Sentence("Of those who have played 5 games in the season")),
    "tournaments": (Sentence("By places in tournaments"), Sentence("10, 6, 4, 3, 2 and 1 for the first six")),
}
PODIUM = {True: Sentence("Daily podium each morning: on"), False: Sentence("Daily podium each morning: off")}
MONTHLY = {True: Sentence("New season each month: on"), False: Sentence("New season each month: off")}
SEASON_OVER = Sentence("Season {season} is over")


class ShowBoard(Control, name="leaders", label=Sentence("Leaderboard")): ...


class ClubSettings(Control, name="club", label=Sentence("Club and monthly seasons")): ...


class SetClub(Control, name="set-club"):
    what: Literal[
        "podium", "monthly", "role", "channel"
    ]  # "role" on makes a role. "channel" is only ever off.
    on: bool


class SetPodiumBy(Control, name="podium-by", label=Sentence("What the season's podium ranks")):
    """A menu of `PodiumBy`."""


class ToggleRole(Control, name="club-role", label=Sentence("🔔 Mention me")):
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
        say(WAITER[Clock(seek.clock)], name=alone(say, seek.owner.name) if named else say("Someone"))
        for seek, named in now.waiting[:MOST_LISTED]
    ]
    links = " ".join(map(channel, now.threads[:MOST_LISTED]))
    return Screen.of(
        h2(say("All Fives club")),
        lines(
            say("**Waiting for a game:** {names}", names=say.all_of(waiting))
            if waiting
            else say("Nobody is waiting for a game. Be the first."),
            say(
                Plural("**{count} game under way** {links}", "**{count} games under way** {links}"),
                count=now.games,
                links=links,
            ).strip()
            if now.games
            else None,
            where_it_stands(say, now.tournament) if now.tournament else None,
        ),
        lines(
            dotted(say("**Season {season}**", season=now.season), _ranked_by(say, now.best)),
            _ranks(_placed(say, now.best)) or say("Nobody is on its podium yet."),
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
        Option(say("Season's podium: {how}", how=say(name).lower()), by, say(about), by == podium_by)
        for by, (name, about) in PODIUM_BY.items()
    )
    return Screen.of(
        lines(
            h2(say("Club settings")),
            say(
                "The club's panel is in {channel}. Pin it, so that everyone finds it.",
                channel=channel(club.channel_id),
            )
            if club.channel_id
            else say(
                "There is no club channel, so I announce nothing unasked. `/fives-admin club` makes one."
            ),
            say(
                "I mention {role} for tournaments, and at most once an hour when someone looks for a game.",
                role=f"<@&{club.role_id}>",
            )
            if club.role_id
            else say("To have a role mentioned for games and tournaments, use `/fives-admin club role:`."),
            small(
                say(
                    "Members can't take it from the panel: I can't give it, "
                    "or can't be sure that it grants nothing."
                )
            )
            if club.role_id and not offers_role
            else None,
            small(
                say(
                    "Times are those of {zone}. `/fives-admin settings timezone:` changes that.",
                    zone=f"`{zone}`",
                )
            ),
        ),
        SetPodiumBy().menu(say(SetPodiumBy.label), rankings),
        row(SetClub("podium", not podium).button(say, say(PODIUM[podium]))) if club.channel_id else None,
        row(SetClub("monthly", not monthly).button(say, say(MONTHLY[monthly]))),
        row(
            SetClub("role", False).button(say, say("Mention no role")) if club.role_id else None,
            SetClub("channel", False).button(say, say("Close the club")) if club.channel_id else None,
        ),
        row(SetClub("role", True).button(say, say("Make a role that members can take")))
        if not offers_role
        else None,
    )


def season_screen(say: Words, season: int, best: Podium) -> Screen:
    placed = _placed(say, best)
    return Screen.of(
        f"## 🏆 {say(SEASON_OVER, season=season)}",
        podium_picture(say, placed),
        lines(
            _ranked_by(say, best),
            _ranks(placed),
            small(say("Season {season} has begun, with everyone on 0 points.", season=season + 1)),
        ),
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
        h2(say("Yesterday's daily")),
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
            say(
                Sentence("Season {season}: **{names}**")
                if names
                else Sentence("Season {season}: a player who keeps off the boards"),
                season=season,
                names=say.all_of(names),
            )
        )
    return Screen.of(h2(say("Past champions")), lines(*told) or say("No season has had a champion yet."))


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
    return say(PODIUM_BY[podium.by][0])


def _ranks(placed: Sequence[Placed]) -> str:
    return lines(*(dotted(f"`{one.place}.` {escaped(one.name.shown)}", one.score) for one in placed))
