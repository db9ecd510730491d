"""Choosing a round of matches so that the later rounds stay possible. Pure.

A `field` is the entrants' numbers in ascending order, with `BYE` first if they would otherwise be odd.
"""

import heapq
import random
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, islice

BYE = -1
SCHEDULE_TRIES = 100  # random schedules to draw before concluding that no longer one exists
MOST_CANDIDATES = 30  # ways of pairing a round that are tested for what they leave possible

Match = tuple[int, int]  # the lower number first, so a bye is (BYE, entrant)


def allowed_matches(field: list[int], past: list[Match]) -> list[Match]:
    """The matches that may be made: no two meet twice, and a bye goes to one who has had fewest."""
    times = Counter(past)
    fewest_byes = min(times[BYE, entrant] for entrant in field if entrant != BYE)
    return [(a, b) for a, b in combinations(field, 2) if times[a, b] == (fewest_byes if a == BYE else 0)]


def choose_round(
    field: list[int], past: list[Match], costs: dict[Match, int], later_rounds: int, rng: random.Random
) -> list[Match]:
    """The cheapest round that does not shorten the tournament. Empty if there is no round at all."""
    # Dirac's theorem: a field can always be paired while everyone may still meet half of it.
    choices = Counter(one for match in costs for one in match)
    fewest = min(choices[one] for one in field)
    if fewest - later_rounds >= len(field) / 2:
        return _cheapest_round(field, costs)
    if not (schedule := _longest_schedule(field, past, 1 + later_rounds, rng)):
        return []
    later = len(schedule) - 1
    for matches in islice(_rounds_by_cost(field, costs), MOST_CANDIDATES):
        if len(_longest_schedule(field, past + matches, later, rng)) == later:
            return matches
    return schedule[0]


def _longest_schedule(
    field: list[int], past: list[Match], rounds: int, rng: random.Random
) -> list[list[Match]]:
    """As many further rounds as random draws can find, up to `rounds`."""
    longest: list[list[Match]] = []
    for _ in range(SCHEDULE_TRIES):
        schedule: list[list[Match]] = []
        made = list(past)
        while len(schedule) < rounds and (
            matches := _cheapest_round(field, {m: rng.getrandbits(8) for m in allowed_matches(field, made)})
        ):
            schedule.append(matches)
            made += matches
        longest = max(longest, schedule, key=len)
        if len(longest) == rounds:
            break
    return longest


def _rounds_by_cost(field: list[int], costs: dict[Match, int]) -> Iterator[list[Match]]:
    """Every way to pair the field, cheapest first, by Murty's method."""
    queue: list[tuple[int, list[Match], dict[Match, int]]] = []

    def add(allowed: dict[Match, int]) -> None:
        if matches := _cheapest_round(field, allowed):
            heapq.heappush(queue, (sum(costs[match] for match in matches), matches, allowed))

    add(costs)
    while queue:
        _, matches, allowed = heapq.heappop(queue)
        yield matches
        # Any other round keeps some first few of these matches, and drops the next.
        for match in matches:
            add({m: cost for m, cost in allowed.items() if m != match})
            allowed = {m: cost for m, cost in allowed.items() if m == match or {*m}.isdisjoint(match)}


def _cheapest_round(field: list[int], costs: dict[Match, int]) -> list[Match]:
    """The matches of least total cost that pair the whole field. Empty if none do."""
    import rustworkx  # Most runs never need it.

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    nodes, most = {one: graph.add_node(one) for one in field}, max(costs.values(), default=0)
    graph.add_edges_from([(nodes[a], nodes[b], most + 1 - cost) for (a, b), cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    matches = sorted((field[min(two)], field[max(two)]) for two in matching)
    return matches if 2 * len(matches) == len(field) else []
