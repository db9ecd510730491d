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
from bot.ui.names import Names, alone
from bot.ui.screen import Button, Option, Screen, Select, note, row
from bot.ui.text import h2, h3, lines, moment, plain, small
from bot.ui.words import Words

COMPUTER = "computer"
# What the winner scores, by the number of players: from games between `normal` computers.
POINTS_A_HAND = {2: 4.6, 3: 4.8, 4: 7.5}
INVITED = Sentence("{name} is invited: press Join to play, or Leave to decline")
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
    """Only a lobby shows it."""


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
    """A menu of the other seats."""


class Remove(InLobby, name="remove", label=Sentence("Host: remove a player")):
    """A menu of the other seats."""


class Length(InLobby, name="length", label=Sentence("Length")):
    """A menu of targets."""


class HouseRules(AtTable, name="house", label=Sentence("House rules")):
    """Shows the house rules privately, for the host to change."""


class ChooseHouseRules(InLobby, name="house-rules", label=Sentence("Turn house rules on or off")):
    """A menu of the house rules."""


class Term(InLobby, name="term"):
    what: Literal["slow", "casual", "hoyle"]
    on: bool


def lobby_screen(say: Words, table: Table) -> Screen:
    names, full, game = Names(say, table.seats), len(table.seats) == MAX_PLAYERS, table.id
    seats = []
    for n, seat in enumerate(table.seats):
        role = (
            text.LEVELS[table.level]
            if seat.user_id is None
            else Sentence("host")
            if seat.user_id == table.host_id
            else None
        )
        told = f"**{names[n]}**{f' ({say(role)})' if role else ''}"
        seats.append(f"{n + 1}. {say(INVITED, name=f'<@{seat.user_id}>') if seat.invited else told}")
    return Screen.of(
        lines(
            h2(
                say(
                    Sentence("All Fives: rematch") if table.rematch_of else Sentence("All Fives: take a seat")
                )
            ),
            rules.table_summary(say, table),
        ),
        lines(h3(say("Seats")), *seats, _changes(say, table)),
        lines(
            say("Partners: **{first}** against **{second}**.", first=names.side(0), second=names.side(1))
            if full
            else say("Two or three can play, or four as partners."),
            why_unrated(say, table),
            say("Hands come by DM, and My hand shows yours right here."),
        ),
        row(Join(game).button(say), Leave(game).button(say), AddComputer(game).button(say, disabled=full)),
        row(
            Start(game).button(say, style=ButtonStyle.success if lobby.ready(table) else None),
            Cancel(game).button(say),
            TableRules(game).button(say),
        ),
        _length_menu(say, table),
        row(*_terms(say, table)),
        _level_menu(say, table) if table.computers else None,
        _seat_menu(Partner(game), table, names, None) if full else None,
        _seat_menu(Remove(game), table, names, table.host_id) if len(seats) > 1 else None,
        lines(
            small(say("Closes {when} if idle.", when=moment(table.due_at))) if table.due_at else None,
            parts.public_print(say, table),
        ),
    )


def changed_terms_screen(say: Words, table: Table) -> Screen:
    """For someone who accepts a rematch from elsewhere, and has not seen what its host has changed."""
    level = say("Computers: {level}", level=say(text.LEVELS[table.level])) if table.computers else None
    return note(
        lines(
            say("The host has changed the terms. To play on these, press Join in the lobby."),
            rules.table_summary(say, table),
            level,
            why_unrated(say, table),
        ),
        parts.link(table, say("Go to the lobby")),
    )


def _changes(say: Words, table: Table) -> str | None:
    """A rematch says how its players differ from the last game's. Any lobby says who declined."""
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
    def option(target: int) -> Option:
        length = say(
            {31: Sentence("Quick: to {target}"), 61: Sentence("Full: to {target}")}.get(
                target, Sentence("To {target}")
            ),
            target=target,
        )
        hands = round(target / POINTS_A_HAND[max(len(table.seats), MIN_PLAYERS)])
        return Option(
            say(
                Plural("{length}, about {count} hand", "{length}, about {count} hands"),
                length=length,
                count=hands,
            ),
            str(target),
            chosen=target == table.rules.target,
        )

    targets = {31, 61, table.rules.target, (table.first_rules or table.rules).target}
    return Length(table.id).menu(say(Length.label), map(option, sorted(targets)))


def _terms(say: Words, table: Table) -> list[Button]:
    terms = (
        (Term(table.id, "slow", table.clock is not Clock.SLOW), Sentence("Slow")),
        (Term(table.id, "casual", table.kind is not Kind.CASUAL), Sentence("Casual")),
    )
    shown = {"slow": table.format.timed, "casual": table.format.switches_to}
    return [*(_switch(say, *each) for each in terms if shown[each[0].what]), HouseRules(table.id).button(say)]


def _switch(say: Words, term: Term, name: Sentence) -> Button:
    return term.button(say, say(name)) if term.on else term.button(say, f"✓ {say(name)}", ButtonStyle.primary)


def house_rules_screen(say: Words, table: Table) -> Screen:
    hoyle = Term(table.id, "hoyle", table.rules.house_rules != HOYLE.house_rules)
    return Screen.of(
        lines(
            h3(say(HouseRules.label)),
            rules.table_summary(say, table),
            small(say("The host chooses these. Hoyle turns on all six, as the old books play it.")),
        ),
        rules.house_rules_menu(say, ChooseHouseRules(table.id), table.rules),
        row(_switch(say, hoyle, Sentence("Hoyle"))),
    )


def _level_menu(say: Words, table: Table) -> Select:
    options = (
        Option(
            say("Computers: {level}", level=say(text.LEVELS[level])), level, say(about), level == table.level
        )
        for level, about in LEVELS.items()
    )
    return Level(table.id).menu(say(Level.label), options)


def _seat_menu(control: InLobby, table: Table, names: Names, but: int | None) -> Select:
    """People are named by id and not by seat, because seats shift as others leave."""
    seats = zip(table.seats, names.raw, strict=True)
    options = [
        Option(plain(name), str(seat.user_id)) for seat, name in seats if seat.user_id not in (None, but)
    ]
    computer = [Option(names.say("A computer"), COMPUTER)] if table.computers else []
    return control.menu(names.say(control.label), options + computer)
