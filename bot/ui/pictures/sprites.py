"""Suits, cards and other small shapes. Each is drawn large, shrunk for smooth edges, and kept."""

import io
import math
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

from bot.engine import Card, Suit

FELT, DARK_FELT, PALE_FELT = "#17613f", "#0e4029", "#a9d3bc"
WHITE, INK, RED, GOLD = "#ffffff", "#17191c", "#c8102e", "#ffcf4a"
_OVERSAMPLE = 4
Point = tuple[float, float]


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def write(image: Image.Image, at: Point, text: str, size: int, colour: str, anchor: str = "mm") -> None:
    mask, left, top = _lettering(text, size, anchor)
    image.paste(colour, (round(at[0]) + left, round(at[1]) + top), mask)


@lru_cache(maxsize=1024)
def _lettering(text: str, size: int, anchor: str) -> tuple[Image.Image, int, int]:
    # The built-in font has one light weight, which an outline makes bold enough for a phone.
    weight = size / 50
    left, top, right, bottom = map(int, font(size).getbbox(text, anchor=anchor, stroke_width=2))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font(size), anchor, stroke_width=weight)
    return mask, left, top


def stamp(image: Image.Image, sprite: Image.Image, centre: Point) -> None:
    image.paste(sprite, (round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)), sprite)


def png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.quantize(96, Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=3)
    return file.getvalue()


@lru_cache(maxsize=256)
def plate(
    width: int, height: int, radius: int, fill: str | None, edge: str | None = None, line: int = 2
) -> Image.Image:
    k = _OVERSAMPLE
    large = Image.new("RGBA", (width * k, height * k))
    box = (0, 0, width * k - 1, height * k - 1)
    ImageDraw.Draw(large).rounded_rectangle(box, radius * k, fill, edge, line * k)
    return large.reduce(k)


@cache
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


@cache
def face(card: Card, points: int, width: int) -> Image.Image:
    """A card with one large rank and one large suit. A scoring trump wears its points."""
    height, colour = round(width * 1.4), RED if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else INK
    image = plate(width, height, width // 9, WHITE).copy()
    rank, suit = (0.21, 0.55) if points else (0.27, 0.69)
    write(image, (width / 2, height * rank), card.face, round(width * (0.48 if points else 0.56)), colour)
    sign = pip(card.suit, round(width * (0.44 if points else 0.56)), colour)
    image.alpha_composite(sign, ((width - sign.width) // 2, round(height * suit - sign.height / 2)))
    if points:
        band = plate(width - 6, round(height * 0.24), width // 12, GOLD)
        image.alpha_composite(band, (3, height - band.height - 3))
        write(image, (width / 2, height - 3 - band.height / 2), f"+{points}", round(width * 0.3), INK)
    return image
