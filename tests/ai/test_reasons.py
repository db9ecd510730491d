"""Every claim of every reason is checked against all that the seat knows."""

from random import Random

import pytest

from bot.ai.claims import Claim, Kind
from bot.ai.reasons import Verdict, explain
from bot.engine import Card
from bot.ui.screens.advice import sentence
from bot.ui.words import ENGLISH
from tests.ai.checker import MERITS, Seat, check
from tests.ai.fault_checker import BID_FAULTS, FAULTS
from tests.ai.positions import positions, to_move
from tests.support.games import after, stacked

DIAMONDS = "2D 3D 4D 6D 7D 8D"


def rare_positions():
    hands = ["AH KH QH 2S 3S 4S", "TH 5H JH 2C 3C 4C"]
    about_to_win = stacked(hands, "9H", scores=(60, 0), peg=True)
    yield from (about_to_win, about_to_win.play("beg"))
    for more in ("6C 7C KD", "6H 7H KD"):
        runs = [more, "9D TD JD", "3H"]
        yield after(stacked(["TH 5H 2H AH KH QH", DIAMONDS], "9S", runs, discard_to_six=True), "beg run")


def any_verdict(game, rng):
    """A trial could find anything, so the reason must be true whichever move it favours."""
    gone = []
    while game.phase == "discard" and len(to_move(game).hand) > 7:
        gone.append(rng.choice(game.legal_moves()))
        game = game.play(gone[-1])
    best, *rest = rng.sample(game.legal_moves(), len(game.legal_moves()))
    seat = Seat(to_move(game))
    close = [m for m in rest if rng.random() < 0.2 or (isinstance(m, Card) and seat.alike(best, m))]
    gaps = sorted(rng.uniform(-0.2, 3) for _ in rest)
    worse = dict(zip((move for move in rest if move not in close), gaps, strict=False))
    return Verdict(best, worse, tuple(close)), tuple(gone)


def assert_tells_the_moves_apart(seat, verdict, reason):
    kinds = {claim.kind: claim for claim in reason}
    if kinds.keys() & {Kind.ONLY_CARD, Kind.NO_POINTS_LEFT}:
        return
    equal = [kinds[k] for k in kinds.keys() & {Kind.ALIKE, Kind.CLOSE, Kind.CLOSE_DISCARD, Kind.ALL_CLOSE}]
    assert {move for claim in equal for move in claim.others} == set(verdict.close)
    beaten = set()
    for claim in reason:
        if claim.kind in MERITS:
            lacking = {move for move in verdict.worse if not MERITS[claim.kind](seat, claim, move)}
            assert lacking, claim
            beaten |= lacking
        elif claim.kind in (Kind.AHEAD, Kind.SAFER):
            gap = verdict.worse[claim.others[0]]
            assert claim.number == gap >= 0.1 if claim.kind is Kind.AHEAD else gap < 0.1
            beaten |= set(claim.others)
    if verdict.worse and isinstance(verdict.best, Card):
        assert next(iter(verdict.worse)) in beaten


def test_every_claim_is_true_and_tells_the_best_move_from_the_rest():
    rng, met = Random("verdicts"), set()
    games = [*rare_positions()] * 5
    games += [game for players in (2, 3, 4) for game in positions("reasons", players, games=4)]
    for game in games:
        seat = Seat(to_move(game))
        for _ in range(min(2, len(game.legal_moves()))):
            verdict, gone = any_verdict(game, rng)
            reason = explain(seat.view, verdict, gone)
            check(seat, reason, (*gone, verdict.best))
            assert_tells_the_moves_apart(seat, verdict, reason)
            assert all(sentence(claim, ENGLISH).endswith(".") for claim in reason)
            met |= {claim.kind for claim in reason}
    assert met == set(Kind) - FAULTS.keys() - {*BID_FAULTS, Kind.LINE, Kind.BEHIND, Kind.LESS_SAFE}


def reason_for(game, best, rival):
    return explain(to_move(game), Verdict(Card(best), {Card(rival): 1.0}))


def test_a_trump_is_sure_against_an_opponent_who_has_shown_no_trumps():
    game = after(stacked(["AH 5H 2H 2S 3S 4S", DIAMONDS], "9H"), "stand AH 2D")
    assert reason_for(game, "5H", "2S") == (Claim(Kind.TAKES_POINTS, "5H", number=5),)


@pytest.mark.parametrize(("answer", "promised"), [("6S", True), ("2C", False)])
def test_a_void_is_worth_nothing_if_no_opponent_can_lead_the_suit(answer, promised):
    spade = "6S" if promised else "8C"
    game = stacked(["TH AS 2S AC 2D 3D", f"{spade} 2C 3C 4C 6C 7C"], "9H")
    game = after(game, f"stand AS {answer}")
    assert (reason_for(game, "2S", "2D")[0].kind is Kind.VOIDS) == promised


@pytest.mark.parametrize("anytime", [False, True])
def test_trumping_shows_a_void_only_where_following_suit_is_a_must(anytime):
    game = stacked(["AS 2S AH KH 2C TH", "2H 3H 2D 3D 4D 6D"], "9H", trump_anytime=anytime)
    game = after(game, "stand AS 2H 3H AH KH 2D")
    assert (reason_for(game, "2S", "2C")[0].kind is Kind.TAKES) != anytime


def test_a_seats_own_discard_is_no_threat():
    runs = ["6H 7H KD", "9D TD JD", "3H"]
    game = stacked(["TH 5H 2H AH KH QH", DIAMONDS], "9S", runs, discard_to_six=True)
    game = after(game, "beg run KD 6H 7H 2D 3D 4D")
    assert reason_for(game, "5H", "2H") == (Claim(Kind.FEW_THREATS, "5H", ("JH", "9H", "8H")),)


def test_a_chance_to_trump_with_the_ten_later_is_no_reason_against_trumping_with_it_now():
    game = stacked(["AD KD QD 3C 4C 6C", "JS TS JH 2D 3D 4D"], "9S")
    game = after(game, "stand AD 2D KD 3D QD 4D 3C")
    assert [claim.kind for claim in reason_for(game, "JH", "TS")] == [Kind.KEEPS_TRUMPS]
