"""The club's panel, settings and seasons, and the messages of finding an opponent."""

from dataclasses import replace
from typing import Literal, NamedTuple

from discord import ButtonStyle

from bot.features.club.rules import DESERTED, RAN_OUT
from bot.features.club.store import Podium, Seek
from bot.features.links import Champions, OpenDaily, ShowBoard, ShowTournament
from bot.features.play.screens.lesson import PlayPartners, Practise
from bot.features.play.screens.parts import MyHand
from bot.features.play.screens.rules import TeachMe
from bot.features.ranking.screens import MOST_LISTED, POINTS, podium_lines
from bot.sentences import Plural, Sentence
from bot.store.games import GameRow
from bot.store.people import Name
from bot.store.servers import Club
from bot.tables.saving import place_of
from bot.tables.table import Clock
from bot.ui.controls import Control
from bot.ui.names import alone, in_a_list
from bot.ui.pictures.charts import Placed, podium_picture
from bot.ui.screen import GOLD, Option, Screen, note, row
from bot.ui.text import channel, dotted, escaped, h2, lines, moment, small
from bot.ui.words import Words

LINE = {
    Clock.LIVE: Sentence("{name} is looking for a live game, until {time}."),
    Clock.SLOW: Sentence("{name} is looking for a slow game, a move a day, until {time}."),
}
OFFER_NEWS = {
    RAN_OUT: Sentence(
        "Your offer of a game in {channel} has run out. `/fives find` puts you back on the list."
    ),
    DESERTED: Sentence(
        "The person who accepted your offer in {channel} can no longer play. You are back on the list."
    ),
}
INSTEAD = {Clock.LIVE: Sentence("A live game instead"), Clock.SLOW: Sentence("A slow game instead")}
WAITER = {Clock.LIVE: Sentence("{name} (live)"), Clock.SLOW: Sentence("{name} (slow)")}
# What a season's podium ranks: its name, and how it is worked out.
PODIUM_BY = {
    "points": (Sentence("By points"), Sentence("All the points scored in games between people")),
    "rating": (Sentence("By rating"), Sentence("Of those who have played 5 games in the season")),
    "tournaments": (Sentence("By places in tournaments"), Sentence("10, 6, 4, 3, 2 and 1 for the first six")),
}
DAILY = {True: Sentence("The daily's post: on"), False: Sentence("The daily's post: off")}
MONTHLY = {True: Sentence("New season each month: on"), False: Sentence("New season each month: off")}


class FindGame(Control, name="find", label=Sentence("Find a game"), style=ButtonStyle.success):
    clock: Clock


class Accept(Control, name="accept", label=Sentence("Accept"), style=ButtonStyle.success):
    seek: int


class Confirm(Control, name="ready", label=Sentence("I'm ready"), style=ButtonStyle.success):
    seek: int


class StopWaiting(Control, name="stop-waiting", label=Sentence("Stop waiting")):
    seek: int


def line_screen(say: Words, seek: Seek) -> Screen:
    """The public post of an offer."""
    text = say(LINE[Clock(seek.clock)], name=f"**{alone(say, seek.owner.name)}**", time=_until(seek))
    roles = (seek.role_id,) if seek.role_id else ()
    text = lines(*(f"<@&{role}>" for role in roles), text)
    return replace(note(text, Accept(seek.id).button(say), StopWaiting(seek.id).button(say)), roles=roles)


def question_screen(say: Words, seek: Seek) -> Screen:
    assert seek.taker is not None
    owner = seek.owner.user_id
    return note(
        say(
            "{owner}, {taker} will play you. Are you ready? The offer ends {when}.",
            owner=f"<@{owner}>",
            taker=alone(say, seek.taker.name),
            when=moment(seek.until),
        ),
        Confirm(seek.id).button(say),
        StopWaiting(seek.id).button(say, say("Not now")),
        mentions=[owner],
    )


def match_screen(say: Words, game: GameRow, users: list[int]) -> Screen:
    sentence = (
        Sentence("{people}, your game has begun. Play it by DM, or with this button.")
        if place_of(game).is_guest
        else Sentence("{people}, your game has begun in {channel}.")
    )
    text = say(sentence, people=say.all_of(f"<@{user}>" for user in users), channel=channel(game.channel_id))
    return note(text, MyHand(game.id).button(say), mentions=users)


def progress_screen(say: Words, seek: Seek) -> Screen:
    """The answer to whoever has just looked for a game, or said yes to one."""
    if seek.agreed:
        return note(say("You have a game. The table is opening."))
    if seek.taker:
        return note(
            say(
                "{name} has waited a while, so I am asking them first. If they have not said yes {when}, "
                "you take their place on the list.",
                name=alone(say, seek.owner.name),
                when=moment(seek.until),
            )
        )
    other = Clock.SLOW if seek.clock == Clock.LIVE else Clock.LIVE
    return note(
        say(
            "You are on the list until {time}, and I will mention you. "
            "Play the daily or a computer meanwhile.",
            time=_until(seek),
        ),
        FindGame(other).button(say, say(INSTEAD[other]), ButtonStyle.secondary),
        StopWaiting(seek.id).button(say),
    )


def _until(seek: Seek) -> str:
    return moment(seek.until, "t" if seek.clock == Clock.LIVE else "f")


class SetClub(Control, name="set-club"):
    """Turns a setting on or off. Turning "role" on makes a role, and "channel" is only ever turned off."""

    what: Literal["daily", "monthly", "role", "channel"]
    on: bool


class SetPodiumBy(Control, name="podium-by", label=Sentence("What the season's podium ranks")):
    """A menu of `PodiumBy`."""


class ToggleRole(Control, name="club-role", label=Sentence("🔔 Mention me")):
    """Gives the club's role, or takes it back."""


class Doings(NamedTuple):
    """What the club's panel shows."""

    waiting: list[tuple[Seek, bool]]  # each with whether its owner is on the boards, and so may be named
    games: int
    threads: list[int]  # of the games that are in the club's channel
    news: list[str | None]  # other features' lines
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
            *now.news,
        ),
        lines(
            dotted(say("**Season {season}**", season=now.season), say(PODIUM_BY[now.best.by][0])),
            podium_lines(_placed(say, now.best)) or say("Nobody is on its podium yet."),
        ),
        row(FindGame(Clock.LIVE).button(say), Practise().button(say, style=ButtonStyle.secondary)),
        row(PlayPartners().button(say), OpenDaily().button(say, style=ButtonStyle.secondary)),
        row(ShowTournament().button(say), ShowBoard().button(say)),
        row(TeachMe().button(say, style=ButtonStyle.secondary)),
        row(ToggleRole().button(say)) if now.offers_role else None,
    )


def club_settings_screen(
    say: Words, club: Club, zone: str, podium_by: str, offers_role: bool = False
) -> Screen:
    daily, monthly = bool(club.daily_post), club.month is not None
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
            else say("There is no club channel. `/fives-admin club` makes one."),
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
        row(SetClub("daily", not daily).button(say, say(DAILY[daily]))),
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
        h2("🏆 " + say("Season {season} is over", season=season)),
        podium_picture(say, placed),
        lines(
            say(PODIUM_BY[best.by][0]),
            podium_lines(placed),
            small(say("Season {season} has begun, with everyone on 0 points.", season=season + 1)),
        ),
        row(Champions().button(say)),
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
