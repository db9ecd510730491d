"""Move times in the longest hands that the rules allow, which a match almost never deals."""

from collections.abc import Iterator
from random import Random

from bench.arena.players import Player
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


def play_long_hands(player: Player, players: int, hands: int, seed: str) -> Iterator[Game]:
    """`player` takes every seat. Yields each game as its first hand ends."""
    rng = Random(seed)
    for _ in range(hands):
        game = longest_hand(players, rng)
        while game.last_hand is None:
            game = game.play(player(game.view(game.turn), rng))
        yield game
