"""Nothing that a seat cannot see may change what the computer says or does for it."""

from random import Random

import pytest

from bot.ai import LEVELS, choose
from bot.ai.advice import advise
from bot.ai.review import review
from tests.ai.positions import choices, to_move
from tests.support.games import after, redealt, stacked

pytestmark = pytest.mark.parametrize("players", [2, 3, 4])


def twin(game):
    other = redealt(game, game.turn, Random(game.move_number))
    assert other.deal != game.deal
    return other


@pytest.mark.parametrize("level", LEVELS)
def test_redealing_the_hidden_cards_never_changes_a_move(level, players):
    for game in choices("move", players, 14):
        assert choose(to_move(game), level, Random(1)) == choose(to_move(twin(game)), level, Random(1))


def test_redealing_the_hidden_cards_never_changes_a_hint(players):
    for game in choices("hint", players, 2):
        assert advise(to_move(game), Random(1)) == advise(to_move(twin(game)), Random(1))


def test_redealing_the_hidden_cards_never_changes_a_review(players):
    others = ["2C 3C 4C 6C 7C 8C", "2D 3D 4D 6D 7D 8D", "9C TC JC 9D TD JD"]
    game = after(stacked(["TH 2H 2S 3S 4S 6S", *others[: players - 1]], "9H"), "stand")
    seen, seen_in_twin = (review([(to_move(each), "TH")], Random(1)) for each in (game, twin(game)))
    assert seen.mistakes
    assert seen == seen_in_twin
