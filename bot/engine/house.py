"""The house rules. Each function gives the standard result when its flag in `Rules` is off."""

from bot.engine.cards import Card, Suit
from bot.engine.deal import Deal
from bot.engine.rules import HAND_SIZE, Rules, side_count, side_of
from bot.engine.scoring import Award, Source


def playable(rules: Rules, hand: tuple[Card, ...], led: Suit | None, trumps: Suit) -> tuple[Card, ...]:
    if not any(card.suit is led for card in hand):
        return hand
    suits = (led, trumps) if rules.trump_anytime else (led,)
    return tuple(card for card in hand if card.suit in suits)


def next_to_discard(rules: Rules, deal: Deal) -> int | None:
    if not rules.discard_to_six:
        return None
    return next((seat for seat in deal.from_eldest if len(deal.hands[seat]) > HAND_SIZE), None)


def discardable(hand: tuple[Card, ...], trumps: Suit) -> tuple[Card, ...]:
    return tuple(card for card in hand if card.suit is not trumps) or hand


def gifts(rules: Rules, dealer: int, players: int) -> tuple[Award, ...]:
    sides = [side_of(dealer + 1, players)]
    if rules.gift_to_all:
        sides = [side for side in range(side_count(players)) if side != side_of(dealer, players)]
    return tuple(Award(side, 1, Source.GIFT) for side in sides)


def turned_jacks(rules: Rules, deal: Deal) -> tuple[Award, ...]:
    if not rules.turned_jack:
        return ()
    side = side_of(deal.dealer, deal.players)
    return tuple(Award(side, 1, Source.TURNED_JACK, card) for card in deal.turned if card.rank == "J")


def pips(card: Card, trumps: Suit) -> int:
    """What a card counts toward Game point: its points as a trump, except that a plain five counts 0."""
    return card.points(trumps if card.rank == "5" else card.suit)


def game_point(rules: Rules, deal: Deal) -> tuple[Award, ...]:
    if not rules.game_point:
        return ()
    # In order from the dealer's left, because max keeps the first of a tie.
    totals = {side_of(seat, deal.players): 0 for seat in deal.from_eldest}
    for trick in deal.tricks:
        side = side_of(trick.taker(deal.trumps), deal.players)
        totals[side] += sum(pips(card, deal.trumps) for card in trick.cards)
    return (Award(max(totals, key=totals.__getitem__), 1, Source.GAME_POINT),)


def pegs_out(rules: Rules, total: int) -> bool:
    return rules.peg and total >= rules.target


def may_give(rules: Rules, scores: tuple[int, ...], dealer: int, players: int) -> bool:
    return not any(pegs_out(rules, scores[gift.side] + 1) for gift in gifts(rules, dealer, players))
