"""The judgement of each move, and the faults that explain it."""

from itertools import permutations
from random import Random

import pytest

from bot.ai.judging import judge
from bot.ai.knowledge import Knowledge
from bot.ai.reasons import ClaimKind, Point, bid_faults, card_fault
from bot.ai.review import review
from bot.ai.simulation import Simulation
from bot.engine import Bid, Card
from bot.features.coach.hints import sentence
from bot.features.coach.screens import judgement_text
from bot.ui.words import ENGLISH, every_language
from tests.ai.checker import ESTIMATES, Seat, check
from tests.ai.positions import choices, to_move
from tests.support.games import after, stacked


def mistake_of(hands, moves, played, turned="9H", **table):
    view = to_move(after(stacked(hands, turned, **table), moves))
    (mistake,) = review([(view, played)], Random(0)).mistakes
    return mistake


def faults_in(view, rng):
    """A simulation could blame any trump and favour any move, so a fault must be true whichever it picks."""
    if isinstance(view.legal[0], Bid):
        return [(bid_faults(view, bid), bid, other) for bid, other in permutations(view.legal, 2)]
    known, pairs = Knowledge(view), list(permutations(view.legal, 2))
    gone = {*view.turned, *view.discards, *(card for trick in view.tricks for card in trick.cards)}
    prizes = [Card(rank + view.trumps) for rank in "T5K" if rank + view.trumps not in gone]
    found = [
        (card_fault(known, *pair, p), *pair) for pair in rng.sample(pairs, min(3, len(pairs))) for p in prizes
    ]
    return [((fault,), *pair) for fault, *pair in found if fault]


def test_every_fault_is_true_and_tells_the_move_from_the_better_one():
    rng, met = Random("faults"), {}
    five_led = after(
        stacked(["5H 2S 3S 4S 6S 7S", "AH 6H 2C 3C 4C 6C", "2D 3D 4D 6D 7D 8D"], "9H"), "stand 5H"
    )
    ace_led = after(stacked(["AH 2S 3S 4S 6S 7S", "TH 5H 2C 3C 4C 6C"], "9H"), "stand AH")
    for game in (
        ace_led,
        five_led,
        *(game for players in (2, 3, 4) for game in choices("faults", players, 150)),
    ):
        seat = Seat(to_move(game))
        for reason, move, better in faults_in(seat.view, rng):
            if reason:
                check(seat, reason, move, better)
                met |= {claim.kind: claim for claim in reason}
    assert met.keys() == set(ClaimKind) - ESTIMATES
    assert all(sentence(claim, say).endswith(".") for claim in met.values() for say in every_language())


def test_cards_are_equivalent_only_if_no_other_seat_can_hold_one_between_them():
    for game in (game for players in (2, 3, 4) for game in choices("equivalents", players, 30)):
        seat, known = Seat(to_move(game)), Knowledge(to_move(game))
        for card in known.cards:
            assert set(known.equivalents(card)) == {other for other in known.cards if seat.alike(card, other)}


def test_a_seats_own_discard_is_no_threat():
    runs = ["6H 7H KD", "9D TD JD", "3H"]
    game = stacked(["TH 5H 2H AH KH QH", "2D 3D 4D 6D 7D 8D"], "9S", runs, discard_to_six=True)
    game = after(game, "beg run KD 6H 7H 2D 3D 4D")
    assert Knowledge(to_move(game)).threats(Card("5H")) == ("JH", "9H", "8H")


@pytest.mark.parametrize("anytime", [False, True])
def test_trumping_shows_a_void_only_where_following_suit_is_a_must(anytime):
    game = stacked(["AS 2S AH KH 2C TH", "2H 3H 2D 3D 4D 6D"], "9H", trump_anytime=anytime)
    game = after(game, "stand AS 2H 3H AH KH 2D")
    assert Knowledge(to_move(game)).safe(Card("2S")) != anytime


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_cost_of_a_card_is_the_sum_of_its_costs_through_each_trump(players):
    hands = ["AH 2S 3S 4S 6S 7S", "TH 5H 2H 2C 3C 4C", "2D 3D 4D 6D 7D 8D", "9C TC JC 9D TD JD"]
    view = to_move(after(stacked(hands[:players], "9H"), "stand AH"))
    simulation = Simulation(view, [Card("TH"), Card("2H")], Random(0))
    simulation.sample(50, 100_000)
    costs = simulation.cost_by_trump("TH", "2H")
    assert next(iter(costs)) == "TH"
    assert sum(costs.values()) == pytest.approx(simulation.gap_in_points("2H", "TH").mean)


def test_every_good_move_is_accepted_and_each_worse_one_has_its_own_cost_and_reason():
    mistake = mistake_of(["AH 2S 3S 4S 6S 7S", "TH 5H 3H 2H 2C 3C"], "stand AH", "5H")
    assert {j.move for j in mistake.judgements if j.accepted} == {"3H", "2H"}
    ten, five = mistake.judgement("TH"), mistake.judgement("5H")
    assert ten.cost > five.cost == mistake.cost > 0
    assert judgement_text(ENGLISH, ten).splitlines() == [
        f"**`10♥` costs about {ten.cost:.1f} points.**",
        "`10♥` puts 10 points on a trick that an opponent is winning.",
    ]
    assert judgement_text(ENGLISH, mistake.judgement("3H")).startswith("**`3♥` is a good move.**")


def test_a_card_that_is_alike_to_the_one_played_is_not_accepted():
    mistake = mistake_of(["2S 3S 4S 6S 7S AH", "TH 2C 3C 4C 6D 7D"], "stand 2S", "2C")
    assert [j.move for j in mistake.judgements if j.accepted] == ["TH"]
    twin = mistake.judgement("3C")
    assert (twin.cost, twin.reason) == (mistake.cost, (Point(ClaimKind.MISSES_SURE_POINTS, "3C"),))


def test_the_reason_is_about_the_trump_through_which_the_points_are_lost():
    # Trumping banks the king, but it may yet catch the ten.
    mistake = mistake_of(["AH 2S 3S 4S 6S 7S", "KH 2H 2C 3C 4D 6D"], "stand 2S", "KH")
    assert mistake.reason == (Point(ClaimKind.SPENDS_CATCHER, "KH", ("TH",)),)


def test_a_move_that_loses_only_chances_of_winning_is_told_so_with_no_cost():
    hands = ["2S 3S 4S 6S 7S 8S", "AH KH 2C 3C 4C 6C"]
    view = to_move(stacked(hands, "9H", scores=(60, 30)).play("beg"))
    run, give = judge(view, Random(0))
    assert run.accepted
    assert judgement_text(ENGLISH, give).splitlines() == [
        "**Give is not the best.**",
        "Give costs few points or none, but is less likely to win the game.",
    ]
