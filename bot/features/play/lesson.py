"""The lesson's game: one guided hand and the next one's bids, from stacked decks on the real engine.

The lesson's only state is the list of the learner's moves so far.
"""

import random
from collections.abc import Sequence
from functools import reduce

from bot.ai import choose
from bot.engine import Bid, Game, View
from bot.engine.cards import DECK
from bot.engine.settled import playout

LEARNER = 0
# The top of each deal's deck: three cards for the eldest and the dealer in turn, and the turned cards.
_TOPS = (
    "KC 7C 9D  AC 4C KD  4D 5H 3H  TH 9S 6S  8S  AH 2C 8D  QS 3D JC  7H",
    "9C 4H 8S  AD KD TD  JH 3S 6C  2D 7S 8H  6D",
)
_SCRIPT = (
    # What the learner is asked to play, and the teacher's moves after it.
    (("beg",), ("run",)),
    (("7C", "2C"), ("JC", "KD")),
    (("9D", "8D", "4D"), ("QS",)),
    (("5H",), ()),
    (("AH",), ("TH",)),
)
# Placeholder moves that identify the second and third pages, which come before any real move.
POINTS, DEAL = "points", "deal"
FINISH = "finish"


def on_script(moves: Sequence[str]) -> bool:
    """Whether the learner has made only moves that the lesson asked for."""
    followed = all(move in asked for move, (asked, _) in zip(moves, _SCRIPT, strict=False))
    return (followed and Bid.RUN not in moves) or list(moves) in ([POINTS], [DEAL])


def after(moves: Sequence[str]) -> View:
    """What the learner sees after these moves. Raises IllegalMove."""
    decks = [top + [card for card in DECK if card not in top] for top in map(str.split, _TOPS)]
    game = Game.new(2, seed=bytes(32), dealer=1, decks=decks)
    for number, move in enumerate(moves):
        answers = _SCRIPT[number][1] if number < len(_SCRIPT) else ()
        game = reduce(Game.play, playout(game) if move == FINISH else (move, *answers), game)
        while not game.last_hand and (game.turn != LEARNER or len(game.view(LEARNER).hand) == 1):
            game = game.play(choose(game.view(game.turn), "normal", random.Random(0)))
        if game.last_hand and not game.deal.bids:
            game = game.play(Bid.BEG)
    return game.view(LEARNER)
