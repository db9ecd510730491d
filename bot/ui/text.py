"""Small pieces of wording: names, cards, lists and times."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.engine import Card, Move, Suit
from bot.store.people import FORMER_PLAYER, Name

LONGEST_NAME = 32
_AS_TEXT = "\ufe0e"
_JOINERS = "\u200c\u200d"  # Emoji and several scripts are spelled with these.
_MARKDOWN = re.compile(r"[\\*_~`|\[\]>#]|^[-+]")
# A zero-width space after these breaks up mentions, timestamps, emoji codes and links.
_SYNTAX = re.compile(r"[@<:]|\.(?=\w)|(?<=\d)(?=\. )")
_RESERVED = re.compile("you|computer([a-d]|easy|normal|hard)?|formerplayer")


def plain(text: str) -> str:
    """Someone's own text on one short line, for places where Discord reads no markdown."""
    visible = "".join(
        c for c in text if c in _JOINERS or c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    )
    line = " ".join(visible.split())[:LONGEST_NAME] or "?"
    right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL") for c in line)
    # Isolated, or it would drag the score beside it to the wrong side.
    return f"\u2068{line}\u2069" if right_to_left else line


@lru_cache(maxsize=4096)
def escaped(text: str) -> str:
    """Someone's own text, which must stay text in a message."""
    return _SYNTAX.sub("\\g<0>\u200b", _MARKDOWN.sub(r"\\\g<0>", plain(text)))


def told_apart(names: Sequence[Name]) -> list[str]:
    """Each name, with its username if it could be taken for another, for the reader or for a computer."""
    looks = [_look(name.shown) for name in names]

    def qualified(name: Name, look: str) -> str:
        reserved = _RESERVED.fullmatch(look) and name != Name(FORMER_PLAYER)
        if not (reserved or (name.username and looks.count(look) > 1)):
            return name.shown
        suffix = f" (@{name.username[:16]})" if name.username else " (member)"
        return name.shown[: LONGEST_NAME - len(suffix)] + suffix

    return [*map(qualified, names, looks)]


def alone(name: Name) -> str:
    """Someone named in a message apart from a table's seats."""
    return escaped(told_apart([name])[0])


@lru_cache(maxsize=4096)
def _look(name: str) -> str:
    folded = unicodedata.normalize("NFKC", plain(name)).casefold()
    return "".join(filter(str.isalnum, folded)) or folded


def symbol(suit: Suit) -> str:
    """Spades and clubs ask for the text form: their emoji are black, and vanish on a dark theme."""
    return suit.symbol + _AS_TEXT * (suit in (Suit.SPADES, Suit.CLUBS))


def label(card: Card, trumps: Suit | None = None) -> str:
    """For a button or a menu. A scoring trump shows its points."""
    if card.suit is not trumps:
        return card.face + symbol(card.suit)
    points = card.points(card.suit)
    # A trump's button is blue, on which a red emoji is hard to make out.
    return card.label + _AS_TEXT + f" +{points}" * bool(points)


def chip(move: Move) -> str:
    """For a sentence. Inside backticks Discord does not swap a suit for its emoji."""
    return f"`{label(move)}`" if isinstance(move, Card) else str(move)


def chips(cards: Iterable[Card]) -> str:
    return " ".join(map(chip, cards))


def listed(items: Iterable[str], last: str = "and") -> str:
    *first, final = items
    return f"{', '.join(first)} {last} {final}" if first else final


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if abs(number) == 1 else 's'}"


def signed(number: float, places: int = 0) -> str:
    return f"{round(number, places) + 0:+.{places}f}".replace("-", "−")


def moment(seconds: float, style: str = "R") -> str:
    """Discord shows this in each reader's own time, and keeps a relative one ticking."""
    return f"<t:{int(seconds)}:{style}>"


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)
