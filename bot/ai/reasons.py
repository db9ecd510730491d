"""Why a move is good, in words. Every sentence states something that the seat's view makes certain."""

from collections.abc import Sequence

from bot.ai.bits import CARD, numbers_in
from bot.ai.position import require_turn, unseen_cards
from bot.ai.search import nothing_at_stake
from bot.engine import Bid, Card, Move, View, house
from bot.engine.deal import Phase

_BIDDING = {Bid.STAND: "Standing", Bid.BEG: "Begging", Bid.GIVE: "Giving", Bid.RUN: "Running the cards"}


def explain(view: View, move: Move, passed_over: Move | None = None) -> str:
    """One or two sentences. `passed_over` is a move with more points but a worse chance of winning."""
    if isinstance(move, Bid):
        sentences = [_bid(view, move), _trumps_held(view)]
    elif len(view.legal) == 1:
        sentences = [f"{move.label} is your only legal card."]
    elif nothing_at_stake(view):
        sentences = [f"No points are left in this hand, so {move.label} is as good as any card."]
    elif view.phase is Phase.DISCARD:
        sentences = [_discard(view, move), _prospect(view, move)]
    else:
        sentences = [_follow(view, move) if view.trick.plays else _lead(view, move), _prospect(view, move)]
    if passed_over is not None:
        name = passed_over.label if isinstance(passed_over, Card) else _BIDDING[passed_over]
        sentences[1:] = [
            f"{name} expects more points, but this near the target it is less likely to win the game."
        ]
    return " ".join(filter(None, sentences))


def _count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def _listed(cards: Sequence[Card], conjunction: str = "and") -> str:
    *most, last = (card.label for card in cards)
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def _unseen_trumps(view: View) -> list[Card]:
    """Dearest first."""
    cards = [CARD[view.trumps][number] for number in reversed(numbers_in(unseen_cards(view)))]
    return [card for card in cards if card.suit is view.trumps]


def _threats(view: View, trump: Card) -> list[Card]:
    higher = [card for card in _unseen_trumps(view) if card.height > trump.height]
    return sorted(higher, key=lambda card: -card.height)


def _only(threats: list[Card]) -> str:
    if len(threats) > 4:
        return f"{len(threats)} unseen trumps can beat it"
    return f"only {_listed(threats, 'or')} can beat it"


def _bid(view: View, bid: Bid) -> str:
    suit = view.trumps.word
    may_give = house.may_give(view.rules, view.scores, view.dealer, view.players)
    match bid:
        case Bid.STAND:
            return f"Standing keeps {suit} as trumps."
        case Bid.BEG if may_give:
            return "Begging makes the dealer give you a point or run the cards."
        case Bid.BEG:
            return "The dealer may not give a winning point, so begging runs the cards."
        case Bid.GIVE:
            each = len(house.gifts(view.rules, view.dealer, view.players)) > 1
            return f"Giving keeps {suit} as trumps for 1 point{' to each opponent' if each else ''}."
        case Bid.RUN if may_give:
            return f"Running the cards gets rid of {suit} as trumps without giving a point."
        case Bid.RUN:
            return "You may not give a winning point, so you must run the cards."


def _trumps_held(view: View) -> str:
    held = [card for card in view.hand if card.suit is view.trumps]
    if not held:
        return f"You hold no {view.trumps.word}."
    points = sum(card.points(view.trumps) for card in held)
    return f"In {view.trumps.word} you hold {_listed(held)}, worth {_count(points, 'point')}."


def _discard(view: View, card: Card) -> str:
    if card.suit is view.trumps:
        return f"You hold only trumps, and {card.label} is worth {_count(card.points(view.trumps), 'point')}."
    return f"{card.label} is not a trump, so you can spare it."


def _lead(view: View, card: Card) -> str:
    if card.suit is not view.trumps:
        return f"Leading {card.label} risks none of your trumps."
    if threats := _threats(view, card):
        return f"{card.label} makes anyone with a trump play one, and {_only(threats)}."
    return f"{card.label} is sure to take the trick, as no unseen trump is higher."


def _follow(view: View, card: Card) -> str:
    seat, trumps = require_turn(view), view.trumps
    trick = view.trick.plus(seat, card)
    taker, best = trick.best(trumps)
    last = len(trick.plays) == view.players
    sure = last or (best.suit is trumps and not _threats(view, best))
    points = trick.points(trumps)
    if taker == seat:
        if sure:
            prize = f" and {_count(points, 'point')}" if points else ""
            return f"{card.label} is sure to take the trick{prize}."
        risk = f", and {_only(_threats(view, card))}" if card.suit is trumps else ""
        return f"{card.label} is the best card so far{risk}."
    worth = _count(card.points(trumps), "point")
    if view.side_of(taker) == view.side_of(seat):
        state = "is sure to take the trick" if sure else "is winning so far"
        return f"Your partner's {best.label} {state}, and {card.label} adds {worth}."
    partner_to_play = view.players == 4 and len(trick.plays) == 2
    loss = f"risks {worth}" if partner_to_play else f"gives away {worth}"
    if any(isinstance(c, Card) and view.trick.plus(seat, c).taker(trumps) == seat for c in view.legal):
        return f"{card.label} leaves the lead to another player and {loss}."
    return f"You cannot beat {best.label}, and {card.label} {loss}."


def _prospect(view: View, card: Card) -> str:
    """What the card does for later tricks; empty if there is nothing to say."""
    trumps = view.trumps
    kept = [held for held in view.hand if held is not card]
    scoring = sorted((held for held in kept if held.points(trumps)), key=lambda held: -held.points(trumps))
    prizes = [unseen for unseen in _unseen_trumps(view) if unseen.rank in "T5"]
    if card.suit is trumps and not view.trick.plays and view.phase is Phase.PLAY:
        if lower := [prize for prize in prizes if prize.height < card.height]:
            return f"It outranks the unseen {_listed(lower)}."
    elif (
        scoring
        and card.suit is not trumps
        and not view.rules.trump_anytime
        and not any(held.suit is card.suit for held in kept)
    ):
        return f"It leaves you no {card.suit.word}, so you could trump that suit with {scoring[0].label}."
    return f"You keep {_listed(scoring[:2])} for later." if scoring else ""
