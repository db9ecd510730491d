"""A whole game: a move on one `Game` gives the next."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from bot.engine import house
from bot.engine.cards import DECK, MOVES, Bid, Card, Move
from bot.engine.deal import Deal, Phase
from bot.engine.errors import Fault, IllegalMove
from bot.engine.lively import is_lively
from bot.engine.rules import MAX_PLAYERS, MIN_PLAYERS, STANDARD, Rules, side_count, side_of
from bot.engine.scoring import Award, HandSummary, leader_past, trumps_taken
from bot.engine.shuffle import SEED_BYTES, first_dealer, shuffled
from bot.engine.trick import Trick
from bot.engine.view import View


@dataclass(frozen=True, slots=True)
class Game:
    rules: Rules
    seed: bytes = field(repr=False)
    decks: tuple[tuple[Card, ...], ...] = field(repr=False)
    deal: Deal
    scores: tuple[int, ...]
    winner: int | None = None
    move_number: int = 0
    hand_number: int = 1
    redealt: bool = False
    last_hand: HandSummary | None = None

    @classmethod
    def new(
        cls,
        players: int = 2,
        *,
        seed: bytes,
        rules: Rules = STANDARD,
        dealer: int | None = None,
        decks: Iterable[Sequence[str]] = (),
        scores: Sequence[int] | None = None,
    ) -> Game:
        """Deal the first hand. `decks` stack the first deals, top card first; the seed gives the rest."""
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise ValueError(f"players must be from {MIN_PLAYERS} to {MAX_PLAYERS}")
        if not isinstance(seed, bytes) or len(seed) != SEED_BYTES:
            raise ValueError(f"seed must be {SEED_BYTES} bytes")
        if dealer is None:
            dealer = first_dealer(seed, players)
        if dealer not in range(players):
            raise ValueError(f"dealer must be a seat from 0 to {players - 1}")
        stacked = tuple(tuple(map(Card, deck)) for deck in decks)
        if any(sorted(deck) != sorted(DECK) for deck in stacked):
            raise ValueError("each deck must hold the 52 cards once each")
        totals = (0,) * side_count(players) if scores is None else tuple(scores)
        if len(totals) != side_count(players) or min(totals) < 0:
            raise ValueError(f"scores must be {side_count(players)} totals, none below 0")
        return cls(rules, seed, stacked, _deal_from(0, dealer, players, rules, seed, stacked), totals)

    @property
    def players(self) -> int:
        return self.deal.players

    @property
    def dealer(self) -> int:
        return self.deal.dealer

    @property
    def phase(self) -> Phase:
        return self.deal.phase if self.winner is None else Phase.OVER

    @property
    def turn(self) -> int | None:
        return self.deal.turn if self.winner is None else None

    def legal_moves(self) -> tuple[Move, ...]:
        deal = self.deal
        match self.phase:
            case Phase.PLAY:
                return house.playable(self.rules, deal.hands[deal.turn], deal.trick.led, deal.trumps)
            case Phase.STAND_OR_BEG:
                return (Bid.STAND, Bid.BEG)
            case Phase.GIVE_OR_RUN:
                may_give = house.may_give(self.rules, self.scores, deal.dealer, deal.players)
                return (Bid.GIVE, Bid.RUN) if may_give else (Bid.RUN,)
            case Phase.DISCARD:
                return house.discardable(deal.hands[deal.turn], deal.trumps)
            case Phase.OVER:
                return ()

    def play(self, move: str) -> Game:
        """The game after `move`, with the next hand dealt if this one ended. Raises IllegalMove."""
        known = MOVES.get(move) if isinstance(move, str) else None
        if known is None or known not in self.legal_moves():
            raise IllegalMove(self._fault(known))
        if isinstance(known, Bid):
            return self._bid(known)
        return self._discard(known) if self.phase is Phase.DISCARD else self._play_card(known)

    def view(self, seat: int | None = None) -> View:
        if seat is not None and seat not in range(self.players):
            raise ValueError(f"seat must be None or from 0 to {self.players - 1}")
        deal = self.deal
        return View(
            seat=seat,
            hand=() if seat is None else deal.hands[seat],
            discards=() if seat is None else deal.discards[seat],
            legal=self.legal_moves() if seat == self.turn else (),
            rules=self.rules,
            scores=self.scores,
            winner=self.winner,
            move_number=self.move_number,
            hand_number=self.hand_number,
            redealt=self.redealt,
            last_hand=self.last_hand,
            phase=self.phase,
            dealer=deal.dealer,
            turn=self.turn,
            hand_sizes=tuple(map(len, deal.hands)),
            turned=deal.turned,
            bids=deal.bids,
            trick=deal.trick,
            tricks=deal.tricks,
            awards=deal.awards,
        )

    def _fault(self, move: Move | None) -> Fault:
        if self.phase is Phase.OVER:
            return Fault.GAME_OVER
        if move is None:
            return Fault.NOT_A_MOVE
        if move is Bid.GIVE and self.phase is Phase.GIVE_OR_RUN:
            return Fault.GIFT_WOULD_WIN
        if isinstance(move, Bid) or self.phase not in (Phase.PLAY, Phase.DISCARD):
            return Fault.WRONG_PHASE
        if move not in self.deal.hands[self.deal.turn]:
            return Fault.NOT_HELD
        return Fault.MUST_FOLLOW if self.phase is Phase.PLAY else Fault.MUST_KEEP_TRUMPS

    def _moved_to(self, deal: Deal) -> Game:
        return replace(self, deal=deal, move_number=self.move_number + 1)

    def _bid(self, bid: Bid) -> Game:
        deal = replace(self.deal, bids=(*self.deal.bids, bid))
        if bid is Bid.BEG:
            return self._moved_to(replace(deal, phase=Phase.GIVE_OR_RUN, turn=deal.dealer))
        settled = deal.run_the_cards() if bid is Bid.RUN else deal
        if settled is None:
            return replace(self._moved_to(self._next_deal(deal.dealer)), redealt=True)
        game = self._moved_to(self._toward_play(settled))._award(house.turned_jacks(self.rules, settled))
        return game._award(house.gifts(self.rules, deal.dealer, deal.players)) if bid is Bid.GIVE else game

    def _toward_play(self, deal: Deal) -> Deal:
        seat = house.next_to_discard(self.rules, deal)
        if seat is None:
            return replace(deal, phase=Phase.PLAY, turn=deal.eldest)
        return replace(deal, phase=Phase.DISCARD, turn=seat)

    def _discard(self, card: Card) -> Game:
        deal = self.deal
        discards = tuple((*d, card) if seat == deal.turn else d for seat, d in enumerate(deal.discards))
        deal = replace(deal, hands=deal.hands_without(card), discards=discards)
        return self._moved_to(self._toward_play(deal))

    def _play_card(self, card: Card) -> Game:
        deal = self.deal
        hands, trick = deal.hands_without(card), deal.trick.plus(deal.turn, card)
        if len(trick.plays) < deal.players:
            return self._moved_to(
                replace(deal, hands=hands, trick=trick, turn=(deal.turn + 1) % deal.players)
            )
        taker = trick.taker(deal.trumps)
        deal = replace(deal, hands=hands, trick=Trick(), tricks=(*deal.tricks, trick), turn=taker)
        game = self._moved_to(deal)._award(trumps_taken(trick, deal.trumps, side_of(taker, deal.players)))
        return game if hands[taker] else game._end_hand()

    def _award(self, awards: tuple[Award, ...]) -> Game:
        """Add points that fall due together. Once a side has pegged out, nothing more is scored."""
        if not awards or self.winner is not None:
            return self
        scores = list(self.scores)
        for award in awards:
            scores[award.side] += award.points
        return replace(
            self,
            deal=replace(self.deal, awards=self.deal.awards + awards),
            scores=tuple(scores),
            winner=next((a.side for a in awards if house.pegs_out(self.rules, scores[a.side])), None),
        )

    def _end_hand(self) -> Game:
        game = self._award(house.game_point(self.rules, self.deal))
        deal = game.deal
        summary = HandSummary(game.hand_number, deal.dealer, deal.trumps, deal.bids, deal.tricks, deal.awards)
        winner = leader_past(game.rules.target, game.scores) if game.winner is None else game.winner
        if winner is not None:
            return replace(game, winner=winner, last_hand=summary)
        return replace(
            game,
            deal=game._next_deal(deal.eldest),
            hand_number=game.hand_number + 1,
            redealt=False,
            last_hand=summary,
        )

    def _next_deal(self, dealer: int) -> Deal:
        return _deal_from(self.deal.number + 1, dealer, self.players, self.rules, self.seed, self.decks)


def _deal_from(
    number: int, dealer: int, players: int, rules: Rules, seed: bytes, stacked: Sequence[tuple[Card, ...]]
) -> Deal:
    """Deal `number`, or in a lively game the first lively deal from it on. A stacked deck is always dealt."""
    if number < len(stacked):
        return Deal.of(stacked[number], number=number, dealer=dealer, players=players)
    deals = (Deal.of(shuffled(seed, n), number=n, dealer=dealer, players=players) for n in count(number))
    return next(deal for deal in deals if not rules.lively or is_lively(deal))
