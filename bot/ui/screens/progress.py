"""The parts of a player's figures that show them getting better: the ladder, and their reviews."""

from collections.abc import Sequence

from bot.ai import LEVELS
from bot.store.ladder import Hints, Record
from bot.store.reviews import Reviewed
from bot.ui.layout.text import dotted, lines, small
from bot.ui.screens.review import points_a_decision
from bot.ui.words import Sentence, Words
from bot.ui.words import boards as words
from bot.ui.words.cards import LEVELS as LEVEL_NAMES

REVIEWS_SHOWN = 10


def ladder(say: Words, record: Record) -> str | None:
    def rung(level: str) -> str:
        told = []
        for hints, sentence in words.RUNGS.items():
            wins, losses = record[level, hints, True], record[level, hints, False]
            if wins or losses:
                told.append(say(sentence, wins=wins, games=wins + losses))
        mark = "✅" if record[level, Hints.NONE, True] else "⬜"
        return f"{mark} {say(LEVEL_NAMES[level])}: {dotted(*told) or say(words.UNPLAYED)}"

    return lines(f"**{say(words.LADDER)}**", *map(rung, LEVELS)) if record else None


def trend(say: Words, reviews: Sequence[Reviewed]) -> str | None:
    """The later half of the reviews beside the earlier. One game alone is mostly noise."""
    if not reviews:
        return small(say(words.NO_REVIEWS))

    def rate(some: Sequence[Reviewed]) -> str:
        return points_a_decision(say, sum(one.given_away for one in some), sum(one.judged for one in some))

    def told(sentence: Sentence, some: Sequence[Reviewed]) -> str | None:
        return say(sentence, points=rate(some), count=len(some)) if some else None

    half = len(reviews) // 2
    return lines(
        f"**{say(words.TREND)}**",
        dotted(told(words.LATEST_REVIEWS, reviews[half:]), told(words.EARLIER_REVIEWS, reviews[:half])),
        small(say(words.EACH_REVIEW, figures=" → ".join(rate([one]) for one in reviews))),
    )
