"""The judgement of each move, and the faults and lines of play that explain it."""

from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from bot.ai import judging
from bot.ai.claims import Claim, Kind, Role
from bot.ai.faults import bid_faults, card_fault
from bot.ai.judging import Comparison, Judgement
from bot.ai.knowledge import Knowledge
from bot.ai.review import LEAST_COST, review
from bot.engine import Bid, Card
from bot.ui.screens.advice import sentence
from bot.ui.screens.review import judgement_text
from bot.ui.words import ENGLISH, every_language
from tests.ai.checker import Seat
from tests.ai.fault_checker import BID_FAULTS, FAULTS, check_against
from tests.ai.positions import choices, to_move
from tests.support.games import after, stacked


def mistake_of(hands, moves, played, turned="9H", **table):
    view = to_move(after(stacked(hands, turned, **table), moves))
    (mistake,) = review([(view, played)], Random(0)).mistakes
    return mistake


def faults_in(view, rng):
    """A trial could blame any trump and favour any move, so a fault must be true whichever it picks."""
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
    spades_gone = after(stacked(["AS 2S 2D 3D 4D 6D", "2C 3C 4C 6C 7C 8C"], "9H"), "stand AS 2C")
    ace_led = after(stacked(["AH 2S 3S 4S 6S 7S", "TH 5H 2C 3C 4C 6C"], "9H"), "stand AH")
    for game in (
        ace_led,
        five_led,
        *[spades_gone] * 5,
        *(game for players in (2, 3, 4) for game in choices("faults", players, 150)),
    ):
        seat = Seat(to_move(game))
        for reason, move, better in faults_in(seat.view, rng):
            if reason:
                check_against(seat, reason, move, better)
                met |= {claim.kind: claim for claim in reason}
    assert met.keys() >= FAULTS.keys() | BID_FAULTS
    assert all(sentence(claim, say).endswith(".") for claim in met.values() for say in every_language())


@pytest.mark.parametrize("players", [2, 3, 4])
def test_without_a_fault_a_worse_move_gets_a_line_that_could_be_played(players, monkeypatch):
    monkeypatch.setattr(judging, "SAMPLES", 60)
    monkeypatch.setattr(judging, "card_fault", lambda *_: None)
    monkeypatch.setattr(judging, "bid_faults", lambda *_: ())
    kinds = []
    for game in choices("lines", players, 40):
        # Far from the target, every worse move loses points.
        seat = Seat(replace(to_move(game), rules=replace(game.rules, target=121)))
        comparison = Comparison(seat.view, seat.view.legal[0], Random(0))
        worst = comparison.trial.ranked()[-1]
        if comparison.trial.gap_in_points(comparison.best, worst).mean < LEAST_COST:
            continue
        judgements = comparison.judgements(worst)
        assert tuple(judgement.move for judgement in judgements) == seat.view.legal
        for judgement in judgements:
            if not judgement.accepted:
                check_against(seat, judgement.reason, judgement.move, comparison.best)
                kinds.append(judgement.reason[0].kind)
    assert kinds.count(Kind.LINE) >= 5


def test_a_line_says_how_often_the_move_loses_the_trump(monkeypatch):
    monkeypatch.setattr(judging, "card_fault", lambda *_: None)
    mistake = mistake_of(["2S 3S 4S 6S 7S AH", "TH 2H 2C 3C 4C 6C"], "stand AH", "TH")
    (claim,) = mistake.reason
    assert claim.line == (((Role.OPPONENT, "AH"), (Role.YOU, "TH")),)
    assert 0.5 < claim.number < 1  # After the better card, a second high trump sometimes catches it.
    assert sentence(Claim(Kind.LINE, claim.move, claim.others, number=0.62, line=claim.line), ENGLISH) == (
        "In 62% of trial deals, `10♥` let an opponent take `10♥` and a better move did not. "
        "For example, with the hidden cards made up: opponent `A♥`, you `10♥`."
    )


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
    assert mistake.judgement("3C") == Judgement(
        "3C", False, mistake.cost, (Claim(Kind.MISSES_SURE_POINTS, "3C"),)
    )


def test_the_reason_is_about_the_trump_through_which_the_points_are_lost():
    # Trumping banks the king, but it may yet catch the ten.
    mistake = mistake_of(["AH 2S 3S 4S 6S 7S", "KH 2H 2C 3C 4D 6D"], "stand 2S", "KH")
    assert mistake.reason == (Claim(Kind.SPENDS_CATCHER, "KH", ("TH",)),)


def test_a_move_that_loses_only_chances_of_winning_is_told_so_with_no_cost():
    hands = ["2S 3S 4S 6S 7S 8S", "AH KH 2C 3C 4C 6C"]
    view = to_move(stacked(hands, "9H", scores=(60, 30)).play("beg"))
    give, run = Comparison(view, Bid.RUN, Random(0)).judgements(Bid.GIVE)
    assert run.accepted
    assert judgement_text(ENGLISH, give).splitlines() == [
        "**Give is not the best.**",
        "Give costs few points or none, but is less likely to win the game.",
    ]
