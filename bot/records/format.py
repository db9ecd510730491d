"""A finished game as the JSON of docs/records.md: writing it, and checking it from its seed."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from bot.engine import Game, IllegalMove, Rules
from bot.engine.cards import MOVES
from bot.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from bot.engine.shuffle import SEED_BYTES, seed_hash
from bot.records.endings import Ending, Presence, first_placed, forced_ending, may_claim, places, sides

FORMAT = 1
LISTS = {"computers": Presence.COMPUTER, "resigned": Presence.RESIGNED, "away": Presence.AWAY}
MAX_BYTES = 1_000_000
# A lobby that never dealt and a game that could not be loaded have no record.
ENDINGS = tuple(each for each in Ending if each not in (Ending.CANCELLED, Ending.EXPIRED, Ending.DAMAGED))
_KINDS = {int: "a whole number, with no point or quotes", str: "text", list: "an array", dict: "an object"}


def write(
    number: int,
    first: Game,
    moves: Sequence[str],
    players: Sequence[tuple[str, Presence]],
    ending: Ending,
    scores: Sequence[int],
    winners: Sequence[int],
) -> bytes:
    """The record of an ended game, one field a line. `first` is its position before any move."""
    record = {
        "format": FORMAT,
        "game": number,
        # "lively" is left out when it is off, so that release 1.2.0 can check every other game.
        "rules": {name: value for name, value in asdict(first.rules).items() if value or name != "lively"},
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


class BadRecord(Exception):
    """The first fault found in a record."""


@dataclass(frozen=True, slots=True)
class Verified:
    seed_hash: str
    players: list[str]
    positions: list[Game]  # before the first move, and after each
    moves: list[str]
    ending: Ending
    winner: int | None
    winners: tuple[int, ...]  # seats
    seats: tuple[Presence, ...]


def verify(data: bytes, shown_hash: str | None = None) -> Verified:
    """Redeal from the seed and replay every move. Raises BadRecord."""
    record = _parse(data)
    if _field(record, "format", int) != FORMAT:
        raise BadRecord(f'"format" is not {FORMAT}, the only one that this release reads.')
    seed = _seed(record, shown_hash)
    players = _list(record, "players", str)
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise BadRecord(f'"players" must list {MIN_PLAYERS} to {MAX_PLAYERS} names.')
    positions = [Game.new(len(players), seed=seed, rules=_rules(record))]
    if _field(record, "dealer", int) != positions[0].dealer:
        raise BadRecord(f'"dealer" is wrong: this seed makes seat {positions[0].dealer} the first dealer.')

    moves = _list(record, "moves", str)
    for number, move in enumerate(moves, 1):
        try:
            positions.append(positions[-1].play(move))
        except IllegalMove as illegal:
            shown = move if move in MOVES else json.dumps(move[:12])
            raise BadRecord(f"Move {number} ({shown}) is illegal: {illegal}.") from None

    game = positions[-1]
    ending, seats = _ending(record, game)
    if _list(record, "scores", int) != list(game.scores):
        raise BadRecord(f'"scores" is wrong: the moves give {list(game.scores)}.')
    winner, winners = _winners(record, ending, seats, game.scores)
    if "winner" not in record or json.dumps(record["winner"]) != json.dumps(winner):
        raise BadRecord(f'"winner" is wrong: it should be {json.dumps(winner)}.')
    return Verified(seed_hash(seed), players, positions, moves, ending, winner, winners, tuple(seats))


def _parse(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise BadRecord("The file is over 1 MB, far too large for a record.")
    try:
        record = json.loads(data, object_pairs_hook=_without_repeats)  # This reads a BOM and UTF-16 too.
    except RecursionError:
        raise BadRecord("The file is nested too deep to be a record.") from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise BadRecord("The file is empty.") from None
        where = f"see line {error.lineno}, column {error.colno} ({error.msg})"
        raise BadRecord(f"The file is not JSON: {where}.") from None
    except UnicodeError:
        raise BadRecord("The file is not UTF-8 or UTF-16 text. Save it as UTF-8.") from None
    except ValueError:
        raise BadRecord("The file holds a number that is far too long.") from None
    if not isinstance(record, dict):
        raise BadRecord("The file is JSON, but not a record: it should be one object.")
    return record


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise BadRecord(f"{json.dumps(key[:30])} appears twice.")
        found[key] = value
    return found


def _field(record: dict[str, Any], name: str, kind: type) -> Any:
    if name not in record:
        raise BadRecord(f'"{name}" is missing.')
    if type(record[name]) is not kind:
        raise BadRecord(f'"{name}" must be {_KINDS[kind]}.')
    return record[name]


def _list(record: dict[str, Any], name: str, kind: type) -> list[Any]:
    items: list[Any] = _field(record, name, list)
    for number, item in enumerate(items, 1):
        if type(item) is not kind:
            raise BadRecord(f'Item {number} of "{name}" must be {_KINDS[kind]}.')
    return items


def _seed(record: dict[str, Any], shown_hash: str | None) -> bytes:
    try:
        seed = bytes.fromhex(_field(record, "seed", str))
    except ValueError:
        seed = b""
    if len(seed) != SEED_BYTES:
        raise BadRecord(f'"seed" must be {2 * SEED_BYTES} hexadecimal digits.')
    actual = seed_hash(seed)
    if shown_hash is not None and "".join(shown_hash.split()).lower() != actual:
        raise BadRecord(f'The hash of "seed" is {actual}, not the one that the table showed.')
    if "seed_hash" in record and _field(record, "seed_hash", str).lower() != actual:
        raise BadRecord(f'The hash of "seed" is {actual}, which is not the "seed_hash" in the file.')
    return seed


def _rules(record: dict[str, Any]) -> Rules:
    fields = _field(record, "rules", dict)
    for name in fields:
        if name not in asdict(Rules()):
            raise BadRecord(f'"rules" has an unknown field, {json.dumps(name[:30])}.')
    try:
        return Rules(**fields)
    except ValueError as error:
        raise BadRecord(f'In "rules", {error}.') from None


def _ending(record: dict[str, Any], game: Game) -> tuple[Ending, list[Presence]]:
    # A record that says nothing of its ending is one of a game that was played out.
    record = {"ending": Ending.PLAYED.value, "computers": [], "resigned": [], "away": []} | record
    if _field(record, "ending", str) not in ENDINGS:
        raise BadRecord(f'"ending" must be one of {", ".join(ENDINGS)}.')
    ending = Ending(record["ending"])
    if ending is Ending.PLAYED and game.winner is None:
        raise BadRecord(f'"moves" stops after {game.move_number} moves, before the game is over.')
    if ending is not Ending.PLAYED and game.winner is not None:
        raise BadRecord('"ending" is wrong: the moves play the game to its end.')

    seats = [Presence.HERE] * game.players
    for name, kind in LISTS.items():
        for seat in _list(record, name, int):
            if seat not in range(game.players) or seats[seat] is not Presence.HERE:
                raise BadRecord(f'"{name}" names a seat that does not exist or is listed twice.')
            seats[seat] = kind
    forced = forced_ending(seats, resigning=ending is Ending.RESIGNED and bool(record["resigned"]))
    unfounded = ending is Ending.CLAIMED and not may_claim(seats)
    if unfounded or forced is not (ending if ending in (Ending.RESIGNED, Ending.ABANDONED) else None):
        raise BadRecord('"ending" does not fit the seats listed in "resigned" and "away".')
    return ending, seats


def _winners(
    record: dict[str, Any], ending: Ending, seats: list[Presence], scores: tuple[int, ...]
) -> tuple[int | None, tuple[int, ...]]:
    """The value that "winner" should have, and the winning seats. Raises BadRecord for a wrong "winners"."""
    first = first_placed(ending, seats, scores)
    if "winners" not in record:  # In release 1.0.0, "winner" is the best side with a person or a computer.
        there = places(sides(seats, Presence.HERE, Presence.COMPUTER), scores) if ending.counts else {}
        return next((side for side, place in there.items() if place == 1), None), first
    winners = tuple(_list(record, "winners", int))
    # Whether a player's leaving gives the others a win depends on other games, which a record cannot show.
    due = tuple(seat for seat in first if seat in winners) if any(seat.left for seat in seats) else first
    if winners != due:
        raise BadRecord(f'"winners" is wrong: the seats placed first are {list(first)}.')
    return winners[0] % len(scores) if winners else None, winners
