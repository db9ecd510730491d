"""Explains why a move is worse than a better one, by facts that the player can check on the table.

A reason never names the better card, so that a player who tries again has still to find it.
`bot/features/coach/hints.py` has the sentence for each kind of claim.
"""

from dataclasses import dataclass
from enum import Enum, auto

from bot.ai.knowledge import Knowledge
from bot.engine import Bid, Card, Move, Suit, View
from bot.engine.deal import Phase

WEAK = 3  # points in trumps, below which a suit is not worth playing for


class ClaimKind(Enum):
    # About a bid.
    STAND = auto()
    BEG = auto()
    GIVE = auto()
    RUN = auto()
    NO_TRUMPS = auto()
    TRUMPS_HELD = auto()  # `cards` are the trumps held, worth `count` points
    RICHER_SUIT = auto()  # `cards` would be worth `count` points if `suit` were trumps
    POOR_SUITS = auto()  # no other suit in the hand would be worth `count` points

    # About a card. `cards` is the scoring trump at stake, unless that is the card itself or the better one.
    GIVES_AWAY = auto()  # its own `count` points go to an opponent who is winning the trick
    LEAVES = auto()  # an opponent is winning the trick, and the better card overtakes
    RISKS = auto()  # its own points can be lost to `count` cards that beat it
    EXPOSES = auto()  # the trump in the trick can be lost to `count` cards that beat it
    MISSES_SURE_POINTS = auto()  # the better card scores for certain
    HOLDS_BACK = auto()  # the better card scores unless it is beaten
    BARES = auto()  # it leaves the trump at stake as the only one in the hand
    UNGUARDS = auto()  # it leaves `count` other trumps, and opponents may hold more higher ones than that
    TAKES_LEAD = auto()  # it is winning the trick, and the better card is not
    LOSES_LEAD = auto()  # it loses the trick, while the hand holds a trump that could catch the one at stake
    KEEPS_WINNER = auto()  # more cards are above it than above the better card
    NO_VOID = auto()  # the better card leaves a shorter plain suit
    SPENDS_CATCHER = auto()  # it is a trump above the one at stake, and the better card is not
    LETS_IN = auto()  # the trump at stake can beat it, and cannot beat the better card
    LETS_TRUMP = auto()  # as LETS_IN, when the card is a lead in a plain suit

    # About a move in which no fault was found.
    BEHIND = auto()  # it scored fewer points in the simulations
    LESS_SAFE = auto()  # it loses few points or none, but wins fewer games


@dataclass(frozen=True, slots=True)
class Point:
    """One sentence about `move`, as data."""

    kind: ClaimKind
    move: Move
    cards: tuple[Card, ...] = ()
    suit: Suit | None = None
    count: int = 0


Reason = tuple[Point, ...]


def bid_faults(view: View, bid: Bid) -> Reason:
    """What the bid does, and the cards in the hand that speak against it. Empty if none do."""
    trumps = view.trumps
    points = {suit: sum(card.points(suit) for card in view.hand) for suit in Suit}
    richest = max((suit for suit in Suit if suit is not trumps), key=points.__getitem__)
    held = tuple(card for card in view.hand if card.suit is trumps)
    effect = Point(ClaimKind[bid.name], bid, suit=trumps)
    holding = Point(ClaimKind.TRUMPS_HELD if held else ClaimKind.NO_TRUMPS, bid, held, trumps, points[trumps])
    if bid in (Bid.BEG, Bid.RUN):
        if points[trumps]:
            return effect, holding
        return (effect, Point(ClaimKind.POOR_SUITS, bid, count=WEAK)) if points[richest] < WEAK else ()
    if points[richest] > points[trumps]:
        scoring = tuple(card for card in view.hand if card.points(richest))
        return effect, holding, Point(ClaimKind.RICHER_SUIT, bid, scoring, richest, points[richest])
    return (effect, holding) if points[trumps] < WEAK else ()


def card_fault(known: Knowledge, card: Card, better: Card, prize: Card) -> Point | None:
    """A claim that is true of `card`, and false or weaker for `better`, or None if there is none.

    `prize` is the scoring trump at stake: the one that the player's side takes less often after `card`.
    """
    view = known.view
    if view.phase is Phase.DISCARD:
        tests = [_no_void] if prize in view.hand and prize not in (card, better) else []
    elif prize is card or prize in view.trick.cards:
        tests = [_gives_away, _risks]
    elif prize is better:
        tests = [_holds_back]
    elif prize in view.hand:
        tests = [_unguards, _takes_lead, _no_void, _keeps_winner]
    else:
        tests = [_spends_catcher, _lets_in, _takes_lead, _loses_lead, _keeps_winner]
    return next(filter(None, (test(known, card, better, prize) for test in tests)), None)


def _gives_away(known: Knowledge, card: Card, better: Card, prize: Card) -> Point | None:
    if known.taker(card) not in known.opponents:
        return None
    stake, overtakes = card.points(known.view.trumps), known.taker(better) == known.seat
    if prize is not card:
        return Point(ClaimKind.LEAVES, card, (prize,)) if overtakes else None
    cheaper = better.points(known.view.trumps) < stake
    return Point(ClaimKind.GIVES_AWAY, card, count=stake) if overtakes or cheaper else None


def _risks(known: Knowledge, card: Card, better: Card, prize: Card) -> Point | None:
    trumps, threats = known.view.trumps, len(known.threats(card))
    if known.taker(card) != known.seat or not threats:
        return None
    safer = known.taker(better) == known.seat and len(known.threats(better)) < threats
    if prize is not card:
        return Point(ClaimKind.EXPOSES, card, (prize,), count=threats) if safer else None
    cheaper = better.points(trumps) < card.points(trumps)
    return Point(ClaimKind.RISKS, card, count=threats) if safer or cheaper else None


def _holds_back(known: Knowledge, card: Card, better: Card, prize: Card) -> Point | None:
    if not known.higher(prize):
        return None
    if known.safe(better):
        return Point(ClaimKind.MISSES_SURE_POINTS, card)
    takes = known.view.trick.plays and known.taker(better) == known.seat
    return Point(ClaimKind.HOLDS_BACK, card) if takes else None


def _unguards(known: Knowledge, card: Card, better: Card, prize: Card) -> Point | None:
    trumps = known.view.trumps
    guards = sum(held.suit is trumps for held in known.view.hand if held not in (card, prize))
    if card.suit is not trumps or better.suit is trumps or len(known.higher(prize)) <= guards:
        return None
    return Point(ClaimKind.UNGUARDS if guards else ClaimKind.BARES, card, (prize,), count=guards)


def _takes_lead(known: Knowledge, card: Card, better: Card, prize: Card) -> Point | None:
    takes = known.taker(card) == known.seat != known.taker(better)
    return Point(ClaimKind.TAKES_LEAD, card, (prize,)) if takes else None


def _loses_lead(known: Knowledge, card: Card, better: Card, prize: Card) -> Point | None:
    trumps = known.view.trumps
    catches = any(h.suit is trumps and h.height > prize.height for h in known.view.hand if h is not better)
    loses = known.taker(card) in known.opponents and known.taker(better) == known.seat
    missed = catches and loses and known.opponent_may_hold(prize)
    return Point(ClaimKind.LOSES_LEAD, card, (prize,)) if missed else None


def _no_void(known: Knowledge, card: Card, better: Card, prize: Card) -> Point | None:
    view = known.view
    left, left_by_better = (sum(held.suit is gone.suit for held in view.hand) - 1 for gone in (card, better))
    if view.rules.trump_anytime or better.suit is view.trumps:
        return None
    further = card.suit is view.trumps or left > left_by_better
    useful = known.may_be_led(better, left_by_better + 1, played=view.phase is Phase.PLAY)
    return Point(ClaimKind.NO_VOID, card, (prize,)) if further and useful else None


def _keeps_winner(known: Knowledge, card: Card, better: Card, prize: Card) -> Point | None:
    if known.view.trumps in (card.suit, better.suit):
        return None
    higher = len(known.higher(better)) < len(known.higher(card))
    return Point(ClaimKind.KEEPS_WINNER, card, (prize,)) if higher else None


def _spends_catcher(known: Knowledge, card: Card, better: Card, prize: Card) -> Point | None:
    spent, spent_by_better = (c.suit is prize.suit and c.height > prize.height for c in (card, better))
    wasted = spent and not spent_by_better and known.opponent_may_hold(prize)
    return Point(ClaimKind.SPENDS_CATCHER, card, (prize,)) if wasted else None


def _lets_in(known: Knowledge, card: Card, better: Card, prize: Card) -> Point | None:
    if prize not in known.threats(card) or prize in known.threats(better):
        return None
    plain_lead = card.suit is not prize.suit and not known.view.trick.plays
    return Point(ClaimKind.LETS_TRUMP if plain_lead else ClaimKind.LETS_IN, card, (prize,))
