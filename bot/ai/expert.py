"""The `expert` level: a learned policy where it was trained, and `hard` elsewhere.

`bot.ai.learned` loads numpy, so it is imported only inside the functions, which run in a worker.
"""

from collections.abc import Sequence
from random import Random

from bot.ai import search
from bot.ai.knowledge import Knowledge
from bot.ai.trial import Trial
from bot.engine import Bid, Move, View

CLOSING = 15  # points from the target, within which the chance of winning may call for another move
FIRST_SAMPLES, MORE_SAMPLES = 64, 400
WORK = 130_000  # cards played in rollouts, a move
OVERRULES = 1.5  # standard errors, by which a move must beat the policy's


def trained_for(view: View) -> bool:
    return view.players == 2 and not view.rules.house_rules


def move(view: View, rng: Random) -> Move:
    if not trained_for(view) or search.nothing_at_stake(view):
        return search.move(view, rng)
    from bot.ai.learned.seat import policy_move

    usual = policy_move(view)
    # The policy knows nothing of the totals, and it is least sure in the long hands that follow a run.
    if max(view.scores) + CLOSING >= view.rules.target or Bid.RUN in view.bids:
        return _checked(view, usual, rng)
    return usual


def _checked(view: View, usual: Move, rng: Random) -> Move:
    """The policy's move, unless a trial finds a better one."""
    alike = Knowledge(view).alike(usual)
    trial = best_trial(view, [usual, *(move for move in search.candidates(view) if move not in alike)], rng)
    for count in (FIRST_SAMPLES, MORE_SAMPLES):
        if len(trial.moves) > 1:
            trial.sample(count, WORK)
            trial.moves = [
                move for move in trial.moves if move is usual or search.may_beat(trial, move, usual)
            ]
    leader = trial.ranked()[0]
    return leader if leader is not usual and trial.gap_in_worth(leader, usual).exceeds(OVERRULES) else usual


def best_trial(view: View, moves: Sequence[Move], rng: Random) -> Trial:
    """A trial of `moves` that is played out by the strongest player there is for the view's game."""
    if not trained_for(view):
        return Trial(view, moves, rng)
    from bot.ai.learned.seat import PolicyTrial

    return PolicyTrial(view, moves, rng)
