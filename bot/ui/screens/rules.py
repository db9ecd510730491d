"""The rules, as they stand at one table."""

from dataclasses import replace

from discord import ButtonStyle

from bot.engine import HOYLE, Rules
from bot.tables.clock import Clock
from bot.ui.screen import Button, Screen, action, row
from bot.ui.text import lines

# Discord allows a menu's description 100 characters.
HOUSE_RULES = {
    "trump_anytime": ("Trump any time", "You may trump even when you could follow a plain suit."),
    "discard_to_six": ("Discard to six", "After a run, everyone discards face down to six, trumps last."),
    "gift_to_all": ("Gift to all", "The gift point goes to every side but the dealer's."),
    "turned_jack": ("Turned jack", "The dealer scores 1 for each jack turned up."),
    "game_point": (
        "Game point",
        "1 point for the most pips taken in a hand: any 10 is 10, A 4, K 3, Q 2, J 1, and the trump five 5.",
    ),
    "peg": ("Peg out", "Reaching the target wins on the spot. The dealer may not give a winning point."),
}
CLOCKS = {Clock.LIVE: "90 seconds a move", Clock.SLOW: "24 hours a move"}


def title(rules: Rules) -> str:
    if replace(rules, target=HOYLE.target) == HOYLE:
        return "Hoyle rules"
    return "House rules" if rules.house_rules else "Standard rules"


def differences(rules: Rules) -> str:
    return lines(*("- **{}.** {}".format(*HOUSE_RULES[name]) for name in rules.house_rules))


def rules_screen(rules: Rules, where: str) -> Screen:
    """`where` says whose rules these are, such as "at this table"."""
    follow = "Follow suit if you can. If you can't, play anything."
    if rules.trump_anytime:
        follow = "If you hold the suit led, follow it or trump. If you don't, play anything."
    win = f"When a hand ends, the highest total of **{rules.target}** or more wins. A shared lead plays on."
    if rules.peg:
        win = f"The first to reach **{rules.target}** wins on the spot."
    receiver = "the dealer's opponents" if rules.gift_to_all else "the beggar"
    return Screen.of(
        lines(
            "## How to play All Fives",
            "Take tricks that hold the scoring trumps: **10** scores 10, **5** scores 5, "
            "**A** 4, **K** 3, **Q** 2 and **J** 1. No other card scores in a trick.",
            "1. **Deal.** Six cards each. The next card is turned up to propose trumps.",
            "2. **Stand or beg.** The player after the dealer *stands* to accept that suit, or *begs*.",
            f"3. **Give or run.** After a beg the dealer *gives* {receiver} 1 point and keeps the suit, or "
            "*runs the cards*: three more each and a new turn-up, until another suit shows.",
            f"4. **Play.** The player after the dealer leads. {follow} The highest trump takes the trick, or "
            "else the highest card of the suit led. Aces are high. The taker leads next.",
            f"5. **Win.** {win}",
        ),
        "Two or three play for themselves. Four play as partners, sitting opposite.",
        lines(f"### {title(rules)} {where}", differences(rules)) if rules.house_rules else None,
        "-# `/fives new` opens a table, and `/fives new computers:1` starts a practice game. Move with the "
        "buttons on your hand, or `/fives play`. `/fives resign` gives up.",
        row(Button("Teach me", action("learn"), ButtonStyle.success)),
    )
