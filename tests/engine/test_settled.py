import math
import random
from collections import Counter
from dataclasses import replace

import pytest

from bot.engine import Game, Rules
from bot.engine.cards import DECK
from bot.engine.deal import Phase
from bot.engine.rules import HOUSE_RULES
from bot.engine.settled import Search, Settled, is_settled, playout, why_settled
from tests.support.games import SEED, after, random_game, stacked

PLAIN = "2S 3S 4S 2D 3D 4D"


def endings(game):
    """The totals and the winner after each legal way of playing out the hand."""
    if game.phase is not Phase.PLAY:
        yield game.scores, game.winner
    else:
        for card in game.legal_moves():
            yield from endings(game.play(card))


def has_one_ending(game):
    each = endings(game)
    first = next(each)
    return all(ending == first for ending in each)


def random_position(rng, players, most_cards):
    """A late turn of a hand, under any house rules, near the target, and often rich in trumps."""
    while True:
        rules = Rules(**{name: rng.random() < 0.5 for name in HOUSE_RULES})
        bias = rng.choice((1, 0.5, 0.3))
        deck = sorted(DECK, key=lambda card: rng.random() * (bias if card.suit == "H" else 1))
        deck.insert(6 * players, deck.pop(deck.index(rng.choice(("2H", "7H")))))
        game = Game.new(players, seed=SEED, rules=rules, dealer=rng.randrange(players), decks=[deck, DECK])
        cards = rng.randint(players + 1, most_cards)
        while game.turn is not None and game.deal.number == 0:
            if game.phase is Phase.PLAY and sum(map(len, game.deal.hands)) <= cards:
                return replace(game, scores=tuple(61 - rng.randint(1, 14) for _ in game.scores))
            game = game.play(rng.choice(game.legal_moves()))


@pytest.mark.parametrize(("players", "most_cards"), [(2, 8), (3, 9), (4, 10)])
def test_a_hand_is_settled_just_when_every_way_of_playing_it_ends_alike(players, most_cards):
    rng, reasons = random.Random(players), Counter()
    for _ in range(250):
        game = random_position(rng, players, most_cards)
        assert is_settled(game) == has_one_ending(game)
        reasons[why_settled(game)] += 1
    assert min(reasons[why] for why in (None, *Settled)) >= 10


@pytest.mark.parametrize(
    ("hands", "why"),
    [
        (["9H 5S 6S 7S 8S 9S", PLAIN], Settled.NO_SCORING_TRUMPS),
        (["TH 5H 6S 7S 8S 9S", "4H 3S 4S 2D 3D 4D"], Settled.TRUMPS_SAFE),
        (["TH 5H 6S 7S 8S 9S", "6H 3S 4S 2D 3D 4D"], None),
        (["AH KH QH JH TH 9H", "5H 3S 4S 2D 3D 4D"], Settled.SAME_TOTALS),
        (["5H 5S 6S 7S 8S 9S", "9H 8H 7H 6H 4H 3H"], None),
        (["5H 5S 6S 7S 8S 9S", PLAIN, "AH 5D 6D 7D 8D 9D"], None),
        (["5H 5S 6S 7S 8S 9S", PLAIN, "AH 5D 6D 7D 8D 9D", "2C 3C 4C 5C 6C 7C"], Settled.TRUMPS_SAFE),
    ],
)
def test_the_reason_follows_from_who_holds_the_scoring_trumps(hands, why):
    assert why_settled(after(stacked(hands, "2H"), "stand")) is why


def test_a_hand_is_open_while_game_point_can_go_either_way():
    hands = ["TS 5S 6S 7S 8S 9S", "AS 3S 4S 2D 3D 4D"]
    assert is_settled(after(stacked(hands, "2H"), "stand"))
    assert not is_settled(game := after(stacked(hands, "2H", game_point=True), "stand"))
    assert is_settled(after(game, "TS AS"))


def test_under_peg_out_the_order_of_safe_trumps_can_matter():
    hands = ["TH 5H 6S 7S 8S 9S", PLAIN]
    settled = [
        is_settled(after(stacked(hands, "2H", scores=(n, 0), peg=True), "stand")) for n in (45, 50, 51)
    ]
    assert settled == [True, True, False]


def test_a_proof_that_is_too_long_says_no():
    hands = ["AH KH QH JH TH 9H", "5H 3S 4S 2D 3D 4D"]
    game = after(stacked(hands, "2H"), "stand")
    assert Search(game, math.inf).has_one_ending()
    assert not Search(game, 20).has_one_ending()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_playout_ends_the_hand_and_only_the_play_phase_has_one_or_is_settled(players):
    for game in random_game(players, players, Rules(target=21, peg=True, discard_to_six=True)):
        if game.phase is Phase.PLAY:
            end = after(game, " ".join(playout(game)))
            assert end.phase is Phase.OVER or (end.hand_number, end.deal.bids) == (game.hand_number + 1, ())
        else:
            assert (playout(game), is_settled(game)) == ([], False)
