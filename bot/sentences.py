"""Marks English text that is translated later, so that Babel finds it. See docs/languages.md.

Text that is passed straight to `say` or to `Refusal` needs no mark.
"""

from typing import NamedTuple


class Sentence(str):
    """A whole sentence with named blanks, such as "{name} stood."."""


class Plural(Sentence):
    """A sentence with a singular and a plural form. The value of `count` chooses between them."""

    many: str

    def __new__(cls, one: str, many: str) -> "Plural":
        sentence = super().__new__(cls, one)
        sentence.many = many
        return sentence


class About(NamedTuple):
    """Two wordings of one fact: about someone called {name}, and about the reader."""

    they: Sentence
    you: Sentence
