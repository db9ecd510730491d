from random import Random

import pytest

from bench.arena.long_hands import longest_hand
from bot.ai import LEVELS, choose
from tests.ai.positions import choices, positions, to_move
from tests.support.games import after, stacked

HANDS = ["AH KH 2S 3S 4C 9D", "TH 5H AS 2C 3C 4D"]


def moves_of(level, game):
    return {choose(to_move(game), level, Random(seed)) for seed in range(4)}


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("level", ["easy", "normal"])
def test_the_quick_levels_play_legally_under_any_rules(level, players):
    for game in positions(level, players, games=10):
        assert choose(to_move(game), level, Random(game.move_number)) in game.legal_moves()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_hard_plays_legally_under_any_rules(players, few_guesses):
    for game in choices("legal", players, 42):
        assert choose(to_move(game), "hard", Random(game.move_number)) in game.legal_moves()


@pytest.mark.parametrize(("players", "cards"), [(2, 21), (3, 15)])
def test_hard_leads_from_the_longest_hand(players, cards):
    view = to_move(longest_hand(players, Random(0)))
    assert len(view.hand) == cards
    assert choose(view, "hard", Random(0)) in view.legal


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="easy, normal, hard, expert"):
        choose(to_move(stacked(HANDS, "2H")), "master", Random(0))


@pytest.mark.parametrize("seat", [None, 1])
def test_a_view_whose_seat_is_not_to_move_is_refused(seat):
    with pytest.raises(ValueError, match="not to move"):
        choose(stacked(HANDS, "2H").view(seat), "hard", Random(0))


@pytest.mark.parametrize("level", LEVELS)
def test_the_ten_goes_to_a_partner_who_has_won_the_trick(level):
    hands = ["2S 3S 4S 6S 7S 2H", "AH 3C 4C 6C 7C 8C", "3H 3D 4D 6D 7D 8D", "TH 4H 9C TC JC QC"]
    game = after(stacked(hands, "9H"), "stand 2H AH 3H")
    assert moves_of(level, game) == {"TH"}


@pytest.mark.parametrize("level", LEVELS)
def test_the_ten_is_kept_from_an_opponent_who_has_won_the_trick(level):
    hands = ["2S 3S 4S 6S 7S AH", "2H 3C 4C 6C 7C 8C", "3H 3D 4D 6D 7D 8D", "TH 4H 9C TC JC QC"]
    game = after(stacked(hands, "9H"), "stand AH 2H 3H")
    assert moves_of(level, game) == {"4H"}


@pytest.mark.parametrize("level", LEVELS)
def test_an_honour_is_not_spent_on_a_trick_that_a_partner_has_won(level):
    hands = ["2S 3S 4S 6S 7S 2H", "JH 3C 4C 6C 7C 8C", "3H 3D 4D 6D 7D 8D", "AH 4H 9C TC JC QC"]
    game = after(stacked(hands, "9H"), "stand 2H JH 3H")
    assert moves_of(level, game) == {"4H"}


def test_easy_sometimes_wastes_an_ace_on_an_empty_trick():
    game = after(stacked(["2H 3S 4S 6S 7S 8S", "AH 3H 2C 3C 4C 6C"], "9H"), "stand 2H")
    assert moves_of("normal", game) == {"3H"}
    assert moves_of("easy", game) == {"3H", "AH"}


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_a_strong_level_does_not_give_the_point_that_would_lose_it_the_game(level):
    hands = ["2S 3S 4S 6S 7S 8S", "AH KH 2C 3C 4C 6C"]
    assert moves_of(level, stacked(hands, "9H").play("beg")) == {"give"}
    assert moves_of(level, stacked(hands, "9H", scores=(60, 30)).play("beg")) == {"run"}
