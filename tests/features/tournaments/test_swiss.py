import itertools
import random
from collections import Counter

import pytest

from bot.features.tournaments import swiss
from bot.features.tournaments.store import Decision, Pairing


def game(first, second, outcome=Decision.FIRST, margin=0, forfeit=False):
    return Pairing(0, 1, 1, first, second, outcome, margin, forfeit=forfeit)


def in_rounds(*rounds):
    return [pairing._replace(round=number) for number, games in enumerate(rounds, 1) for pairing in games]


def buchholz(entrant, *rounds):
    return swiss.standings([entrant], in_rounds(*rounds))[0].buchholz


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


def can_go_on(entrants, history, rounds):
    return not rounds or any(
        can_go_on(entrants, history + [game(*two) for two in way], rounds - 1)
        for way in every_round(entrants, history)
    )


def unevenness(pairs, entrants, history):
    points = swiss.points_of(history)
    bye = min(points[one] for one in entrants) - 1
    return sum((points[a] - (points[b] if b else bye)) ** 2 for a, b in pairs)


@pytest.mark.parametrize("size", [*range(3, 20), 31, 32, 33, 64, 97, 127, 128])
def test_pairing_keeps_its_promises_while_people_come_and_go(size):
    rng, history, numbers = random.Random(size), [], itertools.count(1)
    entrants, out = list(itertools.islice(numbers, size)), []
    for _ in range(swiss.rounds_for(size) + 2):
        pairs = swiss.pair(entrants, history, rng, 0)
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
            history.append(game(first, second, outcome := rng.choices(list(Decision), (9, 9, 1, 1))[0]))
            for one in (first, second):
                if outcome is Decision.NEITHER or rng.random() < 0.03:
                    entrants.remove(one)
                    out.append(one)
        if rng.random() < 0.5 and len(entrants) < 128:
            entrants.append(out.pop() if out and rng.random() < 0.5 else next(numbers))


def test_a_full_field_meets_on_equal_scores_and_shares_the_first_deal():
    rng, history, entrants = random.Random(1), [], list(range(1, 129))
    for later in reversed(range(swiss.rounds_for(128))):
        points, pairs = swiss.points_of(history), swiss.pair(entrants, history, rng, later)
        assert all(points[a] == points[b] for a, b in pairs)
        history += [game(a, b, rng.choice([Decision.FIRST, Decision.SECOND])) for a, b in pairs]
    deals = Counter(pairing.first for pairing in history)
    assert sum(deals[one] in (3, 4) for one in entrants) >= 124
    assert [line.points for line in swiss.standings(entrants, history)[:2]] == [7, 6]


def play_rounds(size, rounds, seed):
    """Each round that could be paired, with the history before it and the number of rounds after it."""
    rng, history = random.Random(seed), []
    for later in reversed(range(rounds)):
        if pairs := swiss.pair(range(1, size + 1), history, rng, later):
            yield pairs, history, later
            results = [Decision.FIRST, Decision.SECOND]
            history = history + [game(a, b, rng.choice(results) if b else Decision.FIRST) for a, b in pairs]


@pytest.mark.parametrize(
    ("size", "rounds"), [(5, 4), (5, 5), (6, 4), (6, 5), (7, 6), (7, 7), (8, 7), (9, 9), (10, 8), (12, 11)]
)
def test_a_small_field_plays_every_round(size, rounds):
    for seed in range(12):
        played = [pairs for pairs, _, _ in play_rounds(size, rounds, seed)]
        assert len(played) == rounds
        assert len({frozenset(two) for pairs in played for two in pairs}) == rounds * ((size + 1) // 2)


def test_a_field_too_small_for_its_rounds_plays_all_against_all():
    assert {len(list(play_rounds(6, 7, seed))) for seed in range(12)} == {5}


@pytest.mark.parametrize(("size", "rounds"), [(5, 5), (6, 4), (7, 7), (8, 7)])
def test_a_round_is_the_most_even_of_those_that_leave_the_rest_possible(size, rounds):
    entrants = list(range(1, size + 1))
    for seed in range(6 if size < 7 else 2):
        for pairs, history, later in play_rounds(size, rounds, seed):
            assert unevenness(pairs, entrants, history) == min(
                unevenness(way, entrants, history)
                for way in every_round(entrants, history)
                if can_go_on(entrants, history + [game(*two) for two in way], later)
            )


def test_ties_are_broken_by_buchholz_and_then_by_margin():
    history = in_rounds(
        [game(1, 2, margin=1), game(3, 4, margin=9), game(5, 6, margin=4), game(7, 8, margin=2)],
        [game(1, 3, margin=1), game(5, 8, margin=1), game(2, 7, margin=20), game(4, 6, margin=30)],
    )
    assert [line.entrant for line in swiss.standings(range(1, 9), history)] == [1, 5, 2, 3, 4, 7, 8, 6]


def test_a_bye_counts_as_an_opponent_with_ones_own_points_up_to_half_the_rounds():
    rounds = [game(1, 2), game(3, None)], [game(1, 3), game(2, None)], [game(2, 3), game(1, None)]
    assert buchholz(3, *rounds) == 1 + 3 + 2
    assert buchholz(1, *rounds) == 2 + 1 + 1.5


def test_a_forfeit_counts_as_an_opponent_with_ones_own_points_up_to_the_real_opponents():
    rounds = [game(1, 2), game(3, 4)], [game(1, 3, forfeit=True), game(2, 4)]
    assert buchholz(1, *rounds) == 1 + 1
    assert buchholz(3, *rounds) == 0 + 1


def test_the_rounds_after_an_opponent_left_count_as_draws():
    first, last = [game(1, 2), game(3, 4)], [game(1, 4), game(3, None)]
    assert buchholz(1, first, [game(1, 3), game(4, None)], last) == 2 * 0.5 + 2 + 1
    assert buchholz(1, first, [game(1, 3), game(4, 2, forfeit=True)], last) == 0.5 + 2 + 1


def test_a_round_that_an_opponent_missed_is_a_draw_only_if_they_never_turned_up_again():
    rounds = [game(1, 2)], [game(1, None)]
    assert buchholz(1, *rounds, [game(3, 2), game(1, None)]) == 0 + 2 * 1.5
    assert buchholz(1, *rounds, [game(3, 2, forfeit=True), game(1, None)]) == 0.5 + 2 * 1.5


def test_the_rounds_before_a_late_entry_count_as_byes_do_but_give_the_opponents_nothing():
    rounds = [game(1, 2)], [game(3, 1), game(2, None)]
    assert buchholz(3, *rounds) == 1 + 1
    assert buchholz(1, *rounds) == 1 + 1


def test_a_game_under_way_adds_nothing_to_buchholz():
    assert buchholz(1, [game(1, 2), game(3, 4)], [game(1, 3, None), game(2, 4, None)]) == 0


def test_a_draw_is_half_each_and_those_level_on_everything_share_a_place():
    found = swiss.standings([1, 2, 3], [game(1, 2, Decision.DRAW)])
    assert [(line.place, line.points) for line in found] == [(1, 0.5), (1, 0.5), (3, 0)]
