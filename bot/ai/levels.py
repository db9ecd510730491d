"""The levels behind one door."""

from random import Random

from bot.ai import baseline, beginner, search
from bot.ai.position import require_turn
from bot.engine import Move, View

LEVELS = ("easy", "normal", "hard", "expert")
EXPERT_BUDGET = 6  # times the search that `hard` may do


def choose(view: View, level: str, rng: Random) -> Move:
    """A legal move for the view's seat. Equal arguments give equal moves, in any process.

    Raises ValueError for an unknown level, or a view whose seat is not to move.
    """
    if level not in LEVELS:
        raise ValueError(f"level must be one of {', '.join(LEVELS)}")
    require_turn(view)
    if len(view.legal) == 1:
        return view.legal[0]
    if level == "easy":
        return beginner.move(view, rng)
    if level == "normal":
        return baseline.move(view)
    return search.move(view, rng, EXPERT_BUDGET if level == "expert" else 1)
