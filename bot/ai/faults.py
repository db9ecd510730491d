"""What can be said against a move. Each fault is true of the move, and false or smaller for a better one.

A card's fault is about the `prize`: the scoring trump through which a trial found that it loses points.
No fault names the better card, so that a player who tries again has still to find it.
"""

from bot.ai.claims import Claim, Kind, Reason
from bot.ai.knowledge import Knowledge
from bot.ai.reasons import bid_effect, trumps_held
from bot.engine import Bid, Card, Suit, View
from bot.engine.deal import Phase

WEAK = 3  # points in trumps, below which a suit is not worth playing for


def bid_faults(view: View, bid: Bid) -> Reason:
    """Empty unless the seat's cards speak for the other bid."""
    held = trumps_held(view, bid)
    suits = {
        suit: tuple(card for card in view.hand if card.suit is suit and card.points(suit)) for suit in Suit
    }
    points = {suit: sum(card.points(suit) for card in cards) for suit, cards in suits.items()}
    richest = max((suit for suit in Suit if suit is not view.trumps), key=points.__getitem__)
    if bid in (Bid.BEG, Bid.RUN):
        risk = Claim(
            Kind.BEG_RISKS_TRUMPS if bid is Bid.BEG else Kind.RUN_LOSES_TRUMPS, bid, suit=view.trumps
        )
        if held.number:
            return risk, held
        return (risk, Claim(Kind.POOR_SUITS, bid, number=WEAK)) if points[richest] < WEAK else ()
    if points[richest] > held.number:
        richer = Claim(Kind.RICHER_SUIT, bid, suits[richest], richest, points[richest])
        return bid_effect(view, bid), held, richer
    return (bid_effect(view, bid), held) if held.number < WEAK else ()


def card_fault(known: Knowledge, card: Card, better: Card, prize: Card) -> Claim | None:
    view = known.view
    if view.phase is Phase.DISCARD:
        tests = [_no_void] if prize in view.hand and prize not in (card, better) else []
    elif prize is card or prize in view.trick.cards:
        tests = [_gives_away, _risks]
    elif prize is better:
        tests = [_holds_back]
    elif prize in view.hand:
        tests = [_unguards, _takes_lead, _no_void, _keeps_lead, _keeps_winner]
    else:
        tests = [
            _spends_catcher,
            _lets_in,
            _invites_trump,
            _takes_lead,
            _keeps_lead,
            _loses_lead,
            _keeps_winner,
        ]
    return next(filter(None, (test(known, card, better, prize) for test in tests)), None)


def _gives_away(known: Knowledge, card: Card, better: Card, prize: Card) -> Claim | None:
    if known.taker(card) not in known.opponents:
        return None
    stake, overtakes = card.points(known.view.trumps), known.taker(better) == known.seat
    if prize is not card:
        return Claim(Kind.LEAVES, card, (prize,)) if overtakes else None
    cheaper = better.points(known.view.trumps) < stake
    return Claim(Kind.GIVES_AWAY, card, number=stake) if overtakes or cheaper else None


def _risks(known: Knowledge, card: Card, better: Card, prize: Card) -> Claim | None:
    trumps, threats = known.view.trumps, len(known.threats(card, known.opponents))
    if known.taker(card) != known.seat or not threats:
        return None
    safer = known.taker(better) == known.seat and len(known.threats(better, known.opponents)) < threats
    if prize is not card:
        return Claim(Kind.EXPOSES, card, (prize,), number=threats) if safer else None
    cheaper = better.points(trumps) < card.points(trumps)
    return Claim(Kind.RISKS, card, number=threats) if safer or cheaper else None


def _holds_back(known: Knowledge, card: Card, better: Card, prize: Card) -> Claim | None:
    if not known.higher(prize):
        return None
    if known.safe(better):
        return Claim(Kind.MISSES_SURE_POINTS, card)
    return (
        Claim(Kind.HOLDS_BACK, card) if known.view.trick.plays and known.taker(better) == known.seat else None
    )


def _unguards(known: Knowledge, card: Card, better: Card, prize: Card) -> Claim | None:
    trumps = known.view.trumps
    guards = sum(held.suit is trumps for held in known.view.hand if held not in (card, prize))
    if card.suit is not trumps or better.suit is trumps or len(known.higher(prize)) <= guards:
        return None
    return Claim(Kind.UNGUARDS if guards else Kind.BARES, card, (prize,), number=guards)


def _takes_lead(known: Knowledge, card: Card, better: Card, prize: Card) -> Claim | None:
    takes = known.taker(card) == known.seat != known.taker(better)
    return Claim(Kind.TAKES_LEAD, card, (prize,)) if takes else None


def _loses_lead(known: Knowledge, card: Card, better: Card, prize: Card) -> Claim | None:
    trumps = known.view.trumps
    catches = any(h.suit is trumps and h.height > prize.height for h in known.view.hand if h is not better)
    loses = known.taker(card) in known.opponents and known.taker(better) == known.seat
    return Claim(Kind.LOSES_LEAD, card, (prize,)) if catches and loses and known.out(prize) else None


def _no_void(known: Knowledge, card: Card, better: Card, prize: Card) -> Claim | None:
    view = known.view
    left, left_by_better = (sum(held.suit is gone.suit for held in view.hand) - 1 for gone in (card, better))
    if view.rules.trump_anytime or better.suit is view.trumps:
        return None
    further = card.suit is view.trumps or left > left_by_better
    useful = known.may_be_led(better, left_by_better + 1, played=view.phase is Phase.PLAY)
    return Claim(Kind.NO_VOID, card, (prize,)) if further and useful else None


def _keeps_lead(known: Knowledge, card: Card, better: Card, prize: Card) -> Claim | None:
    if known.view.trick.plays or better.suit is known.view.trumps:
        return None
    above = len(known.higher(card))
    return Claim(Kind.KEEPS_LEAD, card, (prize,)) if above < len(known.higher(better)) else None


def _keeps_winner(known: Knowledge, card: Card, better: Card, prize: Card) -> Claim | None:
    if known.view.trumps in (card.suit, better.suit):
        return None
    higher = len(known.higher(better)) < len(known.higher(card))
    return Claim(Kind.KEEPS_WINNER, card, (prize,)) if higher else None


def _spends_catcher(known: Knowledge, card: Card, better: Card, prize: Card) -> Claim | None:
    spent, spent_by_better = (c.suit is prize.suit and c.height > prize.height for c in (card, better))
    wasted = spent and not spent_by_better and known.out(prize)
    return Claim(Kind.SPENDS_CATCHER, card, (prize,)) if wasted else None


def _lets_in(known: Knowledge, card: Card, better: Card, prize: Card) -> Claim | None:
    if prize not in known.threats(card, known.opponents) or prize in known.threats(better, known.opponents):
        return None
    plain_lead = card.suit is not prize.suit and not known.view.trick.plays
    return Claim(Kind.LETS_TRUMP if plain_lead else Kind.LETS_IN, card, (prize,))


def _invites_trump(known: Knowledge, card: Card, better: Card, prize: Card) -> Claim | None:
    view = known.view
    if view.trick.plays or view.rules.trump_anytime or view.trumps in (card.suit, better.suit):
        return None
    count = len(known.held_by_opponents(card.suit))
    if count >= len(known.held_by_opponents(better.suit)) or prize not in known.threats(
        card, known.opponents
    ):
        return None
    return Claim(Kind.SHORT_SUIT if count else Kind.VOID_SUIT, card, (prize,), card.suit, count)
