"""The rules, as they stand at one table."""

from dataclasses import replace

from discord import ButtonStyle

from bot.engine import HOYLE, Rules
from bot.tables.clock import Clock
from bot.tables.table import Table
from bot.ui.layout.controls import Control
from bot.ui.layout.screen import Option, Screen, Select, row
from bot.ui.layout.text import dotted, lines, small
from bot.ui.words import Sentence, Words
from bot.ui.words import rules as words


class TeachMe(Control, name="learn", label="Teach me", style=ButtonStyle.success):
    """Opens the lesson."""


def summary(say: Words, rules: Rules, clock: Clock | None) -> str:
    return lines(_terms(say, rules, clock), _differences(say, rules))


def table_summary(say: Words, table: Table) -> str:
    return lines(terms(say, table), _differences(say, table.rules))


def terms(say: Words, table: Table) -> str:
    """A table's format, rules, target and clock, on one line."""
    name = words.FORMAT_NAMES.get(table.kind)
    return dotted(name and say(name), _terms(say, table.rules, table.clock if table.format.timed else None))


def _terms(say: Words, rules: Rules, clock: Clock | None) -> str:
    return dotted(_title(say, rules), say(words.TARGET, target=rules.target), say(words.CLOCKS[clock]))


def house_rules_menu(say: Words, control: Control, rules: Rules) -> Select:
    options = (
        Option(say(name), key, say(effect), getattr(rules, key))
        for key, (name, effect) in words.HOUSE_RULES.items()
    )
    return control.menu(say(control.label), options, least=0, most=len(words.HOUSE_RULES))


def rules_screen(say: Words, rules: Rules, whose: Sentence) -> Screen:
    following = say(words.FOLLOW_OR_TRUMP if rules.trump_anytime else words.FOLLOW)
    giving = words.GIVE_TO_ALL_OR_RUN if rules.gift_to_all else words.GIVE_OR_RUN
    steps = (words.DEAL, words.STAND_OR_BEG, giving, words.PLAY, words.PEG if rules.peg else words.WIN)
    return Screen.of(
        lines(
            f"## {say(words.TITLE)}",
            say(words.AIM),
            *(
                f"{n}. {say(step, following=following, target=rules.target)}"
                for n, step in enumerate(steps, 1)
            ),
        ),
        lines(say(words.FINISH), say(words.PLAYERS)),
        lines(f"### {say(whose, rules=_title(say, rules))}", _differences(say, rules))
        if rules.house_rules
        else None,
        small(say(words.COMMANDS)),
        row(TeachMe().button(say)),
    )


def _title(say: Words, rules: Rules) -> str:
    if replace(rules, target=HOYLE.target) == HOYLE:
        return say(words.HOYLE)
    return say(words.HOUSE if rules.house_rules else words.STANDARD)


def _differences(say: Words, rules: Rules) -> str:
    return lines(*("- **{}.** {}".format(*map(say, words.HOUSE_RULES[name])) for name in rules.house_rules))
