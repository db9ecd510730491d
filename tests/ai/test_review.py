import pickle
from random import Random

import pytest

from bot.ai.reasons import ClaimKind, Point
from bot.ai.review import review
from bot.features.coach.screens import Subject, try_screen
from bot.tables.table import Seat
from bot.ui.names import Names
from bot.ui.words import ENGLISH
from tests.ai.positions import to_move
from tests.support.games import after, stacked

CLUBS = "2C 3C 4C 6C 7C 8C"


def decision(hands, moves, played, **table):
    return to_move(after(stacked(hands, "9H", **table), moves)), played


def under_the_ace(prize):
    return decision(["AH 2S 3S 4S 6S 7S", f"{prize} 2H 2C 3C 4C 6C"], "stand AH", prize)


def test_the_ten_thrown_under_the_ace_is_a_mistake():
    (mistake,) = review([under_the_ace("TH")], Random(0)).mistakes
    assert (mistake.played, mistake.better) == ("TH", "2H")
    assert 10 < mistake.cost <= 20
    assert mistake.reason == (Point(ClaimKind.GIVES_AWAY, "TH", count=10),)


def test_the_costliest_mistake_comes_first():
    found = review([under_the_ace("5H"), under_the_ace("TH")], Random(0))
    assert [mistake.played for mistake in found.mistakes] == ["TH", "5H"]


def test_moves_that_differ_only_by_noise_are_not_mistakes():
    # The three plain suits are alike, so any gap between these leads is luck in the guesses.
    hands = ["TH 2H 3H 2S 2D 2C", "3C 4C 6C 7C 8C 9C"]
    found = review([decision(hands, "stand", lead) for lead in ("2S", "2D", "2C")] * 2, Random(0))
    assert (found.judged, found.mistakes) == (6, ())


def test_a_sound_move_that_turned_out_badly_is_not_a_mistake():
    hands = ["AH KH 2H 2S 3S 4S", "TH 5H QH JH 8H 7H"]
    assert review([decision(hands, "", "stand")], Random(0)).mistakes == ()


def test_points_given_up_to_save_the_game_are_not_a_mistake():
    hands = ["2S 3S 4S 6S 7S 8S", "AH KH 2C 3C 4C 6C"]
    assert review([decision(hands, "beg", "run")], Random(0)).mistakes
    assert not review([decision(hands, "beg", "run", scores=(60, 30))], Random(0)).mistakes


def test_a_card_discarded_a_moment_later_is_not_offered_as_the_better_discard():
    hands, runs = ["TH 5H 2H 2C 3C 4C", "2D 3D 4D 6D 7D 8D"], ["6C 7C KD", "9D TD JD", "3H"]
    game = after(stacked(hands, "9S", runs, discard_to_six=True), "beg run 2C 3C")
    last = (to_move(game), "4C")
    assert [mistake.better for mistake in review([last], Random(0)).mistakes] == ["KD"]
    before = after(stacked(hands, "9S", runs, discard_to_six=True), "beg run 2C")
    assert review([(to_move(before), "3C")], Random(0)).mistakes
    both = [(to_move(before), "3C"), (to_move(game), "KD")]
    assert review(both, Random(0)).mistakes == ()


def test_a_forced_card_is_not_judged():
    found = review([decision(["AH 2S 3S 4S 6S 7S", "TH 2C 3C 4C 6C 7C"], "stand AH", "TH")], Random(0))
    assert (found.judged, found.mistakes) == (0, ())


def test_an_illegal_decision_is_refused():
    with pytest.raises(ValueError, match="not legal"):
        review([decision(["AH 2S 3S 4S 6S 7S", CLUBS], "stand", "2C")], Random(0))


def test_a_mistake_knows_its_place_among_all_the_decisions_and_crosses_between_processes():
    forced = decision(["AH 2S 3S 4S 6S 7S", "TH 2C 3C 4C 6C 7C"], "stand AH", "TH")
    found = review([forced, under_the_ace("5H"), forced, under_the_ace("TH")], Random(0))
    assert [mistake.index for mistake in found.mistakes] == [3, 1]
    assert pickle.loads(pickle.dumps(found)) == found


def test_every_mistake_counts_toward_the_points_given_away_though_three_are_shown():
    view, _ = under_the_ace("TH")
    found = review([(view, "TH")] * 5 + [(view, "2H")], Random(0))
    assert (found.judged, len(found.mistakes)) == (6, 3)
    assert found.given_away == pytest.approx(5 * found.mistakes[0].cost, rel=0.1)


def test_noise_is_not_counted_as_points_given_away(monkeypatch):
    # These leads are alike. On so few guesses the best of them seems to gain about half a point.
    monkeypatch.setattr("bot.ai.review.SCREEN_SAMPLES", 8)
    monkeypatch.setattr("bot.ai.review.LEAST_COST", 99)
    hands = ["TH 2H 3H 2S 2D 2C", "3C 4C 6C 7C 8C 9C"]
    found = review([decision(hands, "stand", "2S")] * 40, Random(0))
    assert abs(found.given_away / found.judged) < 0.05


def test_a_card_wrongly_kept_is_one_error_however_many_were_discarded_in_its_place():
    hands, runs = ["TH 5H 2H 2C 3C 4C", "2D 3D 4D 6D 7D 8D"], ["6C 7C KD", "9D TD JD", "3H"]
    game = after(stacked(hands, "9S", runs, discard_to_six=True), "beg run 2C")
    found = review([(to_move(game), "3C"), (to_move(game.play("3C")), "4C")], Random(0))
    assert [mistake.better for mistake in found.mistakes] == ["KD"]


@pytest.mark.parametrize("pictured", [True, False])
@pytest.mark.parametrize("tried", [None, "2H"])
def test_try_again_shows_the_bids_and_each_earlier_trick_on_a_short_line(pictured, tried):
    hands = ["AH AS KS 2S 3S 4S", "TH 2H 6S 2C 3C 4C"]
    found = review([decision(hands, "beg give AS 6S KS 2C AH", "TH")], Random(0))
    subject = Subject("game", 1, "", Names(ENGLISH, [Seat(1, "Bob"), Seat(2, "Ann")], 1))
    top = try_screen(subject, found, found.mistakes[0], tried, pictured).blocks[0]
    _, bids, *tricks = top.replace("\ufe0e", "").splitlines()
    assert "Bob begged" in bids
    assert tricks == ["1. Bob `A♠`, You `6♠`", "2. Bob `K♠`, You `2♣`"]
