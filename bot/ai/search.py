"""The `hard` and `expert` levels: the sensible moves are simulated in batches, and clear losers drop out."""

from random import Random

from bot.ai import baseline, bits
from bot.ai.bits import BEATS, BIT, CARD, NUMBER, PIPS, PLAIN_SUITS, POINTS, SCORING, SUIT, TRUMPS
from bot.ai.simulation import Simulation
from bot.ai.tactics import SHARP
from bot.engine import Card, Move, View

WORK = 80_000  # the most cards played in rollouts for a move
SAMPLES = 768  # the most guesses at the hidden cards for a move
BATCH = 32  # guesses between one dropping of moves and the next
CLEAR = 2.0  # standard errors behind the leader, at which a move drops out
NEGLIGIBLE = 0.02  # points, too few to go on sampling for


def move(view: View, rng: Random, budget: int = 1) -> Move:
    """The best move found. `budget` multiplies WORK, SAMPLES and the size of the first batch."""
    moves = candidates(view)
    if len(moves) == 1 or nothing_at_stake(view):
        return moves[0]
    simulation = Simulation(view, moves, rng)
    work, samples = budget * WORK, budget * SAMPLES
    simulation.sample(budget * BATCH, work)
    while len(simulation.moves) > 1 and simulation.samples < samples and simulation.work < work:
        simulation.sample(BATCH, work)
        leader, *rest = simulation.ranked()
        simulation.moves = [leader, *(other for other in rest if may_beat(simulation, other, leader))]
    return simulation.ranked()[0]


def may_beat(simulation: Simulation, move: Move, leader: Move) -> bool:
    """Whether more guesses could yet show `move` to be the better one."""
    gap = simulation.gap_in_utility(leader, move)
    return gap.mean + NEGLIGIBLE < CLEAR * gap.error


def nothing_at_stake(view: View) -> bool:
    """Whether the seat can see that no point is left to win in this hand."""
    return not (view.rules.game_point or bits.live_cards(view) & SCORING or view.trick.points(view.trumps))


def candidates(view: View) -> list[Move]:
    """The moves worth simulating. The one that `tactics` picks comes first, so that it wins a tie.

    Of cards that are as good as equal only one is tried. Of a plain suit, only the lowest and
    highest are, and the two on either side of the trick's best card.
    """
    cards = [card for card in view.legal if isinstance(card, Card)]
    usual = baseline.move(view, SHARP)
    if not isinstance(usual, Card):
        return [usual, *(bid for bid in view.legal if bid is not usual)]
    legal, best = bits.mask_of(cards, view.trumps), bits.OpenTrick.of(view.trick, view.trumps).best
    rivals = bits.unseen_cards(view) | BIT[best]
    worth = PIPS if view.rules.game_point else POINTS
    numbers = bits.numbers_in(legal & TRUMPS)
    for suit in PLAIN_SUITS:
        for part in (legal & suit & BEATS[best], legal & suit & ~BEATS[best]):
            held = bits.numbers_in(part)
            numbers += held[:1] + held[-1:]
    unlike: dict[tuple[int, int, int], Move] = {}
    for number in (NUMBER[view.trumps][usual], *sorted(numbers, reverse=True)):
        unlike.setdefault((SUIT[number], BEATS[number] & rivals, worth[number]), CARD[view.trumps][number])
    return list(unlike.values())
