import json
import pickle
from pathlib import Path

import pytest

from bot.engine import Card, Game, IllegalMove, Rules
from bot.engine.errors import Fault
from bot.engine.shuffle import first_dealer, shuffled
from tests.support.games import SEED, after, stacked

WORKED = json.loads(Path(__file__).with_name("rule-cases.json").read_text(encoding="utf-8"))
HANDS = ["AH KH 2S 3S 4C 9D", "TH 5H AS 2C 3C 4D"]


@pytest.mark.parametrize("case", WORKED["cases"], ids=lambda case: case["name"])
def test_worked_case(case):
    game = Game.new(
        case["players"], seed=SEED, dealer=case["dealer"], decks=[case["deck"].split()], scores=case["scores"]
    )
    game = after(game, case["moves"])
    hand = game.view(game.turn).hand
    found = {
        "turn": game.turn,
        "dealer": game.dealer,
        "winner": game.winner,
        "scores": list(game.scores),
        "cards": len(hand),
        "hand": sorted(hand),
        "legal": sorted(map(str, game.legal_moves())),
    }
    expected = {key: sorted(v.split()) if isinstance(v, str) else v for key, v in case["expect"].items()}
    assert {key: found[key] for key in expected} == expected


def test_the_shuffle_is_the_published_one():
    shuffle = WORKED["shuffle"]
    assert " ".join(shuffled(bytes.fromhex(shuffle["seed_hex"]), shuffle["deal"])) == shuffle["deck"]


def test_every_seat_can_be_drawn_to_deal_first():
    assert {first_dealer(bytes([n]) * 32, 3) for n in range(20)} == {0, 1, 2}


@pytest.mark.parametrize(
    ("moves", "move", "fault"),
    [
        ("", "AH", Fault.WRONG_PHASE),
        ("", "give", Fault.WRONG_PHASE),
        ("beg give", "beg", Fault.WRONG_PHASE),
        ("stand", "TH", Fault.NOT_HELD),
        ("stand 2S", "TH", Fault.MUST_FOLLOW),
        ("stand", "11H", Fault.NOT_A_MOVE),
        ("stand", None, Fault.NOT_A_MOVE),
    ],
)
def test_an_illegal_move_says_why(moves, move, fault):
    with pytest.raises(IllegalMove) as refusal:
        after(stacked(HANDS, "2H"), moves).play(move)
    assert refusal.value.fault is fault


@pytest.mark.parametrize(
    "bad", [{"players": 5}, {"seed": b"short"}, {"dealer": 2}, {"decks": [["AS"] * 52]}, {"scores": [0]}]
)
def test_a_game_that_cannot_exist_is_refused(bad):
    with pytest.raises(ValueError, match="must"):
        Game.new(**{"players": 2, "seed": SEED} | bad)


@pytest.mark.parametrize("bad", [{"target": 10}, {"target": 122}, {"target": 61.0}, {"peg": 1}])
def test_rules_that_cannot_exist_are_refused(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        Rules(**bad)


def test_printing_a_game_or_a_view_shows_no_hidden_card():
    game = after(stacked(HANDS, "2H"), "stand")
    printed = repr(game) + repr(game.view(0))
    assert not [card for card in " ".join(HANDS).split() if f"'{card}'" in printed]
    assert repr(SEED) not in printed


def test_a_view_crosses_to_another_process_whole():
    view = after(stacked(HANDS, "2H"), "stand AH").view(1)
    copy = pickle.loads(pickle.dumps(view))
    assert copy == view
    assert copy.hand[0] is Card("AS")
