"""What the other players' bids and cards say about their hands."""

from dataclasses import dataclass, field

from bot.ai import bits
from bot.ai.bits import ALL, BEATS, BIT, HIGHEST, NUMBER, POINTS, STRENGTH, TEN_AND_FIVE, TRUMPS, OpenTrick
from bot.engine import Bid, View

# The chance of standing or giving, by the hand's `STRENGTH`. People differ, so none is 0 or 1.
KEEPS_TRUMPS = (0.03, 0.1, 0.25, 0.7, 0.8, 0.88, 0.93, *(0.97,) * 32)

# How likely a play is from a hand that held the obvious alternative, against one that did not.
BLUNDER, ODD, MATTER_OF_STYLE = 0.02, 0.1, 0.2


@dataclass(slots=True)
class Clues:
    """The evidence about one seat's hand. Sets of cards are masks."""

    played: int = 0
    void: int = 0  # cards that the seat cannot hold
    # Cards that the seat would probably have played if it held them, each with the chance that it would not.
    doubts: list[tuple[int, float]] = field(default_factory=list)
    kept_trumps: bool | None = None  # whether it stood or gave; None if it made no bid on these trumps


def chance_of_keeping(hand: int) -> float:
    """The chance that a player with this hand stands, or gives."""
    return KEEPS_TRUMPS[STRENGTH[hand & TRUMPS]]


def gather(view: View) -> list[Clues]:
    """The clues about every seat, in seat order."""
    trumps = view.trumps
    seats = [Clues() for _ in range(view.players)]
    if Bid.RUN not in view.bids:
        for seat, bid in zip((view.eldest, view.dealer), view.bids, strict=False):
            seats[seat].kept_trumps = bid is not Bid.BEG
    live = ALL ^ bits.mask_of(view.turned, trumps)
    for shown in (*view.tricks, view.trick):
        trick = OpenTrick()
        for seat, played in shown.plays:
            card, clues = NUMBER[trumps][played], seats[seat]
            if not trick.led:
                clues.doubts += _doubts_from_lead(card, live)
            else:
                allowed = trick.led | TRUMPS if view.rules.trump_anytime else trick.led
                if not BIT[card] & allowed:
                    clues.void |= trick.led
                    allowed = ALL
                if view.side_of(trick.taker) != view.side_of(seat):
                    clues.doubts += _doubts_from_follow(card, allowed, trick, trick.size == view.players - 1)
            clues.played |= BIT[card]
            live ^= BIT[card]
            trick = trick.plus(seat, card)
    return seats


def _doubts_from_lead(card: int, live: int) -> list[tuple[int, float]]:
    top = HIGHEST[live & TRUMPS]
    if card == top:
        return []
    return [(BIT[top], MATTER_OF_STYLE), (bits.cheaper_than(card), MATTER_OF_STYLE)]


def _doubts_from_follow(card: int, allowed: int, trick: OpenTrick, last: bool) -> list[tuple[int, float]]:
    doubts = []
    winners = allowed & BEATS[trick.best]
    if not BIT[card] & TEN_AND_FIVE & winners and (last or trick.led != TRUMPS):
        doubts.append((winners & TEN_AND_FIVE, BLUNDER if last else ODD))
    if not BIT[card] & winners:
        if trick.points:
            doubts.append((winners, BLUNDER if trick.points >= 5 else ODD))
        doubts.append((allowed & bits.cheaper_than(card), BLUNDER if POINTS[card] else MATTER_OF_STYLE))
    elif not BIT[card] & TEN_AND_FIVE and not trick.points:
        doubts.append((allowed & bits.cheaper_than(card), MATTER_OF_STYLE))
    return doubts
