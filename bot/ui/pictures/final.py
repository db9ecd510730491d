"""The pictures of a result: a game's score by hand, and a podium."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PIL import Image

from bot.engine.rules import side_of
from bot.sentences import Plural, Sentence
from bot.store.people import Name
from bot.ui.pictures import sprites
from bot.ui.pictures.palette import CORAL, DARK_FELT, FELT, GOLD, GREY, INK, PALE_FELT, SKY, WHITE, png
from bot.ui.pictures.plot import Axes, Stroke, line, mark
from bot.ui.pictures.scene import ALT_TOTAL, seats_of, side_named, within_limit
from bot.ui.pictures.sprites import HEIGHT, SMALL, WIDTH, labels, lettering, plate, stamp
from bot.ui.screen import Picture
from bot.ui.words import Words

BANNER, KEY = 72, 210
NAME_ROOM = KEY - 28
STROKES = (Stroke(WHITE), Stroke(SKY, corners=4, dash=16), Stroke(CORAL, corners=3, dash=5))
STEP_WIDTH, NAME_SIZE = 224, 40
MIDDLES = (WIDTH // 2, WIDTH // 2 - STEP_WIDTH - 8, WIDTH // 2 + STEP_WIDTH + 8)
STEPS = {1: (280, GOLD), 2: (215, GREY), 3: (160, PALE_FELT)}  # by place: its height and colour


class Final(NamedTuple):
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
    say: Words,
    names: Sequence[Name],
    totals: Sequence[Sequence[int]],
    winners: Sequence[int],
    target: int,
) -> Picture:
    """`totals` are each side's after each hand, starting with zeros. `winners` are seats, as stored."""
    scene = Final(
        say, labels(say, tuple(names), NAME_ROOM), tuple(map(tuple, totals)), tuple(winners), target
    )
    uncut = scene._replace(names=labels(say, tuple(names), WIDTH))
    return Picture(draw, scene, within_limit(_told(uncut)))


def _told(scene: Final) -> Iterator[str]:
    say = scene.say
    if scene.winners:
        yield say(
            Sentence("{names} shared the win.") if scene.shared else Sentence("{names} won the game."),
            names=scene.winning_names,
        )
    else:
        yield say("The game ended with no winner.")
    sides = [side_named(say, side, scene.names) for side in range(len(scene.totals[0]))]
    for names, total in zip(sides, scene.totals[-1], strict=True):
        yield say(ALT_TOTAL, names=names, total=total, target=scene.target)
    if len(scene.totals) > 2:
        for names, totals in zip(sides, zip(*scene.totals[1:], strict=True), strict=True):
            yield say(
                "Hand by hand, the total for {names} went {totals}.",
                names=names,
                totals=say.all_of(map(str, totals)),
            )


def draw(scene: Final) -> bytes:
    say, hands = scene.say, len(scene.totals) - 1
    image = Image.new("RGB", (WIDTH, HEIGHT), DARK_FELT)
    _banner(image, scene)
    axes = Axes(68, BANNER + 30, WIDTH - KEY - 38, HEIGHT - 56, 0, max(scene.target, *scene.totals[-1]))
    axes.rule(image, 0)
    axes.rule(image, scene.target // 2)
    axes.rule(image, scene.target, GOLD, GOLD)
    if hands:
        last = lettering(say("Hand {number}", number=hands), SMALL, PALE_FELT)
        stamp(image, last, (axes.right + 12, HEIGHT - 26), 1)
    for side, totals in enumerate(zip(*scene.totals, strict=True)):
        points, stroke = axes.points(totals), STROKES[side]
        line(image, points, stroke)
        # In a long game a mark for each hand would hide the dashes.
        for point in points[: 0 : -(1 + hands // 14)]:
            stamp(image, mark(stroke, 8 if side == 0 else 11), point)
        stamp(image, mark(stroke, 12 if side == 0 else 16), points[-1])
        _key(image, scene, side)
    return png(image)


def _banner(image: Image.Image, scene: Final) -> None:
    text, fill, colour = scene.say("No winner"), FELT, WHITE
    if scene.winners:
        sentence = (
            Sentence("{names} share the win") if scene.shared else Plural("{names} wins", "{names} win")
        )
        text, fill, colour = (
            scene.say(sentence, names=scene.winning_names, count=len(scene.winners)),
            GOLD,
            INK,
        )
    image.paste(fill, (0, 0, WIDTH, BANNER))
    stamp(image, lettering(text, 48 if len(text) < 32 else 34, colour, WIDTH - 32), (WIDTH / 2, BANNER / 2))


def _key(image: Image.Image, scene: Final, side: int) -> None:
    """A side's names, over a sample of its line and its total."""
    seats, stroke = seats_of(side, scene.names), STROKES[side]
    pitch = (HEIGHT - BANNER - 10) // len(scene.totals[0])
    left, middle = WIDTH - KEY - 10, BANNER + 5 + pitch * (side + 0.5)
    won = any(seat in scene.winners for seat in seats)
    stamp(image, plate(KEY, pitch - 10, 12, FELT, GOLD if won else None, 4), (left, middle), 0)
    y = middle - 19 * len(seats) - 2
    for seat in seats:
        stamp(image, lettering(scene.names[seat], sprites.NAME_SIZE, WHITE, NAME_ROOM), (left + 14, y), 0)
        y += 38
    line(image, [(left + 16, y + 4), (left + 112, y + 4)], stroke)
    stamp(image, mark(stroke, 12 if side == 0 else 16), (left + 64, y + 4))
    stamp(image, lettering(str(scene.totals[-1][side]), 48, WHITE), (left + KEY - 14, y + 2), 1)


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
    return Picture(draw_podium, scene, within_limit(told), rare=True)


def draw_podium(scene: tuple[tuple[int, str, str], ...]) -> bytes:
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
