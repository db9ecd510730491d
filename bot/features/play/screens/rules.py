"""Screens and text that explain the rules in force at a table."""

from discord import ButtonStyle

from bot.engine import HOYLE, Rules
from bot.sentences import Sentence
from bot.tables.formats import Kind
from bot.tables.table import Clock, Table
from bot.ui.controls import Control
from bot.ui.screen import Option, Screen, Select, row
from bot.ui.text import dotted, h2, h3, lines, small
from bot.ui.words import Words

# Discord allows a menu's description 100 characters.
HOUSE_RULES = {
    "trump_anytime": (
        Sentence("Trump any time"),
        Sentence("You may trump even when you could follow a plain suit."),
    ),
    "discard_to_six": (
        Sentence("Discard to six"),
        Sentence("After a run, everyone discards face down to six, trumps last."),
    ),
    "gift_to_all": (Sentence("Gift to all"), Sentence("The gift point goes to every side but the dealer's.")),
    "turned_jack": (Sentence("Turned jack"), Sentence("The dealer scores 1 for each jack turned up.")),
    "game_point": (
        Sentence("Game point"),
        Sentence(
            "1 point for the most pips taken in a hand: "
            "any 10 is 10, A 4, K 3, Q 2, J 1, and the trump five 5."
        ),
    ),
    "peg": (
        Sentence("Peg out"),
        Sentence("Reaching the target wins on the spot. The dealer may not give a winning point."),
    ),
}
LIVELY = Sentence("Dull decks are passed over unseen, so every hand has a ten or a five to fight for.")
CLOCKS = {
    Clock.LIVE: Sentence("90 seconds a move"),
    Clock.SLOW: Sentence("24 hours a move"),
    None: Sentence("no clock"),
}
# A kind of game that is not an ordinary table is named in its lobby, and under More.
FORMAT_NAMES = {Kind.TOURNAMENT: Sentence("Tournament")}


class TeachMe(Control, name="learn", label=Sentence("Teach me"), style=ButtonStyle.success):
    """Opens the lesson."""


def summary(say: Words, rules: Rules, clock: Clock | None) -> str:
    return lines(_terms(say, rules, clock), differences(say, rules))


def terms(say: Words, table: Table) -> str:
    """A table's format, rules, target and clock, on one line."""
    name = FORMAT_NAMES.get(table.kind)
    return dotted(name and say(name), _terms(say, table.rules, table.clock if table.format.timed else None))


def _terms(say: Words, rules: Rules, clock: Clock | None) -> str:
    return dotted(_title(say, rules), say("playing to **{target}**", target=rules.target), say(CLOCKS[clock]))


def house_rules_menu(say: Words, control: Control, rules: Rules) -> Select:
    options = (
        Option(say(name), key, say(effect), getattr(rules, key))
        for key, (name, effect) in HOUSE_RULES.items()
    )
    return control.menu(say(control.label), options, least=0, most=len(HOUSE_RULES))


def rules_screen(say: Words, rules: Rules, whose: Sentence) -> Screen:
    following = say(
        Sentence("If you hold the suit led, follow it or trump. If you don't, play anything.")
        if rules.trump_anytime
        else Sentence("Follow suit if you can. If you can't, play anything.")
    )
    steps = (
        Sentence("**Deal.** Six cards each. The next card is turned up to propose trumps."),
        Sentence("**Stand or beg.** The player after the dealer *stands* to accept that suit, or *begs*."),
        Sentence(
            "**Give or run.** After a beg the dealer *gives* the beggar 1 point and keeps the suit, or "
            "*runs the cards*: three more each and a new turn-up, until another suit shows."
        ),
        Sentence(
            "**Play.** The player after the dealer leads. {following} The highest trump takes the trick, or "
            "else the highest card of the suit led. Aces are high. The taker leads next."
        ),
        Sentence("**Win.** The first to reach **{target}** wins on the spot.")
        if rules.peg
        else Sentence(
            "**Win.** When a hand ends, the highest total of **{target}** or more wins. "
            "A shared lead plays on."
        ),
    )
    return Screen.of(
        lines(
            h2(say("How to play All Fives")),
            say(
                "Take tricks that hold the scoring trumps: **10** scores 10, **5** scores 5, "
                "**A** 4, **K** 3, **Q** 2 and **J** 1. No other card scores in a trick."
            ),
            *(
                f"{n}. {say(step, following=following, target=rules.target)}"
                for n, step in enumerate(steps, 1)
            ),
        ),
        lines(
            say("When no way of playing can change a hand's points, **Finish hand** ends it in one tap."),
            say("Two or three play for themselves. Four play as partners, sitting opposite."),
        ),
        lines(h3(say(whose, rules=_title(say, rules))), differences(say, rules))
        if rules.house_rules or rules.lively
        else None,
        small(
            say(
                "`/fives new` opens a table, and `/fives new computers:1` starts a practice game. "
                "Move with the buttons on your hand, or `/fives play`. `/fives resign` gives up."
            )
        ),
        row(TeachMe().button(say)),
    )


def _title(say: Words, rules: Rules) -> str:
    if not rules.house_rules:
        return say(Sentence("Lively deals") if rules.lively else Sentence("Standard rules"))
    title = Sentence("Hoyle rules") if rules.house_rules == HOYLE.house_rules else Sentence("House rules")
    return say("{rules} with lively deals", rules=say(title)) if rules.lively else say(title)


def differences(say: Words, rules: Rules) -> str:
    named = [(Sentence("Lively deals"), LIVELY)] * rules.lively + [HOUSE_RULES[n] for n in rules.house_rules]
    return lines(*(f"- **{say(name)}.** {say(effect)}" for name, effect in named))
