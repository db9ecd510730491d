"""Picks five deals in which decisions matter. Most deals play themselves, and would rank only luck.

It is part of `bot.features.deals`, but lives at the path that the manual gives players for checking a day.
"""

from collections.abc import Sequence
from heapq import nlargest
from itertools import chain, combinations, count, islice, product
from random import Random
from statistics import fmean
from typing import NamedTuple

from bot.ai import baseline, choose
from bot.ai.search import candidates
from bot.ai.tactics import SHARP
from bot.engine import Bid, Move, View
from bot.features.deals.candidate import DEALS, LEVEL, Candidate, Chosen, Line, Player, remembering

# The work is counted and not timed, so that a secret gives the same deals on any machine.
CANDIDATES, FINALISTS = 40, 3  # for each deal that is needed
CANDIDATES_APART = 1000  # between the first candidates of each five deals, so that none overlap
DECISIVE = 10  # points. A wider margin counts as this, so that no day hangs on one deal.


class Tried(NamedTuple):
    chosen: Chosen
    margins: tuple[float, ...]  # the points by which good play beats each weaker strategy


def choose_several(secret: bytes, number: int) -> list[Chosen]:
    """Any number of deals, five at a time, each five from candidates of their own."""
    fives = (choose_deals(secret, first) for first in count(0, CANDIDATES_APART))
    return [*islice(chain.from_iterable(fives), number)]


def choose_deals(secret: bytes, first: int = 0) -> list[Chosen]:
    """Five deals in the order of play, picked together so that each weak strategy loses on some."""
    halves = []
    for odd in (0, 1):
        needed = len(range(odd, DEALS, 2))
        short = filter(_is_short, (Candidate(secret, n) for n in count(first + odd, 2)))
        finalists = nlargest(needed * FINALISTS, islice(short, needed * CANDIDATES), key=_promise)
        halves.append(combinations(map(_try, finalists), needed))
    best = max(product(*halves), key=lambda day: _worst_first([*day[0], *day[1]]))
    # Sort by candidate number. Ordered by `_promise`, the trickiest deal would always come first.
    by_dealer = [sorted(tried.chosen for tried in half) for half in best]
    return [by_dealer[n % 2][n // 2] for n in range(DEALS)]


def play_through(
    secret: bytes, deals: Sequence[Chosen], levels: Sequence[str]
) -> list[list[tuple[Line, int]]]:
    """The moves and the score in each deal, for a computer entrant of each of these levels."""
    results: list[list[tuple[Line, int]]] = [[] for _ in levels]
    for deal in deals:
        candidate = Candidate(secret, deal.candidate)
        opponent = remembering(candidate.computer)
        for number, level in enumerate(levels):
            player = opponent if level == LEVEL else at_level(level, Random(secret + bytes([number])))
            results[number].append(candidate.played(player, opponent))
    return results


def at_level(level: str, rng: Random) -> Player:
    return lambda view, _: choose(view, level, rng)


def always(bids: Sequence[Bid], otherwise: Player) -> Player:
    return lambda view, line: next((bid for bid in bids if bid in view.legal), None) or otherwise(view, line)


def contrary(view: View, _: Line) -> Move:
    """A sensible move, but never the obvious one if there is another."""
    usual = baseline.move(view)
    return next((move for move in candidates(view) if move != usual), usual)


def _plain(view: View, _: Line) -> Move:
    return baseline.move(view)


def _sharp(view: View, _: Line) -> Move:
    return baseline.move(view, SHARP)


def _is_short(deal: Candidate) -> bool:
    """Whether a run finds new trumps at once, so that no hand passes nine cards or is thrown in."""
    run = deal.after().deal.run_the_cards()
    return run is not None and len(run.turned) == 2


def _promise(deal: Candidate) -> int:
    """Estimate, without search, how much a deal rewards skill: how far good heuristics beat worse ones."""
    players = (_sharp, _plain, at_level("easy", deal.chance(())), contrary)
    sharp, plain, easy, odd = (deal.played(player, _sharp)[1] for player in players)
    return sum(min(sharp - other, DECISIVE) for other in (plain, plain, easy, odd))


def _try(deal: Candidate) -> Tried:
    computer, rng = remembering(deal.computer), deal.chance(())

    def scores(player: Player, times: int = 1) -> list[int]:
        return [deal.played(player, computer)[1] for _ in range(times)]

    line, par = deal.played(computer, computer)
    # The search cannot see the other hand, so a high score may be luck. Take the lower of two runs.
    good = min(par, *scores(at_level(LEVEL, rng)))
    worse = (
        scores(at_level("easy", rng), times=2),
        scores(_plain),
        scores(contrary),
        scores(always((Bid.BEG, Bid.RUN), computer)),
        scores(always((Bid.STAND, Bid.GIVE), computer)),
    )
    margins = (fmean(min(good - score, DECISIVE) for score in found) for found in worse)
    return Tried(Chosen(deal.number, line, par), tuple(margins))


def _worst_first(day: Sequence[Tried]) -> list[float]:
    return sorted(map(sum, zip(*(tried.margins for tried in day), strict=True)))
