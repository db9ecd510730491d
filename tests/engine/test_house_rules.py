import pytest

from bot.engine import IllegalMove
from bot.engine.deal import Phase
from tests.support.games import after, stacked

HANDS = ["AH KH 2S 3S 4C 9D", "TH 5H AS 2C 3C 4D"]
WHOLE_HAND = "stand AH 5H KH TH 2S AS 2C 4C 3S 3C 9D 4D"
THREE = ["2S 3S 4S 6S 7S 8S", "2C 3C 4C 6C 7C 8C", "2D 3D 4D 6D 7D 8D"]
FOUR = ["2S 3S 4S 6S 7S 8S", "2C 3C 4C 6C 7C 8C", "TH 3D 4D 6D 7D 8D", "5H 9C TC JC QC KC"]


def legal(game):
    return set(game.legal_moves())


def test_trump_anytime_lets_a_player_who_could_follow_trump_instead():
    assert legal(after(stacked(HANDS, "2H", trump_anytime=True), "stand 2S")) == {"AS", "TH", "5H"}


def test_trump_anytime_still_makes_a_trump_lead_be_followed():
    assert legal(after(stacked(HANDS, "2H", trump_anytime=True), "stand AH")) == {"TH", "5H"}


def test_after_a_run_each_player_from_the_eldest_discards_to_six():
    game = after(stacked(HANDS, "2H", ["6S 7S 8S", "6D 7D 8D", "9C"], discard_to_six=True), "beg run")
    assert (game.phase, game.turn) == (Phase.DISCARD, 0)
    assert "4C" not in legal(game)
    game = after(game, "AH KH 2S")
    assert (game.phase, game.turn, game.view(0).discards) == (Phase.DISCARD, 1, ("AH", "KH", "2S"))
    game = after(game, "TH 5H AS")
    assert (game.phase, game.turn, game.scores) == (Phase.PLAY, 0, (0, 0))
    assert game.view().hand_sizes == (6, 6)


def test_trumps_are_discarded_only_when_no_plain_card_is_left():
    hands = ["2S 3S 4S 6S 7S 9D", HANDS[1]]
    game = after(stacked(hands, "2H", ["8S 9S TS", "6D 7D 8D", "KS"], discard_to_six=True), "beg run")
    assert legal(game) == {"9D"}
    assert len(legal(game.play("9D"))) == 8


def test_gift_to_all_pays_every_side_but_the_dealers():
    assert after(stacked(THREE, "2H", gift_to_all=True), "beg give").scores == (1, 1, 0)
    assert after(stacked(FOUR, "2H", gift_to_all=True), "beg give").scores == (1, 0)


def test_a_turned_jack_scores_only_once_trumps_are_settled():
    game = stacked(HANDS, "JH", ["6S 7S 8S", "6D 7D 8D", "JC"], turned_jack=True)
    assert game.play("beg").scores == (0, 0)
    assert game.play("stand").scores == (0, 1)
    assert after(game, "beg run").scores == (0, 2)


def test_a_turned_jack_pegs_out_before_the_gift_is_added():
    game = after(stacked(HANDS, "JH", scores=[30, 60], turned_jack=True, peg=True), "beg give")
    assert (game.winner, game.scores) == (1, (30, 61))


def test_the_game_point_goes_to_the_most_pips():
    assert after(stacked(HANDS, "2H", game_point=True), WHOLE_HAND).scores == (23, 0)


def test_a_tied_game_point_goes_to_the_side_nearest_the_dealers_left():
    game = after(
        stacked(["2S 3S 4S 5S 6S 7S", "2H 3H 4H 6H 7H 8H"], "9H", game_point=True),
        "stand 2S 2H 3H 3S 4H 4S 6H 5S 7H 6S 8H 7S",
    )
    assert game.scores == (1, 0)


def test_peg_wins_in_the_middle_of_a_hand():
    game = after(stacked(HANDS, "2H", scores=[55, 60], peg=True), "stand AH 5H")
    assert (game.winner, game.turn, game.scores) == (0, None, (64, 60))


def test_with_peg_the_dealer_may_not_give_the_winning_point():
    game = stacked(THREE, "2H", scores=[0, 60, 0], peg=True, gift_to_all=True).play("beg")
    assert legal(game) == {"run"}
    with pytest.raises(IllegalMove, match="winning point"):
        game.play("give")


def test_partners_score_for_one_side():
    game = after(stacked(FOUR, "2H"), "stand 2S 2C TH 5H")
    assert (game.turn, game.scores) == (2, (15, 0))


def test_a_lower_target_ends_the_game_sooner():
    assert after(stacked(HANDS, "2H", target=22), WHOLE_HAND).winner == 0
    assert after(stacked(HANDS, "2H", target=23), WHOLE_HAND).winner is None
