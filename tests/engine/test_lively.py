import hmac
from dataclasses import replace
from itertools import count, pairwise

import pytest

from bot.engine import HOYLE, Game, Rules
from bot.engine.deal import Deal
from bot.engine.lively import is_lively
from bot.engine.shuffle import shuffled
from tests.support.games import SEED, after, deck_of, random_game, stacked

RANKS = "23456789TJQKA"
LIVELY = Rules(lively=True)
PLAIN = ["2S 3S 4S 6S 7S", "2C 3C 4C 6C 7C", "2D 3D 4D 6D 7D", "8S 9S 8C 9C 8D"]


def lively_by_the_book(seed, number, players):
    """The rule as the manual words it, on plain text and without the engine. Seats count from the eldest."""
    codes = [rank + suit for rank in RANKS for suit in "SHDC"]
    deck = sorted(codes, key=lambda code: hmac.digest(seed, f"{number}:{code}".encode(), "sha256"))
    owner = {}

    def deal_round():
        for seat in range(players):
            for _ in range(3):
                owner[deck.pop(0)] = seat % 2 if players == 4 else seat

    def danger(suit):
        for rank in "T5":
            higher = {owner[r + suit] for r in RANKS[RANKS.index(rank) + 1 :] if r + suit in owner}
            if rank + suit in owner and higher - {owner[rank + suit]}:
                return True
        return False

    deal_round()
    deal_round()
    refused = deck.pop(0)[1]
    if danger(refused):
        return True
    if any(rank + refused in owner for rank in "T5AKQJ"):
        return False
    while len(deck) > 3 * players:
        deal_round()
        if (suit := deck.pop(0)[1]) != refused:
            return danger(suit)
    return False


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_deck_is_lively_exactly_when_the_manual_says_so(players):
    for number in range(400):
        deal = Deal.of(shuffled(SEED, number), number=number, dealer=number % players, players=players)
        assert is_lively(deal) == lively_by_the_book(SEED, number, players)


@pytest.mark.parametrize(
    ("sixth_cards", "lively"),
    [
        ("TH JH", True),
        ("6H 5H", True),
        ("5H TH", True),
        ("TH 9H", False),
        ("JH AH", False),
        ("TH 9D JH", True),
        ("TH 9D JH TS", False),  # Only the partner can take it.
        ("TH 9D TS JH", True),
    ],
)
def test_a_ten_or_five_is_in_danger_from_a_higher_trump_of_another_side(sixth_cards, lively):
    hands = [f"{plain} {card}" for plain, card in zip(PLAIN, sixth_cards.split(), strict=False)]
    assert is_lively(stacked(hands, "2H").deal) == lively


@pytest.mark.parametrize(("card", "lively"), [("3H", True), ("JH", False)])
def test_danger_after_a_run_counts_only_if_nobody_held_a_scoring_trump(card, lively):
    game = stacked([f"{PLAIN[0]} {card}", f"{PLAIN[1]} 4H"], "2H", ["TD 8S 9S", "AD 8C 9C", "2D"])
    assert is_lively(game.deal) == lively


def test_a_deck_that_a_run_would_throw_in_is_not_lively():
    hands = [f"{plain} {card}" for plain, card in zip(PLAIN, ["9D", "TS", "TC", "TD"], strict=True)]
    runs = ["5S JS QS KS AS 5C JC QC KC AC 5D JD 3H", "QD KD AD 5H 6H 7H 8H 9H TH JH QH KH 4H"]
    assert not is_lively(stacked(hands, "2H", runs).deal)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("rules", [LIVELY, replace(HOYLE, lively=True)])
def test_a_dull_deck_uses_up_its_number_but_not_a_hand_or_the_dealers_turn(players, rules):
    positions = list(random_game(players, players, rules))
    seed = positions[0].seed
    dealt = [positions[0], *(b for a, b in pairwise(positions) if a.deal.number != b.deal.number)]
    numbers = (number for number in count() if lively_by_the_book(seed, number, players))
    first_dealer = Game.new(players, seed=seed).dealer
    for hands_played, (game, number) in enumerate(zip(dealt, numbers, strict=False)):
        dealer = (first_dealer + hands_played) % players
        assert game.deal == Deal.of(shuffled(seed, number), number=number, dealer=dealer, players=players)
        assert (game.hand_number, game.redealt) == (hands_played + 1, False)
    assert dealt[-1].deal.number >= len(dealt)


def test_no_view_tells_that_decks_were_passed_over():
    seed = next(seed for n in count() if not lively_by_the_book(seed := bytes([n]) * 32, 0, 2))
    game = Game.new(seed=seed, rules=LIVELY)
    at_once = Game.new(seed=seed, rules=LIVELY, decks=[shuffled(seed, game.deal.number)])
    assert game.deal.number > at_once.deal.number
    assert [game.view(seat) for seat in (None, 0, 1)] == [at_once.view(seat) for seat in (None, 0, 1)]


def test_a_stacked_deck_is_never_passed_over():
    dull = deck_of([f"{PLAIN[0]} AH", f"{PLAIN[1]} 3H"], "2H")
    game = after(Game.new(seed=SEED, rules=LIVELY, decks=[dull, dull]), "stand")
    assert game.deal.number == 0
    while game.hand_number == 1:
        game = game.play(game.legal_moves()[0])
    assert (game.deal.number, is_lively(game.deal)) == (1, False)


def test_lively_is_no_house_rule():
    assert (LIVELY.house_rules, HOYLE.lively, Rules().lively) == ((), False, False)
    with pytest.raises(ValueError, match="lively must be true or false"):
        Rules(lively=1)
