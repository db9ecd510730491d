"""One deal of a secret, played alone against `hard`. Stored attempts depend on how it deals and answers.

Search processes import this, so it imports no database and no event loop.
"""

import hmac
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import accumulate, takewhile
from random import Random
from typing import NamedTuple

from bot.ai import choose
from bot.engine import Game, Move, View
from bot.engine.settled import is_settled

DEALS = 5
PLAYER, COMPUTER = 0, 1
LEVEL = "hard"
Line = tuple[Move, ...]  # both seats' moves in one deal
Player = Callable[[View, Line], Move]


class Chosen(NamedTuple):
    candidate: int  # which of the secret's deals it is
    line: Line  # how the computer plays it from both seats
    par: int


@dataclass(frozen=True, slots=True)
class Candidate:
    """One of the deals that a secret gives. The computer deals the even ones, and the player the odd."""

    secret: bytes = field(repr=False)
    number: int

    def after(self, line: Sequence[Move] = ()) -> Game:
        dealer = PLAYER if self.number % 2 else COMPUTER
        return reduce(Game.play, line, Game.new(2, seed=self._drawn("cards"), dealer=dealer))

    def chance(self, line: Sequence[Move]) -> Random:
        """The computer's randomness after these moves, so that equal moves meet equal answers."""
        return Random(self._drawn(" ".join(["chance", *line])))

    def computer(self, view: View, line: Line) -> Move:
        return choose(view, LEVEL, self.chance(line))

    def answered(self, line: Line, auto_play: bool) -> Line:
        """Extend `line` until the player must choose or the deal ends. A last card is auto-played."""
        game = self.after(line)
        while not is_over(game):
            view = game.view(game.turn)
            forced = len(view.legal) == 1 and (auto_play or len(view.hand) == 1)
            if view.seat == PLAYER and not forced:
                break
            line = (*line, self.computer(view, line))
            game = game.play(line[-1])
        return line

    def decisions(self, line: Line) -> list[tuple[View, Move]]:
        """The player's moves up to where the hand was settled, each with what they could see."""
        games = accumulate(line, Game.play, initial=self.after())
        turns = ((game, move) for game, move in zip(games, line, strict=False) if game.turn == PLAYER)
        return [
            (game.view(PLAYER), move) for game, move in takewhile(lambda turn: not is_settled(turn[0]), turns)
        ]

    def played(self, player: Player, computer: Player) -> tuple[Line, int]:
        """Play the whole deal between these two, and return its moves and its score."""
        game, line = self.after(), list[Move]()
        while not is_over(game):
            seat = game.deal.turn
            line.append((player, computer)[seat](game.view(seat), tuple(line)))
            game = game.play(line[-1])
        return tuple(line), score(game)

    def _drawn(self, purpose: str) -> bytes:
        return hmac.digest(self.secret, f"{self.number}:{purpose}".encode(), "sha256")


def is_over(game: Game) -> bool:
    return game.last_hand is not None


def score(game: Game) -> int:
    return game.scores[PLAYER] - game.scores[COMPUTER]


def remembering(computer: Player) -> Player:
    """The computer with its answers cached, so that trying several players on one deal searches less."""
    answers: dict[Line, Move] = {}

    def answer(view: View, line: Line) -> Move:
        if line not in answers:
            answers[line] = computer(view, line)
        return answers[line]

    return answer
