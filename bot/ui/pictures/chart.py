"""A player's rating, game by game."""

from PIL import Image, ImageDraw

from bot.ui.pictures.sprites import DARK_FELT, FELT, GOLD, PALE_FELT, plate, png, stamp, write
from bot.ui.screen import Picture
from bot.ui.text import counted

WIDTH, HEIGHT = 800, 300
LEFT, TOP, RIGHT, BOTTOM = 90, 30, WIDTH - 30, HEIGHT - 56


def summary(curve: tuple[int, ...]) -> str:
    return (
        f"Rating over {counted(len(curve) - 1, 'game')}: from {curve[0]} to {curve[-1]}, "
        f"lowest {min(curve)}, highest {max(curve)}."
    )


def chart_picture(curve: tuple[int, ...]) -> Picture:
    return Picture(draw, curve, summary(curve))


def draw(curve: tuple[int, ...]) -> bytes:
    step = 50 * (1 + (max(curve) - min(curve)) // 200)
    low, high = min(curve) // step * step, (max(curve) // step + 1) * step

    def height(rating: int) -> float:
        return BOTTOM - (BOTTOM - TOP) * (rating - low) / (high - low)

    points = [(LEFT + (RIGHT - LEFT) * n / (len(curve) - 1), height(r)) for n, r in enumerate(curve)]
    large = Image.new("RGB", (WIDTH * 2, HEIGHT * 2), DARK_FELT)
    pen = ImageDraw.Draw(large)
    for rating in range(low, high + 1, step):
        pen.line([(LEFT * 2, height(rating) * 2), (RIGHT * 2, height(rating) * 2)], FELT, 4)
    pen.line([(x * 2, y * 2) for x, y in points], GOLD, 8, "curve")
    image = large.reduce(2)
    for rating in range(low, high + 1, step):
        write(image, (LEFT - 12, height(rating)), str(rating), 26, PALE_FELT, "rm")
    stamp(image, plate(16, 16, 8, GOLD), points[-1])
    write(image, (LEFT, HEIGHT - 24), f"{counted(len(curve) - 1, 'game')} ago", 26, PALE_FELT, "lm")
    write(image, (RIGHT, HEIGHT - 24), "now", 26, PALE_FELT, "rm")
    return png(image)
