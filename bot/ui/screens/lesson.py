"""The guided hand's pages. `tables/lesson.py` deals it and plays the teacher."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from discord import ButtonStyle

from bot.engine import Bid, View
from bot.engine.cards import DECK
from bot.store.people import Name
from bot.tables import lesson
from bot.ui.layout.controls import Control
from bot.ui.layout.screen import GOLD, MARK_RANGE, Screen, row
from bot.ui.layout.text import chip, lines
from bot.ui.pictures.table import table_picture
from bot.ui.screens.hand import Finish, move_rows
from bot.ui.words import Words
from bot.ui.words import lesson as words

PRACTICE_TARGET = 31
_OPENING: list[list[str]] = [[], [lesson.POINTS], [lesson.DEAL]]  # the pages before the first move
_DEAL = len(_OPENING) - 1
# What a learner can press. Each is a hexadecimal digit of a mark, so there is room for no more.
_TAKEN = (lesson.POINTS, lesson.DEAL, "beg", *lesson.after(["beg"]).hand, lesson.FINISH, "give", "run")
_PLAYING_OUT, _ANSWERING = len(words.STEPS) - 2, len(words.STEPS) - 1  # the last two steps
_CARDS = {str(card): chip(card) for card in DECK}


class LessonPage(Control, name="teach"):
    moves: str  # so far, each after a dot


class TurnLesson(Control, name="lesson"):
    """The page's marks hold its moves."""

    way: Literal["back", "on"]


class Practise(Control, name="practice", label="Play the computer", style=ButtonStyle.success):
    """Starts a practice game."""


def lesson_screen(say: Words, moves: Sequence[str], missed: bool = False) -> Screen:
    """`missed` says that the learner has just tried another move than the one asked for."""
    number = sum((_TAKEN.index(move) + 1) * 16**place for place, move in enumerate(moves))
    return replace(_page(list(moves), missed, say), marks=divmod(number, MARK_RANGE))


def turned(marks: Sequence[int], back: bool) -> list[str]:
    """The page before or after the one that carries these marks."""
    digits = f"{marks[0] * MARK_RANGE + marks[1]:x}".strip("0")
    moves = [_TAKEN[int(digit, 16) - 1] for digit in reversed(digits)]
    if moves in _OPENING:
        return _OPENING[min(max(_OPENING.index(moves) + (-1 if back else 1), 0), _DEAL)]
    return moves[:-1] or _OPENING[_DEAL]


def _page(moves: list[str], missed: bool, say: Words) -> Screen:
    if moves not in _OPENING:
        return _playing(moves, missed, say)
    step = _OPENING.index(moves)
    if missed or step == _DEAL:
        return _playing([], missed, say)
    return Screen.of(
        lines(_heading(step, say), say(words.STEPS[step][1])),
        row(
            TurnLesson("back").button(say, say(words.BACK)) if step else None,
            TurnLesson("on").button(say, say(words.NEXT), ButtonStyle.success),
        ),
        colour=GOLD,
    )


def _playing(moves: list[str], missed: bool, say: Words) -> Screen:
    view, step = lesson.after(moves), _DEAL + len(moves)
    back = TurnLesson("back").button(say, say(words.BACK))
    if Bid.GIVE in view.bids:
        recap = say(words.RECAP, points=view.scores[lesson.LEARNER], target=PRACTICE_TARGET)
        return Screen.of(
            lines(f"### {say(words.RECAP_TITLE)}", recap),
            row(back, _target([]).button(say, say(words.AGAIN))),
            row(Practise().button(say)),
            colour=GOLD,
        )
    names, early = (Name(say(words.LEARNER)), Name(say(words.TEACHER))), lesson.FINISH in moves
    shown = _ANSWERING if view.last_hand else min(step, _PLAYING_OUT)
    advice = (
        _advice(view, say)
        if shown < step and not view.last_hand
        else say(words.STEPS[shown][1], led=_led(view), **_CARDS)
    )
    finish = _target([*moves, lesson.FINISH]).button(say, say(Finish.label), ButtonStyle.success)
    return Screen.of(
        _heading(shown, say),
        table_picture(say, view, names, early=early),
        lines(say(words.MISSED) if missed else None, advice),
        row(finish) if shown == _PLAYING_OUT else None,
        *move_rows(say, view, lambda move: _target([*moves, move]), to_move=True),
        row(back),
        colour=GOLD,
    )


def _led(view: View) -> str | None:
    return chip(view.trick.cards[0]) if view.trick.plays else None


def _advice(view: View, say: Words) -> str:
    """For a learner who plays on, though the hand could be finished."""
    led = _led(view)
    follows = any(card.suit is view.trick.led for card in view.hand)
    prompt = words.YOU_FOLLOW if follows else words.YOU_CANNOT_FOLLOW if led else words.YOU_LEAD
    return lines(say(prompt, led=led), say(words.LAST_CHOICE) if len(view.hand) == 2 else None)


def _heading(step: int, say: Words) -> str:
    title = say(words.STEPS[step][0])
    return f"### {say(words.HEADING, step=step + 1, steps=len(words.STEPS), title=title)}"


def _target(moves: Sequence[str]) -> LessonPage:
    return LessonPage(".".join(["", *moves]))
