"""The choices that a table makes before it plays. `house.py` and `lively.py` give them their effect."""

from dataclasses import dataclass, fields

# Stored with each game. Raise it when a change would make an old log replay differently.
RULES_VERSION = 1
MIN_TARGET, MAX_TARGET = 11, 121
TARGETS = tuple(range(MIN_TARGET, MAX_TARGET + 1))
MIN_PLAYERS, MAX_PLAYERS = 2, 4
HAND_SIZE = 6


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    target: int = 61
    trump_anytime: bool = False
    discard_to_six: bool = False
    gift_to_all: bool = False
    turned_jack: bool = False
    game_point: bool = False
    peg: bool = False
    lively: bool = False  # A choice of game, not a house rule: dull decks are passed over.

    def __post_init__(self) -> None:
        if type(self.target) is not int or not MIN_TARGET <= self.target <= MAX_TARGET:
            raise ValueError(f"target must be a whole number from {MIN_TARGET} to {MAX_TARGET}")
        for name in (*HOUSE_RULES, "lively"):
            if not isinstance(getattr(self, name), bool):
                raise ValueError(f"{name} must be true or false")

    @property
    def house_rules(self) -> tuple[str, ...]:
        """The names of the house rules that are on."""
        return tuple(name for name in HOUSE_RULES if getattr(self, name))


HOUSE_RULES = tuple(field.name for field in fields(Rules) if field.name not in ("target", "lively"))
STANDARD = Rules()
HOYLE = Rules(
    trump_anytime=True, discard_to_six=True, gift_to_all=True, turned_jack=True, game_point=True, peg=True
)


def side_count(players: int) -> int:
    """Four players are two partnerships; otherwise each seat is a side."""
    return 2 if players == 4 else players


def side_of(seat: int, players: int) -> int:
    return seat % side_count(players)
