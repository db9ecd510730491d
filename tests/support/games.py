"""Engine games for tests: stacked, random, and with their hidden cards redealt."""

import random
from dataclasses import replace

from hypothesis import strategies as st

from bot.engine import Game, Rules
from bot.engine.cards import DECK, in_order
from bot.engine.rules import HOUSE_RULES

SEED = bytes(32)
any_rules = st.builds(Rules, target=st.integers(11, 40), **dict.fromkeys(HOUSE_RULES, st.booleans()))


def deck_of(hands, turned, runs=()):
    """A deck that deals `hands` (the eldest first), turns `turned`, then deals the cards in `runs`."""
    packets = [hand.split()[start : start + 3] for start in (0, 3) for hand in hands]
    top = [card for packet in packets for card in packet] + [turned] + " ".join(runs).split()
    return top + [card for card in DECK if card not in top]


def stacked(hands, turned, runs=(), scores=None, **rules):
    """A game in which seat 0 is the eldest."""
    deck = deck_of(hands, turned, runs)
    return Game.new(
        len(hands), seed=SEED, rules=Rules(**rules), dealer=len(hands) - 1, decks=[deck], scores=scores
    )


def after(game, moves):
    for move in moves.split():
        game = game.play(move)
    return game


def random_game(number, players=2, rules=None):
    """Every position of a game played at random, the final one included."""
    rng = random.Random(number)
    game = Game.new(players, seed=rng.randbytes(32), rules=rules or Rules())
    yield game
    while game.turn is not None:
        game = game.play(rng.choice(game.legal_moves()))
        yield game


def redealt(game, seat, rng):
    """The same game with another seed, and every card that `seat` cannot see somewhere else."""
    deal = game.deal
    others = [other for other in range(game.players) if other != seat]
    hidden = [*deal.stock, *(card for other in others for card in deal.hands[other] + deal.discards[other])]
    rng.shuffle(hidden)

    def refilled(piles):
        return tuple(
            in_order(hidden.pop() for _ in pile) if owner in others else pile
            for owner, pile in enumerate(piles)
        )

    hands, discards = refilled(deal.hands), refilled(deal.discards)
    deal = replace(deal, hands=hands, discards=discards, stock=tuple(hidden))
    return replace(game, seed=rng.randbytes(32), deal=deal)
