"""The guided hand: a stacked deck on the real engine. The learner's moves so far are its whole state."""

import random
from collections.abc import Sequence

from bot.ai import choose
from bot.engine import Game, View
from bot.engine.cards import DECK

LEARNER = 0
# Packets for the learner and the teacher in turn, and the two turned cards.
_TOP = "KC 7C 9D  AC 4C KD  4D 5H 3H  TH 9S 6S  8S  AH 2C 8D  QS 3D JC  7H"
_SCRIPT = (
    # What the learner is asked to play, and the teacher's moves after it.
    (("beg",), ("run",)),
    (("7C", "2C"), ("JC", "KD")),
    (("9D", "8D", "4D"), ("QS",)),
    (("5H",), ()),
    (("AH",), ("TH",)),
)
# The first page has no moves. Each of the next two has a bookmark in their place.
POINTS, DEAL = "points", "deal"


def on_script(moves: Sequence[str]) -> bool:
    followed = all(move in asked for move, (asked, _) in zip(moves, _SCRIPT, strict=False))
    return followed or list(moves) in ([POINTS], [DEAL])


def after(moves: Sequence[str]) -> View:
    """What the learner sees after these moves. Raises IllegalMove."""
    top = _TOP.split()
    game = Game.new(2, seed=bytes(32), dealer=1, decks=[top + [card for card in DECK if card not in top]])
    for number, move in enumerate(moves):
        game = game.play(move)
        for answer in _SCRIPT[number][1] if number < len(_SCRIPT) else ():
            game = game.play(answer)
        while not game.last_hand and (game.turn != LEARNER or len(game.view(LEARNER).hand) == 1):
            game = game.play(choose(game.view(game.turn), "normal", random.Random(0)))
    return game.view(LEARNER)
