"""The time that hints and reviews take, for a beginner in a game against the baseline."""

from collections.abc import Iterator
from random import Random

from bench.arena.timing import Stopwatch
from bot.ai import choose
from bot.ai.advice import advise
from bot.ai.review import review
from bot.engine import Game, Move, View


def _beginners_decisions(rng: Random) -> Iterator[tuple[View, Move]]:
    game = Game.new(2, seed=rng.randbytes(32))
    while (seat := game.turn) is not None:
        view = game.view(seat)
        move = choose(view, "normal" if seat else "easy", rng)
        if not seat and len(view.legal) > 1:
            yield view, move
        game = game.play(move)


def ask_hints(watch: Stopwatch, rng: Random) -> None:
    for view, _ in _beginners_decisions(rng):
        with watch.lap():
            advise(view, rng)


def ask_review(watch: Stopwatch, rng: Random) -> None:
    decisions = list(_beginners_decisions(rng))
    with watch.lap():
        review(decisions, rng)
