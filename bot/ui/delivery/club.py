"""What each of the club's posts should show."""

from datetime import date

import discord

from bot.club import calendar, closing, director, entries, finding
from bot.club.daily import challenging, windows
from bot.store import (
    Connection,
    attempts,
    challenges,
    clubs,
    daily,
    games,
    people,
    seasons,
    seeks,
    servers,
    tournaments,
)
from bot.store.posts import Post
from bot.ui.delivery.budget import Urgency
from bot.ui.delivery.posts import Draft, draws
from bot.ui.platform import permissions
from bot.ui.screens import challenge, letters
from bot.ui.screens.club import Doings, morning_screen, panel_screen, season_screen
from bot.ui.screens.finding import line_screen, match_screen, offer_letter, question_screen
from bot.ui.screens.standings import Field, podium_screen
from bot.ui.screens.tournament import absent_screen, post_screen
from bot.ui.words import Words

GONE = Draft(None)


def _field(say: Words, db: Connection, post: Post, tournament_id: int) -> Field:
    return Field(say, entries.get(db, post.guild_id, tournament_id))


@draws(entries.POST)
def _tournament(say: Words, db: Connection, post: Post) -> Draft:
    field = _field(say, db, post, post.subject)
    closed = bool(field.tournament.closed)
    return Draft(post_screen(field), closed, Urgency.SOON, comes_back=not closed)


@draws(closing.PODIUM)
def _podium(say: Words, db: Connection, post: Post) -> Draft:
    return Draft(podium_screen(_field(say, db, post, post.subject)), urgency=Urgency.SOON)


@draws(director.ABSENT)
def _absent(say: Words, db: Connection, post: Post) -> Draft:
    tournament_id, round_ = divmod(post.subject, director.ROUNDS_A_SUBJECT)
    return Draft(absent_screen(_field(say, db, post, tournament_id), round_), urgency=Urgency.NOW)


# These may go to hundreds at once, and name no entrant, so they are drawn without reading the field.
_CIRCULARS = {
    entries.REMINDER: letters.reminder,
    entries.MOVED: letters.moved,
    entries.CLOSE_MOVED: letters.close_moved,
    entries.CLOSED_EARLY: letters.closed_early,
    entries.CALLED_OFF: letters.called_off,
    entries.REMOVED: letters.removed,
    closing.TITLE_LOST: letters.title_lost,
}
_WITH_STANDINGS = {closing.CHAMPION: letters.champion, director.STANDING: letters.standing}


@draws(*_CIRCULARS)
def _circular(say: Words, db: Connection, post: Post) -> Draft:
    if (found := tournaments.outline(db, post.subject)) is None:
        return GONE
    return Draft(_CIRCULARS[post.kind](Field(say, found), post.user_id), urgency=Urgency.SOON)


@draws(*_WITH_STANDINGS)
def _letter(say: Words, db: Connection, post: Post) -> Draft:
    field = _field(say, db, post, post.subject)
    return Draft(_WITH_STANDINGS[post.kind](field, post.user_id), urgency=Urgency.SOON)


@draws(entries.ROLE_CALL, entries.LAST_CALL)
def _role_call(say: Words, db: Connection, post: Post) -> Draft:
    """The role's mention is edited as the tournament changes, but is sent only while it invites."""
    found, role_id = tournaments.outline(db, post.subject), clubs.get(db, post.guild_id).role_id
    if found is None or role_id is None or not (letters.is_inviting(found) or post.message_id):
        return GONE
    screen = letters.role_call(Field(say, found), role_id, last=post.kind == entries.LAST_CALL)
    return Draft(screen, not letters.is_inviting(found), Urgency.SOON)


@draws(finding.RAN_OUT, finding.DESERTED)
def _offer_letter(say: Words, db: Connection, post: Post) -> Draft:
    return Draft(offer_letter(say, post.channel_id, ran_out=post.kind == finding.RAN_OUT))


@draws(finding.LINE)
def _line(say: Words, db: Connection, post: Post) -> Draft:
    seek = seeks.get(db, post.guild_id, post.subject)
    return Draft(line_screen(say, seek), False, Urgency.SOON) if seek and not seek.taker else GONE


@draws(finding.QUESTION)
def _question(say: Words, db: Connection, post: Post) -> Draft:
    seek = seeks.get(db, post.guild_id, post.subject)
    return Draft(question_screen(say, seek), False, Urgency.NOW) if seek and not seek.agreed else GONE


@draws(finding.MATCH)
def _match(say: Words, db: Connection, post: Post) -> Draft:
    game = games.load(db, post.subject)
    users = [seat.user_id for seat in game.seats if seat.user_id and seat.user_id > 0] if game else []
    return Draft(match_screen(say, game.row, users), urgency=Urgency.NOW) if game and users else GONE


@draws(challenging.INVITATION)
def _invitation(say: Words, db: Connection, post: Post) -> Draft:
    """A challenge's invitation makes way for its result, and goes if either person is erased."""
    found = challenges.find(db, post.subject)
    if found is None or (found.set.closed and found.friend.attempt):
        return GONE
    return Draft(challenge.invitation_screen(say, found), final=found.set.closed)


@draws(challenging.RESULT)
def _challenge_result(say: Words, db: Connection, post: Post) -> Draft:
    found = challenges.find(db, post.subject)
    return Draft(found and challenge.result_screen(say, found))


@draws(windows.REMINDER, challenging.DECLINED)
def _deals_letter(say: Words, db: Connection, post: Post) -> Draft:
    if tournament := tournaments.of_set(db, post.subject, whole=False):
        return Draft(
            letters.deals_left(Field(say, tournament), attempts.of_person(db, post.subject, post.user_id))
        )
    found = challenges.find(db, post.subject)
    if found is None:
        return GONE
    only_invited = post.user_id == found.friend.user_id and not found.friend.attempt
    return Draft(challenge.letter(say, found, post.user_id), unasked=only_invited)


def panel(client: discord.Client, say: Words, db: Connection, post: Post) -> Draft:
    def may_name(channel_id: int) -> bool:
        return channel_id == post.channel_id or permissions.is_public(client, channel_id)

    server, club = post.guild_id, clubs.get(db, post.guild_id)
    if (club.panel, club.channel_id) != (post.subject, post.channel_id):
        return GONE
    places = clubs.under_way(db, server)
    waiting = [seek for seek in seeks.in_server(db, server) if not seek.taker and may_name(seek.channel_id)]
    upcoming = tournaments.open_in(db, server)
    doings = Doings(
        waiting=[(seek, people.preferences(db, seek.owner.user_id).listed) for seek in waiting],
        games=len(places),
        threads=[here for here, parent in places if parent == club.channel_id],
        tournament=next((each for each in upcoming if may_name(each.plan.channel_id)), None),
        season=servers.settings(db, server).season,
        best=seasons.podium(db, server),
        offers_role=bool(permissions.may_give(client, server, club.role_id, club.made_role_id)),
    )
    return Draft(panel_screen(say, doings), False, Urgency.LAST)


@draws(calendar.SEASON)
def _season(say: Words, db: Connection, post: Post) -> Draft:
    best = seasons.podium(db, post.guild_id, post.subject)
    return Draft(season_screen(say, post.subject, best)) if best.steps else GONE


@draws(calendar.DAILY)
def _morning(say: Words, db: Connection, post: Post) -> Draft:
    best = daily.podium(db, post.guild_id, date.fromordinal(post.subject))
    return Draft(morning_screen(say, best)) if best else GONE
