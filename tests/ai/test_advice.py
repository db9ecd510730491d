from random import Random

import pytest

from bot.ai.advice import advise
from bot.features.coach.hints import hint_screen
from bot.ui.words import ENGLISH
from tests.ai.checker import Seat, check
from tests.ai.positions import choices, to_move
from tests.support.games import after, stacked


def hint(game):
    """The lines of the hint's screen, without its footnote."""
    view = to_move(game)
    (text,) = hint_screen(ENGLISH, view, advise(view, Random(0))).blocks
    return text.replace("\ufe0e", "").splitlines()[:-1]


def test_a_hint_trumps_with_the_ten_while_it_is_safe_and_tells_the_fault_of_the_rest_once():
    title, reason, _ = hint(after(stacked(["2S 3S 4S 6S 7S AH", "TH 2C 3C 4C 6C 7C"], "9H"), "stand 2S"))
    assert title == "### Hint: play `10♥`"
    assert reason.endswith(
        "keeps back a trump that is sure to score in this trick, and that may be caught later."
    )


def test_a_hint_to_stand_says_what_begging_would_risk():
    assert hint(stacked(["TH AH 2S 3S 4S 6S", "2C 3C 4C 6C 7C 8C"], "9H"))[:2] == [
        "### Hint: Stand",
        "**Why not Beg?** Begging lets the dealer run the cards, and hearts would stop being trumps. "
        "In hearts you hold `A♥` and `10♥`, worth 14 points.",
    ]


def test_the_points_of_a_certain_ending_are_exact():
    game = after(
        stacked(["2S 3S 4S 6S AH KH", "2C 3C 4C 6C 2H 3H"], "9H"), "stand 2S 2C 3S 3C 4S 4C 6S 6C AH 2H KH"
    )
    assert hint(game) == ["### Hint: play `3♥`", "The rules leave you no other choice.", "`3♥` −3.0"]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_hint_lists_every_legal_move_with_the_best_first_and_a_true_reason_for_each_worse_one(
    players, few_guesses
):
    games = [game for game in choices("options", players, 14) if game.phase != "discard"]
    reasons = 0
    for game in games:
        advice = advise(to_move(game), Random(0))
        best, *rest = advice.options
        assert (best.move, best.accepted) == (advice.best, True)
        assert sorted(option.move for option in advice.options) == sorted(game.legal_moves())
        assert rest == sorted(rest, key=lambda option: -option.points)
        for option in (option for option in rest if not option.accepted):
            check(Seat(to_move(game)), option.reason, option.move, best.move)
            reasons += 1
    assert reasons


def test_equivalent_cards_have_one_price_and_are_called_as_good():
    _, worse, close, prices = hint(
        after(stacked(["AH 2S 3S 4S 6S 7S", "TH 3H 2H 2C 3C 4C"], "9H"), "stand AH")
    )
    assert worse == "**Why not `10♥`?** `10♥` puts 10 points on a trick that an opponent is winning."
    assert close == "`3♥` is about as good."
    two, three, _ = (price.split()[1] for price in prices.split(" · "))
    assert two == three


def test_leads_that_differ_only_by_chance_are_called_about_equal():
    game = after(stacked(["2S 3S 2D 3D 2C 3C", "4C 6C 7C 8C 9C TC"], "9H"), "stand")
    assert hint(game)[1:-1] == ["It is too close to call: all your choices come out about equal."]


def test_a_discard_hint_names_every_card_to_go():
    hands, runs = ["TH 5H 2H 2C 3C 4C", "2D 3D 4D 6D 7D 8D"], ["6C 7C KD", "9D TD JD", "3H"]
    game = after(stacked(hands, "9S", runs, discard_to_six=True), "beg run")
    advice = advise(to_move(game), Random(0))
    assert len(after(game, " ".join(advice.discards)).view(0).hand) == 6
    assert "KD" in advice.discards


def test_near_the_target_a_hint_gives_up_points_for_the_game_and_says_so():
    game = stacked(["2S 3S 4S 6S 7S 8S", "AH KH 2C 3C 4C 6C"], "9H", scores=(60, 30)).play("beg")
    run, give = advise(to_move(game), Random(0)).options
    assert give.points > run.points
    assert hint(game)[:2] == [
        "### Hint: Run",
        "**Why not Give?** Give costs few points or none, but is less likely to win the game.",
    ]


def test_a_card_that_throws_points_away_is_not_called_as_good_though_the_game_is_all_but_lost():
    game = after(stacked(["TH 2S 3S 4S 6S 7S", "2C 3C 4C 6C 7C 8C"], "9H", scores=(10, 60)), "stand")
    assert hint(game)[1].startswith("**Why not `10♥`?** `10♥` puts its own points at risk")


def test_a_seat_that_is_not_to_move_gets_no_hint():
    with pytest.raises(ValueError, match="not to move"):
        advise(stacked(["2S 3S 4S 6S 7S 8S", "2C 3C 4C 6C 7C 8C"], "9H").view(1), Random(0))
