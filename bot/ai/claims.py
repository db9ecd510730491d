"""What a reason is made of. `ui/words/advice.py` has a sentence for each kind of claim."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.engine import Move, Suit


class Kind(Enum):
    # Bids. `suit` is the one proposed.
    STAND = auto()
    BEG = auto()
    BEG_FORCES_RUN = auto()
    GIVE = auto()
    GIVE_TO_EACH = auto()
    RUN = auto()
    MUST_RUN = auto()
    NO_TRUMPS = auto()
    BLANK_TRUMPS = auto()  # `others` are the trumps held, and none scores
    SCORING_TRUMPS = auto()  # `others` are the trumps held, worth `number`

    # Discards, taken together.
    PLAIN_CARDS_GO = auto()  # the rules leave no plain card in the hand
    DISCARDS_SPARE = auto()  # a trump must go, and `others`, which are worth more, stay
    DISCARDS_VOID = auto()  # no `suit` is left, so `others` may trump it

    # Cards played.
    ONLY_CARD = auto()
    NO_POINTS_LEFT = auto()
    TAKES = auto()
    TAKES_POINTS = auto()  # `number` of them
    SIDE_TAKES_POINTS = auto()  # `number` of them, though the trick may be the partner's
    MAY_CATCH = auto()  # the lead may force out `others`, and beats them
    FEW_THREATS = auto()  # `others` are all that an opponent could beat it with
    CONTESTS = auto()  # it beats an opponent's `others`, in a trick that held `number` points
    CANNOT_WIN = auto()  # no card takes the trick, and `others` would put more points on it
    SAVES = auto()  # `others` would put more points at risk
    VOIDS = auto()  # it is the last of `suit`, which `others` may then trump
    SHORTENS = auto()  # `number` of `suit` are left before `others` may trump it
    KEEPS_TRUMPS = auto()
    DUCKS = auto()

    # Comparisons with `others`. Only the first is certain: the rest are estimates.
    ALIKE = auto()
    CLOSE = auto()
    CLOSE_DISCARD = auto()  # any one of them, in place of `move`
    ALL_CLOSE = auto()
    AHEAD = auto()  # by `number` points
    SAFER = auto()  # near the target it wins more games, though it expects hardly more points, or fewer


@dataclass(frozen=True, slots=True)
class Claim:
    kind: Kind
    move: Move
    others: tuple[Move, ...] = ()
    suit: Suit | None = None
    number: float = 0


Reason = tuple[Claim, ...]
