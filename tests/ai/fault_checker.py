"""What each fault and a line of play mean, read from the view with the engine alone, as in `checker`."""

from bot.ai.claims import Kind, Role
from bot.engine.cards import DECK
from bot.engine.house import playable
from bot.engine.trick import Trick
from tests.ai.checker import FACTS


def _safer(s, move, better):
    return s.taker(better) == s.me and len(s.threats(better)) < len(s.threats(move))


def _beaten_by(s, c):
    return s.taker(c.move) == s.me and len(s.threats(c.move)) == c.number > 0


def _kept_back(s, better):
    return s.worth(better) and s.above(better)


def _guards(s, c, better, prize):
    left = s.my_trumps - {c.move}
    return prize in left and len(left) - 1 == c.number < s.above(prize) and left < s.my_trumps - {better}


def _catches(card, prize):
    return card.suit is prize.suit and card.height > prize.height


def _shorter(s, c, better, prize):
    left = s.length(better.suit) - 1
    played = better if s.view.phase == "play" else None
    follows = played and s.trick(better).led is better.suit
    suit = [card for card in DECK if card.suit is better.suit]
    return (
        prize in s.hand - {c.move, better}
        and not s.view.rules.trump_anytime
        and better.suit is not s.trumps
        and (c.move.suit is s.trumps or s.length(c.move.suit) - 1 > left)
        and any(s.can_deal(seat, [suit] * (left + 1 + bool(follows and seat in s.later))) for seat in s.foes)
    )


def _scarcer(s, c, better, prize):
    return (
        not s.view.trick.plays
        and not s.view.rules.trump_anytime
        and c.suit is c.move.suit is not s.trumps
        and len(s.against(c.suit)) == c.number < len(s.against(better.suit))
        and prize in s.threats(c.move)
    )


def _lets_in(s, c, better, prize):
    return prize in s.threats(c.move) - s.threats(better)


# Each takes the seat, the claim, the better card, and the trump that the claim names, if any.
FAULTS = {
    Kind.GIVES_AWAY: lambda s, c, b: (
        s.taker(c.move) in s.foes
        and s.worth(c.move) == c.number > 0
        and (s.worth(b) < c.number or s.taker(b) == s.me)
    ),
    Kind.LEAVES: lambda s, c, b, p: (
        p in s.view.trick.cards and s.taker(c.move) in s.foes and s.taker(b) == s.me
    ),
    Kind.RISKS: lambda s, c, b: (
        _beaten_by(s, c) and s.worth(c.move) and (s.worth(b) < s.worth(c.move) or _safer(s, c.move, b))
    ),
    Kind.EXPOSES: lambda s, c, b, p: p in s.view.trick.cards and _beaten_by(s, c) and _safer(s, c.move, b),
    Kind.MISSES_SURE_POINTS: lambda s, c, b: _kept_back(s, b) and s.ours(b),
    Kind.HOLDS_BACK: lambda s, c, b: _kept_back(s, b) and s.taker(b) == s.me,
    Kind.BARES: lambda s, c, b, p: c.number == 0 and _guards(s, c, b, p),
    Kind.UNGUARDS: lambda s, c, b, p: c.number > 0 and _guards(s, c, b, p),
    Kind.TAKES_LEAD: lambda s, c, b, p: s.taker(c.move) == s.me != s.taker(b),
    Kind.LOSES_LEAD: lambda s, c, b, p: (
        s.taker(c.move) in s.foes
        and s.taker(b) == s.me
        and p in s.against(s.trumps)
        and any(_catches(card, p) for card in s.hand - {b})
    ),
    Kind.KEEPS_LEAD: lambda s, c, b, p: not s.view.trick.plays and s.above(c.move) < s.above(b),
    Kind.KEEPS_WINNER: lambda s, c, b, p: b.suit is not s.trumps and s.above(b) < s.above(c.move),
    Kind.NO_VOID: _shorter,
    Kind.SPENDS_CATCHER: lambda s, c, b, p: (
        p in s.against(s.trumps) and _catches(c.move, p) and not _catches(b, p)
    ),
    Kind.LETS_IN: _lets_in,
    Kind.LETS_TRUMP: lambda s, c, b, p: (
        not s.view.trick.plays and c.move.suit is not s.trumps and _lets_in(s, c, b, p)
    ),
    Kind.SHORT_SUIT: lambda s, c, b, p: c.number > 0 and _scarcer(s, c, b, p),
    Kind.VOID_SUIT: lambda s, c, b, p: c.number == 0 and _scarcer(s, c, b, p),
}
BID_FAULTS = {Kind.BEG_RISKS_TRUMPS, Kind.RUN_LOSES_TRUMPS, Kind.RICHER_SUIT, Kind.POOR_SUITS}


def check_line(s, claim):
    """The line could be played from this position, and ends as an opponent takes the trump that it names."""
    view, (prize,) = s.view, claim.others
    playing = view.phase == "play"
    leader = (view.trick.plays or [(s.me,)])[0][0] if playing else view.eldest
    plays = []
    for shown in claim.line:
        trick = Trick()
        assert len(shown) == view.players
        for step, (role, card) in enumerate(shown):
            seat = (leader + step) % view.players
            assert role is (Role.YOU if seat == s.me else Role.OPPONENT if seat in s.foes else Role.PARTNER)
            plays.append((seat, card, trick.led))
            trick = trick.plus(seat, card)
        leader = trick.taker(s.trumps)
    assert prize in trick.cards
    assert leader in s.foes
    assert 0 < claim.number <= 1
    cards, made = [card for _, card, _ in plays], len(view.trick.plays)
    assert len(set(cards)) == len(cards)
    assert tuple(cards[:made]) == view.trick.cards
    assert cards[made] is claim.move if playing else claim.move not in cards
    for place, (seat, card, led) in enumerate(plays[made:], made):
        later = {c for by, c, _ in plays[place:] if by == seat}
        assert later <= (s.hand if seat == s.me else s.may_hold[seat])
        held = s.hand - set(cards[:place]) if seat == s.me and view.phase != "discard" else later
        assert card in playable(view.rules, tuple(held), led, s.trumps)


def check_against(seat, reason, move, better):
    """Every claim is true of `move`, tells it from `better`, and does not name that."""
    assert reason
    for claim in reason:
        assert claim.move == move, claim
        if claim.kind is Kind.LINE:
            check_line(seat, claim)
        elif claim.kind in FAULTS:
            assert all(seat.worth(prize) and prize is not better for prize in claim.others), claim
            assert FAULTS[claim.kind](seat, claim, better, *claim.others), claim
        elif claim.kind not in (Kind.BEHIND, Kind.LESS_SAFE):
            assert FACTS[claim.kind](seat, claim, move), claim
