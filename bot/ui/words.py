"""Puts sentences, lists and numbers into a reader's language.

A language is a gettext catalogue in `catalogues/`, named for its locale: see docs/languages.md.
"""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import Any, Literal

from babel import Locale
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, format_percent

from bot.sentences import Plural

CATALOGUES = Path(__file__).with_name("catalogues")
_NUMBER = re.compile(r"\{(\w+):(,|\.1f|\.0%)\}")


@dataclass(frozen=True, slots=True, eq=False)
class Words:
    """One reader's language. It is called `say` wherever it is passed: `say("{name} won", name=...)`."""

    code: str
    locale: Locale
    catalogue: NullTranslations

    def __call__(self, sentence: str, /, **blanks: Any) -> str:
        if isinstance(sentence, Plural):
            text = self.catalogue.ngettext(sentence, sentence.many, abs(blanks["count"]))
        else:
            text = self.catalogue.gettext(sentence)
        if ":" in text:
            text = _NUMBER.sub(lambda found: self._number(blanks[found[1]], found[2]), text)
        return text.format(**blanks)

    @property
    def name(self) -> str:
        """The language's name, in that language."""
        return capital(Locale.parse(self.code).display_name or self.code)

    def all_of(self, items: Iterable[str]) -> str:
        return _list_pattern(self, "standard", len(listed := [*items])).format(*listed)

    def one_of(self, items: Iterable[str]) -> str:
        return _list_pattern(self, "or", len(listed := [*items])).format(*listed)

    def tenths(self, number: float) -> str:
        """A number to one decimal place, with its sign."""
        return format_decimal(round(number, 1) + 0, "+0.0;−0.0", self.locale)

    def percent(self, share: float) -> str:
        return format_percent(share, locale=self.locale)

    def _number(self, number: float, form: str) -> str:
        if form == ".0%":
            return self.percent(number)
        return format_decimal(number, None if form == "," else "0.0", self.locale)


ENGLISH = Words("en", Locale("en", "GB"), NullTranslations())  # British lists have no comma before "and".


@cache
def _list_pattern(say: Words, style: Literal["standard", "or"], length: int) -> str:
    """A list of blanks, such as "{}, {} and {}". Babel is slow to look its patterns up."""
    return format_list(["{}"] * length, style, say.locale)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def codes() -> tuple[str, ...]:
    return (ENGLISH.code, *sorted(file.stem for file in CATALOGUES.glob("*.po")))


@cache
def code_for(locale: str) -> str:
    """The catalogue for one of Discord's locales: its own, or else its language's, or else English."""
    own = locale.replace("-", "_")
    return next((code for code in (own, own.partition("_")[0]) if code in codes()), ENGLISH.code)


def every_language() -> list[Words]:
    return [*map(words_for, codes())]


@cache
def words_for(locale: str) -> Words:
    """A locale's catalogue, compiled in memory so that a clone needs no build step. Gaps stay English."""
    if (code := code_for(locale)) != locale:
        return words_for(code)
    if code == ENGLISH.code:
        return ENGLISH
    compiled = io.BytesIO()
    with (CATALOGUES / f"{code}.po").open("rb") as source:
        catalogue = read_po(source, code)
    write_mo(compiled, catalogue)
    compiled.seek(0)
    return Words(code, Locale.parse(code), GNUTranslations(compiled))
