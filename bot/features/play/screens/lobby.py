"""The table before its game starts."""

from typing import Literal

from discord import ButtonStyle

from bot.engine import HOYLE
from bot.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from bot.features.play.screens import parts, rules
from bot.features.play.screens.outcome import why_unrated
from bot.features.play.screens.parts import TableRules
from bot.sentences import Plural, Sentence
from bot.store.people import Name
from bot.tables import lobby
from bot.tables.formats import Kind
from bot.tables.table import Changed, Clock, Table
from bot.ui import text
from bot.ui.controls import AtTable, OnGameMessage
from bot.ui.names import Names, alone, as_partners
from bot.ui.screen import Button, Option, Screen, Select, row
from bot.ui.text import dotted, h2, h3, lines, moment, plain, small
from bot.ui.words import Words

COMPUTER = "computer"
TermName = Literal["lively", "partners", "slow", "casual", "hoyle"]
# The winner's points per hand, by number of players, measured in games between `normal` computers.
POINTS_A_HAND = {2: 4.6, 3: 4.8, 4: 7.5}
LIVELY_POINTS_A_HAND = {2: 6.7, 3: 5.7, 4: 8.5}
CHANGES = {
    Changed.JOINED: Sentence("{name} joined."),
    Changed.LEFT: Sentence("{name} left."),
    Changed.DECLINED: Sentence("{name} declined."),
    Changed.REMOVED: Sentence("{name} was removed."),
}
LEVELS = {
    "easy": Sentence("Makes a beginner's mistakes"),
    "normal": Sentence("Plays by sound rules of thumb"),
    "hard": Sentence("Thinks ahead, but never sees your cards"),
    "expert": Sentence("Thinks longest, and never sees your cards"),
}


class InLobby(OnGameMessage):
    """A control that changes a lobby."""


class Join(InLobby, name="join", label=Sentence("Join"), style=ButtonStyle.primary):
    """Takes a seat, or accepts an invitation."""


class Leave(InLobby, name="leave", label=Sentence("Leave")):
    """Gives up a seat, or declines an invitation."""


class AddComputer(InLobby, name="computer", label=Sentence("Add computer")):
    """Seats a computer."""


class Start(InLobby, name="start", label=Sentence("Start")):
    """Deals the first hand."""


class Cancel(InLobby, name="cancel", label=Sentence("Cancel")):
    """Closes the lobby."""


class Level(InLobby, name="level", label=Sentence("Computers' level")):
    """A menu of the levels."""


class Partner(InLobby, name="partner", label=Sentence("Choose your partner")):
    """A menu of the other players, one of whom is to sit opposite the caller."""


class Remove(InLobby, name="remove", label=Sentence("Host: remove a player")):
    """A menu of the other players, one of whom is to be removed for good."""


class Length(InLobby, name="length", label=Sentence("Length")):
    """A menu of targets."""


class Options(AtTable, name="options", label=Sentence("Options")):
    """Shows the caller, privately, the lobby controls that the public message leaves out."""


class ChooseHouseRules(InLobby, name="house-rules", label=Sentence("Turn house rules on or off")):
    """A menu of the house rules."""


class Term(InLobby, name="term"):
    """Turns one of the table's terms on or off."""

    what: TermName
    on: bool


def lobby_screen(say: Words, table: Table) -> Screen:
    """The public lobby. To fit a phone it has only the main controls; `options_screen` has the rest."""
    game, lively, names = table.id, table.rules.lively, Names(say, table.seats)
    title = Sentence("All Fives: rematch") if table.rematch_of else Sentence("All Fives: take a seat")
    seats = [_seat(table, names, n) for n in range(len(table.seats))]
    if len(seats) == MAX_PLAYERS:
        seats = [as_partners(say, seats[0::2]), small(say("against")) or "", as_partners(say, seats[1::2])]
    invited = ", ".join(f"<@{seat.user_id}>" for seat in table.seats if seat.invited)
    seat_free = table.partners and table.computers
    return Screen.of(
        lines(
            h2(say(title)),
            rules.terms(say, table),
            small(dotted(*(say(rules.HOUSE_RULES[name][0]) for name in table.rules.house_rules))),
            small(say("Every hand has a ten or a five to fight for.")) if lively else None,
        ),
        lines(*seats),
        lines(
            say("{names}: press Join to play, or Leave to decline.", names=invited) if invited else None,
            _changes(say, table),
            small(say("Whoever joins takes a computer's seat.")) if seat_free else None,
            small(why_unrated(say, table)),
        ),
        row(
            _ticked(say, Term(game, "lively", False), Sentence("Standard"), not lively),
            _ticked(say, Term(game, "lively", True), Sentence("Lively"), lively),
            _switch(say, table, "partners", Sentence("Partners"), table.partners),
        ),
        row(
            Join(game).button(say),
            Start(game).button(say, style=ButtonStyle.success if lobby.ready(table) else None),
            Options(game).button(say),
        ),
        row(Leave(game).button(say)) if len(table.people) > 1 else None,
        lines(
            small(say("Closes {when} if idle.", when=moment(table.due_at))) if table.due_at else None,
            parts.fine_print(say, table),
        ),
        colour=None,  # In a coloured container, Standard, Lively and Partners would not fit on one row.
    )


def _seat(table: Table, names: Names, number: int) -> str:
    seat, role = table.seats[number], None
    if seat.user_id is None:
        role = text.LEVELS[table.level]
    elif seat.invited or seat.user_id == table.host_id:
        role = Sentence("invited") if seat.invited else Sentence("host")
    return f"**{names[number]}** ({names.say(role)})" if role else f"**{names[number]}**"


def options_screen(say: Words, table: Table, user_id: int) -> Screen:
    """The private Options screen: the table's full terms, and the controls that this person may use."""
    game, names, seat = table.id, Names(say, table.seats), table.seat_of(user_id)
    heading = lines(h3(say(Options.label)), rules.terms(say, table), rules.differences(say, table.rules))
    if seat is None or table.seats[seat].invited:
        return Screen.of(heading, row(TableRules(game).button(say)))
    full, hoyle = len(table.seats) == MAX_PLAYERS, table.rules.house_rules == HOYLE.house_rules
    removable = len(table.people) > 1 or (table.computers and not table.partners)
    hosts = (
        row(
            _switch(say, table, "slow", Sentence("Slow"), table.clock is Clock.SLOW)
            if table.format.timed
            else None,
            _switch(say, table, "casual", Sentence("Casual"), table.kind is Kind.CASUAL),
            _switch(say, table, "hoyle", Sentence("Hoyle"), hoyle),
        ),
        _length_menu(say, table),
        rules.house_rules_menu(say, ChooseHouseRules(game), table.rules),
        _seat_menu(Remove(game), table, names, user_id, not table.partners) if removable else None,
    )
    return Screen.of(
        heading,
        *(hosts if user_id == table.host_id else ()),
        _seat_menu(Partner(game), table, names, user_id, computers=True) if full else None,
        _level_menu(say, table) if table.computers else None,
        row(None if full else AddComputer(game).button(say)),
        row(
            TableRules(game).button(say),
            Leave(game).button(say),
            Cancel(game).button(say) if user_id == table.host_id else None,
        ),
    )


def _changes(say: Words, table: Table) -> str | None:
    """Who has declined and, in a rematch, how the players or the terms differ from the last game's."""
    rematch = table.rematch_of is not None
    told = [
        say(CHANGES[Changed(what)], name=alone(say, Name(name)) if user else say("A computer"))
        for what, user, name in table.changes[-MAX_PLAYERS:]
        if what != Changed.ASKED_AGAIN and (rematch or what == Changed.DECLINED)
    ]
    if told and rematch:
        told.append(say("The players have changed, so press Start when you are ready."))
    if table.changes and table.changes[-1].what == Changed.ASKED_AGAIN and not lobby.ready(table):
        told.append(say("The terms have changed, so those who had accepted are asked again."))
    return " ".join(told)


def _length_menu(say: Words, table: Table) -> Select:
    points = LIVELY_POINTS_A_HAND if table.rules.lively else POINTS_A_HAND

    def option(target: int) -> Option:
        hands = round(target / points[max(len(table.seats), MIN_PLAYERS)])
        length = Plural("To {target}, about {count} hand", "To {target}, about {count} hands")
        return Option(
            say(length, target=target, count=hands), str(target), chosen=target == table.rules.target
        )

    targets = {31, 61, table.rules.target, (table.first_rules or table.rules).target}
    return Length(table.id).menu(say(Length.label), map(option, sorted(targets)))


def _switch(say: Words, table: Table, what: TermName, label: Sentence, on: bool) -> Button:
    return _ticked(say, Term(table.id, what, not on), label, on)


def _ticked(say: Words, term: Term, label: Sentence, on: bool) -> Button:
    return term.button(say, f"✓ {say(label)}" if on else say(label))


def _level_menu(say: Words, table: Table) -> Select:
    options = (
        Option(
            say("Computers: {level}", level=say(text.LEVELS[level])), level, say(about), level == table.level
        )
        for level, about in LEVELS.items()
    )
    return Level(table.id).menu(say(Level.label), options)


def _seat_menu(control: InLobby, table: Table, names: Names, chooser: int, computers: bool) -> Select:
    """A menu of the other players. Its values are their ids, because seats shift as people leave."""
    seats = zip(table.seats, names.raw, strict=True)
    options = [
        Option(plain(name), str(seat.user_id)) for seat, name in seats if seat.user_id not in (None, chooser)
    ]
    computer = [Option(names.say("A computer"), COMPUTER)] if computers and table.computers else []
    return control.menu(names.say(control.label), options + computer)
