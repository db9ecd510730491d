"""Move times in the longest hands that the rules allow, which a match almost never deals."""

from random import Random

from bench.arena.players import level
from bench.arena.timing import Stopwatch, Timed
from bot.engine import Bid, Game
from bot.engine.cards import DECK
from bot.engine.deal import PACKET
from bot.engine.rules import HAND_SIZE


def longest_hand(players: int, rng: Random) -> Game:
    """A game in which the cards have just been run to the end of the stock."""
    deck = rng.sample(DECK, len(DECK))
    *refused, settled = range(HAND_SIZE * players, len(deck), PACKET * players + 1)
    suit = deck[0].suit
    turned = [card for card in deck if card.suit is suit][: len(refused)]
    turned.append(next(card for card in deck if card.suit is not suit))
    deck = [card for card in deck if card not in turned]
    for place, card in zip((*refused, settled), turned, strict=True):
        deck.insert(place, card)
    return Game.new(players, seed=rng.randbytes(32), decks=[deck]).play(Bid.BEG).play(Bid.RUN)


def play_longest_hand(players: int, watch: Stopwatch, rng: Random) -> None:
    """`hard` takes every seat."""
    game, player = longest_hand(players, rng), Timed(level("hard"), watch)
    while game.last_hand is None:
        game = game.play(player(game.view(game.turn), rng))
