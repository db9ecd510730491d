"""What each seat is called in a picture: a name that the font has, that fits, and that is nobody else's."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from bot.store.people import Name
from bot.ui.pictures.sprites import font
from bot.ui.words import Words

NAME_SIZE = 32
_NARROWEST = 0.8  # Lettering is narrowed this far before a name is cut.
_LONGEST = 32


@lru_cache(maxsize=2048)
def labels(say: Words, names: tuple[Name, ...], room: int, size: int = NAME_SIZE) -> tuple[str, ...]:
    choices = [_choices(say, seat, name, room, size) for seat, name in enumerate(names)]
    chosen = [next(own) for own in choices]
    # Seats that clash all move on to their next choice. The last choices differ, so this ends.
    while len({*(folded := [text.casefold() for text in chosen])}) < len(chosen):
        for seat, own in enumerate(choices):
            if folded.count(folded[seat]) > 1:
                chosen[seat] = next(own, chosen[seat])
    return tuple(chosen)


def _choices(say: Words, seat: int, name: Name, room: int, size: int) -> Iterator[str]:
    yield from (_cut(text, room, size, tail) for text in map(_drawable, name) if text for tail in (0, 3))
    yield say("Seat {number}", number=seat + 1)


def _drawable(name: str) -> str:
    """Without the ornaments that the font lacks. Empty if it lacks a letter, or only ornaments were there."""
    name = unicodedata.normalize("NFC", name)[:_LONGEST]
    # Decorative alphabets, such as 𝓑𝓸𝓫, have plain equivalents.
    name = "".join(c if _in_font(c) else unicodedata.normalize("NFKC", c) for c in name)
    if any(c.isalnum() and not _in_font(c) for c in name):
        return ""
    kept = "".join(c for c in name if c.isspace() or (c.isprintable() and _in_font(c)))
    if kept != name and not any(map(str.isalnum, kept)):
        return ""
    # Piled accents would all land on one spot.
    return " ".join(re.sub("(?<=[\u0300-\u036f])[\u0300-\u036f]+", "", kept).split())[:_LONGEST]


@lru_cache(maxsize=2048)
def _in_font(character: str) -> bool:
    """Pillow cannot list a font's characters, but it draws the same box for each that is missing."""
    drawn, box = (bytes(font(NAME_SIZE).getmask(c)) for c in (character, "\uffff"))
    return drawn != box


def _cut(name: str, room: int, size: int, tail: int) -> str:
    """Shortened to fit, keeping its last `tail` characters, and always a lone last letter, as in "Ann B"."""
    end = name[len(name) - max(tail, 2 * (name[-2:-1] == " ")) :]
    text, kept = name, len(name) - len(end)
    while kept > 1 and font(size).getlength(text) * _NARROWEST > room:
        kept -= 1
        text = f"{name[:kept].rstrip()}…{end}"
    return text
