"""The learned policy: its batches against the engine, where it plays, and its training."""

import subprocess
import sys
from random import Random

import numpy as np
import pytest

from bench.arena.long_hands import longest_hand
from bench.train.__main__ import main as train
from bench.train.sparring import moves_in_style
from bot.ai import baseline, choose
from bot.ai.learned.batch import CARDS, REFUSE, RUN, TRUMPS, Batch
from bot.ai.learned.policy import WEIGHTS, play_out, trained
from bot.ai.learned.seat import batch_of, number_of
from bot.ai.learned.sight import Sight
from bot.ai.tactics import SHARP
from tests.ai.positions import choices, standard_choices, to_move
from tests.support.games import redealt

RNG = np.random.default_rng(0)


def cards_of(moves, trumps):
    return sum(1 << number_of(move, trumps) for move in moves)


def true_batch(game):
    view = to_move(game)
    other = cards_of(game.deal.hands[1 - view.seat], view.trumps)
    return batch_of(view, RNG)._replace(other_hand=np.array([other], np.uint64))


def test_a_batch_plays_and_scores_as_the_engine_does():
    rng = Random(0)
    for start in standard_choices("batch", 40):
        game, batch, trumps = start, true_batch(start), start.deal.trumps
        while game.turn is not None and game.hand_number == start.hand_number:
            assert batch.seat == (game.turn == game.deal.dealer)
            assert batch.legal() == cards_of(game.legal_moves(), trumps)
            move = rng.choice([move for move in game.legal_moves() if move != "run"])
            game, batch = game.play(move), batch.play(np.array([number_of(move, trumps)]), RNG)
        mover = start.deal.dealer if batch.seat else start.deal.eldest
        gains = [game.scores[seat] - start.scores[seat] for seat in (mover, 1 - mover)]
        assert [*batch.points, *batch.other_points] == gains


def test_a_run_deals_three_cards_each_until_another_suit_is_turned():
    dealt, refuse = Batch.dealt(2_000, np.random.default_rng(0)), np.full(2_000, REFUSE)
    run = dealt.play(refuse, RNG).play(refuse, np.random.default_rng(1))
    assert set(run.stage) == {RUN}
    assert not run.seat.any()
    run = run.rows(run.hand > 0)
    turns = np.bitwise_count(run.turned)
    assert {2, 3, 4} <= set(turns)
    assert (np.bitwise_count(run.hand) == 3 + 3 * turns).all()
    assert (np.bitwise_count((run.hand | run.other_hand | run.turned) & CARDS) == 6 + 7 * turns).all()
    assert (np.bitwise_count(run.turned & TRUMPS) == 1).all()


def test_the_network_is_shown_nothing_of_the_other_hand():
    for game in standard_choices("sight", 30):
        twin = redealt(game, game.turn, Random(0))
        assert all(map(np.array_equal, Sight.of(true_batch(game)), Sight.of(true_batch(twin))))


@pytest.mark.parametrize("style", [baseline.PLAIN, SHARP])
def test_the_sparring_partners_are_the_players_by_fixed_rules(style):
    for game in standard_choices("sparring", 60):
        view = to_move(game)
        move, number = baseline.move(view, style), moves_in_style(true_batch(game), style)[0]
        assert number == number_of(move, view.trumps)


def test_expert_plays_legally_and_repeats_itself(few_guesses):
    for game in [*standard_choices("legal", 20), longest_hand(2, Random(0))]:
        move, again = (choose(to_move(game), "expert", Random(0)) for _ in range(2))
        assert move is again in game.legal_moves()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_expert_plays_as_hard_where_it_was_not_trained(players):
    views = [to_move(game) for game in choices("untrained", players, 5) if game.rules.house_rules]
    assert views
    for view in views:
        assert choose(view, "expert", Random(0)) is choose(view, "hard", Random(0))


def test_the_shipped_weights_are_small_and_beat_the_baseline():
    def player(batch, rows):
        return np.where(
            batch.seat == seats[rows], trained().best(batch), moves_in_style(batch, baseline.PLAIN)
        )

    rng, rows = np.random.default_rng(0), np.arange(6_000)
    deals, seats = Batch.dealt(3_000, rng).rows(rows // 2), rows % 2
    points = play_out(deals, player(deals, rows), player, rng).points
    assert (points[rows, seats] - points[rows, 1 - seats]).mean() > 0.25
    assert WEIGHTS.stat().st_size < 1_000_000


def test_the_scores_are_exact_and_so_the_same_on_any_machine():
    deals = Batch.dealt(500, np.random.default_rng(0))
    sight = Sight.of(deals.play(trained().best(deals), RNG))
    precise = trained()._replace(layers=[(w.astype(np.float64), b) for w, b in trained().layers])
    assert np.array_equal(*(policy.activations(sight)[-1][sight.legal] for policy in (trained(), precise)))


def test_training_repeats_from_its_seed(tmp_path, monkeypatch):
    monkeypatch.setattr("bench.train.experience.DEALS", 16)
    monkeypatch.setattr("bench.train.learning.STEP", 32)

    def weights(name, seed):
        train(["--rounds", "1", "--seed", seed, "--out", str(path := tmp_path / f"{name}.npz")])
        return trained(path).layers[0][0]

    first = weights("first", "1")
    assert np.array_equal(first, weights("again", "1"))
    assert not np.array_equal(first, weights("other", "2"))


def test_the_bots_main_process_does_not_load_numpy():
    code = "import sys, bot.client, bot.tables.thinker; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
