"""Swiss standings, and pairing each round so that the later ones stay possible. Pure."""

import heapq
import random
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from bot.features.tournaments.store import Pairing

BYE = -1
SCHEDULE_TRIES = 100  # random schedules to draw before concluding that no longer one exists
MOST_CANDIDATES = 30  # ways of pairing a round that are tested for what they leave possible
Match = tuple[int, int]  # the lower number first, so a bye is (BYE, entrant)
JITTER = 16  # the range of the random cost that chooses between equally good rounds


def allowed_matches(players: list[int], past: list[Match]) -> list[Match]:
    """The matches that may be made: no two meet twice, and a bye goes to one who has had fewest."""
    times = Counter(past)
    fewest_byes = min(times[BYE, entrant] for entrant in players if entrant != BYE)
    return [(a, b) for a, b in combinations(players, 2) if times[a, b] == (fewest_byes if a == BYE else 0)]


def choose_round(
    players: list[int], past: list[Match], costs: dict[Match, int], later_rounds: int, rng: random.Random
) -> list[Match]:
    """The cheapest round that does not shorten the tournament. Empty if there is no round at all."""
    # Dirac's theorem: the players can always be paired while each may still meet half of them.
    choices = Counter(one for match in costs for one in match)
    fewest = min(choices[one] for one in players)
    if fewest - later_rounds >= len(players) / 2:
        return _cheapest_round(players, costs)
    if not (schedule := _longest_schedule(players, past, 1 + later_rounds, rng)):
        return []
    later = len(schedule) - 1
    for matches in islice(_rounds_by_cost(players, costs), MOST_CANDIDATES):
        if len(_longest_schedule(players, past + matches, later, rng)) == later:
            return matches
    return schedule[0]


def _longest_schedule(
    players: list[int], past: list[Match], rounds: int, rng: random.Random
) -> list[list[Match]]:
    """As many further rounds as random draws can find, up to `rounds`."""
    longest: list[list[Match]] = []
    for _ in range(SCHEDULE_TRIES):
        schedule: list[list[Match]] = []
        made = list(past)
        while len(schedule) < rounds and (
            matches := _cheapest_round(
                players, {m: rng.getrandbits(8) for m in allowed_matches(players, made)}
            )
        ):
            schedule.append(matches)
            made += matches
        longest = max(longest, schedule, key=len)
        if len(longest) == rounds:
            break
    return longest


def _rounds_by_cost(players: list[int], costs: dict[Match, int]) -> Iterator[list[Match]]:
    """Every way to pair the players, cheapest first, by Murty's method."""
    queue: list[tuple[int, list[Match], dict[Match, int]]] = []

    def add(allowed: dict[Match, int]) -> None:
        if matches := _cheapest_round(players, allowed):
            heapq.heappush(queue, (sum(costs[match] for match in matches), matches, allowed))

    add(costs)
    while queue:
        _, matches, allowed = heapq.heappop(queue)
        yield matches
        # Any other round keeps some first few of these matches, and drops the next.
        for match in matches:
            add({m: cost for m, cost in allowed.items() if m != match})
            allowed = {m: cost for m, cost in allowed.items() if m == match or {*m}.isdisjoint(match)}


def _cheapest_round(players: list[int], costs: dict[Match, int]) -> list[Match]:
    """The matches of least total cost that pair every player. Empty if none do."""
    import rustworkx  # Most runs never need it.

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    nodes, most = {one: graph.add_node(one) for one in players}, max(costs.values(), default=0)
    graph.add_edges_from([(nodes[a], nodes[b], most + 1 - cost) for (a, b), cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    matches = sorted((players[min(two)], players[max(two)]) for two in matching)
    return matches if 2 * len(matches) == len(players) else []


class Standing(NamedTuple):
    place: int
    entrant: int
    points: float
    buchholz: float  # the points of everyone whom they have met, and of a dummy for each unplayed round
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


def buchholz_of(entrants: Collection[int], pairings: Sequence[Pairing]) -> dict[int, float]:
    """Each entrant's Buchholz score over the rounds paired so far.

    Unplayed rounds follow Article 16 of FIDE's tie-break regulations (C.07, from 1 March 2026). A round
    in which someone was not paired is what that article calls a requested bye.
    """
    points, rounds = points_of(pairings), max((pairing.round for pairing in pairings), default=0)
    games: dict[int, list[Pairing]] = defaultdict(list)
    for game in pairings:
        for entrant in game.entrants:
            games[entrant].append(game)

    def as_opponent(entrant: int) -> float:
        # 16.3: an unpaired round counts as a draw if the entrant never turned up after it.
        own = games[entrant]
        turned_up = (game.round for game in own if not game.forfeit or game.points[entrant != game.first])
        last = max(turned_up, default=0)
        return points[entrant] + (rounds - last - sum(game.round > last for game in own)) / 2

    def buchholz(entrant: int) -> float:
        # 16.4: an unplayed round is a game against a dummy who has the entrant's own points, but no more
        # than the opponent of a forfeit has, or otherwise than a draw in every round would give.
        met = [game for game in games[entrant] if game.second is not None]
        total = (rounds - len(met)) * min(points[entrant], rounds / 2)
        for game in met:
            if game.outcome:
                theirs = as_opponent(game.entrants[entrant == game.first])
                total += min(points[entrant], theirs) if game.forfeit else theirs
        return total

    return {entrant: buchholz(entrant) for entrant in entrants}


def standings(entrants: Collection[int], pairings: Sequence[Pairing]) -> list[Standing]:
    """The entrants by points, then Buchholz, then margin. Those level on all three share a place."""
    points, buchholz, margin = points_of(pairings), buchholz_of(entrants, pairings), Counter[int]()
    for game in pairings:
        if game.second is not None and game.outcome:
            margin[game.first] += game.margin
            margin[game.second] -= game.margin
    figures = {entrant: (points[entrant], buchholz[entrant], margin[entrant]) for entrant in entrants}
    best = sorted(figures.values(), reverse=True)
    return sorted(Standing(best.index(own) + 1, entrant, *own) for entrant, own in figures.items())


def pair(
    entrants: Sequence[int], pairings: Sequence[Pairing], rng: random.Random, later_rounds: int
) -> list[tuple[int, int | None]] | None:
    """The next round, from the top table down to the bye. Of each pair, the first deals first.

    It is the most even round that leaves `later_rounds` more possible, or as many as any round can.
    None if there is no way to pair everyone.
    """
    if len(entrants) < 2:
        return None
    players = sorted([*entrants, BYE] if len(entrants) % 2 else entrants)
    past = [(BYE, p.first) if p.second is None else (min(p.entrants), max(p.entrants)) for p in pairings]
    halves = Counter({entrant: int(2 * points) for entrant, points in points_of(pairings).items()})
    halves[BYE] = min(halves[entrant] for entrant in entrants) - 2
    dealt = Counter(pairing.first for pairing in pairings if pairing.second is not None)
    dealt.subtract(pairing.second for pairing in pairings if pairing.second is not None)

    # Each concern outweighs the sum, over the whole round, of all that come after it.
    clash = JITTER * len(entrants)
    gap = clash * len(entrants) * (1 + max(n * n for n in (0, *dealt.values())))
    costs = {
        (a, b): gap * (halves[a] - halves[b]) ** 2
        + clash * max(0, dealt[a] * dealt[b])
        + rng.randrange(JITTER)
        for a, b in allowed_matches(players, past)
    }
    if not (matches := choose_round(players, past, costs, later_rounds, rng)):
        return None
    pairs = [sorted(match, key=lambda one: (one == BYE, dealt[one], rng.random())) for match in matches]
    pairs.sort(key=lambda two: (BYE in two, -halves[two[0]] - halves[two[1]]))
    return [(first, None if second == BYE else second) for first, second in pairs]
