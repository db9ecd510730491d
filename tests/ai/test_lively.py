"""What the computer makes of the rule for lively deals."""

from dataclasses import replace
from random import Random

import pytest

from bot.ai.bits import CARD, mask_of, numbers_in
from bot.ai.judging import judge
from bot.ai.lively import TRIES, LivelySampler, has_card_in_danger
from bot.ai.rollout import Rollout
from bot.engine import Bid, Card
from bot.engine.deal import Deal
from bot.engine.lively import is_lively
from tests.ai.positions import choices, to_move
from tests.support.games import after, deck_of, stacked

CLUBS = "2C 3C 4C 6C 7C 8C"


def guesses(game, count, sampler=None):
    """Guesses for the seat to move, each a set of cards for every seat."""
    view = to_move(game)
    sampler = sampler or LivelySampler(view, Random(0))
    return [
        [{CARD[view.trumps][number] for number in numbers_in(mask)} for mask in sampler.deal()]
        for _ in range(count)
    ]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_guess_with_a_scoring_trump_is_a_deal_that_the_engine_calls_lively(players):
    checked = 0
    for game in choices("lively", players, 60, lively=True):
        deal = game.deal
        plays = [play for trick in (*deal.tricks, deal.trick) for play in trick.plays]
        for hands in guesses(game, 5 * (Bid.RUN not in deal.bids)):
            for seat, card in plays:
                hands[seat].add(card)
            if any(card.points(deal.trumps) for hand in hands for card in hand):
                assert is_lively(replace(deal, hands=hands))
                checked += 1
    assert checked > 80


def test_deals_with_nothing_at_stake_are_guessed_as_often_as_they_are_dealt():
    hand, rng = "TS 5D AC 2S 3S 7H", Random(0)
    deck, dealt = list(map(Card, deck_of([hand, CLUBS], "9H"))), []
    hidden = [place for place, card in enumerate(deck) if card not in (*hand.split(), "9H")]
    while len(dealt) < 800:
        for place, card in zip(hidden, rng.sample([deck[n] for n in hidden], len(hidden)), strict=True):
            deck[place] = card
        if is_lively(deal := Deal.of(tuple(deck), number=0, dealer=1, players=2)):
            dealt.append(deal.hands)
    guessed = guesses(stacked([hand, CLUBS], "9H", lively=True), 800)
    truth, guess = (
        sum(not any(card.points(deal.trumps) for card in hands[1]) for hands in each) / 800
        for each in (dealt, guessed)
    )
    assert 0.5 < truth < 0.8
    assert guess == pytest.approx(truth, abs=0.05)


def test_a_run_from_a_deal_with_nothing_at_stake_always_puts_a_card_in_danger():
    def share_in_danger(hands):
        game = stacked(hands, "9H", lively=True)
        rollout, masks = Rollout(to_move(game), Random(0)), [mask_of(h, "H") for h in game.deal.hands]
        return sum(has_card_in_danger(rollout._run(masks).hands) for _ in range(100)) / 100

    assert share_in_danger(["2S 3S 4S 6S 7S 2H", CLUBS]) == 1
    assert share_in_danger(["2S 3S 4S 6S 7S TH", "2C 3C 4C 6C 7C JH"]) < 0.6


@pytest.mark.parametrize("discards", ["", "2S 3S 4S 2C 3C 4C"])
def test_after_a_run_a_ten_of_the_new_suit_is_guessed_to_be_in_danger(discards):
    runs = ["TD 8S 9S", "AD 9C JC", "2D"]
    game = stacked(["2S 3S 4S 6S 7S 2H", CLUBS], "9H", runs, lively=True, discard_to_six=bool(discards))
    found = guesses(after(game, f"beg run {discards}"), 200)
    assert sum(bool(hands[1] & {"JD", "QD", "KD", "AD", "5D"}) for hands in found) >= 195


def test_after_a_run_the_danger_may_have_lain_in_the_first_suit():
    # No diamond can be in danger, so the dealer must have run the cards with a heart above the five.
    game = stacked(
        ["2S 3S 4S 6S 7S 5H", "2C 3C 4C 6C 7C 6H"], "9H", ["8S 9S JS", "8C 9C JC", "2D"], lively=True
    )
    for hands in guesses(after(game, "beg run"), 30):
        assert any(card.suit == "H" and card.height > Card("5H").height for card in hands[1])


def test_the_rule_outweighs_a_players_missed_chances():
    game = stacked(["AH 2S 3S 4S 6C 7D", "TH 2C 3D 4D 6D 8D"], "5H", lively=True)
    game = after(game, "stand 2S 3D 3S 4D 4S 6D")
    assert all("TH" in hands[1] for hands in guesses(game, 20))


def test_a_stacked_deck_that_cannot_be_lively_is_searched_once_and_then_guessed_as_usual():
    game = stacked(["AH KH QH JH TH 2S", CLUBS], "5H", lively=True)
    sampler = LivelySampler(to_move(game), Random(0))
    assert all(len(hands[1]) == 6 for hands in guesses(game, 20, sampler))
    assert sampler.rejected == 2 * TRIES


def test_a_hint_knows_that_a_bare_ten_faces_a_higher_trump(few_guesses):
    def points_for_leading_it(lively):
        game = stacked(["TH 2S 3S 4S 6S 7S", "JH 3C 4C 6C 7C 8C"], "5H", lively=lively).play("stand")
        return next(each.points for each in judge(to_move(game), Random(0)) if each.move == "TH")

    assert points_for_leading_it(True) < -10 < -3 < points_for_leading_it(False)
