"""Cards as people type them: `10h`, `H10`, `10♥`, `:hearts: ten`, `the ten of hearts`."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import product

from bot.engine.cards import RANKS, Card, Suit

LONGEST = 60  # characters; longer text is no card

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_RANKS = {
    **{rank.lower(): rank for rank in RANKS},
    **dict(zip(_RANK_WORDS.split(), RANKS, strict=True)),
    **{"10": "T", "deuce": "2", "knave": "J"},
}
_SYMBOLS = {Suit.SPADES: "♠♤", Suit.HEARTS: "♥♡❤", Suit.DIAMONDS: "♦♢◆🔶🔷", Suit.CLUBS: "♣♧☘🍀"}
_SUITS = {name: suit for suit in Suit for name in (suit.lower(), suit.word, suit.word[:-1])}
_SPELLINGS = {
    spelling: Card(rank + suit)
    for rank_name, rank in _RANKS.items()
    for suit_name, suit in _SUITS.items()
    for spelling in (rank_name + suit_name, suit_name + rank_name, f"{rank_name}of{suit_name}")
}
_SYMBOL_WORDS = {ord(symbol): f" {suit.word} " for suit, symbols in _SYMBOLS.items() for symbol in symbols}
# Autocomplete labels end in their points, and phones sometimes submit the label instead of the value.
_DECORATION = re.compile(r"^\s*the\b|\(?\+\s*\d+\)?\s*$")


def squeeze(text: str) -> str:
    """The letters and digits of some typing, without accents, and with suit symbols spelled out."""
    plain = unicodedata.normalize("NFKD", text).casefold().translate(_SYMBOL_WORDS)
    return "".join(filter(str.isalnum, _DECORATION.sub("", plain)))


def read_card(text: str) -> Card | None:
    return _SPELLINGS.get(squeeze(text)) if len(text) <= LONGEST else None


def cards_starting(text: str) -> set[Card]:
    """The cards that someone who has typed this much may mean."""
    if len(text) > LONGEST:
        return set()
    start = squeeze(text)
    if start in _SPELLINGS:
        return {_SPELLINGS[start]}
    return {card for spelling, card in _SPELLINGS.items() if spelling.startswith(start)}


def spellings(
    ranks: Sequence[Sequence[str]],
    suits: Sequence[Sequence[str]],
    articles: Sequence[str],
    joints: Sequence[str],
) -> Iterator[tuple[str, Card]]:
    """Each way to type each card in another language. Its words come in the order of `RANKS` and `Suit`."""
    before, between = (["", *map(squeeze, each)] for each in (articles, joints))
    for rank, rank_words in zip(RANKS, ranks, strict=True):
        for suit, suit_words in zip(Suit, suits, strict=True):
            card = Card(rank + suit)
            # A suit's symbol is squeezed into its English word.
            for value, name in product(
                map(squeeze, (card.face, *rank_words)), (suit.word, *map(squeeze, suit_words))
            ):
                yield name + value, card
                yield from ((value + joint + name, card) for joint in between)
                yield from ((the + value + of + name, card) for the, of in product(before[1:], between[1:]))
