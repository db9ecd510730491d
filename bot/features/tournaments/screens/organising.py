"""What a moderator can do to a tournament, and the questions before it is done."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.play.screens.parts import Dismiss
from bot.features.tournaments import entries, standings
from bot.features.tournaments.screens.standings import PAGE, OfTournament, TournamentView
from bot.features.tournaments.screens.tournament import Manage
from bot.features.tournaments.store import Decision, Tournament
from bot.sentences import Plural, Sentence
from bot.tables.refusal import Refusal
from bot.ui.screen import Blank, Button, Form, Option, Screen, note
from bot.ui.text import dotted, escaped, lines, plain


class ChooseGame(OfTournament, name="choose-game", label=Sentence("Name a game's result")):
    """A menu of pairings."""


class ChooseEntrant(OfTournament, name="choose-entrant", label=Sentence("Remove an entrant")):
    """A menu of entrants."""


class RuleResult(OfTournament, name="rule-result"):
    pairing: int
    outcome: Decision
    stamp: int  # checksum of the standings that the question showed


class RemoveEntrant(OfTournament, name="remove-entrant", label=Sentence("Remove"), style=ButtonStyle.danger):
    entrant: int
    stamp: int


class SaveEdit(OfTournament, name="edit-form"):
    """The form that Edit opens."""

    stamp: int  # checksum of the plan that the form was filled in from


# The answers that confirm the post's Start now, Close now and Cancel.
class ConfirmStart(OfTournament, name="start-confirmed", label=Sentence("Start now")): ...


class CloseNow(OfTournament, name="close-confirmed", label=Sentence("Close now")): ...


class CallOff(OfTournament, name="call-off-confirmed", label=Sentence("Cancel the tournament")): ...


class CancelSeries(OfTournament, name="cancel-series-confirmed", label=Sentence("Cancel every week")): ...


def manage_screen(view: TournamentView, page: int) -> Screen:
    """Menus of one page of the entrants, and of their games in the current round."""
    say, tournament = view.say, view.tournament
    shown = [one.entrant for one in view.standings[page * PAGE :][:PAGE]]
    names = {entrant: plain(name) for entrant, name in view.names.items()}
    games = [
        Option(say("{first} v {second}", first=names[p.first], second=names[p.second]), str(p.id))
        for p in tournament.current
        if p.second and {*p.entrants} & {*shown} and not tournament.called_off
    ]
    entrants = [Option(names[entrant], str(entrant)) for entrant in shown]
    return Screen.of(
        lines(f"## {view.title}", say("Name the result of a game of this round, or remove an entrant.")),
        ChooseGame(tournament.id).menu(say(ChooseGame.label), games) if games else None,
        ChooseEntrant(tournament.id).menu(say(ChooseEntrant.label), entrants) if entrants else None,
        view.page_menu(Manage(tournament.id), page),
    )


def result_question(view: TournamentView, pairing_id: int) -> Screen:
    """Asks who gets a game's point, and shows what each answer would do to the standings."""
    say, tournament = view.words, view.tournament
    about = first, second = entries.game_in(tournament, pairing_id).entrants
    labels = {
        Decision.FIRST: plain(view.names[first]),
        Decision.SECOND: plain(view.names[second]),
        Decision.DRAW: say("Half each"),
        Decision.NEITHER: say("Nobody"),
    }
    asked = Sentence("Who gets the point for {first} v {second}? If the game is still on, this ends it.")
    told = [
        say(asked, first=view[first], second=view[second]),
        _leaders(view, say("As it stands"), tournament, about),
    ]
    stamp, answers = standings.stamp(tournament, about), []
    for outcome, label in labels.items():
        told.append(
            _leaders(view, escaped(label), standings.if_ruled(tournament, pairing_id, outcome), about)
        )
        answers.append(RuleResult(tournament.id, pairing_id, outcome, stamp).button(say, label))
    return note(lines(*told), *answers, Dismiss().button(say, say("Not now")))


def removal_question(view: TournamentView, entrant: int) -> Screen:
    say, tournament = view.words, view.tournament
    if entrant not in tournament.entrants:
        raise Refusal(entries.UNKNOWN)
    told = [say("Remove {name}? They lose any game under way, and cannot join again.", name=view[entrant])]
    if tournament.round or tournament.closed:
        told.append(_leaders(view, say("As it stands"), tournament, [entrant]))
        told.append(_leaders(view, say("Afterwards"), standings.if_removed(tournament, entrant), []))
    remove = RemoveEntrant(tournament.id, entrant, standings.stamp(tournament, [entrant]))
    return note(lines(*told), remove.button(say), Dismiss().button(say, say("Keep them")))


def _leaders(view: TournamentView, heading: str, tournament: Tournament, about: Sequence[int]) -> str:
    """The podium, and the entrants in question, as they would stand in this version of the tournament."""
    told = (f"{line.place or '–'}. {view[line.entrant]}" for line in standings.leaders(tournament, about))
    return f"- **{heading}:** {dotted(*told)}"


def start_question(view: TournamentView, others: int) -> Screen:
    unready = Plural(
        "{count} other person has entered, and may not be ready.",
        "{count} other people have entered, and may not be ready.",
    )
    return _question(view, Sentence("Start {tournament} now?"), unready, others, view.buttons(ConfirmStart))


def close_question(view: TournamentView, unfinished: int, has_result: bool) -> Screen:
    asked = Sentence("Close {tournament} now? Nobody can play after that.")
    if not has_result:
        asked = Sentence("Close {tournament} now? Too few have played for a result, so this calls it off.")
    deals_left = Plural(
        "{count} entrant has deals left, which score nothing.",
        "{count} entrants have deals left, which score nothing.",
    )
    return _question(view, asked, deals_left, unfinished, view.buttons(CloseNow))


def cancel_question(view: TournamentView, others: int) -> Screen:
    """Asks before cancelling, and for a weekly tournament whether that is for one week or for all."""
    asked = Sentence("Cancel {tournament}? It will have no winner.")
    if any(pairing.playing for pairing in view.tournament.current):
        asked = Sentence(
            "Cancel {tournament}? It will have no winner. Any games under way go on as ordinary games."
        )
    told = Plural(
        "{count} other person has entered, and will be told.",
        "{count} other people have entered, and will be told.",
    )
    this_week = CallOff(view.tournament.id).button(view.words, view.say("Cancel this week"))
    answers = (
        [this_week, *view.buttons(CancelSeries)] if view.tournament.plan.weekly else view.buttons(CallOff)
    )
    return _question(view, asked, told, others, answers)


def _question(view: TournamentView, asked: str, effect: Plural, count: int, answers: list[Button]) -> Screen:
    """A question, followed by its `effect` if it bears on anyone."""
    text = f"{view.say(asked)} {view.say(effect, count=count)}" if count else view.say(asked)
    in_red = (answer._replace(style=ButtonStyle.danger) for answer in answers)
    return note(text, *in_red, Dismiss().button(view.words, view.say("Not now")))


def edit_form(view: TournamentView, starts: str, zone: str, stamp: int) -> Form:
    """A form with a blank for each thing that can still change. `starts` is the time as it can be typed."""
    say, tournament, plan = view.say, view.tournament, view.tournament.plan
    blanks = [Blank("name", say("Name"), plan.name)]
    if tournament.awaits_start:
        blanks.append(Blank("starts", say("Starts"), starts, say("Such as fri 19:30, in {zone}", zone=zone)))
    if tournament.is_duplicate:
        blanks.append(Blank("days", say("Days open"), str(plan.days)))
    elif not tournament.rounds:
        hint = say("Leave it empty to suit the field")
        blanks.append(Blank("rounds", say("Rounds"), str(plan.rounds or ""), hint))
        blanks.append(Blank("target", say("Target"), str(plan.rules.target)))
    return Form(SaveEdit(tournament.id, stamp).custom_id, say("Edit the tournament"), blanks)
