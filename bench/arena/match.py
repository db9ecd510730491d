"""One player against another, with each seed played from every side of the table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from typing import TypeVar

from bench.arena.players import Player
from bot.engine import Game, Rules
from bot.engine.rules import side_count, side_of

T = TypeVar("T")


@dataclass
class Round:
    """The games of one seed, from the challenger's point of view."""

    games: int = 0
    wins: int = 0
    hands: int = 0
    margin: float = 0.0  # its total less the mean of the other sides'


def play_round(challenger: Player, opponent: Player, players: int, rules: Rules, seed: str) -> Round:
    result, sides = Round(), side_count(players)
    for side in range(sides):
        game = Game.new(players, seed=Random(seed).randbytes(32), rules=rules)
        rngs = [Random(f"{seed}:{side}:{seat}") for seat in range(players)]
        while (seat := game.turn) is not None:
            player = challenger if side_of(seat, players) == side else opponent
            game = game.play(player(game.view(seat), rngs[seat]))
        own = game.scores[side]
        result.games += 1
        result.wins += game.winner == side
        result.hands += game.hand_number
        result.margin += own - (sum(game.scores) - own) / (sides - 1)
    return result


def play_match(
    challenger: Player, opponent: Player, players: int, rules: Rules, games: int, seed: str
) -> Iterator[Round]:
    """At least `games` games, and at least two rounds, as one has no spread."""
    for number in range(max(2, -(-games // side_count(players)))):
        yield play_round(challenger, opponent, players, rules, f"{seed}:{number}")


def ratio(
    rounds: Sequence[T], top: Callable[[T], float], bottom: Callable[[T], float]
) -> tuple[float, float]:
    """A ratio of sums and half its 95% interval. Games on one seed are related, so the unit is the round."""
    total = sum(map(bottom, rounds))
    value = sum(map(top, rounds)) / total
    squares = sum((top(each) - value * bottom(each)) ** 2 for each in rounds)
    return value, 1.96 * sqrt(squares * len(rounds) / (len(rounds) - 1)) / total


def win_rate(rounds: Sequence[Round]) -> tuple[float, float]:
    return ratio(rounds, lambda each: each.wins, lambda each: each.games)


def points_a_hand(rounds: Sequence[Round]) -> tuple[float, float]:
    return ratio(rounds, lambda each: each.margin, lambda each: each.hands)
