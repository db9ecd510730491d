"""The table as a picture: the turned card, and a column for each seat. It is low, to keep the hand near."""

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
    face,
    font,
    plate,
    png,
    stamp,
    write,
)
from bot.ui.screen import Picture
from bot.ui.text import plain

WIDTH, HEIGHT = 800, 270
SIDEBAR = 130
CARD, SMALL_CARD = 88, 54
CARDS_AT, CAPTIONS_AT = 172, 251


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


def table_picture(view: View, names: Sequence[str], winners: tuple[int, ...] | None = None) -> Picture:
    previous, previous_trumps = (view.tricks[-1] if view.tricks else None), view.trumps
    if previous is None and view.last_hand:
        previous, previous_trumps = view.last_hand.tricks[-1], view.last_hand.trumps
    seats = range(view.players)
    scene = Scene(
        names=tuple(names),
        scores=tuple(view.scores[view.side_of(seat)] for seat in seats),
        target=view.rules.target,
        dealer=view.dealer,
        marked=tuple(s for s in seats if s == view.turn) if winners is None else winners,
        over=winners is not None,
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
    write(image, (SIDEBAR / 2, 32), "Game to", 24, PALE_FELT)
    write(image, (SIDEBAR / 2, 64), str(scene.target), 32, WHITE)
    stamp(image, face(scene.turned, 0, CARD), (SIDEBAR / 2, CARDS_AT))
    write(image, (SIDEBAR / 2, CAPTIONS_AT), "Trumps" if scene.settled else "Proposed", 24, WHITE)
    width = (WIDTH - SIDEBAR - 8) / len(scene.names)
    for seat in range(len(scene.names)):
        x = SIDEBAR + 4 + width * (seat + 0.5)
        _nameplate(image, scene, seat, x, round(width) - 8)
        # The seat's card in this trick and, smaller, in the one before.
        gap = min(30, (width - CARD - SMALL_CARD) / 3)
        _played(image, scene, seat, x - (SMALL_CARD + gap) / 2)
        if scene.previous:
            _played_before(image, scene.previous, scene.previous_trumps, seat, x + (CARD + gap) / 2)
    return png(image)


def _nameplate(image: Image.Image, scene: Scene, seat: int, x: float, width: int) -> None:
    marked, score = seat in scene.marked, scene.scores[seat]
    stamp(image, plate(width, 92, 12, DARK_FELT, GOLD if marked else None, 4), (x, 54))
    write(image, (x, 32), _fitted(scene.names[seat], seat, width - 16), 28, GOLD if marked else WHITE)
    left, right = round(x - width / 2) + 10, round(x + width / 2) - 10
    write(image, (right, 73), str(score), 32, WHITE, "rm")
    if seat == scene.dealer:
        stamp(image, plate(30, 30, 15, WHITE), (left + 15, 73))
        write(image, (left + 16, 73), "D", 22, INK)
        left += 36
    length = right - left - (60 if scene.target > 90 else 44)
    stamp(image, plate(length, 16, 3, FELT, PALE_FELT, 1), (left + length / 2, 73))
    image.paste(WHITE, (left, 66, left + length * min(score, scene.target) // scene.target, 80))


def _played(image: Image.Image, scene: Scene, seat: int, x: float) -> None:
    if card := dict(scene.trick.plays).get(seat):
        stamp(image, face(card, card.points(scene.turned.suit), CARD), (x, CARDS_AT))
        return
    marked = seat in scene.marked
    stamp(image, plate(CARD, round(CARD * 1.4), 10, None, GOLD if marked else PALE_FELT), (x, CARDS_AT))
    if marked:
        write(image, (x, CARDS_AT), "Won" if scene.over else "Turn", 28, GOLD)


def _played_before(image: Image.Image, trick: Trick, trumps: Suit, seat: int, x: float) -> None:
    card, took, y = dict(trick.plays)[seat], trick.taker(trumps) == seat, CARDS_AT + 18
    write(image, (x, y - 58), "last", 22, PALE_FELT)
    if took:
        stamp(image, plate(SMALL_CARD + 8, round(SMALL_CARD * 1.4) + 8, 9, GOLD), (x, y))
        points = trick.points(trumps)
        write(image, (x + 30, CAPTIONS_AT), f"took +{points}" if points else "took it", 24, GOLD, "rm")
    stamp(image, face(card, card.points(trumps), SMALL_CARD), (x, y))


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
