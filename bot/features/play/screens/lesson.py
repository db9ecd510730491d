"""What a newcomer sees: the lesson, and the bot's welcome to a server."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from discord import ButtonStyle

from bot.engine import Bid
from bot.engine.cards import DECK
from bot.features.links import OpenDaily, SetUp
from bot.features.play import lesson
from bot.features.play.screens.hand import FinishHand, move_rows
from bot.features.play.screens.rules import TeachMe
from bot.sentences import Sentence
from bot.store.people import Name
from bot.ui.controls import Control
from bot.ui.pictures.table import table_picture
from bot.ui.screen import GOLD, Screen, row
from bot.ui.text import chip, chips, h2, h3, lines, small
from bot.ui.words import Words

PRACTICE_TARGET = 31
_DEAL = len(lesson.OPENING) - 1  # the step at which the cards are first shown
_CARDS = {str(card): chip(card) for card in DECK}
# A title and a text for each step. A blank such as {TH} is that card, and {led} is the teacher's lead.
STEPS = (
    (
        Sentence("The idea"),
        Sentence(
            "A **trick** is one card from each player. To **lead** is to play its first card. The highest "
            "card of that suit takes the trick.\nOne suit is special, and called **trumps**. Its cards beat "
            "all others."
        ),
    ),
    (
        Sentence("What scores"),
        Sentence(
            "Only six trumps score, for whoever takes them in a trick:\n"
            "Ten **10** · Five **5** · Ace **4**\nKing **3** · Queen **2** · Jack **1**\n"
            "They rank as usual, ace high, so the ten and five are easily caught."
        ),
    ),
    (
        Sentence("Begging"),
        Sentence(
            "The turned {8S} proposes spades as trumps, and you hold none. You could *stand* and accept "
            "that. Or *beg*: the dealer must then give you a point or find new trumps. **Press Beg.**"
        ),
    ),
    (
        Sentence("Leading"),
        Sentence(
            "The dealer *ran the cards*: three more each, and {7H} turned up, so hearts are trumps. You "
            "play first. Risk nothing yet: **lead a low club.**"
        ),
    ),
    (
        Sentence("Following suit"),
        Sentence(
            "The teacher's {JC} took that trick, worth nothing. The taker leads next: {led}. You must follow "
            "with the same suit if you can. **Play a diamond.**"
        ),
    ),
    (
        Sentence("Trumping"),
        Sentence(
            "The teacher won again, and leads {led}. You have no spades, so you may play anything. You play "
            "last, so nothing can catch your five. **Trump with** {5H} for 5 points."
        ),
    ),
    (
        Sentence("Catching the ten"),
        Sentence(
            "Those 5 points are yours. You have not seen {TH} yet. If it is the teacher's only heart, a "
            "heart lead forces it out. **Lead** {AH} and see."
        ),
    ),
    (
        Sentence("Finishing"),
        Sentence(
            "Your ace scored 4 and caught 10 more. No scoring trump is left, so nothing can change the "
            "points. Whenever that is so, one tap skips the rest. **Press Finish hand.**"
        ),
    ),
    (
        Sentence("Answering a beg"),
        Sentence(
            "Now you deal, and the teacher begs. Your {AD}, {KD} and {TD} score 17 if diamonds stay trumps. "
            "Running the cards would change trumps. Keeping them costs one point: **press Give 1 point.**"
        ),
    ),
)
_FINISHING = len(STEPS) - 2


class LessonPage(Control, name="teach"):
    """Makes a move in the lesson."""

    moves: str  # the moves so far, each preceded by a dot


class TurnLesson(Control, name="lesson"):
    """Turns the lesson's page. The page is read from the message's mark, so its id is fixed."""

    way: Literal["back", "on"]


class Practise(Control, name="practice", label=Sentence("Play the computer"), style=ButtonStyle.success):
    """Starts a practice game."""


def lesson_screen(say: Words, page: int, missed: bool = False) -> Screen:
    """One of `lesson.PAGES`. `missed` means that the learner has just tried a move not asked for."""
    moves = lesson.PAGES[page] if page > _DEAL else ()
    return replace(_playing(moves, missed, say) if page >= _DEAL else _opening(page, say), marks=(page,))


def turned(page: int, back: bool) -> int:
    """The page before or after this one. Once the cards are shown, only a move leads on."""
    if page > _DEAL:
        return page_of(lesson.PAGES[page][:-1])
    return min(max(page + (-1 if back else 1), 0), _DEAL)


def page_of(moves: tuple[str, ...]) -> int:
    """The page on which the learner has made these moves."""
    return lesson.PAGES.index(moves) if moves else _DEAL


def _opening(step: int, say: Words) -> Screen:
    return Screen.of(
        lines(_heading(step, say), say(STEPS[step][1])),
        row(
            TurnLesson("back").button(say, say("Back")) if step else None,
            TurnLesson("on").button(say, say("Next"), ButtonStyle.success),
        ),
        colour=GOLD,
    )


def _playing(moves: Sequence[str], missed: bool, say: Words) -> Screen:
    view, step = lesson.after(moves), _DEAL + len(moves)
    back = TurnLesson("back").button(say, say("Back"))
    if Bid.GIVE in view.bids:
        recap = say(
            "You scored **{points}**. Remember:\n"
            "- Only trumps score: ten 10, five 5, ace 4, king 3, queen 2, jack 1.\n"
            "- Follow suit if you can.\n"
            "- Beg with poor trumps. Give with good ones.\n"
            "- In your first game, {target} points win.",
            points=view.scores[lesson.LEARNER],
            target=PRACTICE_TARGET,
        )
        lively = say(
            "With *lively deals* I pass over dull decks, so each hand has a ten or a five to fight for."
        )
        return Screen.of(
            lines(h3(say("That's All Fives")), recap, small(lively)),
            row(back, TeachMe().button(say, say("Start again"), ButtonStyle.secondary)),
            row(Practise().button(say)),
            colour=GOLD,
        )
    names, early = (Name(say("You")), Name(say("Teacher"))), lesson.FINISH in moves
    advice = say(STEPS[step][1], led=chips(view.trick.cards), **_CARDS)
    finish = _target([*moves, lesson.FINISH]).button(say, say(FinishHand.label), ButtonStyle.success)
    return Screen.of(
        _heading(step, say),
        table_picture(say, view, names, early=early),
        lines(say("That is allowed, but try it this way first.") if missed else None, advice),
        row(finish) if step == _FINISHING else None,
        *move_rows(say, view, lambda move: _target([*moves, move]), to_move=True),
        row(back),
        colour=GOLD,
    )


def _heading(step: int, say: Words) -> str:
    title = say(STEPS[step][0])
    return h3(say("Step {step} of {steps}: {title}", step=step + 1, steps=len(STEPS), title=title))


def _target(moves: Sequence[str]) -> LessonPage:
    return LessonPage(".".join(["", *moves]))


class PlayAFriend(Control, name="friend", label=Sentence("Play a friend"), style=ButtonStyle.primary):
    """Opens a lobby."""


class PlayPartners(Control, name="partners", label=Sentence("Partners"), style=ButtonStyle.primary):
    """Opens a lobby for four."""


def welcome_screen(say: Words) -> Screen:
    return Screen.of(
        lines(
            h2(say("All Fives")),
            say(
                "A quick trick-taking card game for two to four. Catch the scoring trumps, "
                "and race to the target: "
                "31 in a quick game, or 61 in a full one. Every move is one tap."
            ),
        ),
        row(Practise().button(say), OpenDaily().button(say)),
        row(PlayAFriend().button(say), PlayPartners().button(say)),
        row(TeachMe().button(say, style=ButtonStyle.secondary), SetUp().button(say)),
        small(say("`/fives` lists everything else.")),
    )
