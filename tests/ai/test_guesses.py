"""The search's guesses and quick play, held to the engine."""

from random import Random

import pytest

from bot.ai import baseline
from bot.ai.bits import CARD, STRENGTH, TRUMPS, mask_of, numbers_in
from bot.ai.lively import LivelySampler
from bot.ai.rollout import Rollout
from bot.ai.sampling import Sampler
from bot.engine.deal import Phase
from tests.ai.positions import choices, positions, to_move
from tests.support.games import after, stacked


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("sampler", [Sampler, LivelySampler])
def test_every_guess_fits_all_that_the_seat_has_seen(players, sampler):
    for game in choices("guess", players, 100, lively=sampler is LivelySampler):
        view = to_move(game)
        tricks = (*view.tricks, view.trick)
        gone = {*view.turned, *view.discards, *(card for trick in tricks for card in trick.cards)}
        masks = sampler(view, Random(0)).deal()
        hands = [{CARD[view.trumps][number] for number in numbers_in(mask)} for mask in masks]
        assert hands[view.seat] == set(view.hand)
        assert tuple(map(len, hands)) == view.hand_sizes
        assert len(gone.union(*hands)) == len(gone) + sum(view.hand_sizes)
        for trick in tricks:
            for seat, card in trick.plays:
                free_ruff = view.rules.trump_anytime and card.suit is view.trumps
                if card.suit is not trick.led and not free_ruff:
                    assert all(held.suit is not trick.led for held in hands[seat])


def test_a_player_who_stood_is_guessed_to_hold_better_trumps_than_one_who_begged():
    def mean_strength(moves):
        game = after(stacked(["2S 3S 4S 6S 7S 8S", "2C 3C 4C 6C 7C 8C"], "9H"), moves)
        sampler = Sampler(to_move(game), Random(0))
        return sum(STRENGTH[sampler.deal()[0] & TRUMPS] for _ in range(300)) / 300

    assert mean_strength("stand 2S") > mean_strength("beg give 2S") + 3


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_rollout_of_the_true_hands_scores_as_the_engine_does(players):
    styles = [baseline.PLAIN] * players
    compared = 0
    for game in list(positions("rollout", players, games=12))[::5]:
        view = to_move(game)
        move = view.legal[0]
        # A run deals unknown cards, and a rollout does not know who has seen which discards.
        if move == "run" or (view.rules.discard_to_six and "run" in view.bids):
            continue
        hands = [mask_of(hand, view.trumps) for hand in game.deal.hands]
        end = game.play(move)
        while end.hand_number == game.hand_number and end.phase is not Phase.OVER:
            end = end.play(baseline.move(to_move(end)))
        assert Rollout(view, Random(0)).totals_after(move, hands, styles) == end.scores
        compared += 1
    assert compared > 50
