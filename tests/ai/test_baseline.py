from random import Random

import pytest

from bot.ai import choose
from bot.engine import Game
from bot.engine.cards import DECK
from tests.ai.positions import to_move
from tests.support.games import after, stacked

CLUBS = "2C 3C 4C 6C 7C 8C"
DIAMONDS = "2D 3D 4D 6D 7D 8D"


def normal(hands, moves="", turned="9H"):
    return choose(to_move(after(stacked(hands, turned), moves)), "normal", Random(0))


@pytest.mark.parametrize(
    ("hand", "keeps"),
    [
        ("2H 3H 4H 2S 3S 4S", True),
        ("QH AS 2S 3S 4S 6S", True),
        ("JH 2H 2S 3S 4S 6S", True),
        ("JH AS KS TS 5S QS", False),
        ("2H 3H AS KS TS 5S", False),
    ],
)
def test_it_stands_or_gives_with_strength_three(hand, keeps):
    assert normal([hand, CLUBS]) == ("stand" if keeps else "beg")
    assert normal([CLUBS, hand], "beg") == ("give" if keeps else "run")


@pytest.mark.parametrize(
    ("hand", "turned", "lead"),
    [
        ("AH 2H 2S 3S 4S 6S", "9H", "AH"),
        ("KH 2H 2S 3S 4S 6S", "AH", "KH"),
        ("KH 2H 3S 4S 6S 7S", "9H", "3S"),
        ("KH 2H AS 2D 2S 9C", "9H", "2S"),
        ("KH QH TH 5H 8H 6H", "9H", "6H"),
    ],
)
def test_it_leads_the_highest_trump_left_or_else_its_cheapest_card(hand, turned, lead):
    assert normal([hand, CLUBS], "stand", turned) == lead


def test_the_king_is_led_once_the_ace_has_gone():
    assert normal(["AH KH 2S 3S 4S 6S", CLUBS], "stand AH 2C") == "KH"


@pytest.mark.parametrize(
    ("hand", "lead", "card"),
    [
        ("TH 5H AH 2C 3C 4C", "2S", "TH"),
        ("5H AH 3H 2C 3C 4C", "2S", "5H"),
        ("TH 5H AH 2C 3C 4C", "2H", "TH"),
        ("AH KH 3H 2C 3C 4C", "JH", "KH"),
        ("AH KH 3H 2C 3C 4C", "2S", "2C"),
        ("TH 5H 8H 2C 3C 4C", "JH", "8H"),
        ("TH 5H 2C 3C 4C 6C", "JH", "5H"),
        ("TH AS 7S 2C 3C 4C", "2S", "7S"),
    ],
)
def test_it_follows_with_a_prize_that_wins_then_takes_points_cheaply_then_saves(hand, lead, card):
    assert normal(["2S 3S 4S 6S 2H JH", hand], f"stand {lead}") == card


def test_second_of_three_risks_the_ten_on_a_plain_lead_but_not_on_a_trump():
    hands = ["2S 3S 4S 6S 2H JH", "TH 3H 2C 3C 4C 6C", DIAMONDS]
    assert normal(hands, "stand 2S") == "TH"
    assert normal(hands, "stand 2H") == "3H"


def by_the_book(view):
    """The frozen definition, on cards rather than masks."""
    trumps, trick = view.trumps, view.trick

    def cheapest(cards):
        return min(cards, key=lambda c: (c.points(trumps), c.suit is trumps, c.height, "SHDC".index(c.suit)))

    if view.legal[0] in ("stand", "give"):
        strength = sum(1 + card.points(trumps) for card in view.hand if card.suit is trumps)
        return view.legal[0 if strength >= 3 else 1]
    if not trick.plays:
        gone = {*view.turned, *(card for old in view.tricks for card in old.cards)}
        top = max(
            (c for c in DECK if c.suit is trumps and c not in gone), key=lambda c: c.height, default=None
        )
        return top if top in view.hand else cheapest(view.hand)
    winners = [card for card in view.legal if trick.plus(view.seat, card).taker(trumps) == view.seat]
    if len(trick.plays) == view.players - 1 or trick.led is not trumps:
        for prize in (f"T{trumps}", f"5{trumps}"):
            if prize in winners:
                return prize
    return cheapest(winners if trick.points(trumps) and winners else view.legal)


@pytest.mark.parametrize("players", [2, 3])
def test_it_matches_the_frozen_definition_move_for_move(players):
    rng = Random(players)
    for _ in range(8):
        game = Game.new(players, seed=rng.randbytes(32))
        while game.turn is not None:
            view = to_move(game)
            assert choose(view, "normal", rng) == by_the_book(view)
            game = game.play(rng.choice(view.legal))
