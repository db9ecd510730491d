"""One two-player hand under the standard rules, in the shape that OpenSpiel's search asks for.

The engine's immutable games would cost the rival most of its time, so this one is changed in place.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any

from bot.ai.bits import CARD, numbers_in
from bot.engine import Bid, Card, Move, Suit, View
from bot.engine.cards import MOVES
from bot.engine.deal import PACKET

ACTIONS = tuple(MOVES.values())
ACTION = {move: action for action, move in enumerate(ACTIONS)}


class SpielHand:
    def __init__(self, view: View, hands: list[list[Card]], stock: list[Card], game: Any = None) -> None:
        assert view.turn is not None
        self.game, self.hands, self.stock = game, hands, stock
        self.turn, self.dealer, self.trumps = view.turn, view.dealer, view.trumps
        self.bids = [move for move in view.legal if isinstance(move, Bid)]  # those now on offer
        self.lead = view.trick.cards[0] if view.trick.plays else None
        self.points = [0, 0]
        self.history = ""

    @classmethod
    def guessed(cls, view: View, masks: list[int], unseen: int, rng: Random, game: Any) -> SpielHand:
        """From a guess at the hands, with the rest of the `unseen` cards as the stock if it can matter."""
        cards = CARD[view.trumps]
        bidding = isinstance(view.legal[0], Bid)
        stock = [cards[number] for number in numbers_in(unseen & ~sum(masks))] if bidding else []
        rng.shuffle(stock)
        return cls(view, [[cards[number] for number in numbers_in(mask)] for mask in masks], stock, game)

    def get_game(self) -> Any:
        return self.game

    def current_player(self) -> int:
        return self.turn

    def is_chance_node(self) -> bool:
        return False

    def is_terminal(self) -> bool:
        return not self.hands[self.turn]

    def returns(self) -> list[int]:
        return [self.points[0] - self.points[1], self.points[1] - self.points[0]]

    def information_state_string(self) -> str:
        return "".join(sorted(self.hands[self.turn])) + "|" + self.history

    def legal_actions(self) -> list[int]:
        return [ACTION[move] for move in self._legal()]

    def apply_action(self, action: int) -> None:
        move = ACTIONS[action]
        self.history += move
        self._apply(move)

    def play_out(self, rng: Random) -> list[int]:
        while self.hands[self.turn]:
            self._apply(rng.choice(self._legal()))
        return self.returns()

    def _legal(self) -> Sequence[Move]:
        hand = self.hands[self.turn]
        if self.lead is None:
            return self.bids or hand
        return [card for card in hand if card.suit is self.lead.suit] or hand

    def _apply(self, move: Move) -> None:
        if isinstance(move, Card):
            self._play(move)
        elif move is Bid.BEG:
            self.bids, self.turn = [Bid.GIVE, Bid.RUN], self.dealer
        else:
            self.bids, self.turn = [], 1 - self.dealer
            self.points[self.turn] += move is Bid.GIVE
            if move is Bid.RUN:
                self._run_the_cards(self.trumps)

    def _run_the_cards(self, refused: Suit) -> None:
        while self.trumps is refused:
            if len(self.stock) <= 2 * PACKET:
                self.hands = [[], []]
                return
            for seat in (1 - self.dealer, self.dealer):
                self.hands[seat] += self.stock[:PACKET]
                del self.stock[:PACKET]
            turn_up = self.stock.pop(0)
            self.trumps = turn_up.suit
            self.history += turn_up

    def _play(self, card: Card) -> None:
        self.hands[self.turn].remove(card)
        lead = self.lead
        if lead is None:
            self.lead, self.turn = card, 1 - self.turn
            return
        wins = card.height > lead.height if card.suit is lead.suit else card.suit is self.trumps
        self.lead, self.turn = None, self.turn if wins else 1 - self.turn
        self.points[self.turn] += lead.points(self.trumps) + card.points(self.trumps)
