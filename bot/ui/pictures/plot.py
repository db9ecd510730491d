"""The lines and marks of a chart."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.ui.pictures.palette import FELT, PALE_FELT, Point
from bot.ui.pictures.sprites import SMALL, lettering, stamp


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
