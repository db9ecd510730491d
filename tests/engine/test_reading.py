import pytest

from bot.engine.cards import DECK
from bot.engine.reading import cards_starting, read_card

TENS = ["10h", "TH", "h10", "10♥", "10♥️", "♥️ 10", "10 ❤️", "ten of hearts", " The TEN-of-Heart ", "10_h"]
TENS += ["10:hearts:", "１０ｈ", "10♥ +10", "hearts, ten", "10\u00a0H", "tenofhearts", "1️⃣0️⃣♥️"]


@pytest.mark.parametrize("typed", TENS)
def test_the_ten_of_hearts_is_read_however_it_is_typed(typed):
    assert read_card(typed) == "TH"


def test_every_card_is_read_from_its_code_and_its_label_either_way_round():
    for card in DECK:
        assert {read_card(text) for text in (card, card[::-1], card.label, card.lower())} == {card}


@pytest.mark.parametrize("typed", ["", "10", "hearts", "11h", "1h", "10h 5h", "stand", "10♥♠", "h" * 5000])
def test_text_that_names_no_single_card_is_not_guessed_at(typed):
    assert read_card(typed) is None


def test_half_typed_text_narrows_the_cards():
    assert cards_starting("que") == {"QS", "QH", "QD", "QC"}
    assert cards_starting("♦") == {card for card in DECK if card.suit == "D"}
    assert cards_starting("th") == {"TH"}
