"""Everything that a seed decides. This is part of the stored format and must never change."""

import hashlib
import hmac

from bot.engine.cards import DECK, Card

SEED_BYTES = 32


def shuffled(seed: bytes, deal: int) -> tuple[Card, ...]:
    """The deck of one deal, top card first."""
    return tuple(sorted(DECK, key=lambda card: hmac.digest(seed, f"{deal}:{card}".encode(), "sha256")))


def first_dealer(seed: bytes, players: int) -> int:
    return int.from_bytes(hmac.digest(seed, b"dealer", "sha256"), "big") % players


def seed_hash(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()
