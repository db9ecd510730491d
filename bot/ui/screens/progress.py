"""The parts of a player's figures that show them getting better: the ladder, and their reviews."""

from collections.abc import Sequence

from bot.ai import LEVELS
from bot.sentences import Plural, Sentence
from bot.store.ladder import Hints, Record
from bot.store.reviews import Reviewed
from bot.ui.layout.text import LEVELS as LEVEL_NAMES
from bot.ui.layout.text import bold, dotted, lines, small
from bot.ui.screens.review import points_a_decision
from bot.ui.words import Words

REVIEWS_SHOWN = 10
RUNGS = {
    Hints.NONE: Sentence("won {wins:,} of {games:,}"),
    Hints.TAKEN: Sentence("with hints, {wins:,} of {games:,}"),
    Hints.UNRECORDED: Sentence("before hints were noted, {wins:,} of {games:,}"),
}
UNPLAYED = Sentence("not played yet")


def ladder(say: Words, record: Record) -> str | None:
    def rung(level: str) -> str:
        told = []
        for hints, sentence in RUNGS.items():
            wins, losses = record[level, hints, True], record[level, hints, False]
            if wins or losses:
                told.append(say(sentence, wins=wins, games=wins + losses))
        mark = "✅" if record[level, Hints.NONE, True] else "⬜"
        return f"{mark} {say(LEVEL_NAMES[level])}: {dotted(*told) or say(UNPLAYED)}"

    return lines(bold(say("Against the computer")), *map(rung, LEVELS)) if record else None


def trend(say: Words, reviews: Sequence[Reviewed]) -> str | None:
    """The later half of the reviews beside the earlier. One game alone is mostly noise."""
    if not reviews:
        return small(say("Press Review after a game, and your progress shows here."))

    def rate(some: Sequence[Reviewed]) -> str:
        return points_a_decision(say, sum(one.given_away for one in some), sum(one.judged for one in some))

    def told(sentence: Sentence, some: Sequence[Reviewed]) -> str | None:
        return say(sentence, points=rate(some), count=len(some)) if some else None

    half = len(reviews) // 2
    return lines(
        bold(say("Points given away for each decision")),
        dotted(
            told(
                Plural(
                    "**{points}** in {count} review so far", "**{points}** over your last {count} reviews"
                ),
                reviews[half:],
            ),
            told(
                Plural("{points} over the {count} before it", "{points} over the {count} before them"),
                reviews[:half],
            ),
        ),
        small(
            say(
                "Oldest first: {figures}. Less is better. Only you see this.",
                figures=" → ".join(rate([one]) for one in reviews),
            )
        ),
    )
