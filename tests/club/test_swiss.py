import itertools
import random
from collections import Counter

import pytest

from bot.club import swiss
from bot.store.tournaments import Outcome, Pairing


def game(first, second, outcome=Outcome.FIRST, margin=0):
    return Pairing(0, 1, 1, first, second, outcome, margin)


def every_round(entrants, history):
    """Each way to pair a small field within the rules."""
    met = {frozenset(pairing.entrants) for pairing in history}
    byes = Counter(pairing.first for pairing in history if pairing.second is None)

    def ways(left):
        if not left:
            yield []
        for other in left[1:]:
            if frozenset((left[0], other)) not in met:
                rest = [one for one in left[1:] if one != other]
                yield from ([(left[0], other), *way] for way in ways(rest))

    if len(entrants) % 2 == 0:
        return list(ways(entrants))
    due = [one for one in entrants if byes[one] == min(byes[other] for other in entrants)]
    return [[*way, (bye, None)] for bye in due for way in ways([one for one in entrants if one != bye])]


def unevenness(pairs, entrants, history):
    points = swiss.points_of(history)
    bye = min(points[one] for one in entrants) - 1
    return sum((points[a] - (points[b] if b else bye)) ** 2 for a, b in pairs)


@pytest.mark.parametrize("size", [*range(3, 20), 31, 32, 33, 64, 97, 127, 128])
def test_pairing_keeps_its_promises_while_people_come_and_go(size):
    rng, history, numbers = random.Random(size), [], itertools.count(1)
    entrants, out = list(itertools.islice(numbers, size)), []
    for _ in range(swiss.rounds_for(size) + 2):
        pairs = swiss.pair(entrants, history, rng)
        if 2 <= len(entrants) <= 9:
            best = min(
                (unevenness(way, entrants, history) for way in every_round(entrants, history)), default=None
            )
            assert (pairs and unevenness(pairs, entrants, history)) == best
        if pairs is None:
            assert len(entrants) <= 9
            break
        assert sorted(one for two in pairs for one in two if one) == sorted(entrants)
        byes = Counter(pairing.first for pairing in history if pairing.second is None)
        for first, second in pairs:
            if second is None:
                assert byes[first] == min(byes[one] for one in entrants)
                history.append(game(first, None))
                continue
            assert {first, second} not in [set(pairing.entrants) for pairing in history]
            history.append(game(first, second, outcome := rng.choices(list(Outcome), (9, 9, 1, 1))[0]))
            for one in (first, second):
                if outcome is Outcome.NEITHER or rng.random() < 0.03:
                    entrants.remove(one)
                    out.append(one)
        if rng.random() < 0.5 and len(entrants) < 128:
            entrants.append(out.pop() if out and rng.random() < 0.5 else next(numbers))


def test_a_full_field_meets_on_equal_scores_and_shares_the_first_deal():
    rng, history, entrants = random.Random(1), [], list(range(1, 129))
    for _ in range(swiss.rounds_for(128)):
        points, pairs = swiss.points_of(history), swiss.pair(entrants, history, rng)
        assert all(points[a] == points[b] for a, b in pairs)
        history += [game(a, b, rng.choice([Outcome.FIRST, Outcome.SECOND])) for a, b in pairs]
    deals = Counter(pairing.first for pairing in history)
    assert sum(deals[one] in (3, 4) for one in entrants) >= 124
    assert [line.points for line in swiss.standings(entrants, history)[:2]] == [7, 6]


def test_ties_are_broken_by_buchholz_and_then_by_margin():
    history = [game(1, 2, margin=1), game(3, 4, margin=9), game(5, 6, margin=4), game(2, None), game(7, None)]
    found = [(line.place, line.entrant) for line in swiss.standings(range(1, 9), history)]
    assert found == [(1, 1), (2, 2), (3, 3), (4, 5), (5, 7), (6, 6), (7, 4), (8, 8)]


def test_a_draw_is_half_each_and_those_level_on_everything_share_a_place():
    found = swiss.standings([1, 2, 3], [game(1, 2, Outcome.DRAW)])
    assert [(line.place, line.points) for line in found] == [(1, 0.5), (1, 0.5), (3, 0)]
