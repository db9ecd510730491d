"""What each kind of claim means, read from the view with the engine alone and no code of `bot.ai`."""

from functools import cache

from bot.ai.reasons import ClaimKind
from bot.engine.cards import DECK, Suit
from bot.engine.house import pips, playable


class Seat:
    """All that the seat to move knows."""

    def __init__(self, view):
        self.view, self.me, self.trumps, self.hand = view, view.seat, view.trumps, set(view.hand)
        tricks = (*view.tricks, view.trick)
        seen = {*view.hand, *view.discards, *view.turned, *(c for trick in tricks for c in trick.cards)}
        self.unseen = [card for card in DECK if card not in seen]
        self.others = [seat for seat in range(view.players) if seat != self.me]
        self.foes = [seat for seat in self.others if view.players < 4 or (seat - self.me) % 2]
        self.later = [(self.me + n) % view.players for n in range(1, view.players - len(view.trick.plays))]
        # A seat cannot hold a card that would have made one of its plays illegal.
        self.may_hold = {seat: set(self.unseen) for seat in self.others}
        for trick in tricks:
            for seat, card in trick.plays[1:]:
                if seat != self.me:
                    self.may_hold[seat] -= {c for c in self.unseen if not self.allows(card, c, trick.led)}
        self.my_trumps = {card for card in view.hand if card.suit is self.trumps}
        self.beaters, self.against = cache(self.beaters), cache(self.against)

    def allows(self, card, also_held, led):
        return card in playable(self.view.rules, (card, also_held), led, self.trumps)

    def can_deal(self, seat, firsts, rest=DECK):
        """Deal every hidden hand, with `seat` given one card from each of `firsts` and then only `rest`."""
        sizes, pool = self.view.hand_sizes, self.may_hold[seat]
        slots = [pool & set(cards) for cards in firsts] + [pool & set(rest)] * (sizes[seat] - len(firsts))
        slots += [self.may_hold[other] for other in self.others if other != seat for _ in range(sizes[other])]
        owner = {}

        def fill(slot, asked):
            for card in sorted(slots[slot], key=owner.__contains__):
                if card not in asked:
                    asked.add(card)
                    if card not in owner or fill(owner[card], asked):
                        owner[card] = slot
                        return True
            return False

        return len(firsts) <= sizes[seat] and all(fill(slot, set()) for slot in range(len(slots)))

    def out(self, card):
        return any(self.can_deal(seat, [[card]]) for seat in self.others)

    def against(self, suit, above=-1):
        """The cards of the suit that an opponent could hold."""
        cards = [card for card in self.unseen if card.suit is suit and card.height > above]
        return {card for card in cards if any(self.can_deal(seat, [[card]]) for seat in self.foes)}

    def above(self, card):
        return len(self.against(card.suit, card.height))

    def length(self, suit):
        return sum(card.suit is suit for card in self.hand)

    def as_trumps(self, suit):
        return sum(card.points(suit) for card in self.hand)

    def trick(self, move):
        return self.view.trick.plus(self.me, move)

    def taker(self, move):
        return self.trick(move).taker(self.trumps)

    def beaters(self, move, seat):
        trick = self.trick(move)
        return {
            card
            for card in self.may_hold[seat]
            if trick.plus(seat, card).taker(self.trumps) == seat
            and self.can_deal(seat, [[card]], [c for c in self.unseen if self.allows(card, c, trick.led)])
        }

    def threats(self, move):
        return {card for seat in self.later if seat in self.foes for card in self.beaters(move, seat)}

    def ours(self, move):
        return self.taker(move) not in self.foes and not self.threats(move)

    def worth(self, *cards):
        return sum(card.points(self.trumps) for card in cards)

    def alike(self, one, other):
        low, high = sorted((one.height, other.height))
        between = [card for card in DECK if card.suit is one.suit and low < card.height < high]
        winning = self.view.trick.best(self.trumps)[1] if self.view.trick.plays else None
        return (
            one.suit is other.suit
            and self.worth(one) == self.worth(other)
            and not (self.view.rules.game_point and pips(one, self.trumps) != pips(other, self.trumps))
            and not any(card is winning or self.out(card) for card in between)
        )


def _safer(s, move, better):
    return s.taker(better) == s.me and len(s.threats(better)) < len(s.threats(move))


def _beaten_by(s, c):
    return s.taker(c.move) == s.me and len(s.threats(c.move)) == c.count > 0


def _kept_back(s, better):
    return s.worth(better) and s.above(better)


def _guards(s, c, better, prize):
    left = s.my_trumps - {c.move}
    return prize in left and len(left) - 1 == c.count < s.above(prize) and left < s.my_trumps - {better}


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


def _lets_in(s, c, better, prize):
    return prize in s.threats(c.move) - s.threats(better)


# Each takes the seat, the claim, the better card, and the trump that the claim names, if any.
FAULTS = {
    ClaimKind.GIVES_AWAY: lambda s, c, b: (
        s.taker(c.move) in s.foes
        and s.worth(c.move) == c.count > 0
        and (s.worth(b) < c.count or s.taker(b) == s.me)
    ),
    ClaimKind.LEAVES: lambda s, c, b, p: (
        p in s.view.trick.cards and s.taker(c.move) in s.foes and s.taker(b) == s.me
    ),
    ClaimKind.RISKS: lambda s, c, b: (
        _beaten_by(s, c) and s.worth(c.move) and (s.worth(b) < s.worth(c.move) or _safer(s, c.move, b))
    ),
    ClaimKind.EXPOSES: lambda s, c, b, p: (
        p in s.view.trick.cards and _beaten_by(s, c) and _safer(s, c.move, b)
    ),
    ClaimKind.MISSES_SURE_POINTS: lambda s, c, b: _kept_back(s, b) and s.ours(b),
    ClaimKind.HOLDS_BACK: lambda s, c, b: _kept_back(s, b) and s.taker(b) == s.me,
    ClaimKind.BARES: lambda s, c, b, p: c.count == 0 and _guards(s, c, b, p),
    ClaimKind.UNGUARDS: lambda s, c, b, p: c.count > 0 and _guards(s, c, b, p),
    ClaimKind.TAKES_LEAD: lambda s, c, b, p: s.taker(c.move) == s.me != s.taker(b),
    ClaimKind.LOSES_LEAD: lambda s, c, b, p: (
        s.taker(c.move) in s.foes
        and s.taker(b) == s.me
        and p in s.against(s.trumps)
        and any(_catches(card, p) for card in s.hand - {b})
    ),
    ClaimKind.KEEPS_WINNER: lambda s, c, b, p: b.suit is not s.trumps and s.above(b) < s.above(c.move),
    ClaimKind.NO_VOID: _shorter,
    ClaimKind.SPENDS_CATCHER: lambda s, c, b, p: (
        p in s.against(s.trumps) and _catches(c.move, p) and not _catches(b, p)
    ),
    ClaimKind.LETS_IN: _lets_in,
    ClaimKind.LETS_TRUMP: lambda s, c, b, p: (
        not s.view.trick.plays and c.move.suit is not s.trumps and _lets_in(s, c, b, p)
    ),
}
BIDS = {
    ClaimKind.STAND: lambda s, c: c.move == "stand" and c.suit is s.trumps,
    ClaimKind.BEG: lambda s, c: c.move == "beg" and c.suit is s.trumps,
    ClaimKind.GIVE: lambda s, c: c.move == "give" and c.suit is s.trumps,
    ClaimKind.RUN: lambda s, c: c.move == "run" and c.suit is s.trumps,
    ClaimKind.NO_TRUMPS: lambda s, c: c.suit is s.trumps and not s.my_trumps,
    ClaimKind.TRUMPS_HELD: lambda s, c: (
        c.suit is s.trumps and set(c.cards) == s.my_trumps != set() and c.count == s.as_trumps(s.trumps)
    ),
    ClaimKind.RICHER_SUIT: lambda s, c: (
        set(c.cards) == {card for card in s.hand if card.points(c.suit)}
        and c.count == s.as_trumps(c.suit) > s.as_trumps(s.trumps)
    ),
    ClaimKind.POOR_SUITS: lambda s, c: all(
        s.as_trumps(suit) < c.count for suit in Suit if suit is not s.trumps
    ),
}
ESTIMATES = {ClaimKind.BEHIND, ClaimKind.LESS_SAFE}  # These only repeat what the simulation found.


def check(seat, reason, move, better):
    """Every claim is true of `move`, tells it from `better`, and does not name that."""
    assert reason
    for claim in reason:
        assert claim.move == move, claim
        if claim.kind in FAULTS:
            assert all(seat.worth(prize) and prize is not better for prize in claim.cards), claim
            assert FAULTS[claim.kind](seat, claim, better, *claim.cards), claim
        elif claim.kind not in ESTIMATES:
            assert BIDS[claim.kind](seat, claim), claim
