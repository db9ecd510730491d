"""Each sentence of a reason is read back and checked against the whole game, hidden cards and all."""

import re

from bot.ai.reasons import explain
from bot.engine import Card, Suit
from bot.engine.cards import DECK
from tests.ai.positions import positions, to_move
from tests.support.games import after, stacked

BY_LABEL = {card.label: card for card in DECK}


def cards_in(text):
    return {BY_LABEL[label] for label in re.findall(r"\w+[♠♥♦♣]", text)}


def number(text):
    return 0 if text == "no" else int(text)


class Facts:
    def __init__(self, game, move):
        deal, seat = game.deal, game.turn
        self.game, self.move, self.seat, self.trumps = game, move, seat, deal.trumps
        self.hand = set(deal.hands[seat])
        self.kept = self.hand - {move}
        self.hidden = {*deal.stock, *sum(deal.hands + deal.discards, ())} - {*self.hand, *deal.discards[seat]}
        self.my_trumps = {card for card in self.hand if card.suit is self.trumps}
        if isinstance(move, Card):
            self.trick = deal.trick.plus(seat, move)
            self.taker, self.best = self.trick.best(self.trumps)
            self.threats = {
                card for card in self.hidden if self.trick.plus(-1, card).taker(self.trumps) == -1
            }
            self.safe = len(self.trick.plays) == game.players or not self.threats
            self.could_win = any(
                deal.trick.plus(seat, card).taker(self.trumps) == seat for card in game.legal_moves()
            )

    def worth(self, cards):
        return sum(card.points(self.trumps) for card in cards)

    def dealer_may_give(self):
        return "give" in (self.game.play("beg") if self.move == "beg" else self.game).legal_moves()

    def gifts(self):
        return [award for award in self.game.play("give").deal.awards if award.source == "gift"]

    def partner_is_winning(self):
        return self.game.players == 4 and self.taker == (self.seat + 2) % 4

    def partner_is_to_play(self):
        return self.game.players == 4 and (self.seat + 2) % 4 not in dict(self.trick.plays)


CLAIMS = {
    r"(?:Standing|Giving) keeps (\w+) as trumps": lambda f, suit: (
        f.game.play(f.move).deal.trumps.word == suit
    ),
    r"for 1 point to each opponent": lambda f: len(f.gifts()) == 2,
    r"for 1 point(?! to)": lambda f: len(f.gifts()) == 1 or f.game.play("give").winner is not None,
    r"Begging makes the dealer give": lambda f: f.dealer_may_give(),
    r"may not give a winning point": lambda f: not f.dealer_may_give(),
    r"gets rid of (\w+) as trumps": lambda f, suit: f.move == "run" and f.trumps.word == suit,
    r"You hold no (\w+)": lambda f, suit: f.trumps.word == suit and not f.my_trumps,
    r"you hold (.*), worth (\w+) point": lambda f, cards, points: (
        cards_in(cards) == f.my_trumps and number(points) == f.worth(f.my_trumps)
    ),
    r"your only legal card": lambda f: f.game.legal_moves() == (f.move,),
    r"No points are left": lambda f: (
        not f.game.rules.game_point and not f.worth([*f.hand, *f.hidden, *f.trick.cards])
    ),
    r"is not a trump|risks none of your trumps": lambda f: f.move.suit is not f.trumps,
    r"makes anyone with a trump play one": lambda f: f.trick.cards == (f.move,) and f.move.suit is f.trumps,
    r"only (.*) can beat it": lambda f, cards: cards_in(cards) == f.threats,
    r"(\d+) unseen trumps can beat it": lambda f, count: int(count) == len(f.threats),
    r"(\S+) is sure to take the trick": lambda f, card: f.safe and cards_in(card) == {f.best},
    r"the trick and (\d+) point": lambda f, points: int(points) == f.worth(f.trick.cards),
    r"is the best card so far": lambda f: f.best is f.move,
    r"Your partner's (\S+)": lambda f, card: f.partner_is_winning() and cards_in(card) == {f.best},
    r"(?:adds|gives away|risks) (\w+) point": lambda f, points: number(points) == f.worth([f.move]),
    r"gives away": lambda f: not (f.best is f.move or f.partner_is_winning() or f.partner_is_to_play()),
    r"leaves the lead to another player": lambda f: f.could_win and f.best is not f.move,
    r"You cannot beat (\S+),": lambda f, card: not f.could_win and cards_in(card) == {f.best},
    r"It outranks the unseen (.*)": lambda f, cards: cards_in(cards) <= f.hidden - f.threats,
    r"It leaves you no (\w+), so you could trump that suit with (.*)": lambda f, suit, card: (
        all(held.suit is not Suit[suit.upper()] for held in f.kept) and cards_in(card) <= f.my_trumps & f.kept
    ),
    r"You keep (.*) for later": lambda f, cards: cards_in(cards) <= f.kept,
}


def checked_claims(game, move):
    facts = Facts(game, move)
    for sentence in explain(to_move(game), move).removesuffix(".").split(". "):
        claims = {claim: found for claim in CLAIMS if (found := re.search(claim, sentence))}
        assert claims, f"unchecked: {sentence}"
        for claim, found in claims.items():
            assert CLAIMS[claim](facts, *found.groups()), sentence
        yield from claims


def test_every_reason_is_true_of_its_position():
    hands = ["AH KH QH 2S 3S 4S", "TH 5H JH 2C 3C 4C"]
    games = [
        after(stacked(hands, "9H"), "stand AH JH KH 5H QH TH"),
        stacked(hands, "9H", scores=(60, 0), peg=True),
        *(game for players in (2, 3, 4) for game in positions("reasons", players, games=7)),
    ]
    made = set()
    for game in games:
        legal = game.legal_moves()
        for move in legal[:: 1 + len(legal) // 4]:
            made.update(checked_claims(game, move))
    assert made == set(CLAIMS)
