"""Small pieces of wording: users' text, cards, numbers and times."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from bot.engine import Card, Move, Suit
from bot.sentences import Sentence

LONGEST_NAME = 32
_AS_TEXT = "\ufe0e"
BIDS = {"stand": Sentence("stand"), "beg": Sentence("beg"), "give": Sentence("give"), "run": Sentence("run")}
_JOINERS = "\u200c\u200d"  # Emoji and several scripts are spelled with these.
_MARKDOWN = re.compile(r"[\\*_~`|\[\]>#]|^[-+]")
# A zero-width space after these breaks up mentions, timestamps, emoji codes and links.
_SYNTAX = re.compile(r"[@<:]|\.(?=\w)|(?<=\d)(?=\. )")
SUITS = {
    Suit.SPADES: Sentence("spades"),
    Suit.HEARTS: Sentence("hearts"),
    Suit.DIAMONDS: Sentence("diamonds"),
    Suit.CLUBS: Sentence("clubs"),
}
LEVELS = {
    "easy": Sentence("easy"),
    "normal": Sentence("normal"),
    "hard": Sentence("hard"),
    "expert": Sentence("expert"),
}


def one_line(text: str) -> str:
    """Someone's own text without line breaks, runs of spaces or invisible characters."""
    visible = "".join(
        c for c in text if c in _JOINERS or c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    )
    return " ".join(visible.split())


def plain(text: str, longest: int = LONGEST_NAME) -> str:
    """Someone's own text on one short line, for places where Discord reads no markdown."""
    line = one_line(text)[:longest] or "?"
    right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL") for c in line)
    # Isolated, or it would drag the score beside it to the wrong side.
    return f"\u2068{line}\u2069" if right_to_left else line


@lru_cache(maxsize=4096)
def escaped(text: str, longest: int = LONGEST_NAME) -> str:
    """Someone's own text on one short line, with its markdown, mentions and links made harmless."""
    return _SYNTAX.sub("\\g<0>\u200b", _MARKDOWN.sub(r"\\\g<0>", plain(text, longest)))


def symbol(suit: Suit) -> str:
    """A suit's symbol. Spades and clubs ask for the text form, as their emoji vanish on a dark theme."""
    return suit.symbol + _AS_TEXT * (suit in (Suit.SPADES, Suit.CLUBS))


@cache
def label(card: Card, trumps: Suit | None = None) -> str:
    """A card's name on a button or in a menu. A scoring trump shows its points."""
    if card.suit is not trumps:
        return card.face + symbol(card.suit)
    points = card.points(card.suit)
    # A trump's button is blue, on which a red emoji is hard to make out.
    return card.label + _AS_TEXT + f" +{points}" * bool(points)


@cache
def chip(move: Move) -> str:
    """A move's name in a sentence. A card is in backticks, where Discord swaps no suit for its emoji."""
    return f"`{label(move)}`" if isinstance(move, Card) else str(move)


def chips(cards: Iterable[Card]) -> str:
    return " ".join(map(chip, cards))


def signed(number: float) -> str:
    return f"{round(number):+}".replace("-", "−")


def margin(points: int) -> str:
    return signed(points) if points else "0"


def moment(seconds: float, style: str = "R") -> str:
    """A timestamp, which Discord shows in each reader's own time, and keeps ticking if it is relative."""
    return f"<t:{int(seconds)}:{style}>"


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def columns(rows: Iterable[Sequence[str]]) -> str:
    """A table, in the one font in which Discord lines things up."""
    cells = [[cell.replace(_AS_TEXT, "") for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return lines("```", *("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells), "```")


def small(text: str | None) -> str | None:
    return text and f"-# {text}"


def channel(channel_id: int | None) -> str:
    return f"<#{channel_id}>"


def h2(text: str) -> str:
    return f"## {text}"


def h3(text: str) -> str:
    return f"### {text}"


def bold(text: str) -> str:
    return f"**{text}**"
