"""What standard and lively hands are like between baseline players: `python -m bench.arena.hands`."""

import argparse
from random import Random

from bench.arena.match import ratio
from bot.ai import baseline
from bot.engine import Bid, Game, Rules
from bot.engine.deal import Phase
from bot.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from bot.engine.settled import is_settled
from bot.engine.shuffle import SEED_BYTES


def play_hand(game: Game) -> tuple[bool, bool, bool]:
    """Whether the first hand is settled before any card, has a scoring trump caught, and has a run."""
    while game.phase is not Phase.PLAY:
        game = game.play(baseline.move(game.view(game.turn)))
    settled = is_settled(game)
    while (hand := game.last_hand) is None:
        game = game.play(baseline.move(game.view(game.turn)))
    return settled, any(trick.caught(hand.trumps) for trick in hand.tricks), Bid.RUN in hand.bids


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=3_000)
    parser.add_argument("--seed", default="hands")
    options = parser.parse_args()
    if options.hands < 2:
        parser.error("--hands must be 2 or more")
    print("| Players | Deals | No card played | A catch | A run |\n|--:|---|--:|--:|--:|")
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        for name, rules in (("standard", Rules()), ("lively", Rules(lively=True))):
            rng = Random(f"{options.seed}:{players}")
            games = (
                Game.new(players, seed=rng.randbytes(SEED_BYTES), rules=rules) for _ in range(options.hands)
            )
            shares = (
                ratio(column, float, lambda _: 1) for column in zip(*map(play_hand, games), strict=True)
            )
            cells = " | ".join("{:.1%} ± {:.1%}".format(*share) for share in shares)
            print(f"| {players} | {name} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
