"""Hints and reviews, for a player in games against the baseline."""

from collections.abc import Iterator, Sequence
from random import Random

from bench.arena.match import ratio
from bench.arena.timing import Stopwatch
from bot.ai import choose
from bot.ai.advice import advise
from bot.ai.reasons import ClaimKind
from bot.ai.review import Review, review
from bot.engine import Game, Move, View

REVIEW_COLUMNS = ("Games", "Decisions", "Points a decision", "Mistakes", "From the position")


def decisions_of(level: str, rng: Random) -> Iterator[tuple[View, Move]]:
    """The decisions of seat 0 that offered a choice, in one game against the baseline."""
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
    """A cell for each of REVIEW_COLUMNS. The last is the share of mistakes in which a fault was found."""
    mistakes = [mistake for each in reviews for mistake in each.mistakes]
    explained = sum(mistake.reason[0].kind is not ClaimKind.BEHIND for mistake in mistakes)
    return [
        str(len(reviews)),
        str(sum(each.judged for each in reviews)),
        "{:.3f} ± {:.3f}".format(*ratio(reviews, lambda each: each.given_away, lambda each: each.judged)),
        str(len(mistakes)),
        f"{explained / len(mistakes):.1%}" if mistakes else "",
    ]
