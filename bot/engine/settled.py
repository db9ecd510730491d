"""Whether a hand's outcome is fixed. This sees every player's cards, so computers and hints must not use it.

A set of cards is a bit mask. Each suit runs upward from its two, and trumps are the highest suit, so a
card takes over a trick if it is a trump or of the suit led, and its bit is higher.
"""

from enum import Enum, auto
from operator import add

from bot.engine import house
from bot.engine.cards import DECK, RANKS, Card, Suit
from bot.engine.deal import Phase
from bot.engine.game import Game
from bot.engine.rules import side_of

MOST_POSITIONS = 1200  # the most that a search visits before it gives up and reports "not settled"
TRICK_COST = 3  # in positions: scoring a trick takes about as long as playing this many cards

Totals = tuple[int, ...]  # by side


class Settled(Enum):
    """Why nothing is left to play for."""

    NO_SCORING_TRUMPS = auto()  # none is left in a hand or in the trick
    TRUMPS_SAFE = auto()  # no opponent has a higher trump than any that is left, so each stays with its side
    SAME_TOTALS = auto()  # an opponent has a higher trump, but every way of playing gives the same totals


def is_settled(game: Game) -> bool:
    """Whether every legal way of playing out the hand gives the same totals and winner. If unsure, no."""
    return why_settled(game) is not None


def why_settled(game: Game) -> Settled | None:
    """Why the hand is settled. None if it is not, if the proof is too long, or outside the play phase."""
    if game.phase is not Phase.PLAY or not (search := Search(game, MOST_POSITIONS)).has_one_ending():
        return None
    if not search.cards & _SCORING:
        return Settled.NO_SCORING_TRUMPS
    return Settled.TRUMPS_SAFE if search.safe_points(search.cards) else Settled.SAME_TOTALS


def playout(game: Game) -> list[Card]:
    """A legal way to end the hand in play: each seat plays its first legal card. Empty in other phases."""
    cards = []
    while game.phase is Phase.PLAY:
        cards.append(Card(game.legal_moves()[0]))
        game = game.play(cards[-1])
    return cards


def _bits(trumps: Suit) -> dict[Card, int]:
    suits = sorted(Suit, key=lambda suit: suit is trumps)
    return {card: 1 << (suits.index(card.suit) * _WIDTH + card.height) for card in DECK}


def _pips_by_set(suit: Suit) -> list[int]:
    """The pips of every set of cards of one suit, by its mask."""
    sums = [0]
    for rank in RANKS:
        pips = house.pips(Card(rank + suit), _ANY)
        sums += [total + pips for total in sums]
    return sums


_WIDTH = len(RANKS)
_ONE_SUIT, _TRUMPS_AT = (1 << _WIDTH) - 1, 3 * _WIDTH
_TRUMPS = _ONE_SUIT << _TRUMPS_AT
_BIT = {trumps: _bits(trumps) for trumps in Suit}
_SUIT = {1 << place: _ONE_SUIT << (place - place % _WIDTH) for place in range(len(DECK))}
# The tables below are the same whichever suit is trumps, so any suit serves to build them.
_ANY = Suit.SPADES
_WITH_PIPS = sum(bit for card, bit in _BIT[_ANY].items() if house.pips(card, _ANY))
_SCORING = _WITH_PIPS & _TRUMPS
_POINTS, _PIPS = _pips_by_set(_ANY), _pips_by_set(Suit.HEARTS)  # A trump's pips are its points.


def _plain_pips(cards: int) -> int:
    return (
        _PIPS[cards & _ONE_SUIT] + _PIPS[cards >> _WIDTH & _ONE_SUIT] + _PIPS[cards >> 2 * _WIDTH & _ONE_SUIT]
    )


def _plus(totals: Totals, side: int, points: int) -> Totals:
    changed = list(totals)
    changed[side] += points
    return tuple(changed)


class Search:
    """A walk through the ways of playing out a hand, which stops at the second ending that it finds.

    An ending is the final totals, since those decide the winner. `live` is the cards not yet taken.
    Each step returns False once there are two endings, or `budget` has fallen below 0.
    """

    def __init__(self, game: Game, budget: float) -> None:
        self.game, self.rules, self.budget = game, game.rules, budget
        deal, players = game.deal, game.players
        self.bit = bit = _BIT[deal.trumps]
        # A card in the trick counts as its player's until the trick is taken.
        self.hands = [sum(map(bit.__getitem__, hand)) for hand in deal.hands]
        for seat, card in deal.trick.plays:
            self.hands[seat] |= bit[card]
        self.cards = sum(self.hands)
        self.side = [side_of(seat, players) for seat in range(players)]
        self.holdings = [0] * len(game.scores)
        for seat, side in enumerate(self.side):
            self.holdings[side] |= self.hands[seat]
        self.counted = _WITH_PIPS if self.rules.game_point else _SCORING
        self.endings: set[Totals] = set()
        self.seen: set[tuple[int, int, Totals, Totals]] = set()

    def has_one_ending(self) -> bool:
        deal, scores, pips = self.game.deal, self.game.scores, (0,) * len(self.holdings)
        for taken in deal.tricks if self.rules.game_point else ():
            cards = sum(self.bit[card] for _, card in taken.plays)
            side = self.side[taken.taker(deal.trumps)]
            pips = _plus(pips, side, _plain_pips(cards) + _POINTS[cards >> _TRUMPS_AT])
        if self._sure_ending(self.cards, scores, pips):
            return True
        trick = (0, 0, 0, deal.turn)
        if table := [self.bit[card] for _, card in deal.trick.plays]:
            taker, best = deal.trick.best(deal.trumps)
            trick = (sum(table), _SUIT[table[0]], self.bit[best], taker)
        return self._play(self.cards, deal.turn, scores, pips, *trick)

    def safe_points(self, live: int) -> list[int] | None:
        """The points in each side's trumps, or None if an opponent has a higher trump than a scoring one."""
        points = []
        for holding in self.holdings:
            scoring = holding & live & _SCORING
            if scoring and live & ~holding > scoring & -scoring:
                return None
            points.append(_POINTS[scoring >> _TRUMPS_AT])
        return points

    def _sure_ending(self, live: int, scores: Totals, pips: Totals) -> Totals | None:
        """The final totals, if they follow from who holds what."""
        if (points := self.safe_points(live)) is None:
            return None
        totals = tuple(map(add, scores, points))
        for side, won in enumerate(points):
            if won and house.pegs_out(self.rules, totals[side]):
                # Pegging out stops the scoring, so with two trumps left their order could matter.
                return totals if (live & _SCORING).bit_count() == 1 else None
        if not self.rules.game_point:
            return totals
        # Game point is settled if the plain pips still to be taken cannot change who has most.
        sure, loose = list(map(add, pips, points)), _plain_pips(live)
        second, most = sorted(sure)[-2:]
        if loose and second + loose >= most:
            return None
        from_eldest = (self.side[seat] for seat in self.game.deal.from_eldest)
        return _plus(totals, max(from_eldest, key=sure.__getitem__), 1)

    def _play(
        self, live: int, seat: int, scores: Totals, pips: Totals, table: int, led: int, best: int, taker: int
    ) -> bool:
        """Try each card that `seat` may add to the cards on the `table`, of which `taker`'s is `best`."""
        self.budget -= 1
        if self.budget < 0:
            return False
        legal = hand = self.hands[seat] & live
        if hand & led:
            legal &= led | _TRUMPS if self.rules.trump_anytime else led
        following = (seat + 1) % len(self.hands)
        rivals, worthless, last = live ^ hand ^ table | best, 0, self.hands[following] & table
        while legal:
            card = 1 << (legal.bit_length() - 1)
            legal ^= card
            if not card & self.counted:
                # Two worthless cards of a suit play alike if no rival card lies between them.
                if worthless & _SUIT[card] and not rivals & (worthless - card):
                    continue
                worthless = card
            top, winning = (
                (card, seat) if card > best and (not led or card & (led | _TRUMPS)) else (best, taker)
            )
            if not (
                self._take(live, winning, scores, pips, table | card)
                if last
                else self._play(live, following, scores, pips, table | card, led or _SUIT[card], top, winning)
            ):
                return False
        return True

    def _take(self, live: int, taker: int, scores: Totals, pips: Totals, table: int) -> bool:
        """Score a full trick, and go on from its taker's lead."""
        self.budget -= TRICK_COST
        side, live = self.side[taker], live ^ table
        if points := _POINTS[table >> _TRUMPS_AT]:
            scores = _plus(scores, side, points)
            if house.pegs_out(self.rules, scores[side]):
                return self._end(scores)
        if self.rules.game_point and table & _WITH_PIPS:
            pips = _plus(pips, side, points + _plain_pips(table))
        if (position := (live, taker, scores, pips)) in self.seen:
            return True
        self.seen.add(position)
        if totals := self._sure_ending(live, scores, pips):
            return self._end(totals)
        return self._play(live, taker, scores, pips, 0, 0, 0, taker)

    def _end(self, totals: Totals) -> bool:
        self.endings.add(totals)
        return len(self.endings) == 1
