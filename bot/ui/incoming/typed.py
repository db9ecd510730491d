"""Cards as they are typed, in every language at once."""

from functools import cache

from bot.engine import Card
from bot.engine.cards import in_order
from bot.engine.reading import LONGEST, cards_starting, read_card, spellings, squeeze
from bot.sentences import Sentence
from bot.ui.words import ENGLISH, every_language

# What `/fives play` reads. Commas part the groups, and spaces the words that mean the same.
TYPED_RANKS = Sentence("two, three, four, five, six, seven, eight, nine, ten, jack, queen, king, ace")


def cards_named(text: str) -> list[Card]:
    """Several if the languages disagree. An English spelling is never given another meaning."""
    if card := read_card(text):
        return [card]
    return [*in_order(_translated().get(squeeze(text), ()))] if len(text) <= LONGEST else []


def cards_begun(text: str) -> set[Card]:
    """The cards that someone who has typed this much may mean."""
    found = cards_starting(text)
    if read_card(text) or len(text) > LONGEST:
        return found
    start = squeeze(text)
    return found.union(*(meant for spelling, meant in _translated().items() if spelling.startswith(start)))


@cache
def _translated() -> dict[str, set[Card]]:
    found: dict[str, set[Card]] = {}
    for say in every_language():
        if say is not ENGLISH:
            ranks, suits, (articles, joints) = (
                [group.split() for group in say(each).split(",")]
                for each in (
                    TYPED_RANKS,
                    Sentence("spades spade s, hearts heart h, diamonds diamond d, clubs club c"),
                    Sentence("the, of"),
                )
            )
            for spelling, card in spellings(ranks, suits, articles, joints):
                found.setdefault(spelling, set()).add(card)
    return found
