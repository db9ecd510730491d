"""The table before its game starts."""

from typing import Literal

from discord import ButtonStyle

from bot.engine import HOYLE
from bot.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from bot.store.people import Name
from bot.tables import lobby
from bot.tables.clock import Clock
from bot.tables.formats import Kind
from bot.tables.table import Changed, Table
from bot.ui.layout.controls import AtTable, OnGameMessage
from bot.ui.layout.screen import Button, Option, Screen, Select, note, row
from bot.ui.layout.text import lines, moment, plain, small
from bot.ui.screens import parts, rules
from bot.ui.screens.names import Names, alone
from bot.ui.screens.outcome import why_unrated
from bot.ui.words import Sentence, Words
from bot.ui.words import lobby as words
from bot.ui.words.cards import LEVELS

COMPUTER = "computer"
# What the winner scores, by the number of players: from games between `normal` computers.
POINTS_A_HAND = {2: 4.6, 3: 4.8, 4: 7.5}


class InLobby(OnGameMessage):
    """Only a lobby shows it."""


class Join(InLobby, name="join", label="Join", style=ButtonStyle.primary):
    """Takes a seat, or accepts an invitation."""


class Leave(InLobby, name="leave", label="Leave"):
    """Gives up a seat, or declines an invitation."""


class AddComputer(InLobby, name="computer", label="Add computer"):
    """Seats a computer."""


class Start(InLobby, name="start", label="Start"):
    """Deals the first hand."""


class Cancel(InLobby, name="cancel", label="Cancel"):
    """Closes the lobby."""


class Level(InLobby, name="level", label="Computers' level"):
    """A menu of the levels."""


class Partner(InLobby, name="partner", label="Choose your partner"):
    """A menu of the other seats."""


class Remove(InLobby, name="remove", label="Host: remove a player"):
    """A menu of the other seats."""


class Length(InLobby, name="length", label="Length"):
    """A menu of targets."""


class HouseRules(AtTable, name="house", label="House rules"):
    """Shows the house rules privately, for the host to change."""


class ChooseHouseRules(InLobby, name="house-rules", label="Turn house rules on or off"):
    """A menu of the house rules."""


class Term(InLobby, name="term"):
    what: Literal["slow", "casual", "hoyle"]
    on: bool


def lobby_screen(say: Words, table: Table) -> Screen:
    names, full, game = Names(say, table.seats), len(table.seats) == MAX_PLAYERS, table.id
    seats = []
    for n, seat in enumerate(table.seats):
        role = (
            LEVELS[table.level]
            if seat.user_id is None
            else words.HOST
            if seat.user_id == table.host_id
            else None
        )
        told = f"**{names[n]}**{f' ({say(role)})' if role else ''}"
        seats.append(f"{n + 1}. {say(words.INVITED, name=f'<@{seat.user_id}>') if seat.invited else told}")
    return Screen.of(
        lines(
            f"## {say(words.REMATCH_TITLE if table.rematch_of else words.TITLE)}",
            rules.table_summary(say, table),
        ),
        lines(f"### {say(words.SEATS)}", *seats, _changes(say, table)),
        lines(
            say(words.PARTNERS, first=names.side(0), second=names.side(1)) if full else say(words.HOW_MANY),
            why_unrated(say, table),
            say(words.BY_DM),
        ),
        row(Join(game).button(say), Leave(game).button(say), AddComputer(game).button(say, disabled=full)),
        row(
            Start(game).button(say, style=ButtonStyle.success if lobby.ready(table) else None),
            Cancel(game).button(say),
            parts.TableRules(game).button(say),
        ),
        _length_menu(say, table),
        row(*_terms(say, table)),
        _level_menu(say, table) if table.computers else None,
        _seat_menu(Partner(game), table, names, None) if full else None,
        _seat_menu(Remove(game), table, names, table.host_id) if len(seats) > 1 else None,
        lines(
            small(say(words.CLOSES, when=moment(table.due_at))) if table.due_at else None,
            parts.public_print(say, table),
        ),
    )


def changed_terms_screen(say: Words, table: Table) -> Screen:
    """For someone who accepts a rematch from elsewhere, and has not seen what its host has changed."""
    level = say(words.LEVEL, level=say(LEVELS[table.level])) if table.computers else None
    return note(
        lines(
            say(words.TERMS_CHANGED),
            rules.table_summary(say, table),
            level,
            why_unrated(say, table),
        ),
        parts.link(table, say(words.TO_THE_LOBBY)),
    )


def _changes(say: Words, table: Table) -> str | None:
    """A rematch says how its players differ from the last game's. Any lobby says who declined."""
    rematch = table.rematch_of is not None
    told = [
        say(words.CHANGES[Changed(what)], name=alone(say, Name(name)) if user else say(words.A_COMPUTER))
        for what, user, name in table.changes[-MAX_PLAYERS:]
        if what != Changed.ASKED_AGAIN and (rematch or what == Changed.DECLINED)
    ]
    if told and rematch:
        told.append(say(words.PRESS_START))
    if table.changes and table.changes[-1].what == Changed.ASKED_AGAIN and not lobby.ready(table):
        told.append(say(words.ASKED_AGAIN))
    return " ".join(told)


def _length_menu(say: Words, table: Table) -> Select:
    def option(target: int) -> Option:
        length = say({31: words.QUICK, 61: words.FULL}.get(target, words.OTHER_LENGTH), target=target)
        hands = round(target / POINTS_A_HAND[max(len(table.seats), MIN_PLAYERS)])
        return Option(
            say(words.LENGTH, length=length, count=hands), str(target), chosen=target == table.rules.target
        )

    targets = {31, 61, table.rules.target, (table.first_rules or table.rules).target}
    return Length(table.id).menu(say(Length.label), map(option, sorted(targets)))


def _terms(say: Words, table: Table) -> list[Button]:
    terms = (
        (Term(table.id, "slow", table.clock is not Clock.SLOW), words.SLOW),
        (Term(table.id, "casual", table.kind is not Kind.CASUAL), words.CASUAL),
    )
    shown = {"slow": table.format.timed, "casual": table.format.switches_to}
    return [*(_switch(say, *each) for each in terms if shown[each[0].what]), HouseRules(table.id).button(say)]


def _switch(say: Words, term: Term, name: Sentence) -> Button:
    return term.button(say, say(name)) if term.on else term.button(say, f"✓ {say(name)}", ButtonStyle.primary)


def house_rules_screen(say: Words, table: Table) -> Screen:
    hoyle = Term(table.id, "hoyle", table.rules.house_rules != HOYLE.house_rules)
    return Screen.of(
        lines(f"### {say(HouseRules.label)}", rules.table_summary(say, table), small(say(words.ABOUT_HOYLE))),
        rules.house_rules_menu(say, ChooseHouseRules(table.id), table.rules),
        row(_switch(say, hoyle, words.HOYLE)),
    )


def _level_menu(say: Words, table: Table) -> Select:
    options = (
        Option(say(words.LEVEL, level=say(LEVELS[level])), level, say(about), level == table.level)
        for level, about in words.LEVELS.items()
    )
    return Level(table.id).menu(say(Level.label), options)


def _seat_menu(control: InLobby, table: Table, names: Names, but: int | None) -> Select:
    """People are named by id and not by seat, because seats shift as others leave."""
    seats = zip(table.seats, names.raw, strict=True)
    options = [
        Option(plain(name), str(seat.user_id)) for seat, name in seats if seat.user_id not in (None, but)
    ]
    computer = [Option(names.say(words.A_COMPUTER), COMPUTER)] if table.computers else []
    return control.menu(names.say(control.label), options + computer)
