from types import SimpleNamespace

import pytest

from bench.arena.__main__ import main
from bench.arena.match import Round, play_match, points_a_hand, win_rate
from bench.arena.players import level
from bench.arena.teaching import review_cells
from bench.arena.timing import Timed
from bot.ai.reasons import ClaimKind, Point
from bot.ai.review import Review
from bot.engine import Rules


@pytest.mark.parametrize(("players", "share"), [(2, 1 / 2), (3, 1 / 3), (4, 1 / 2)])
def test_swapping_seats_cancels_the_luck_between_equal_players(players, share):
    rounds = list(play_match(level("normal"), level("normal"), players, Rules(target=21), 6, "test"))
    assert win_rate(rounds) == pytest.approx((share, 0))
    assert points_a_hand(rounds) == pytest.approx((0, 0))


def test_an_interval_counts_the_games_of_one_seed_as_one_observation():
    rounds = [Round(games=2, wins=2), Round(games=2, wins=0)] * 50
    assert win_rate(rounds) == pytest.approx((0.5, 1.96 * 0.5 / 99**0.5))


def test_the_command_prints_a_row_of_the_table(capsys):
    main(["easy", "--games", "4"])
    assert capsys.readouterr().out.splitlines()[2].startswith("| `easy` | easy v normal | 4 | ")


def test_a_row_of_reviews_counts_only_faults_as_reasons_from_the_position():
    def mistake(kind):
        return SimpleNamespace(reason=(Point(kind, "2S"),))

    kinds = (ClaimKind.RISKS, ClaimKind.BARES, ClaimKind.BEG, ClaimKind.BEHIND)
    reviews = [Review(10, 1.0, tuple(map(mistake, kinds))), Review(30, 3.0, ())]
    assert review_cells(reviews) == ["2", "40", "0.100 ± 0.000", "4", "75.0%"]


def test_openspiel_finishes_games_as_a_rival():
    pytest.importorskip("pyspiel")
    from bench.arena.ismcts import Ismcts

    normal = Timed(level("normal"))
    rival = Ismcts(normal, 20)
    rounds = list(play_match(normal, Timed(rival), 2, Rules(target=11), 4, "test"))
    assert sum(each.games for each in rounds) == 4
    assert rival.simulations > rival.moves > 0
