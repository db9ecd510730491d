"""The charts: a game's score hand by hand, a player's rating game by game, and a podium."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.engine.rules import side_of
from bot.sentences import Plural, Sentence
from bot.store.people import Name
from bot.ui.pictures.palette import CORAL, DARK_FELT, FELT, GOLD, GREY, INK, PALE_FELT, SKY, WHITE, Point, png
from bot.ui.pictures.scene import ALT_TOTAL, seats_of, side_named, within_limit
from bot.ui.pictures.sprites import HEIGHT, NAME_SIZE, SMALL, WIDTH, labels, lettering, plate, stamp
from bot.ui.screen import Picture
from bot.ui.words import Words

TITLE_HEIGHT, KEY_WIDTH = 72, 210
NAME_ROOM = KEY_WIDTH - 28
# Each side's colour, and the corners of the marks that tell its line from the others without colour.
STROKES = ((WHITE, 32), (SKY, 4), (CORAL, 3))
STEP_WIDTH, PODIUM_NAME_SIZE = 224, 40
STEP_MIDDLES = (WIDTH // 2, WIDTH // 2 - STEP_WIDTH - 8, WIDTH // 2 + STEP_WIDTH + 8)
STEPS = {1: (280, GOLD), 2: (215, GREY), 3: (160, PALE_FELT)}  # by place: its height and colour
RATING_SUMMARY = Plural(
    "Over {count} game the rating went from {first} to {last}. Its lowest was {low} and its highest {high}.",
    "Over {count} games the rating went from {first} to {last}. Its lowest was {low} and its highest {high}.",
)


class Chart:
    """A picture with a title, and axes for values from `low` to `high` between two x coordinates."""

    TOP, BOTTOM = TITLE_HEIGHT + 30, HEIGHT - 56

    def __init__(self, title: Image.Image, fill: str, left: int, right: int, low: int, high: int) -> None:
        self.left, self.right, self.low, self.high = left, right, low, high
        self.image = Image.new("RGB", (WIDTH, HEIGHT), DARK_FELT)
        self.image.paste(fill, (0, 0, WIDTH, TITLE_HEIGHT))
        stamp(self.image, title, (WIDTH / 2, TITLE_HEIGHT / 2))

    def y(self, value: int) -> float:
        return self.BOTTOM - (self.BOTTOM - self.TOP) * (value - self.low) / (self.high - self.low)

    def gridline(self, value: int, colour: str = FELT, text: str = PALE_FELT) -> None:
        y = round(self.y(value))
        self.image.paste(colour, (self.left, y - 1, self.right, y + 1))
        stamp(self.image, lettering(str(value), SMALL, text), (self.left - 14, y), 1)

    def plot(self, values: Sequence[int], colour: str) -> list[Point]:
        """Draw a line through evenly spaced values, and return its points."""
        step = (self.right - self.left) / max(1, len(values) - 1)
        points = [(self.left + step * n, self.y(value)) for n, value in enumerate(values)]
        # Each piece is drawn at twice the size in a mask of its own, which is cheaper than one large mask.
        for (x, y), (to_x, to_y) in pairwise(points):
            left, top = int(x) - 4, int(min(y, to_y)) - 4
            mask = Image.new("L", (2 * int(step) + 20, 2 * int(abs(to_y - y)) + 20))
            start, end = ((x - left) * 2, (y - top) * 2), ((to_x - left) * 2, (to_y - top) * 2)
            ImageDraw.Draw(mask).line([start, end], 255, 10)
            ImageDraw.Draw(mask).circle(end, 4, 255)
            self.image.paste(colour, (left, top), mask.reduce(2))
        return points


@lru_cache(maxsize=16)
def _mark(colour: str, corners: int, radius: int) -> Image.Image:
    large = Image.new("RGBA", (radius * 8, radius * 8))
    ImageDraw.Draw(large).regular_polygon((radius * 4,) * 3, corners, fill=colour)
    return large.reduce(4)


class Final(NamedTuple):
    """The scene of a game's result."""

    say: Words
    names: tuple[str, ...]
    totals: tuple[tuple[int, ...], ...]
    winners: tuple[int, ...]
    target: int

    @property
    def shared(self) -> bool:
        return len({side_of(seat, len(self.names)) for seat in self.winners}) > 1

    @property
    def winning_names(self) -> str:
        return self.say.all_of(self.names[seat] for seat in self.winners)


def final_picture(
    say: Words, names: Sequence[Name], totals: Sequence[Sequence[int]], winners: Sequence[int], target: int
) -> Picture:
    """The score chart. `totals` are each side's after each hand, from zeros. `winners` are seats."""
    scene = Final(
        say, labels(say, tuple(names), NAME_ROOM), tuple(map(tuple, totals)), tuple(winners), target
    )
    uncut = scene._replace(names=labels(say, tuple(names), WIDTH))
    return Picture(_draw_final, scene, within_limit(_told(uncut)))


def _told(scene: Final) -> Iterator[str]:
    say = scene.say
    if scene.winners:
        won = Sentence("{names} shared the win.") if scene.shared else Sentence("{names} won the game.")
        yield say(won, names=scene.winning_names)
    else:
        yield say("The game ended with no winner.")
    sides = [side_named(say, side, scene.names) for side in range(len(scene.totals[0]))]
    for names, total in zip(sides, scene.totals[-1], strict=True):
        yield say(ALT_TOTAL, names=names, total=total, target=scene.target)
    if len(scene.totals) > 2:
        for names, totals in zip(sides, zip(*scene.totals[1:], strict=True), strict=True):
            listed = say.all_of(map(str, totals))
            yield say("Hand by hand, the total for {names} went {totals}.", names=names, totals=listed)


@lru_cache(maxsize=8)  # The hands and the public message share it.
def _draw_final(scene: Final) -> bytes:
    say, hands = scene.say, len(scene.totals) - 1
    text, fill, ink = say("No winner"), FELT, WHITE
    if scene.winners:
        wins = Sentence("{names} share the win") if scene.shared else Plural("{names} wins", "{names} win")
        text, fill, ink = say(wins, names=scene.winning_names, count=len(scene.winners)), GOLD, INK
    title = lettering(text, 48 if len(text) < 32 else 34, ink, WIDTH - 32)
    chart = Chart(title, fill, 68, WIDTH - KEY_WIDTH - 38, 0, max(scene.target, *scene.totals[-1]))
    chart.gridline(0)
    chart.gridline(scene.target // 2)
    chart.gridline(scene.target, GOLD, GOLD)
    if hands:
        last = lettering(say("Hand {number}", number=hands), SMALL, PALE_FELT)
        stamp(chart.image, last, (chart.right + 12, HEIGHT - 26), 1)
    for side, totals in enumerate(zip(*scene.totals, strict=True)):
        points = chart.plot(totals, STROKES[side][0])
        # In a long game a mark for each hand would hide the line.
        for point in points[: 0 : -(1 + hands // 14)]:
            stamp(chart.image, _mark(*STROKES[side], 13 if side else 9), point)
        _key(chart.image, scene, side)
    return png(chart.image)


def _key(image: Image.Image, scene: Final, side: int) -> None:
    """A side's names, over a sample of its line and its total."""
    seats, pitch = seats_of(side, scene.names), (HEIGHT - TITLE_HEIGHT - 10) // len(scene.totals[0])
    left, middle = WIDTH - KEY_WIDTH - 10, TITLE_HEIGHT + 5 + pitch * (side + 0.5)
    won = any(seat in scene.winners for seat in seats)
    stamp(image, plate(KEY_WIDTH, pitch - 10, 12, FELT, GOLD if won else None, 4), (left, middle), 0)
    y = middle - 19 * len(seats) - 2
    for seat in seats:
        stamp(image, lettering(scene.names[seat], NAME_SIZE, WHITE, NAME_ROOM), (left + 14, y), 0)
        y += 38
    stamp(image, plate(96, 5, 2, STROKES[side][0]), (left + 64, y + 4))
    stamp(image, _mark(*STROKES[side], 16 if side else 12), (left + 64, y + 4))
    stamp(image, lettering(str(scene.totals[-1][side]), 48, WHITE), (left + KEY_WIDTH - 14, y + 2), 1)


class Placed(NamedTuple):
    place: int
    name: Name
    score: str


def podium_picture(say: Words, best: Sequence[Placed]) -> Picture:
    best = best[: len(STEP_MIDDLES)]
    names = labels(say, tuple(one.name for one in best), STEP_WIDTH - 8, PODIUM_NAME_SIZE)
    scene = tuple((one.place, name, one.score) for one, name in zip(best, names, strict=True))
    told = (
        say("Place {place}: {name}, with {score}.", place=one.place, name=one.name.shown, score=one.score)
        for one in best
    )
    return Picture(_draw_podium, scene, within_limit(told), rare=True)


def _draw_podium(scene: tuple[tuple[int, str, str], ...]) -> bytes:
    image = Image.new("RGB", (WIDTH, HEIGHT), DARK_FELT)
    for middle, (place, name, score) in zip(STEP_MIDDLES, scene, strict=False):
        height, colour = STEPS[place]
        top = HEIGHT - height
        stamp(image, plate(STEP_WIDTH, height + 32, 16, colour), (middle, top + height / 2 + 16))
        label = lettering(name, PODIUM_NAME_SIZE, GOLD if place == 1 else WHITE, STEP_WIDTH - 8)
        stamp(image, label, (middle, top - 36))
        stamp(image, lettering(str(place), 80, INK), (middle, top + 54))
        stamp(image, lettering(score, 32, INK, STEP_WIDTH - 16), (middle, top + 120))
    return png(image)


def chart_picture(say: Words, curve: tuple[int, ...]) -> Picture:
    """The rating chart. `curve` is a player's rating before their last few games, and after each."""
    ends = {"first": curve[0], "last": curve[-1], "low": min(curve), "high": max(curve)}
    return Picture(_draw_ratings, (say, curve), say(RATING_SUMMARY, count=len(curve) - 1, **ends))


def _draw_ratings(scene: tuple[Words, tuple[int, ...]]) -> bytes:
    say, curve = scene
    step = 50 * (1 + (max(curve) - min(curve)) // 200)
    low, high = min(curve) // step * step, (max(curve) // step + 1) * step
    title = lettering(say("Rating {rating}", rating=curve[-1]), 48, GOLD)
    chart = Chart(title, FELT, 90, WIDTH - 30, low, high)
    for rating in range(low, high + 1, step):
        chart.gridline(rating)
    stamp(chart.image, _mark(GOLD, 32, 10), chart.plot(curve, GOLD)[-1])
    ago = say(Plural("{count} game ago", "{count} games ago"), count=len(curve) - 1)
    stamp(chart.image, lettering(ago, SMALL, PALE_FELT), (chart.left, HEIGHT - 26), 0)
    stamp(chart.image, lettering(say("now"), SMALL, PALE_FELT), (chart.right, HEIGHT - 26), 1)
    return png(chart.image)
