"""The lesson's game: one guided hand and the next one's bids, from stacked decks on the real engine.

The lesson's only state is the list of the learner's moves so far.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import product

from bot.engine import Game, View
from bot.engine.cards import DECK
from bot.engine.settled import playout

LEARNER, FINISH = 0, "finish"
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
    ((FINISH,), ("beg",)),
    (("give",), ()),
)
# Each page is known by the moves that lead to it. The second and third come before any, so have placeholders.
OPENING: list[tuple[str, ...]] = [(), ("points",), ("deal",)]
PAGES = OPENING + [
    moves for made in range(len(_SCRIPT)) for moves in product(*(asked for asked, _ in _SCRIPT[: made + 1]))
]


def after(moves: Sequence[str]) -> View:
    """What the learner sees after these moves, which the script must have asked for."""
    decks = [top + [card for card in DECK if card not in top] for top in map(str.split, _TOPS)]
    game = Game.new(2, seed=bytes(32), dealer=1, decks=decks)
    for move, (_, answers) in zip(moves, _SCRIPT, strict=False):
        game = reduce(Game.play, [*(playout(game) if move == FINISH else [move]), *answers], game)
    return game.view(LEARNER)
