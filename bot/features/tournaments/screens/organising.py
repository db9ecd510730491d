"""What a moderator can do to a tournament, and the questions before it is done."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.play.screens.parts import Dismiss
from bot.features.tournaments import standings
from bot.features.tournaments.screens.standings import PAGE, OfTournament, TournamentView
from bot.features.tournaments.screens.tournament import Manage
from bot.features.tournaments.store import Close, Decision, Pairing, Tournament
from bot.sentences import Plural, Sentence
from bot.ui.screen import Blank, Button, Form, Option, Screen, note
from bot.ui.text import dotted, escaped, lines, plain

MANAGE = Sentence("Name the result of a game of this round, or remove an entrant.")
# Each question, and what it adds if it bears on other people.
ASK_CANCEL = (
    Sentence("Cancel {tournament}? It will have no winner. Any games under way go on as ordinary games."),
    Plural(
        "{count} other person has entered, and will be told.",
        "{count} other people have entered, and will be told.",
    ),
)


class ChooseGame(OfTournament, name="choose-game", label=Sentence("Name a game's result")):
    """A menu of pairings."""


class ChooseEntrant(OfTournament, name="choose-entrant", label=Sentence("Remove an entrant")):
    """A menu of entrants."""


class RuleResult(OfTournament, name="rule-result"):
    pairing: int
    outcome: Decision
    stamp: int  # of the standings that its question showed


class RemoveEntrant(OfTournament, name="remove-entrant", label=Sentence("Remove"), style=ButtonStyle.danger):
    entrant: int
    stamp: int


class ConfirmStart(
    OfTournament, name="start-confirmed", label=Sentence("Start now"), style=ButtonStyle.danger
): ...


class CloseNow(
    OfTournament, name="close-confirmed", label=Sentence("Close now"), style=ButtonStyle.danger
): ...


class SaveEdit(OfTournament, name="edit-form"):
    """The form that Edit opens."""

    stamp: int  # of what it was filled in with


class CallOff(
    OfTournament, name="call-off-confirmed", label=Sentence("Cancel the tournament"), style=ButtonStyle.danger
): ...


class CancelSeries(
    OfTournament,
    name="cancel-series-confirmed",
    label=Sentence("Cancel every week"),
    style=ButtonStyle.danger,
): ...


def manage_screen(field: TournamentView, page: int) -> Screen:
    """A page holds some of the entrants, and their games."""
    say, tournament = field.say, field.tournament
    shown = [one.entrant for one in field.standings[page * PAGE :][:PAGE]]
    games = [
        Option(
            say("{first} v {second}", first=plain(field.raw[p.first]), second=plain(field.raw[p.second])),
            str(p.id),
        )
        for p in tournament.current
        if p.second and {*p.entrants} & {*shown} and tournament.closed in (None, Close.PLAYED)
    ]
    entrants = [Option(plain(field.raw[entrant]), str(entrant)) for entrant in shown]
    return Screen.of(
        f"## {field.title}\n{say(MANAGE)}",
        ChooseGame(tournament.id).menu(say(ChooseGame.label), games) if games else None,
        ChooseEntrant(tournament.id).menu(say(ChooseEntrant.label), entrants) if entrants else None,
        field.pages(Manage(tournament.id), page),
    )


def result_question(field: TournamentView, pairing: Pairing) -> Screen:
    say, (first, second) = field.say, pairing.entrants
    labels = {
        Decision.FIRST: plain(field.raw[first]),
        Decision.SECOND: plain(field.raw[second]),
        Decision.DRAW: say("Half each"),
        Decision.NEITHER: say("Nobody"),
    }
    tournament, about = field.tournament, pairing.entrants
    stamp = standings.stamp(tournament, about)
    effects = (
        _leaders(field, escaped(label), standings.if_ruled(tournament, pairing.id, key), about)
        for key, label in labels.items()
    )
    return note(
        lines(
            say(
                "Who gets the point for {first} v {second}? If the game is still on, this ends it.",
                first=field[first],
                second=field[second],
            ),
            _leaders(field, say("As it stands"), tournament, about),
            *effects,
        ),
        *(
            RuleResult(tournament.id, pairing.id, key, stamp).button(say, label)
            for key, label in labels.items()
        ),
        Dismiss().button(say, say("Not now")),
    )


def removal_question(field: TournamentView, entrant: int) -> Screen:
    say, tournament = field.say, field.tournament
    effects = [
        _leaders(field, say("As it stands"), tournament, [entrant]),
        _leaders(field, say("Afterwards"), standings.if_removed(tournament, entrant), []),
    ]
    return note(
        lines(
            say("Remove {name}? They lose any game under way, and cannot join again.", name=field[entrant]),
            *effects * bool(tournament.round or tournament.closed),
        ),
        RemoveEntrant(tournament.id, entrant, standings.stamp(tournament, [entrant])).button(say),
        Dismiss().button(say, say("Keep them")),
    )


def _leaders(field: TournamentView, heading: str, tournament: Tournament, about: Sequence[int]) -> str:
    """The podium, and the entrants in question, as they would stand in this tournament."""
    told = (f"{line.place or '–'}. {field[line.entrant]}" for line in standings.leaders(tournament, about))
    return f"- **{heading}:** {dotted(*told)}"


def question(
    field: TournamentView, sentences: tuple[Sentence, Sentence], count: int, *answers: Button
) -> Screen:
    """Asks before something that bears on `count` other people."""
    say, told = field.say, sentences[: 1 + bool(count)]
    text = " ".join(say(sentence, tournament=field.title, count=count) for sentence in told)
    return note(text, *answers, Dismiss().button(say, say("Not now")))


def cancel_question(field: TournamentView, others: int) -> Screen:
    """Asks before cancelling, and for a weekly tournament whether that is for one week or for all."""
    say, number = field.say, field.tournament.id
    answers = [CallOff(number).button(say)]
    if field.tournament.plan.weekly:
        answers = [CallOff(number).button(say, say("Cancel this week")), CancelSeries(number).button(say)]
    return question(field, ASK_CANCEL, others, *answers)


def edit_form(field: TournamentView, starts: str, zone: str, stamp: int) -> Form:
    """It has blanks only for what can still change. `starts` is the time as it can be typed back."""
    say, tournament, plan = field.say, field.tournament, field.tournament.plan
    blanks = [Blank("name", say("Name"), plan.name)]
    if tournament.put_off or not tournament.rounds:
        blanks.append(Blank("starts", say("Starts"), starts, say("Such as fri 19:30, in {zone}", zone=zone)))
    if tournament.is_duplicate:
        blanks.append(Blank("days", say("Days open"), str(plan.days)))
    elif not tournament.rounds:
        blanks.append(
            Blank("rounds", say("Rounds"), str(plan.rounds or ""), say("Leave it empty to suit the field"))
        )
        blanks.append(Blank("target", say("Target"), str(plan.rules.target)))
    return Form(SaveEdit(tournament.id, stamp).custom_id, say("Edit the tournament"), blanks)
