"""A plot of figures over time, and the chart of a player's rating that is drawn with it."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.sentences import Plural
from bot.ui.pictures.palette import DARK_FELT, FELT, GOLD, PALE_FELT, Point, png
from bot.ui.pictures.sprites import HEIGHT, SMALL, WIDTH, lettering, stamp
from bot.ui.screen import Picture
from bot.ui.words import Words


class Stroke(NamedTuple):
    """Its dashes and its marks each tell a line from the others without its colour."""

    colour: str
    corners: int = 32  # of its marks
    dash: int = 0  # the length of each, or 0 for a solid line


class Axes(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int
    low: int
    high: int

    def y(self, value: int) -> float:
        return self.bottom - (self.bottom - self.top) * (value - self.low) / (self.high - self.low)

    def points(self, values: Sequence[int]) -> list[Point]:
        step = (self.right - self.left) / max(1, len(values) - 1)
        return [(self.left + step * n, self.y(value)) for n, value in enumerate(values)]

    def rule(self, image: Image.Image, value: int, colour: str = FELT, text: str = PALE_FELT) -> None:
        y = round(self.y(value))
        image.paste(colour, (self.left, y - 1, self.right, y + 1))
        stamp(image, lettering(str(value), SMALL, text), (self.left - 14, y), 1)


def line(image: Image.Image, points: Sequence[Point], stroke: Stroke) -> None:
    # Each piece is drawn at twice the size in a mask of its own, which costs far less than one large mask.
    for (x, y), (to_x, to_y) in _dashes(points, stroke.dash) if stroke.dash else pairwise(points):
        left, top = int(min(x, to_x)) - 4, int(min(y, to_y)) - 4
        mask = Image.new("L", (2 * int(abs(to_x - x)) + 20, 2 * int(abs(to_y - y)) + 20))
        start, end = ((x - left) * 2, (y - top) * 2), ((to_x - left) * 2, (to_y - top) * 2)
        pen = ImageDraw.Draw(mask)
        pen.line([start, end], 255, 10)
        if not stroke.dash:
            pen.circle(end, 4, 255)
        image.paste(stroke.colour, (left, top), mask.reduce(2))


def _dashes(points: Sequence[Point], dash: int) -> list[list[Point]]:
    pieces, gap, at = [], 7, 0.0
    for (x, y), (to_x, to_y) in pairwise(points):
        length = math.hypot(to_x - x, to_y - y)
        while at < length:
            ends = (max(at, 0) / length, min(at + dash, length) / length)
            pieces.append([(x + (to_x - x) * share, y + (to_y - y) * share) for share in ends])
            if at + dash > length:
                break
            at += dash + gap
        at -= length
    return pieces


@lru_cache(maxsize=16)
def mark(stroke: Stroke, radius: int) -> Image.Image:
    large = Image.new("RGBA", (radius * 8, radius * 8))
    ImageDraw.Draw(large).regular_polygon((radius * 4,) * 3, stroke.corners, fill=stroke.colour)
    return large.reduce(4)


class Ratings(NamedTuple):
    say: Words
    curve: tuple[int, ...]


def summary(say: Words, curve: tuple[int, ...]) -> str:
    ends = {"first": curve[0], "last": curve[-1], "low": min(curve), "high": max(curve)}
    return say(
        Plural(
            "Over {count} game the rating went from {first} to {last}. "
            "Its lowest was {low} and its highest {high}.",
            "Over {count} games the rating went from {first} to {last}. "
            "Its lowest was {low} and its highest {high}.",
        ),
        count=len(curve) - 1,
        **ends,
    )


def chart_picture(say: Words, curve: tuple[int, ...]) -> Picture:
    return Picture(draw, Ratings(say, curve), summary(say, curve))


def draw(scene: Ratings) -> bytes:
    say, curve = scene
    step = 50 * (1 + (max(curve) - min(curve)) // 200)
    low, high = min(curve) // step * step, (max(curve) // step + 1) * step
    axes = Axes(90, 104, WIDTH - 30, HEIGHT - 56, low, high)
    image = Image.new("RGB", (WIDTH, HEIGHT), DARK_FELT)
    image.paste(FELT, (0, 0, WIDTH, 72))
    stamp(image, lettering(say("Rating {rating}", rating=curve[-1]), 48, GOLD), (WIDTH / 2, 36))
    for rating in range(low, high + 1, step):
        axes.rule(image, rating)
    points = axes.points(curve)
    line(image, points, Stroke(GOLD))
    stamp(image, mark(Stroke(GOLD), 10), points[-1])
    ago = say(Plural("{count} game ago", "{count} games ago"), count=len(curve) - 1)
    stamp(image, lettering(ago, SMALL, PALE_FELT), (axes.left, HEIGHT - 26), 0)
    stamp(image, lettering(say("now"), SMALL, PALE_FELT), (axes.right, HEIGHT - 26), 1)
    return png(image)
