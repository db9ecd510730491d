"""A player's rating, game by game."""

from typing import NamedTuple

from PIL import Image

from bot.sentences import Plural
from bot.ui.layout.screen import Picture
from bot.ui.pictures.palette import DARK_FELT, FELT, GOLD, PALE_FELT, png
from bot.ui.pictures.plot import Axes, Stroke, line, mark
from bot.ui.pictures.sprites import HEIGHT, SMALL, WIDTH, lettering, stamp
from bot.ui.words import Words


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
