from dataclasses import replace
from random import Random

import pytest

from bot.ai.advice import advise
from bot.ai.claims import Claim, Kind
from tests.ai.checker import Seat, check
from tests.ai.positions import choices, to_move
from tests.support.games import after, stacked


def test_a_hint_trumps_with_the_ten_while_it_is_safe():
    game = after(stacked(["2S 3S 4S 6S 7S AH", "TH 2C 3C 4C 6C 7C"], "9H"), "stand 2S")
    advice = advise(to_move(game), Random(0))
    assert advice.best == "TH"
    assert advice.reason == (Claim(Kind.TAKES_POINTS, "TH", number=10),)
    assert advice.options[0].points > advice.options[1].points


def test_the_points_of_a_certain_ending_are_exact():
    game = after(
        stacked(["2S 3S 4S 6S AH KH", "2C 3C 4C 6C 2H 3H"], "9H"), "stand 2S 2C 3S 3C 4S 4C 6S 6C AH 2H KH"
    )
    advice = advise(to_move(game), Random(0))
    assert [(option.move, option.points) for option in advice.options] == [("3H", -3)]
    assert advice.reason == (Claim(Kind.ONLY_CARD, "3H"),)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_hint_lists_every_legal_move_with_the_best_first(players, few_guesses):
    for game in choices("options", players, 3):
        advice = advise(to_move(game), Random(0))
        best, *rest = advice.options
        assert best.move == advice.best
        assert sorted(option.move for option in advice.options) == sorted(game.legal_moves())
        assert rest == sorted(rest, key=lambda option: -option.points)
        check(Seat(to_move(game)), advice.reason, advice.discards)


def test_cards_that_are_alike_have_one_price_and_are_called_equal():
    game = after(stacked(["AH 2S 3S 4S 6S 7S", "TH 3H 2H 2C 3C 4C"], "9H"), "stand AH")
    advice = advise(to_move(game), Random(0))
    assert advice.reason == (Claim(Kind.CANNOT_WIN, "2H", ("TH",)), Claim(Kind.ALIKE, "2H", ("3H",)))
    assert advice.options[0].points == advice.options[1].points


def test_leads_that_differ_only_by_chance_are_called_about_equal():
    game = after(stacked(["2S 3S 2D 3D 2C 3C", "4C 6C 7C 8C 9C TC"], "9H"), "stand")
    assert [claim.kind for claim in advise(to_move(game), Random(0)).reason] == [Kind.ALL_CLOSE]


def test_a_discard_hint_names_every_card_to_go():
    hands, runs = ["TH 5H 2H 2C 3C 4C", "2D 3D 4D 6D 7D 8D"], ["6C 7C KD", "9D TD JD", "3H"]
    game = after(stacked(hands, "9S", runs, discard_to_six=True), "beg run")
    advice = advise(to_move(game), Random(0))
    assert len(after(game, " ".join(advice.discards)).view(0).hand) == 6
    assert "KD" in advice.discards
    assert (advice.reason[0].kind, advice.reason[0].suit) == (Kind.DISCARDS_VOID, "D")


def test_near_the_target_a_hint_gives_up_points_for_the_game_and_says_so():
    game = stacked(["2S 3S 4S 6S 7S 8S", "AH KH 2C 3C 4C 6C"], "9H", scores=(60, 30)).play("beg")
    advice = advise(to_move(game), Random(0))
    run, give = advice.options
    assert (run.move, give.move) == ("run", "give")
    assert give.points > run.points
    assert Claim(Kind.SAFER, "run", ("give",)) in advice.reason


def test_the_gap_that_a_hint_tells_is_the_one_between_the_figures_that_it_shows(monkeypatch):
    monkeypatch.setattr("bot.ai.advice.SAMPLES", 61)
    monkeypatch.setattr("bot.ai.reasons.merits", lambda known, card: [])  # so that only the gap can be told
    told = 0
    for game in choices("gaps", 2, 80):
        advice = advise(replace(to_move(game), rules=replace(game.rules, target=121)), Random(0))
        shown = {option.move: round(option.points, 1) for option in advice.options}
        for claim in advice.reason:
            if claim.kind is Kind.AHEAD and not advice.discards:
                assert f"{claim.number:.1f}" == f"{shown[claim.move] - shown[claim.others[0]]:.1f}"
                told += 1
    assert told >= 15


def test_a_seat_that_is_not_to_move_gets_no_hint():
    with pytest.raises(ValueError, match="not to move"):
        advise(stacked(["2S 3S 4S 6S 7S 8S", "2C 3C 4C 6C 7C 8C"], "9H").view(1), Random(0))
