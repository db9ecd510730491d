"""Swiss standings and pairing. Pure."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import combinations
from typing import NamedTuple

from bot.store.tournaments import Pairing

BYE = -1
JITTER = 16


class Standing(NamedTuple):
    place: int
    entrant: int
    points: float
    buchholz: float  # the points of everyone whom they have met
    margin: int


def rounds_for(entrants: int) -> int:
    """Enough that only one can win every game. Three or four entrants all play one another."""
    return max(3, (entrants - 1).bit_length())


def points_of(pairings: Sequence[Pairing]) -> dict[int, float]:
    points: dict[int, float] = defaultdict(float)
    for pairing in pairings:
        for entrant, won in zip(pairing.entrants, pairing.points, strict=False):
            points[entrant] += won
    return points


def standings(entrants: Collection[int], pairings: Sequence[Pairing]) -> list[Standing]:
    """Those who are level on all three figures share a place."""
    points, buchholz, margin = points_of(pairings), defaultdict[int, float](float), Counter[int]()
    for game in pairings:
        if game.second is not None and game.outcome:
            for own, other, sign in ((game.first, game.second, 1), (game.second, game.first, -1)):
                buchholz[own] += points[other]
                margin[own] += sign * game.margin
    figures = {entrant: (points[entrant], buchholz[entrant], margin[entrant]) for entrant in entrants}
    best = sorted(figures.values(), reverse=True)
    return sorted(Standing(best.index(own) + 1, entrant, *own) for entrant, own in figures.items())


def pair(
    entrants: Sequence[int], pairings: Sequence[Pairing], rng: random.Random
) -> list[tuple[int, int | None]] | None:
    """The next round, from the top table down to the bye. Of each pair, the first deals first.

    None if there is no way to pair everyone.
    """
    import rustworkx  # Most runs never need it.

    halves = Counter({entrant: int(2 * points) for entrant, points in points_of(pairings).items()})
    met = {frozenset(pairing.entrants) for pairing in pairings}
    byes = Counter(pairing.first for pairing in pairings if pairing.second is None)
    dealt = Counter(pairing.first for pairing in pairings if pairing.second is not None)
    dealt.subtract(pairing.second for pairing in pairings if pairing.second is not None)
    if len(entrants) < 2:
        return None

    # Each concern outweighs the sum, over the whole round, of all that come after it.
    clash = JITTER * len(entrants)
    gap = clash * len(entrants) * (1 + max(n * n for n in (0, *dealt.values())))
    costs = {
        (a, b): gap * (halves[a] - halves[b]) ** 2
        + clash * max(0, dealt[a] * dealt[b])
        + rng.randrange(JITTER)
        for a, b in combinations(entrants, 2)
        if frozenset((a, b)) not in met
    }
    if len(entrants) % 2:
        fewest = min(byes[entrant] for entrant in entrants)
        below_all = min(halves[entrant] for entrant in entrants) - 2
        for entrant in (entrant for entrant in entrants if byes[entrant] == fewest):
            costs[entrant, BYE] = gap * (halves[entrant] - below_all) ** 2 + rng.randrange(JITTER)

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    nodes, most = (
        {entrant: graph.add_node(entrant) for entrant in (*entrants, BYE)},
        max(costs.values(), default=0),
    )
    graph.add_edges_from([(nodes[a], nodes[b], most + 1 - cost) for (a, b), cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    if 2 * len(matching) < len(entrants):
        return None
    pairs = [
        sorted((graph[a], graph[b]), key=lambda one: (one == BYE, dealt[one], rng.random()))
        for a, b in sorted(map(sorted, matching))
    ]
    pairs.sort(key=lambda two: (BYE in two, -halves[two[0]] - halves[two[1]]))
    return [(first, None if second == BYE else second) for first, second in pairs]
