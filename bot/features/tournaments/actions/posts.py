"""Draws each of a tournament's posts and notifications from the database."""

from collections.abc import Callable

from bot.features import links
from bot.features.deals import attempts
from bot.features.tournaments import closing, director, entries, store
from bot.features.tournaments.screens import notifications
from bot.features.tournaments.screens.standings import TournamentView, podium_screen
from bot.features.tournaments.screens.tournament import absent_screen, post_screen, where_it_stands
from bot.store import Connection, servers
from bot.store.posts import Post
from bot.ui.delivery.budget import Urgency
from bot.ui.delivery.posts import GONE, Draft, draws
from bot.ui.words import Words


def _field(say: Words, db: Connection, post: Post, tournament_id: int) -> TournamentView:
    return TournamentView(say, entries.get(db, post.guild_id, tournament_id))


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
    entries.REMINDER: notifications.reminder,
    entries.MOVED: notifications.moved,
    entries.CLOSE_MOVED: notifications.close_moved,
    entries.CLOSED_EARLY: notifications.closed_early,
    entries.CALLED_OFF: notifications.called_off,
    entries.REMOVED: notifications.removed,
    closing.TITLE_LOST: notifications.title_lost,
}
_WITH_STANDINGS = {closing.CHAMPION: notifications.champion, director.STANDING: notifications.standing}


@draws(*_CIRCULARS)
def _circular(say: Words, db: Connection, post: Post) -> Draft:
    if (found := store.outline(db, post.subject)) is None:
        return GONE
    return Draft(_CIRCULARS[post.kind](TournamentView(say, found), post.user_id), urgency=Urgency.SOON)


@draws(*_WITH_STANDINGS)
def _letter(say: Words, db: Connection, post: Post) -> Draft:
    field = _field(say, db, post, post.subject)
    return Draft(_WITH_STANDINGS[post.kind](field, post.user_id), urgency=Urgency.SOON)


@draws(entries.ROLE_CALL, entries.LAST_CALL)
def _role_call(say: Words, db: Connection, post: Post) -> Draft:
    """The role's mention is edited as the tournament changes, but is sent only while it invites."""
    found, role_id = store.outline(db, post.subject), servers.club(db, post.guild_id).role_id
    if found is None or role_id is None or not (notifications.is_inviting(found) or post.message_id):
        return GONE
    screen = notifications.role_call(TournamentView(say, found), role_id, last=post.kind == entries.LAST_CALL)
    return Draft(screen, not notifications.is_inviting(found), Urgency.SOON)


def deals_left(say: Words, db: Connection, post: Post) -> Draft:
    tournament, own = (
        store.of_set(db, post.subject, whole=False),
        attempts.of_person(db, post.subject, post.user_id),
    )
    return Draft(notifications.deals_left(TournamentView(say, tournament), own) if tournament else None)


@links.panel_lines.add
def _next_tournament(
    say: Words, db: Connection, guild_id: int, may_name: Callable[[int], bool]
) -> str | None:
    upcoming = (each for each in store.open_in(db, guild_id) if may_name(each.plan.channel_id))
    return next((where_it_stands(say, each) for each in upcoming), None)
