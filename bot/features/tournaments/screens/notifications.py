"""What a tournament tells one person, and the club's role. Each is None once it is no longer so."""

from dataclasses import replace

from discord import ButtonStyle

from bot.features.deals.attempts import Attempt
from bot.features.deals.screens import OpenAttempt
from bot.features.tournaments.director import next_round_at
from bot.features.tournaments.screens.standings import TournamentView
from bot.features.tournaments.screens.tournament import (
    CLOSED,
    YOU_HAVE_A_BYE,
    YOU_WAIT,
    YOU_WAIT_UNTIL,
    PlayDeals,
    own_place,
    start_blanks,
)
from bot.features.tournaments.store import Close, Tournament
from bot.sentences import Sentence
from bot.ui.screen import Button, Screen, note
from bot.ui.text import channel, lines, moment


def reminder(field: TournamentView, _: int) -> Screen | None:
    return _while_open(
        field,
        Sentence("**{tournament}** is open. Press Play on its post in {channel}.")
        if field.tournament.is_duplicate
        else Sentence(
            "**{tournament}** in {channel} starts {when}. You are entered: be ready to play, or press Leave."
        ),
    )


def moved(field: TournamentView, _: int) -> Screen | None:
    return _while_open(
        field,
        Sentence(
            "**{tournament}** in {channel} was interrupted, because I was down. It goes on {time}, {when}."
        )
        if field.tournament.put_off
        else Sentence("**{tournament}** in {channel} now starts {time}, {when}. You are still entered."),
    )


def close_moved(field: TournamentView, _: int) -> Screen | None:
    if field.tournament.closed or (deals := field.tournament.deals) is None:
        return None
    closes = {"time": moment(deals.ends_at, "F"), "when": moment(deals.ends_at)}
    return note(
        _told(field, Sentence("**{tournament}** in {channel} now closes {time}, {when}."), **closes),
        _link(field),
    )


def closed_early(field: TournamentView, _: int) -> Screen:
    return _letter(field, Sentence("**{tournament}** in {channel} was closed early by a moderator."))


def called_off(field: TournamentView, _: int) -> Screen:
    return _letter(field, _why_off(field.tournament))


def removed(field: TournamentView, _: int) -> Screen:
    return _letter(field, Sentence("A moderator removed you from **{tournament}** in {channel}."))


def title_lost(field: TournamentView, _: int) -> Screen:
    return _letter(
        field,
        Sentence(
            "The standings of **{tournament}** in {channel} have changed, and you are no longer the champion."
        ),
    )


def champion(field: TournamentView, user_id: int) -> Screen:
    return _letter(
        field,
        Sentence("🏆 You are the champion of **{tournament}** in {channel}."),
        own_place(field, user_id),
    )


def standing(field: TournamentView, user_id: int) -> Screen | None:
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
        Sentence("**{tournament}**, round {round} of {rounds}"),
        say(YOU_HAVE_A_BYE) if pairing.second is None else None,
        own_place(field, user_id),
        following if tournament.round < tournament.rounds else None,
    )


def deals_left(field: TournamentView, attempt: Attempt | None) -> Screen | None:
    say, deals = field.say, field.tournament.deals
    if field.tournament.closed or deals is None or (attempt and attempt.finished):
        return None
    text = _told(
        field,
        Sentence("**{tournament}** in {channel} closes {closes}. A deal that you leave scores nothing."),
        closes=moment(deals.ends_at),
    )
    return note(text, OpenAttempt(attempt.id).button(say, say(PlayDeals.label)) if attempt else _link(field))


def is_inviting(tournament: Tournament) -> bool:
    """Whether the role's mention still asks people to enter."""
    return not tournament.closed and (tournament.is_duplicate or not tournament.rounds)


def role_call(field: TournamentView, role_id: int, last: bool) -> Screen:
    """The mention of the club's role. Once it invites nobody, it says what became of the tournament."""
    tournament = field.tournament
    if is_inviting(tournament):
        sentence = (
            Sentence("**{tournament}** starts {when}. There is still time to join.")
            if last
            else Sentence("**{tournament}** opens {time}. Press Play on its post, and play when you like.")
            if tournament.is_duplicate
            else Sentence("**{tournament}** starts {time}. Press Join on its post.")
        )
    else:
        sentence = (
            Sentence("**{tournament}** began {time}.")
            if tournament.closed in (None, Close.PLAYED)
            else _why_off(tournament)
        )
    return replace(note(f"<@&{role_id}> {_told(field, sentence)}"), roles=(role_id,))


def _why_off(tournament: Tournament) -> Sentence:
    reasons = {
        Close.CANCELLED: Sentence(
            "**{tournament}** in {channel} was cancelled by a moderator, for this week only."
        )
        if tournament.plan.weekly
        else Sentence("**{tournament}** in {channel} was cancelled by a moderator."),
        Close.SERIES_CANCELLED: Sentence(
            "**{tournament}** in {channel} was cancelled by a moderator. It will not be held again."
        ),
        Close.TOO_FEW: Sentence("**{tournament}** in {channel} was called off, because too few took part."),
        Close.SERIES_LAPSED: Sentence(
            "Too few took part in **{tournament}** in {channel} for two weeks running, "
            "so it will not be held again."
        ),
        Close.RESTORED: CLOSED[Close.RESTORED],
    }
    return reasons[tournament.closed or Close.CANCELLED]


def _while_open(field: TournamentView, sentence: Sentence) -> Screen | None:
    return None if field.tournament.closed else _letter(field, sentence)


def _letter(field: TournamentView, sentence: Sentence, *more: str | None) -> Screen:
    return note(lines(_told(field, sentence), *more), _link(field))


def _told(field: TournamentView, sentence: Sentence, **blanks: str) -> str:
    tournament, plan = field.tournament, field.tournament.plan
    return field.say(
        sentence,
        tournament=field.title,
        channel=channel(plan.channel_id),
        round=tournament.round,
        rounds=tournament.rounds,
        **start_blanks(plan) | blanks,
    )


def _link(field: TournamentView) -> Button:
    plan = field.tournament.plan
    address = f"https://discord.com/channels/{plan.guild_id}/{plan.channel_id}"
    return Button(field.say("Go to the tournament"), address, ButtonStyle.link)
