"""Hints and reviews, for a player in games against the baseline."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from bench.arena.match import ratio
from bench.arena.timing import Stopwatch
from bot.ai import choose
from bot.ai.advice import advise
from bot.ai.claims import Kind
from bot.ai.review import Review, review
from bot.engine import Game, Move, View

REVIEW_COLUMNS = (
    "Games",
    "Decisions",
    "Points a decision",
    "Mistakes",
    "From the position",
    "Line of play",
    "Neither",
)


def decisions_of(level: str, rng: Random) -> Iterator[tuple[View, Move]]:
    """Those of one game that offered a choice."""
    game = Game.new(2, seed=rng.randbytes(32))
    while (seat := game.turn) is not None:
        view = game.view(seat)
        move = choose(view, "normal" if seat else level, rng)
        if not seat and len(view.legal) > 1:
            yield view, move
        game = game.play(move)


def ask_hints(watch: Stopwatch, rng: Random) -> None:
    for view, _ in decisions_of("easy", rng):
        with watch.lap():
            advise(view, rng)


def ask_review(level: str, watch: Stopwatch, rng: Random) -> Review:
    decisions = list(decisions_of(level, rng))
    with watch.lap():
        return review(decisions, rng)


def review_cells(reviews: Sequence[Review]) -> list[str]:
    """A cell for each of REVIEW_COLUMNS. The last three share out the mistakes by their kind of reason."""
    kinds = Counter(mistake.reason[0].kind for each in reviews for mistake in each.mistakes)
    mistakes, lines, neither = kinds.total(), kinds[Kind.LINE], kinds[Kind.BEHIND]
    return [
        str(len(reviews)),
        str(sum(each.judged for each in reviews)),
        "{:.3f} ± {:.3f}".format(*ratio(reviews, lambda each: each.given_away, lambda each: each.judged)),
        str(mistakes),
        *(
            f"{count / mistakes:.1%}" if mistakes else ""
            for count in (mistakes - lines - neither, lines, neither)
        ),
    ]
