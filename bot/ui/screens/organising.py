"""What a moderator can do to a tournament, and the questions before it is done."""

from discord import ButtonStyle

from bot.store.tournaments import Close, Decision, Pairing
from bot.ui.layout.screen import Option, Screen, note
from bot.ui.layout.text import plain
from bot.ui.screens.parts import Dismiss
from bot.ui.screens.standings import PAGE, Field, OfTournament
from bot.ui.screens.tournament import Manage
from bot.ui.words import tournament as words


class ChooseGame(OfTournament, name="choose-game", label="Name a game's result"):
    """A menu of pairings."""


class ChooseEntrant(OfTournament, name="choose-entrant", label="Remove an entrant"):
    """A menu of entrants."""


class NameResult(OfTournament, name="name-result"):
    pairing: int
    outcome: Decision


class Expel(OfTournament, name="expel", label="Remove", style=ButtonStyle.danger):
    entrant: int


class CallOff(
    OfTournament, name="call-off-confirmed", label="Cancel the tournament", style=ButtonStyle.danger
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
    return note(
        say(words.ASK_RESULT, first=field[first], second=field[second]),
        *(
            NameResult(field.tournament.id, pairing.id, key).button(say, label)
            for key, label in labels.items()
        ),
    )


def removal_question(field: Field, entrant: int) -> Screen:
    say = field.say
    return note(
        say(words.ASK_REMOVE, name=field[entrant]),
        Expel(field.tournament.id, entrant).button(say),
        Dismiss().button(say, say(words.KEEP_THEM)),
    )


def cancel_question(field: Field) -> Screen:
    say = field.say
    return note(
        say(words.ASK_CANCEL, tournament=field.title),
        CallOff(field.tournament.id).button(say),
        Dismiss().button(say, say(words.KEEP_IT)),
    )
