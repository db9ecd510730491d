"""What a tournament tells one person, and the club's role. Each is None once it is no longer so."""

from dataclasses import replace

from discord import ButtonStyle

from bot.club.director import next_round_at
from bot.store.attempts import Attempt
from bot.store.tournaments import Close, Tournament
from bot.ui.layout.screen import Button, Screen, note
from bot.ui.layout.text import channel, lines, moment
from bot.ui.screens.daily import OpenAttempt
from bot.ui.screens.standings import Field
from bot.ui.screens.tournament import PlayDeals, own_place, start_blanks
from bot.ui.words import Sentence
from bot.ui.words import letters as words
from bot.ui.words.tournament import CLOSED, YOU_HAVE_A_BYE, YOU_WAIT, YOU_WAIT_UNTIL


def reminder(field: Field, _: int) -> Screen | None:
    return _while_open(field, words.NOW_OPEN if field.tournament.is_duplicate else words.SOON)


def moved(field: Field, _: int) -> Screen | None:
    return _while_open(field, words.PUT_OFF if field.tournament.put_off else words.MOVED)


def close_moved(field: Field, _: int) -> Screen | None:
    if field.tournament.closed or (deals := field.tournament.deals) is None:
        return None
    closes = {"time": moment(deals.ends_at, "F"), "when": moment(deals.ends_at)}
    return note(_told(field, words.CLOSE_MOVED, **closes), _link(field))


def closed_early(field: Field, _: int) -> Screen:
    return _letter(field, words.CLOSED_EARLY)


def called_off(field: Field, _: int) -> Screen:
    return _letter(field, _why_off(field.tournament))


def removed(field: Field, _: int) -> Screen:
    return _letter(field, words.REMOVED)


def title_lost(field: Field, _: int) -> Screen:
    return _letter(field, words.TITLE_LOST)


def champion(field: Field, user_id: int) -> Screen:
    return _letter(field, words.CHAMPION, own_place(field, user_id))


def standing(field: Field, user_id: int) -> Screen | None:
    """After an entrant's game, or in place of one: where they stand, and what comes next."""
    say, tournament = field.say, field.tournament
    entrant, at = tournament.entrant_of(user_id), next_round_at(tournament)
    if (
        tournament.closed
        or not (pairing := entrant and tournament.pairing_of(entrant.id))
        or not pairing.outcome
    ):
        return None
    following = say(YOU_WAIT if at is None else YOU_WAIT_UNTIL, when=moment(at or 0))
    return _letter(
        field,
        words.AFTER_ROUND,
        say(YOU_HAVE_A_BYE) if pairing.second is None else None,
        own_place(field, user_id),
        following if tournament.round < tournament.rounds else None,
    )


def deals_left(field: Field, attempt: Attempt | None) -> Screen | None:
    say, deals = field.say, field.tournament.deals
    if field.tournament.closed or deals is None or (attempt and attempt.finished):
        return None
    text = _told(field, words.DEALS_LEFT, closes=moment(deals.ends_at))
    return note(text, OpenAttempt(attempt.id).button(say, say(PlayDeals.label)) if attempt else _link(field))


def is_inviting(tournament: Tournament) -> bool:
    """Whether the role's mention still asks people to enter."""
    return not tournament.closed and (tournament.is_duplicate or not tournament.rounds)


def role_call(field: Field, role_id: int, last: bool) -> Screen:
    """The mention of the club's role. Once it invites nobody, it says what became of the tournament."""
    tournament = field.tournament
    if is_inviting(tournament):
        sentence = words.LAST_CALL if last else words.NEW_DUPLICATE if tournament.is_duplicate else words.NEW
    else:
        sentence = words.BEGAN if tournament.closed in (None, Close.PLAYED) else _why_off(tournament)
    return replace(note(f"<@&{role_id}> {_told(field, sentence)}"), roles=(role_id,))


def _why_off(tournament: Tournament) -> Sentence:
    reasons = {
        Close.CANCELLED: words.WEEK_CANCELLED if tournament.plan.weekly else words.CANCELLED,
        Close.SERIES_CANCELLED: words.SERIES_CANCELLED,
        Close.TOO_FEW: words.TOO_FEW,
        Close.SERIES_LAPSED: words.SERIES_LAPSED,
        Close.RESTORED: CLOSED[Close.RESTORED],
    }
    return reasons[tournament.closed or Close.CANCELLED]


def _while_open(field: Field, sentence: Sentence) -> Screen | None:
    return None if field.tournament.closed else _letter(field, sentence)


def _letter(field: Field, sentence: Sentence, *more: str | None) -> Screen:
    return note(lines(_told(field, sentence), *more), _link(field))


def _told(field: Field, sentence: Sentence, **blanks: str) -> str:
    tournament, plan = field.tournament, field.tournament.plan
    return field.say(
        sentence,
        tournament=field.title,
        channel=channel(plan.channel_id),
        round=tournament.round,
        rounds=tournament.rounds,
        **start_blanks(plan) | blanks,
    )


def _link(field: Field) -> Button:
    plan = field.tournament.plan
    address = f"https://discord.com/channels/{plan.guild_id}/{plan.channel_id}"
    return Button(field.say(words.TO_THE_CHANNEL), address, ButtonStyle.link)
