"""The first three, on their steps."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.store.people import Name
from bot.ui.layout.screen import Picture
from bot.ui.pictures.alt import within_limit
from bot.ui.pictures.names import labels
from bot.ui.pictures.palette import DARK_FELT, GOLD, GREY, INK, PALE_FELT, WHITE, png
from bot.ui.pictures.sprites import HEIGHT, WIDTH, lettering, plate, stamp
from bot.ui.words import Words

STEP_WIDTH, NAME_SIZE = 224, 40
MIDDLES = (WIDTH // 2, WIDTH // 2 - STEP_WIDTH - 8, WIDTH // 2 + STEP_WIDTH + 8)
STEPS = {1: (280, GOLD), 2: (215, GREY), 3: (160, PALE_FELT)}  # by place: its height and colour


class Placed(NamedTuple):
    place: int
    name: Name
    score: str


def podium_picture(say: Words, best: Sequence[Placed]) -> Picture:
    best = best[: len(MIDDLES)]
    names = labels(say, tuple(one.name for one in best), STEP_WIDTH - 8, NAME_SIZE)
    scene = tuple((one.place, name, one.score) for one, name in zip(best, names, strict=True))
    told = (
        say("Place {place}: {name}, with {score}.", place=one.place, name=one.name.shown, score=one.score)
        for one in best
    )
    return Picture(draw, scene, within_limit(told), rare=True)


def draw(scene: tuple[tuple[int, str, str], ...]) -> bytes:
    image = Image.new("RGB", (WIDTH, HEIGHT), DARK_FELT)
    for middle, (place, name, score) in zip(MIDDLES, scene, strict=False):
        height, colour = STEPS[place]
        top = HEIGHT - height
        stamp(image, plate(STEP_WIDTH, height + 32, 16, colour), (middle, top + height / 2 + 16))
        stamp(
            image,
            lettering(name, NAME_SIZE, GOLD if place == 1 else WHITE, STEP_WIDTH - 8),
            (middle, top - 36),
        )
        stamp(image, lettering(str(place), 80, INK), (middle, top + 54))
        stamp(image, lettering(score, 32, INK, STEP_WIDTH - 16), (middle, top + 120))
    return png(image)
