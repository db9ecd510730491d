"""The club's panel, settings and seasons, and the messages of finding an opponent."""

from dataclasses import replace
from typing import Literal

from discord import ButtonStyle, Client

from bot.features.club import rules, store
from bot.features.club.store import Podium, Seek
from bot.features.links import Champions, OpenDaily, ShowBoard, ShowTournament, panel_lines
from bot.features.play.screens.lesson import PlayPartners, Practise
from bot.features.play.screens.parts import MyHand
from bot.features.play.screens.rules import TeachMe
from bot.features.ranking.screens import MOST_LISTED, POINTS
from bot.sentences import Plural, Sentence
from bot.store import Connection, games, people, servers
from bot.store.people import Name
from bot.store.posts import Post
from bot.store.servers import Club
from bot.tables.saving import place_of
from bot.tables.table import Clock
from bot.ui import permissions
from bot.ui.controls import Control
from bot.ui.delivery.budget import Urgency
from bot.ui.delivery.posts import GONE, Draft, draws
from bot.ui.names import alone, in_a_list
from bot.ui.pictures.charts import Placed, podium_picture
from bot.ui.screen import GOLD, Option, Screen, note, row
from bot.ui.text import channel, dotted, escaped, h2, lines, moment, small
from bot.ui.words import Words

SEASONS_LISTED = 24
OFFER = {
    Clock.LIVE: Sentence("{name} is looking for a live game, until {time}."),
    Clock.SLOW: Sentence("{name} is looking for a slow game, a move a day, until {time}."),
}
OFFER_NEWS = {
    rules.RAN_OUT: Sentence(
        "Your offer of a game in {channel} has run out. `/fives find` puts you back on the list."
    ),
    rules.DESERTED: Sentence(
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


@draws(rules.OFFER)
def _draw_offer(say: Words, db: Connection, post: Post) -> Draft:
    if (seek := store.get_seek(db, post.guild_id, post.subject)) is None or seek.taker:
        return GONE
    text = say(OFFER[seek.clock], name=f"**{alone(say, seek.owner.name)}**", time=_until(seek))
    roles = (seek.role_id,) if seek.role_id else ()
    text = lines(*(f"<@&{role}>" for role in roles), text)
    screen = note(text, Accept(seek.id).button(say), StopWaiting(seek.id).button(say))
    return Draft(replace(screen, roles=roles), final=False, urgency=Urgency.SOON)


@draws(*OFFER_NEWS)
def _draw_offer_news(say: Words, db: Connection, post: Post) -> Draft:
    return Draft(note(say(OFFER_NEWS[post.kind], channel=channel(post.channel_id))))


@draws(rules.QUESTION)
def _draw_question(say: Words, db: Connection, post: Post) -> Draft:
    if (seek := store.get_seek(db, post.guild_id, post.subject)) is None or seek.agreed or not seek.taker:
        return GONE
    owner, taker = seek.owner.user_id, alone(say, seek.taker.name)
    asked = Sentence("{owner}, {taker} will play you. Are you ready? The offer ends {when}.")
    text = say(asked, owner=f"<@{owner}>", taker=taker, when=moment(seek.until))
    answers = Confirm(seek.id).button(say), StopWaiting(seek.id).button(say, say("Not now"))
    return Draft(note(text, *answers, mentions=[owner]), final=False, urgency=Urgency.NOW)


@draws(rules.MATCH)
def _draw_match(say: Words, db: Connection, post: Post) -> Draft:
    users = [seat.user_id for seat in games.seats_of(db, post.subject) if seat.user_id and seat.user_id > 0]
    if not (users and (game := games.row_of(db, post.subject))):
        return GONE
    sentence = (
        Sentence("{people}, your game has begun. Play it by DM, or with this button.")
        if place_of(game).is_guest
        else Sentence("{people}, your game has begun in {channel}.")
    )
    text = say(sentence, people=say.all_of(f"<@{user}>" for user in users), channel=channel(game.channel_id))
    return Draft(note(text, MyHand(game.id).button(say), mentions=users), urgency=Urgency.NOW)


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


def draw_panel(client: Client, say: Words, db: Connection, post: Post) -> Draft:
    def may_name(channel_id: int) -> bool:
        return channel_id == post.channel_id or permissions.is_public(client, channel_id)

    def waiter(seek: Seek) -> str:
        listed = people.preferences(db, seek.owner.user_id).listed
        return say(WAITER[seek.clock], name=alone(say, seek.owner.name) if listed else say("Someone"))

    server, club = post.guild_id, servers.club(db, post.guild_id)
    if (club.panel, club.channel_id) != (post.subject, post.channel_id):
        return GONE
    waiting = [seek for seek in store.seeks_in(db, server) if not seek.taker and may_name(seek.channel_id)]
    playing, best = store.under_way(db, server), store.podium(db, server)
    season = say("**Season {season}**", season=servers.settings(db, server).season)
    threads = [channel(here) for here, parent in playing if parent == club.channel_id][:MOST_LISTED]
    under_way = Plural("**{count} game under way** {links}", "**{count} games under way** {links}")
    offers_role = permissions.may_give(client, server, club.role_id, club.made_role_id)
    screen = Screen.of(
        h2(say("All Fives club")),
        lines(
            say("**Waiting for a game:** {names}", names=say.all_of(map(waiter, waiting[:MOST_LISTED])))
            if waiting
            else say("Nobody is waiting for a game. Be the first."),
            say(under_way, count=len(playing), links=" ".join(threads)).strip() if playing else None,
            *(line(say, db, server, may_name) for line in panel_lines),
        ),
        lines(
            dotted(season, say(PODIUM_BY[best.by][0])),
            _podium_lines(_placed(say, best)) or say("Nobody is on its podium yet."),
        ),
        row(FindGame(Clock.LIVE).button(say), Practise().button(say, style=ButtonStyle.secondary)),
        row(PlayPartners().button(say), OpenDaily().button(say, style=ButtonStyle.secondary)),
        row(ShowTournament().button(say), ShowBoard().button(say)),
        row(TeachMe().button(say, style=ButtonStyle.secondary)),
        row(ToggleRole().button(say)) if offers_role else None,
    )
    return Draft(screen, final=False, urgency=Urgency.LAST if post.posts else Urgency.SOON)


def club_settings_screen(say: Words, club: Club, zone: str, podium_by: str, offers_role: bool) -> Screen:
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


@draws(rules.SEASON)
def _draw_season(say: Words, db: Connection, post: Post) -> Draft:
    season, best = post.subject, store.podium(db, post.guild_id, post.subject)
    if not (placed := _placed(say, best)):
        return GONE
    screen = Screen.of(
        h2("🏆 " + say("Season {season} is over", season=season)),
        podium_picture(say, placed),
        lines(
            say(PODIUM_BY[best.by][0]),
            _podium_lines(placed),
            small(say("Season {season} has begun, with everyone on 0 points.", season=season + 1)),
        ),
        row(Champions().button(say)),
        colour=GOLD,
    )
    return Draft(screen)


def champions_screen(db: Connection, say: Words, guild_id: int) -> Screen:
    """The winners of each closed season that had any, the latest first."""
    told = []
    for season in range(servers.settings(db, guild_id).season - 1, 0, -1)[:SEASONS_LISTED]:
        podium = store.podium(db, guild_id, season)
        if names := [escaped(one.name.shown) for one in _placed(say, podium) if one.place == 1]:
            told.append(say("Season {season}: **{names}**", season=season, names=say.all_of(names)))
        elif podium.hidden:
            told.append(say("Season {season}: a player who keeps off the boards", season=season))
    return Screen.of(h2(say("Past champions")), lines(*told) or say("No season has had a champion yet."))


def _placed(say: Words, podium: Podium) -> list[Placed]:
    names = in_a_list(say, {one.user_id: one.name for one in podium.places})
    score = str if podium.by == "rating" else lambda points: say(POINTS, count=points)
    return [
        Placed(n, Name(names[user], name.username), score(figure)) for n, user, name, figure in podium.places
    ]


def _podium_lines(placed: list[Placed]) -> str:
    return lines(*(dotted(f"`{one.place}.` {escaped(one.name.shown)}", one.score) for one in placed))
