from random import Random

import pytest

from bench.arena.long_hands import longest_hand
from bot.ai import LEVELS, choose, search
from bot.ai.simulation import Simulation
from bot.engine import HOYLE, Game, Rules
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


@pytest.mark.parametrize(
    ("players", "rules", "moves"),
    [
        (2, Rules(), "beg give JS 5S 4D 7D 9H AH QH TS 6D TC AC 2C stand QH 6H 8D 2D QD JD 7S JS 3C"),
        (3, Rules(target=21), "beg run JD 9D KD 9H TH JH AC 2C 6C 5S 6S 7S 7D AD TD 8H 2H 5H KH JS 3H 6D"),
        (4, HOYLE, "stand KC 4C 2C AC 6C 5D 9H 8C QC 2H TH 2D 9D AD 6D KH TS 9S QS 5C 4H 8H JD"),
    ],
)
def test_hard_makes_the_moves_that_stored_dailies_rely_on(players, rules, moves):
    game, rng = Game.new(players, seed=bytes([players]) * 32, rules=rules), Random(0)
    for move in moves.split():
        assert choose(to_move(game), "hard", rng) == move
        game = game.play(move)


@pytest.mark.parametrize("limit", ["SAMPLES", "WORK"])
@pytest.mark.parametrize(("players", "rules"), [(2, Rules()), (3, Rules()), (4, HOYLE)])
def test_expert_may_search_six_times_as_much_as_hard(players, rules, limit, monkeypatch):
    simulations = []
    monkeypatch.setattr(
        search, "Simulation", lambda *args: simulations.append(Simulation(*args)) or simulations[-1]
    )
    monkeypatch.setattr(search, "may_beat", lambda *_: True)  # so that only the budget ends the search
    monkeypatch.setattr(search, limit, {"SAMPLES": 32, "WORK": 3_000}[limit])
    view = to_move(Game.new(players, seed=bytes(32), rules=rules))
    for level in ("hard", "expert"):
        assert choose(view, level, Random(0)) in view.legal
    hard, expert = (getattr(simulation, limit.lower()) for simulation in simulations)
    assert expert == pytest.approx(6 * hard, rel=0.1)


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
