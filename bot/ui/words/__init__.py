"""Every sentence that a player reads. Each is whole, with named blanks, so that it can be translated."""

from collections.abc import Iterable
from dataclasses import dataclass
from gettext import NullTranslations
from typing import NamedTuple


class Sentence(NamedTuple):
    english: str
    plural: str | None = None  # used unless the blank `count` is 1


class About(NamedTuple):
    """One fact, told of someone called {name}, or of the reader."""

    they: Sentence
    you: Sentence


_AND, _OR = Sentence("{most} and {last}"), Sentence("{most} or {last}")


@dataclass(frozen=True, slots=True)
class Words:
    """One reader's language. It is called `say` wherever it is passed: `say(SENTENCE, blank=value)`."""

    catalogue: NullTranslations

    def __call__(self, sentence: Sentence, /, **blanks: object) -> str:
        if sentence.plural is None:
            return self.catalogue.gettext(sentence.english).format(**blanks)
        count = blanks["count"]
        assert isinstance(count, int)
        return self.catalogue.ngettext(sentence.english, sentence.plural, abs(count)).format(**blanks)

    def all_of(self, items: Iterable[str]) -> str:
        return self._listed(_AND, *items)

    def one_of(self, items: Iterable[str]) -> str:
        return self._listed(_OR, *items)

    def _listed(self, joint: Sentence, *items: str) -> str:
        return self(joint, most=", ".join(items[:-1]), last=items[-1]) if len(items) > 1 else items[0]


ENGLISH = Words(NullTranslations())
