"""The guided hand's words. `tables/lesson.py` deals it and plays the teacher."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.tables import lesson
from bot.ui.pictures.table import table_picture
from bot.ui.screen import GOLD, Button, Screen, action, row
from bot.ui.screens.hand import move_rows
from bot.ui.story import Story
from bot.ui.text import chips, lines, with_chips

NAMES = ("You", "Teacher")
_STEPS = (
    (
        "Begging",
        "Only trumps score. The turned 8♠ proposes spades, and you hold none. You could *stand* and accept "
        "that. Better to *beg*: the dealer must then give you a point or find new trumps. **Press Beg.**",
    ),
    (
        "Leading",
        "The dealer *ran the cards*: three more each, and 7♥ turned up. Hearts are trumps, and your scoring "
        "ones show their points. The highest card of the suit led takes a trick, unless someone trumps it. "
        "Start with nothing at stake: **lead a low club.**",
    ),
    (
        "Following suit",
        "The teacher took that trick, worth nothing, and so leads next. You must follow suit when you can, "
        "which is why only your diamonds are lit. **Play a diamond.**",
    ),
    (
        "Trumping",
        "You have no spades, so you may play anything, and any trump beats any plain card. You play last, so "
        "nothing can catch your five. **Trump with** 5♥ and bank its 5 points.",
    ),
    (
        "Catching the ten",
        "The 10 of trumps is the big prize, and you have not seen it yet. If the teacher's only heart is the "
        "10, a heart lead forces it out. **Lead** A♥ and see.",
    ),
)
_FREE_PLAY = (
    "Playing it out",
    "Your ace scored 4 and caught 10 more. The rest is yours: **play any lit card.**",
)


def lesson_screen(moves: Sequence[str], missed: bool = False) -> Screen:
    view = lesson.after(moves)
    story = Story(view, NAMES)
    if view.last_hand:
        return Screen.of(
            lines("## That's All Fives", story.past()),
            "In a real game the deal now passes left, and play goes on until a hand ends with someone on "
            "**61** or more. "
            "Try `/fives new computers:1` for a practice game with hints.",
            row(Button("Start again", action("teach", ""), ButtonStyle.secondary)),
            colour=GOLD,
        )
    step = min(len(moves), len(_STEPS))
    title, advice = (*_STEPS, _FREE_PLAY)[step]
    if len(moves) > len(_STEPS):
        advice = "No scoring trump is left, so play as you like. The last trick plays itself."
    return Screen.of(
        lines(f"### Lesson {step + 1} of {len(_STEPS) + 1}: {title}", story.trumps(), story.scores()),
        table_picture(view, NAMES),
        lines(story.past(), f"Your cards: {chips(view.hand)}", story.trick()),
        f"{'That move is allowed, but try it this way first. ' * missed}{with_chips(advice)}",
        *move_rows(view, lambda move: action("teach", ".".join(["", *moves, move])), to_move=True),
        colour=GOLD,
    )
