"""What each kind of claim means, read from the view with the engine alone and no code of `bot.ai`."""

from functools import cache

from bot.ai.claims import Kind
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

    def mine(self, move):
        return self.taker(move) == self.me and not any(self.beaters(move, seat) for seat in self.later)

    def worth(self, *cards):
        return sum(card.points(self.trumps) for card in cards)

    def pot(self, move):
        return self.worth(*self.trick(move).cards)

    def gifted(self):
        dealer, players = self.view.dealer, self.view.players
        seats = [(dealer + n) % players for n in range(1, players) if players < 4 or n % 2]
        return {self.view.side_of(seat) for seat in (seats if self.view.rules.gift_to_all else seats[:1])}

    def gift_wins(self):
        rules = self.view.rules
        return rules.peg and any(self.view.scores[side] + 1 >= rules.target for side in self.gifted())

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

    def could_trump(self, claim, gone, played=None):
        """With `gone` out of the hand, `number` of the suit are left, and an opponent could outlast them."""
        kept, suit = self.hand - set(gone), [card for card in DECK if card.suit is claim.suit]
        follows = played and self.trick(played).led is claim.suit
        return (
            not self.view.rules.trump_anytime
            and claim.suit is not self.trumps
            and any(card.suit is claim.suit for card in gone)
            and len(kept & set(suit)) == claim.number
            and set(claim.others) <= kept & self.my_trumps
            and not (played and len(kept) == 1 and self.ours(played))
            and any(
                self.can_deal(seat, [suit] * (claim.number + 1 + bool(follows and seat in self.later)))
                for seat in self.foes
            )
        )


def _holding(s, c):
    return c.suit is s.trumps and set(c.others) == s.my_trumps and c.number == s.worth(*s.my_trumps)


def _saves(s, c, m):
    return all(o in s.view.legal and s.worth(o) > s.worth(m) and not s.ours(o) for o in c.others)


def _catches(s, c, m):
    plain = [card for card in DECK if card.suit is not s.trumps]
    return s.trick(m).cards == (m,) and all(
        m.suit is prize.suit is s.trumps
        and prize.height < m.height
        and any(s.can_deal(seat, [[prize]], plain) for seat in s.foes)
        for prize in c.others
    )


# Each takes the seat, the claim, and a move: the claim's own, or a rival of which it should be false.
MERITS = {
    Kind.TAKES: lambda s, c, m: s.mine(m),
    Kind.TAKES_POINTS: lambda s, c, m: s.mine(m) and s.pot(m) == c.number > 0,
    Kind.SIDE_TAKES_POINTS: lambda s, c, m: s.view.players == 4 and s.ours(m) and s.pot(m) == c.number > 0,
    Kind.MAY_CATCH: _catches,
    Kind.FEW_THREATS: lambda s, c, m: s.taker(m) == s.me and s.threats(m) == set(c.others),
    Kind.CONTESTS: lambda s, c, m: (
        s.taker(m) == s.me
        and s.view.trick.best(s.trumps) in [(seat, *c.others) for seat in s.foes]
        and s.worth(*s.view.trick.cards) == c.number > 0
    ),
    Kind.CANNOT_WIN: lambda s, c, m: _saves(s, c, m) and all(s.taker(o) != s.me for o in s.view.legal),
    Kind.SAVES: _saves,
    Kind.VOIDS: lambda s, c, m: c.number == 0 and s.could_trump(c, [m], m),
    Kind.SHORTENS: lambda s, c, m: c.number > 0 and s.could_trump(c, [m], m),
    Kind.KEEPS_TRUMPS: lambda s, c, m: bool(s.my_trumps) and m not in s.my_trumps,
    Kind.DUCKS: lambda s, c, m: s.taker(m) != s.me,
}
FACTS = {
    Kind.STAND: lambda s, c, m: m == "stand" and c.suit is s.trumps,
    Kind.BEG: lambda s, c, m: m == "beg" and not s.gift_wins(),
    Kind.BEG_FORCES_RUN: lambda s, c, m: m == "beg" and s.gift_wins(),
    Kind.GIVE: lambda s, c, m: m == "give" and c.suit is s.trumps and len(s.gifted()) == 1,
    Kind.GIVE_TO_EACH: lambda s, c, m: m == "give" and c.suit is s.trumps and len(s.gifted()) == 2,
    Kind.RUN: lambda s, c, m: m == "run" and c.suit is s.trumps and "give" in s.view.legal,
    Kind.MUST_RUN: lambda s, c, m: s.view.legal == ("run",) and s.gift_wins(),
    Kind.NO_TRUMPS: lambda s, c, m: _holding(s, c) and not c.others,
    Kind.BLANK_TRUMPS: lambda s, c, m: _holding(s, c) and c.others and not c.number,
    Kind.SCORING_TRUMPS: lambda s, c, m: _holding(s, c) and c.number > 0,
    Kind.BEG_RISKS_TRUMPS: lambda s, c, m: m == "beg" and c.suit is s.trumps,
    Kind.RUN_LOSES_TRUMPS: lambda s, c, m: m == "run" and c.suit is s.trumps,
    Kind.RICHER_SUIT: lambda s, c, m: (
        set(c.others) == {card for card in s.hand if card.points(c.suit)}
        and c.number == s.as_trumps(c.suit) > s.as_trumps(s.trumps)
    ),
    Kind.POOR_SUITS: lambda s, c, m: all(
        s.as_trumps(suit) < c.number for suit in Suit if suit is not s.trumps
    ),
    Kind.ONLY_CARD: lambda s, c, m: s.view.legal == (m,),
    Kind.NO_POINTS_LEFT: lambda s, c, m: (
        not s.view.rules.game_point
        and not s.worth(*s.hand, *s.view.trick.cards)
        and not any(s.worth(card) and s.out(card) for card in s.unseen)
    ),
    Kind.ALIKE: lambda s, c, m: set(c.others) == {o for o in s.view.legal if o is not m and s.alike(m, o)},
    Kind.ALL_CLOSE: lambda s, c, m: {m, *c.others} == set(s.view.legal),
}
# These take all the cards discarded.
DISCARDS = {
    Kind.PLAIN_CARDS_GO: lambda s, c, gone: len(s.my_trumps) >= 6 and not s.my_trumps & set(gone),
    Kind.DISCARDS_SPARE: lambda s, c, gone: (
        len(s.my_trumps) > 6
        and all(o in s.hand and s.worth(o) > s.worth(card) for o in c.others for card in gone)
    ),
    Kind.DISCARDS_VOID: lambda s, c, gone: c.number == 0 and s.could_trump(c, gone),
}
# These repeat what the trial found, so here they need only name moves that there are.
ESTIMATES = {Kind.CLOSE, Kind.CLOSE_DISCARD, Kind.AHEAD, Kind.SAFER}


def check(seat, reason, discards=()):
    assert reason
    for claim in reason:
        if claim.kind in ESTIMATES:
            assert claim.others, claim
            assert set(claim.others) <= {*seat.view.legal, *seat.hand} - {claim.move, *discards}, claim
        elif claim.kind in DISCARDS:
            assert DISCARDS[claim.kind](seat, claim, discards), claim
        else:
            assert (MERITS | FACTS)[claim.kind](seat, claim, claim.move), claim
