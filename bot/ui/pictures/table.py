"""The table as a picture: a column for each seat, and beside them trumps and the previous trick."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.engine import Card, Suit, View
from bot.engine.deal import Phase
from bot.engine.trick import Trick
from bot.ui.pictures.sprites import (
    DARK_FELT,
    FELT,
    GOLD,
    INK,
    PALE_FELT,
    WHITE,
    arrow,
    face,
    font,
    plate,
    png,
    stamp,
    write,
)
from bot.ui.screen import Picture
from bot.ui.text import plain

WIDTH, HEIGHT = 800, 360
SIDEBAR = 150
CARD, SMALL_CARD = 88, 54


class Scene(NamedTuple):
    """Public facts only."""

    names: tuple[str, ...]
    scores: tuple[int, ...]  # by seat
    target: int
    dealer: int
    marked: tuple[int, ...]  # the seat to move, or the winners
    over: bool
    turned: Card
    settled: bool
    trick: Trick
    previous: Trick | None
    previous_trumps: Suit


def table_picture(view: View, names: Sequence[str], over: bool = False) -> Picture:
    previous, previous_trumps = (view.tricks[-1] if view.tricks else None), view.trumps
    if previous is None and view.last_hand:
        previous, previous_trumps = view.last_hand.tricks[-1], view.last_hand.trumps
    seats = range(view.players)
    scene = Scene(
        names=tuple(names),
        scores=tuple(view.scores[view.side_of(seat)] for seat in seats),
        target=view.rules.target,
        dealer=view.dealer,
        marked=tuple(s for s in seats if (view.side_of(s) == view.winner if over else s == view.turn)),
        over=over,
        turned=view.turned[-1],
        settled=view.phase not in (Phase.STAND_OR_BEG, Phase.GIVE_OR_RUN),
        trick=view.trick,
        previous=previous,
        previous_trumps=previous_trumps,
    )
    return Picture(draw, scene, _alt(scene))


def _alt(scene: Scene) -> str:
    def spoken(card: Card) -> str:
        return f"{card.face} of {card.suit.word}"

    told = [f"The card table. The {spoken(scene.turned)} is turned up."]
    if scene.trick.plays:
        told.append(f"Played: {', '.join(map(spoken, scene.trick.cards))}.")
    told.append(f"Scores by seat: {', '.join(map(str, scene.scores))}, of {scene.target}.")
    return " ".join(told)


def draw(scene: Scene) -> bytes:
    image = Image.new("RGB", (WIDTH, HEIGHT), FELT)
    image.paste(DARK_FELT, (0, 0, SIDEBAR, HEIGHT))
    write(image, (SIDEBAR / 2, 96), "Trumps" if scene.settled else "Proposed", 28, WHITE)
    stamp(image, face(scene.turned, 0, CARD), (SIDEBAR / 2, 184))
    write(image, (SIDEBAR / 2, 300), "Game to", 24, PALE_FELT)
    write(image, (SIDEBAR / 2, 330), str(scene.target), 30, WHITE)
    width = (WIDTH - SIDEBAR - 8) / len(scene.names)
    for seat in range(len(scene.names)):
        _seat(image, scene, seat, SIDEBAR + 4 + width * (seat + 0.5), round(width) - 10)
    return png(image)


def _seat(image: Image.Image, scene: Scene, seat: int, x: float, width: int) -> None:
    marked = seat in scene.marked
    stamp(image, plate(width, 96, 12, DARK_FELT, GOLD if marked else None, 4), (x, 56))
    name = _fitted(scene.names[seat], seat, width - (46 if marked else 16))
    write(image, (x + 11 * marked, 32), name, 28, GOLD if marked else WHITE)
    if marked:
        stamp(image, arrow(18, GOLD), (x - font(28).getlength(name) / 2 - 4, 32))
    _progress(image, scene.scores[seat], scene.target, x, width - 24)

    card = dict(scene.trick.plays).get(seat)
    if card:
        stamp(image, face(card, card.points(scene.turned.suit), CARD), (x, 176))
    else:
        stamp(image, plate(CARD, round(CARD * 1.4), 10, None, GOLD if marked else PALE_FELT), (x, 176))
        if marked:
            write(image, (x, 176), "Won" if scene.over else "Turn", 28, GOLD)
    if seat == scene.dealer:
        at = (x + CARD / 2 + (24 if width > 170 else 12), 136)
        stamp(image, plate(36, 36, 18, WHITE, INK), at)
        write(image, at, "D", 24, INK)

    if scene.previous:
        card = dict(scene.previous.plays)[seat]
        took = scene.previous.taker(scene.previous_trumps) == seat
        points = scene.previous.points(scene.previous_trumps)
        if took:
            stamp(image, plate(SMALL_CARD + 10, round(SMALL_CARD * 1.4) + 10, 10, GOLD), (x, 292))
        stamp(image, face(card, card.points(scene.previous_trumps), SMALL_CARD), (x, 292))
        caption = (f"took +{points}" if points else "took it") if took else "last trick"
        write(image, (x, 346), caption, 22, GOLD if took else PALE_FELT)


def _progress(image: Image.Image, score: int, target: int, x: float, width: int) -> None:
    number = 56
    left, length = round(x - width / 2), width - number
    write(image, (left + width, 74), str(score), 34, WHITE, "rm")
    stamp(image, plate(length, 16, 3, FELT, PALE_FELT, 1), (left + length / 2, 74))
    image.paste(WHITE, (left, 67, left + length * min(score, target) // target, 81))


def _fitted(name: str, seat: int, width: int) -> str:
    """The built-in font has plain letters only. Any other name goes by its seat, as the text lists them."""
    letters = unicodedata.normalize("NFKD", plain(name))
    drawn = " ".join("".join(c for c in letters if c.isascii()).split())
    if 2 * sum(map(str.isalnum, drawn)) <= sum(map(str.isalnum, letters)):
        return f"Seat {seat + 1}"
    if font(28).getlength(drawn) > width and drawn.startswith("Computer"):
        drawn = drawn.replace("Computer", "CPU")
    while font(28).getlength(drawn) > width:
        drawn = drawn.removesuffix("..")[:-1] + ".."
    return drawn
