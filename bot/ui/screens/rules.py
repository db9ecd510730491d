"""The rules, as they stand at one table."""

from dataclasses import replace

from discord import ButtonStyle

from bot.engine import HOYLE, Rules
from bot.tables.clock import Clock
from bot.ui.layout.controls import Control
from bot.ui.layout.screen import Screen, row
from bot.ui.layout.text import dotted, lines, small
from bot.ui.words import Sentence, Words
from bot.ui.words import rules as words


class TeachMe(Control, name="learn", label="Teach me", style=ButtonStyle.success):
    """Opens the lesson."""


def summary(say: Words, rules: Rules, clock: Clock) -> str:
    target = say(words.TARGET, target=rules.target)
    return lines(dotted(_title(say, rules), target, say(words.CLOCKS[clock])), _differences(say, rules))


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
        say(words.PLAYERS),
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
