import ast
import re
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from bot.engine.cards import DECK
from bot.engine.reading import cards_starting
from bot.features.daily.screens import POINTS
from bot.features.play.actions.commands import cards_begun, cards_named
from bot.features.play.screens.rules import HOUSE_RULES
from bot.ui.pictures.scene import COURT
from bot.ui.text import SUITS
from bot.ui.words import CATALOGUES, ENGLISH, codes, every_language, words_for
from tests.support.languages import KEYWORDS, ROOT, template


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def skeleton(text):
    """What a translation must keep: the blanks, the commands that it cites and its emphasis."""
    blanks = {(name, form) for _, name, form, _ in Formatter().parse(text) if name}
    return blanks, set(re.findall("`/[^`]*`", text)), text.count("*"), text.count("\n")


@pytest.mark.parametrize("code", codes()[1:])
def test_every_sentence_is_translated_with_the_blanks_of_its_english(code):
    """`make catalogues` adds a new sentence to each catalogue, for you to translate."""
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        messages = [message for message in read_po(file, code) if message.id]
    assert {message.id for message in messages} == {message.id for message in template() if message.id}
    for message in messages:
        assert not message.fuzzy, message.id
        for text in forms(message.string):
            assert text, message.id
            assert skeleton(text) == skeleton(forms(message.id)[-1]), message.id


def test_babel_finds_every_marked_sentence():
    """It misses one in an f-string, or deep in the arguments of another."""
    found = {forms(message.id)[0] for message in template()}
    for file in [*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/*.py")]:
        for call in ast.walk(ast.parse(file.read_text("utf-8"))) if file.parent.name != "demo" else ():
            if isinstance(call, ast.Call) and ast.unparse(call.func).split(".")[-1] in KEYWORDS and call.args:
                assert not isinstance(text := call.args[0], ast.Constant) or text.value in found, file


@pytest.mark.parametrize("say", every_language(), ids=codes())
def test_each_house_rule_fits_a_menu(say):
    assert all(len(say(sentence)) <= 100 for rule in HOUSE_RULES.values() for sentence in rule)


def test_a_locale_gets_its_catalogue_or_else_english():
    found = [words_for(locale).code for locale in ("es-ES", "es-419", "pt-BR", "en-GB", "ja", "")]
    assert found == ["es", "es", "pt_BR", "en", "en", "en"]


def test_plurals_lists_and_numbers_follow_the_language():
    spanish, portuguese = words_for("es-ES"), words_for("pt-BR")
    assert [spanish(POINTS, count=n) for n in (0, 1, 12345)] == [
        "0 puntos",
        "1 punto",
        "12.345 puntos",
    ]
    assert [say.one_of("ABC") for say in (ENGLISH, spanish, portuguese)] == [
        "A, B or C",
        "A, B o C",
        "A, B ou C",
    ]
    assert [ENGLISH.tenths(-1.26), portuguese.tenths(-1.26), portuguese.tenths(-0.01)] == [
        "−1.3",
        "−1,3",
        "+0,0",
    ]


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        *((typed, ["TH"]) for typed in ("diez de corazones", "El diez de ♥", "10 corazón", "dez de copas")),
        *((typed, ["AC"]) for typed in ("as de treboles", "as de tréboles", "ÁS DE PAUS")),
        *(("rei de copas", ["KH"]), ("dama de espadas", ["QS"]), ("valete de ouros", ["JD"])),
        *(("as", ["AS"]), ("10c", ["TC"]), ("10p", ["TS", "TC"]), ("once de copas", []), ("rey", [])),
    ],
)
def test_cards_are_read_in_every_language_and_english_spellings_keep_their_meaning(typed, cards):
    assert sorted(cards_named(typed)) == sorted(cards)


@pytest.mark.parametrize("say", every_language(), ids=codes())
def test_every_card_can_be_typed_as_alt_text_names_it(say):
    for card in DECK:
        rank = say(COURT[card.rank]) if card.rank in COURT else card.face
        assert cards_named(say("the {rank} of {suit}", rank=rank, suit=say(SUITS[card.suit]))) == [card]


def test_half_typed_text_narrows_the_cards_in_every_language():
    assert cards_begun("dama de") == cards_starting("queen")
    assert cards_begun("siete de cor") == {"7H"}
