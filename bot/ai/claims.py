"""What a reason is made of. `ui/words/advice.py` has a sentence for each kind of claim."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.engine import Card, Move, Suit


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

    # Faults of a bid.
    BEG_RISKS_TRUMPS = auto()
    RUN_LOSES_TRUMPS = auto()
    RICHER_SUIT = auto()  # `others` would be worth `number` if `suit` were trumps
    POOR_SUITS = auto()  # no other suit held would be worth `number`

    # Faults of a card. `others` is the scoring trump at stake, unless that is the card or the better one.
    GIVES_AWAY = auto()  # its own `number` points, to an opponent who is winning the trick
    LEAVES = auto()  # in a trick that an opponent is winning, and that the better card overtakes
    RISKS = auto()  # its own points, to `number` cards that beat it
    EXPOSES = auto()  # in the trick, to `number` cards that beat it
    MISSES_SURE_POINTS = auto()  # the better card scores for certain
    HOLDS_BACK = auto()  # the better card scores unless it is beaten
    BARES = auto()  # it leaves no other trump beside it
    UNGUARDS = auto()  # it leaves `number` other trumps beside it, and more are out that beat it
    TAKES_LEAD = auto()
    LOSES_LEAD = auto()  # while the hand has a trump to catch it with
    KEEPS_LEAD = auto()  # fewer cards are above it than above the better lead
    KEEPS_WINNER = auto()  # more cards are above it than above the better card
    NO_VOID = auto()  # the better card leaves a shorter plain suit
    SPENDS_CATCHER = auto()
    LETS_IN = auto()
    LETS_TRUMP = auto()
    SHORT_SUIT = auto()  # opponents may hold `number` of `suit`, and more of the better lead's
    VOID_SUIT = auto()

    # What a trial found against a move that has no fault.
    LINE = auto()  # in `number` of the deals it loses `others` and the best move does not, as in `line`
    BEHIND = auto()
    LESS_SAFE = auto()  # it loses few points or none, but wins fewer games

    # Comparisons with `others`. Only the first is certain: the rest are estimates.
    ALIKE = auto()
    CLOSE = auto()
    CLOSE_DISCARD = auto()  # any one of them, in place of `move`
    ALL_CLOSE = auto()
    AHEAD = auto()  # by `number` points
    SAFER = auto()  # near the target it wins more games, though it expects hardly more points, or fewer


class Role(Enum):
    YOU = auto()
    PARTNER = auto()
    OPPONENT = auto()


Line = tuple[tuple[tuple[Role, Card], ...], ...]  # tricks from the present one on, played on guessed cards


@dataclass(frozen=True, slots=True)
class Claim:
    kind: Kind
    move: Move
    others: tuple[Move, ...] = ()
    suit: Suit | None = None
    number: float = 0
    line: Line = ()


Reason = tuple[Claim, ...]
