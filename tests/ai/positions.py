"""Positions to put to the computer players."""

from functools import cache
from random import Random

from bot.ai import choose
from bot.engine import Game, Rules
from bot.engine.rules import HOUSE_RULES


def random_rules(rng, lively=False):
    return Rules(
        target=rng.randint(11, 40), lively=lively, **{name: rng.random() < 0.5 for name in HOUSE_RULES}
    )


def positions(seed, players, games, lively=False):
    """Every position of some short games under random rules, played sensibly with lapses."""
    rng = Random(f"{seed}:{players}")
    for _ in range(games):
        game = Game.new(players, seed=rng.randbytes(32), rules=random_rules(rng, lively))
        while game.turn is not None:
            yield game
            view = to_move(game)
            game = game.play(rng.choice(view.legal) if rng.random() < 0.5 else choose(view, "normal", rng))


@cache
def _choices_by_phase(players, lively):
    by_phase = {}
    for game in positions("choices", players, games=16, lively=lively):
        if len(game.legal_moves()) > 1:
            by_phase.setdefault(game.phase, []).append(game)
    return tuple(by_phase.values())


def choices(seed, players, count, lively=False):
    """Positions with more than one legal move, from all phases in turn."""
    rng, pools = Random(seed), list(_choices_by_phase(players, lively))
    pools += [max(pools, key=len)] * 3
    return [rng.choice(pools[number % len(pools)]) for number in range(count)]


def to_move(game):
    return game.view(game.turn)
