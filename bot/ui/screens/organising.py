"""What a moderator can do to a tournament, and the questions before it is done."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.club import standings
from bot.store.tournaments import Close, Decision, Pairing, Tournament
from bot.ui.layout.form import Blank, Form
from bot.ui.layout.screen import Button, Option, Screen, note
from bot.ui.layout.text import dotted, escaped, lines, plain
from bot.ui.screens.parts import Dismiss
from bot.ui.screens.standings import PAGE, Field, OfTournament
from bot.ui.screens.tournament import Manage
from bot.ui.words import Sentence
from bot.ui.words import tournament as words


class ChooseGame(OfTournament, name="choose-game", label="Name a game's result"):
    """A menu of pairings."""


class ChooseEntrant(OfTournament, name="choose-entrant", label="Remove an entrant"):
    """A menu of entrants."""


class RuleResult(OfTournament, name="rule-result"):
    pairing: int
    outcome: Decision
    stamp: int  # of the standings that its question showed


class RemoveEntrant(OfTournament, name="remove-entrant", label="Remove", style=ButtonStyle.danger):
    entrant: int
    stamp: int


class Start(OfTournament, name="start-confirmed", label="Start now", style=ButtonStyle.danger): ...


class CloseNow(OfTournament, name="close-confirmed", label="Close now", style=ButtonStyle.danger): ...


class SaveEdit(OfTournament, name="edit-form"):
    """The form that Edit opens."""

    stamp: int  # of what it was filled in with


class CallOff(
    OfTournament, name="call-off-confirmed", label="Cancel the tournament", style=ButtonStyle.danger
): ...


class CancelSeries(
    OfTournament, name="cancel-series-confirmed", label="Cancel every week", style=ButtonStyle.danger
): ...


def manage_screen(field: Field, page: int) -> Screen:
    """A page holds some of the entrants, and their games."""
    say, tournament = field.say, field.tournament
    shown = [one.entrant for one in field.standings[page * PAGE :][:PAGE]]
    games = [
        Option(
            say(words.VERSUS, first=plain(field.raw[p.first]), second=plain(field.raw[p.second])), str(p.id)
        )
        for p in tournament.current
        if p.second and {*p.entrants} & {*shown} and tournament.closed in (None, Close.PLAYED)
    ]
    entrants = [Option(plain(field.raw[entrant]), str(entrant)) for entrant in shown]
    return Screen.of(
        f"## {field.title}\n{say(words.MANAGE)}",
        ChooseGame(tournament.id).menu(say(ChooseGame.label), games) if games else None,
        ChooseEntrant(tournament.id).menu(say(ChooseEntrant.label), entrants) if entrants else None,
        field.pages(Manage(tournament.id), page),
    )


def result_question(field: Field, pairing: Pairing) -> Screen:
    say, (first, second) = field.say, pairing.entrants
    labels = {
        Decision.FIRST: plain(field.raw[first]),
        Decision.SECOND: plain(field.raw[second]),
        Decision.DRAW: say(words.HALF_EACH),
        Decision.NEITHER: say(words.NOBODY),
    }
    tournament, about = field.tournament, pairing.entrants
    stamp = standings.stamp(tournament, about)
    effects = (
        _leaders(field, escaped(label), standings.if_ruled(tournament, pairing.id, key), about)
        for key, label in labels.items()
    )
    return note(
        lines(
            say(words.ASK_RESULT, first=field[first], second=field[second]),
            _leaders(field, say(words.AS_IT_STANDS), tournament, about),
            *effects,
        ),
        *(
            RuleResult(tournament.id, pairing.id, key, stamp).button(say, label)
            for key, label in labels.items()
        ),
        Dismiss().button(say, say(words.NOT_NOW)),
    )


def removal_question(field: Field, entrant: int) -> Screen:
    say, tournament = field.say, field.tournament
    effects = [
        _leaders(field, say(words.AS_IT_STANDS), tournament, [entrant]),
        _leaders(field, say(words.AFTERWARDS), standings.if_removed(tournament, entrant), []),
    ]
    return note(
        lines(
            say(words.ASK_REMOVE, name=field[entrant]), *effects * bool(tournament.round or tournament.closed)
        ),
        RemoveEntrant(tournament.id, entrant, standings.stamp(tournament, [entrant])).button(say),
        Dismiss().button(say, say(words.KEEP_THEM)),
    )


def _leaders(field: Field, heading: str, tournament: Tournament, about: Sequence[int]) -> str:
    """The podium, and the entrants in question, as they would stand in this tournament."""
    told = (f"{line.place or '–'}. {field[line.entrant]}" for line in standings.leaders(tournament, about))
    return f"- **{heading}:** {dotted(*told)}"


def question(field: Field, sentences: tuple[Sentence, Sentence], count: int, *answers: Button) -> Screen:
    """Asks before something that bears on `count` other people."""
    say, told = field.say, sentences[: 1 + bool(count)]
    text = " ".join(say(sentence, tournament=field.title, count=count) for sentence in told)
    return note(text, *answers, Dismiss().button(say, say(words.NOT_NOW)))


def cancel_question(field: Field, others: int) -> Screen:
    """Asks before cancelling, and for a weekly tournament whether that is for one week or for all."""
    say, number = field.say, field.tournament.id
    answers = [CallOff(number).button(say)]
    if field.tournament.plan.weekly:
        answers = [CallOff(number).button(say, say(words.THIS_WEEK)), CancelSeries(number).button(say)]
    return question(field, words.ASK_CANCEL, others, *answers)


def edit_form(field: Field, starts: str, zone: str, stamp: int) -> Form:
    """It has blanks only for what can still change. `starts` is the time as it can be typed back."""
    say, tournament, plan = field.say, field.tournament, field.tournament.plan
    blanks = [Blank("name", say(words.FORM_NAME), plan.name)]
    if tournament.put_off or not tournament.rounds:
        blanks.append(Blank("starts", say(words.FORM_STARTS), starts, say(words.FORM_ZONE, zone=zone)))
    if tournament.is_duplicate:
        blanks.append(Blank("days", say(words.FORM_DAYS), str(plan.days)))
    elif not tournament.rounds:
        blanks.append(
            Blank("rounds", say(words.FORM_ROUNDS), str(plan.rounds or ""), say(words.FORM_ANY_ROUNDS))
        )
        blanks.append(Blank("target", say(words.FORM_TARGET), str(plan.rules.target)))
    return Form(SaveEdit(tournament.id, stamp).custom_id, say(words.FORM_TITLE), blanks)
