"""Marks English text that is translated later, so that Babel finds it. See docs/languages.md.

Text that is passed straight to `say` or to `Refusal` needs no mark.
"""

from typing import NamedTuple


class Sentence(str):
    """A whole sentence with named blanks, such as "{name} stood."."""


class Plural(Sentence):
    """A sentence with two forms, between which its blank `count` chooses."""

    many: str

    def __new__(cls, one: str, many: str) -> "Plural":
        sentence = super().__new__(cls, one)
        sentence.many = many
        return sentence


class About(NamedTuple):
    """One fact, told of someone called {name}, or of the reader."""

    they: Sentence
    you: Sentence
