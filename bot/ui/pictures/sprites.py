"""The pieces that pictures are pasted together from: cards, text and players' names."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files

from isal import isal_zlib
from PIL import Image, ImageDraw, ImageFont

from bot.engine import Card, Suit
from bot.store.people import Name
from bot.ui.pictures.palette import GOLD, INK, RED, WHITE, Flat, Point, Stencil, flat
from bot.ui.words import Words

WIDTH, HEIGHT = 720, 384
SMALL = 28  # The smallest type: nearly 10 px when a narrow phone shows the picture 250 px wide.
_FONT = files("font_source_sans_pro") / "files" / "SourceSansPro-Semibold.ttf"
_OVERSAMPLE = 4
NAME_SIZE = 32
_NARROWEST = 0.8  # Lettering is narrowed this far before a name is cut.
_LONGEST = 32


@lru_cache(maxsize=4)  # Each size maps the font's file afresh.
def font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the one that every build of Pillow has.
    return ImageFont.truetype(str(_FONT), size, layout_engine=ImageFont.Layout.BASIC)


def _line(text: str, size: int, room: int) -> Image.Image:
    assert size >= SMALL
    left, _, right, _ = font(size).getbbox(text)
    mask = Image.new("L", (max(1, round(right - left)), round(size * 1.4)))
    ImageDraw.Draw(mask).text((-left, round(size * 1.03)), text, 255, font(size), "ls")
    return mask.resize((min(mask.width, room), mask.height), Image.Resampling.LANCZOS)


@lru_cache(maxsize=512)
def lettering(text: str, size: int, colour: str, room: int = WIDTH) -> Image.Image:
    """One line, with its capitals in the middle of its height. It is narrowed if it is wider than `room`."""
    mask = _line(text, size, room)
    image = Image.new("RGBA", mask.size, colour)
    image.putalpha(mask)
    return image


@lru_cache(maxsize=6000)
def name_stencil(text: str, size: int, room: int) -> Stencil:
    """Lettering with a player's name."""
    return Stencil(_line(text, size, room))


def stamp(image: Image.Image, sprite: Image.Image, at: Point, align: float = 0.5) -> None:
    """Paste a sprite at `at`. `align` is the share of its width that lies to the left of that point."""
    corner = round(at[0] - sprite.width * align), round(at[1] - sprite.height / 2)
    if image.mode == "RGBA":
        image.alpha_composite(sprite, corner)
    else:
        image.paste(sprite, corner, sprite)


def beside(sprites: Sequence[Image.Image], gap: int) -> Image.Image:
    width = sum(sprite.width + gap for sprite in sprites) - gap
    image, x = Image.new("RGBA", (width, max(sprite.height for sprite in sprites))), 0
    for sprite in sprites:
        image.paste(sprite, (x, (image.height - sprite.height) // 2))
        x += sprite.width + gap
    return image


def backed(sprite: Image.Image, width: int, height: int, radius: int, fill: str) -> Image.Image:
    image = plate(width, height, radius, fill).copy()
    stamp(image, sprite, (width / 2, height / 2))
    return image


@lru_cache(maxsize=128)
def plate(
    width: int, height: int, radius: int, fill: str | None, edge: str | None = None, line: int = 2
) -> Image.Image:
    k = _OVERSAMPLE
    large = Image.new("RGBA", (width * k, height * k))
    box = (0, 0, width * k - 1, height * k - 1)
    ImageDraw.Draw(large).rounded_rectangle(box, radius * k, fill, edge, line * k)
    return large.reduce(k)


@lru_cache(maxsize=64)
def pip(suit: Suit, size: int, colour: str) -> Image.Image:
    side = size * _OVERSAMPLE
    large = Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(large)

    def shape(points: list[Point]) -> None:
        pen.polygon([(x * side, y * side) for x, y in points], colour)

    turns = [step * math.tau / 96 for step in range(96)]
    heart = [
        (
            0.5 + 0.48 * math.sin(t) ** 3,
            0.42 - (13 * math.cos(t) - 5 * math.cos(2 * t) - 2 * math.cos(3 * t) - math.cos(4 * t)) / 31,
        )
        for t in turns
    ]
    if suit is Suit.HEARTS:
        shape(heart)
    elif suit is Suit.DIAMONDS:
        shape([(0.5, 0), (0.89, 0.5), (0.5, 1), (0.11, 0.5)])
    elif suit is Suit.SPADES:
        shape([(0.5 + (x - 0.5) * 0.92, (0.97 - y) * 0.86) for x, y in heart])
    else:
        for x, y in ((0.5, 0.23), (0.24, 0.58), (0.76, 0.58)):
            shape([(x + 0.225 * math.cos(t), y + 0.225 * math.sin(t)) for t in turns])
        shape([(0.5, 0.3), (0.7, 0.6), (0.3, 0.6)])
    if suit in (Suit.SPADES, Suit.CLUBS):
        shape([(0.47, 0.55), (0.53, 0.55), (0.55, 0.85), (0.68, 1), (0.32, 1), (0.45, 0.85)])
    return large.reduce(_OVERSAMPLE)


def ink(suit: Suit) -> str:
    return RED if suit in (Suit.HEARTS, Suit.DIAMONDS) else INK


@lru_cache(maxsize=16)
def token(suit: Suit, size: int) -> Image.Image:
    """A suit that is trumps. It is round, so that nobody takes it for a card."""
    return backed(pip(suit, round(size * 0.62), ink(suit)), size, size, size // 2, WHITE)


def face_on(card: Card, points: int, size: tuple[int, int], fill: str, ground: int) -> Flat:
    """A card with one large rank and one large suit. A scoring trump wears its points."""
    pixels = Image.frombytes("L", size, isal_zlib.decompress(_face(card, points, size, fill, ground)))
    return Flat(pixels, _card_mask(*size), (0, 0), size)


@lru_cache(maxsize=1024)  # Kept deflated, as an evening's faces would otherwise take 8 MB.
def _face(card: Card, points: int, size: tuple[int, int], fill: str, ground: int) -> bytes:
    (width, height), colour = size, ink(card.suit)
    image = plate(width, height, width // 9, fill).copy()
    rank, suit, scale = (0.19, 0.54, 0.315) if points else (0.24, 0.71, 0.385)
    large = min(height * scale, width * 0.7 + 5)
    stamp(image, lettering(card.face, round(large * 1.2), colour, width - 3), (width / 2, height * rank))
    stamp(image, pip(card.suit, round(large), colour), (width / 2, height * suit))
    if points:
        text, under = (INK, GOLD) if fill == WHITE else (WHITE, INK)
        margin = min(3, width // 30)
        worth = lettering(f"+{points}", max(SMALL, round(height * 0.235)), text, width - 2 * margin)
        band = backed(worth, width - 2 * margin, round(height * 0.25), width // 12, under)
        stamp(image, band, (width / 2, height - margin - band.height / 2))
    return isal_zlib.compress(flat(image, ground).pixels.tobytes())


@cache
def _card_mask(width: int, height: int) -> Image.Image | None:
    return flat(plate(width, height, width // 9, WHITE), 0).mask


@lru_cache(maxsize=256)
def chip(cards: tuple[Card, ...], fill: str = WHITE) -> Image.Image:
    """Cards of one suit, small: their ranks, then the suit."""
    suit = cards[0].suit
    ranks = lettering(" ".join(card.face for card in cards), 32, ink(suit))
    label = beside([ranks, pip(suit, 25, ink(suit))], 1)
    return backed(label, max(label.width + 8, 58), 42, 7, fill)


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
    """Strip symbols that the font lacks. Returns "" if it lacks a letter, or the name was only symbols."""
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
    """Whether the font has a character. Pillow cannot list them, but draws one box for all missing ones."""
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
