"""What a tournament tells one person, or the club's role.

Each is drawn as it is sent, from the tournament as it is then, so one that is no longer true is left out.
"""

from dataclasses import replace

from discord import ButtonStyle

from bot.features.deals import attempts
from bot.features.deals.screens import OpenAttempt
from bot.features.tournaments import director, entries, store
from bot.features.tournaments.screens.standings import TournamentView
from bot.features.tournaments.screens.tournament import CLOSED, YOUR_BYE, Enter, PlayDeals, next_round_line
from bot.features.tournaments.store import Close, Status
from bot.sentences import Plural, Sentence
from bot.store import Connection, servers
from bot.store.posts import Post
from bot.ui.delivery.budget import Urgency
from bot.ui.delivery.posts import GONE, Draft, draws
from bot.ui.screen import Button, note
from bot.ui.text import lines, moment
from bot.ui.words import Words

MOST_MENTIONS = 70  # in the 2,000 characters of plain content
_ALWAYS_TRUE = {
    entries.CLOSED_EARLY: Sentence("**{tournament}** in {channel} was closed early by a moderator."),
    entries.REMOVED: Sentence("A moderator removed you from **{tournament}** in {channel}."),
    entries.TITLE_LOST: Sentence(
        "The standings of **{tournament}** in {channel} have changed, and you are no longer the champion."
    ),
}


@draws(*_ALWAYS_TRUE, entries.CALLED_OFF, entries.REMINDER, entries.MOVED, entries.CLOSE_MOVED)
def _news(say: Words, db: Connection, post: Post) -> Draft:
    """Draw a general notification. It may go to hundreds at once, so entrants and pairings are not loaded."""
    view = (tournament := store.outline(db, post.subject)) and TournamentView(say, tournament)
    return _linked(view, text) if view and (text := _news_text(view, post.kind)) else GONE


def _news_text(view: TournamentView, kind: str) -> str | None:
    say, tournament = view.say, view.tournament
    if kind in _ALWAYS_TRUE:
        return say(_ALWAYS_TRUE[kind])
    if kind == entries.CALLED_OFF:
        return _why_called_off(view)
    if tournament.closed:
        return None
    if kind == entries.CLOSE_MOVED and (deals := tournament.deals):
        return say("**{tournament}** in {channel} now closes {time}, {when}.", deals.ends_at)
    if kind == entries.MOVED and tournament.put_off:
        return say(
            "**{tournament}** in {channel} was interrupted, because I was down. It goes on {time}, {when}."
        )
    if kind == entries.MOVED:
        return say("**{tournament}** in {channel} now starts {time}, {when}. You are still entered.")
    if tournament.is_duplicate:
        return say("**{tournament}** is open. Press Play on its post in {channel}.")
    return say(
        "**{tournament}** in {channel} starts {when}. You are entered: be ready to play, or press Leave."
    )


def _why_called_off(view: TournamentView) -> str:
    why = CLOSED[view.tournament.closed or Close.CANCELLED]
    if view.tournament.closed is Close.CANCELLED and view.tournament.plan.weekly:
        why = Sentence("A moderator cancelled this tournament, for this week only.")
    return view.say("**{tournament}** in {channel}: {why}", why=view.say(why))


@draws(entries.CHAMPION)
def _champion(say: Words, db: Connection, post: Post) -> Draft:
    view = TournamentView(say, entries.get(db, post.guild_id, post.subject))
    won = view.say("🏆 You are the champion of **{tournament}** in {channel}.")
    return _linked(view, won, view.own_place(post.user_id))


@draws(director.STANDING)
def _standing(say: Words, db: Connection, post: Post) -> Draft:
    """After an entrant's game, or in place of one: where they stand, and what comes next."""
    view = TournamentView(say, tournament := entries.get(db, post.guild_id, post.subject))
    pairing = (entrant := tournament.entrant_of(post.user_id)) and tournament.pairing_of(entrant.id)
    if tournament.closed or not (pairing and pairing.outcome):
        return GONE
    return _linked(
        view,
        view.say("**{tournament}**, round {round} of {rounds}"),
        say(YOUR_BYE) if pairing.second is None else None,
        view.own_place(post.user_id),
        next_round_line(view) if tournament.round < tournament.rounds else None,
    )


def deals_left(say: Words, db: Connection, post: Post) -> Draft:
    """The reminder before a duplicate's close. The post's subject is the set of deals."""
    tournament, attempt = store.of_set(db, post.subject), attempts.of_person(db, post.subject, post.user_id)
    if not tournament or tournament.closed or not tournament.deals or (attempt and attempt.finished):
        return GONE
    view = TournamentView(say, tournament)
    text = view.say(
        "**{tournament}** in {channel} closes {closes}. A deal that you leave scores nothing.",
        closes=moment(tournament.deals.ends_at),
    )
    if attempt is None:
        return _linked(view, text)
    return Draft(note(text, OpenAttempt(attempt.id).button(say, say(PlayDeals.label))))


@draws(director.ABSENT)
def _absent(say: Words, db: Connection, post: Post) -> Draft:
    """A mention of those who made no move in a round, with a button to come back."""
    tournament_id, round_ = divmod(post.subject, director.ROUNDS_A_SUBJECT)
    view = TournamentView(say, tournament := entries.get(db, post.guild_id, tournament_id))
    last_round = {entrant: pairing.round for pairing in tournament.pairings for entrant in pairing.entrants}
    absent = (each for each in tournament.entrants.values() if each.status is Status.ABSENT)
    users = [each.user_id for each in absent if each.user_id and last_round[each.id] == round_]
    if not (users := users[:MOST_MENTIONS]):
        return GONE
    sentence = Plural(
        "{people} made no move in round {round} of {tournament}, and is withdrawn.",
        "{people} made no move in round {round} of {tournament}, and are withdrawn.",
    )
    text = view.say(sentence, people=say.all_of(f"<@{u}>" for u in users), count=len(users), round=round_)
    back = Enter(tournament_id).button(say, say("I'm back"))
    return Draft(note(text, back, mentions=users), urgency=Urgency.NOW)


@draws(entries.ROLE_CALL, entries.LAST_CALL)
def _role_call(say: Words, db: Connection, post: Post) -> Draft:
    """Draw the club role's mention. It is sent only while it can invite entries, then edited to stay true."""
    tournament, role_id = store.outline(db, post.subject), servers.club(db, post.guild_id).role_id
    if tournament is None or role_id is None:
        return GONE
    inviting = not tournament.closed and (tournament.is_duplicate or not tournament.rounds)
    if not (inviting or post.message_id):
        return GONE
    view = TournamentView(say, tournament)
    if not inviting:
        text = _why_called_off(view) if tournament.called_off else view.say("**{tournament}** began {time}.")
    elif post.kind == entries.LAST_CALL:
        text = view.say("**{tournament}** starts {when}. There is still time to join.")
    elif tournament.is_duplicate:
        text = view.say("**{tournament}** opens {time}. Press Play on its post, and play when you like.")
    else:
        text = view.say("**{tournament}** starts {time}. Press Join on its post.")
    screen = note(f"<@&{role_id}> {text}")
    return Draft(replace(screen, roles=(role_id,)), final=not inviting, urgency=Urgency.SOON)


def _linked(view: TournamentView, *text: str | None) -> Draft:
    """A notification with a link to the tournament's channel."""
    plan = view.tournament.plan
    address = f"https://discord.com/channels/{plan.guild_id}/{plan.channel_id}"
    link = Button(view.say("Go to the tournament"), address, ButtonStyle.link)
    return Draft(note(lines(*text), link), urgency=Urgency.SOON)
