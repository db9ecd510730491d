"""A finished game as the JSON of docs/records.md."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from bot.engine import Game
from bot.engine.shuffle import seed_hash
from bot.records.endings import Ending, Presence

FORMAT = 1
LISTS = {"computers": Presence.COMPUTER, "resigned": Presence.RESIGNED, "away": Presence.AWAY}


def write(
    number: int,
    first: Game,
    moves: Sequence[str],
    players: Sequence[tuple[str, Presence]],
    ending: Ending,
    scores: Sequence[int],
    winners: Sequence[int],
) -> bytes:
    """`first` is the game as it was dealt."""
    record = {
        "format": FORMAT,
        "game": number,
        "rules": asdict(first.rules),
        "players": [name for name, _ in players],
        "seed": first.seed.hex(),
        "seed_hash": seed_hash(first.seed),
        "dealer": first.dealer,
        "moves": moves,
        "scores": scores,
        "winner": winners[0] % len(scores) if winners else None,
        "winners": winners,
        "ending": ending,
        **{name: [n for n, (_, seat) in enumerate(players) if seat is kind] for name, kind in LISTS.items()},
    }
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in record.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()
