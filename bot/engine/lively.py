"""Which decks a lively game deals. Stored games replay by this rule, so it must never change."""

from bot.engine.deal import Deal
from bot.engine.rules import side_of


def is_lively(deal: Deal) -> bool:
    """Whether a fresh deal has a card in danger, or has nothing at stake until a run puts one in danger."""
    if any(card.points(deal.trumps) for hand in deal.hands for card in hand):
        return _has_card_in_danger(deal)
    run = deal.run_the_cards()
    return run is not None and _has_card_in_danger(run)


def _has_card_in_danger(deal: Deal) -> bool:
    """Whether one side holds the ten or the five of trumps, and another side a higher trump."""
    trumps = [
        (side_of(seat, deal.players), card)
        for seat, hand in enumerate(deal.hands)
        for card in hand
        if card.suit is deal.trumps
    ]
    return any(
        rival != side and higher.height > card.height
        for side, card in trumps
        if card.rank in "T5"
        for rival, higher in trumps
    )
