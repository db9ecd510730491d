"""What Finish hand saves and costs, in games between baseline players: `python -m bench.arena.settled`."""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from random import Random

from bench.arena.timing import Stopwatch
from bot.ai import baseline
from bot.engine import HOYLE, Game, Rules
from bot.engine.deal import Phase
from bot.engine.rules import HAND_SIZE, MAX_PLAYERS, MIN_PLAYERS, STANDARD
from bot.engine.settled import MOST_POSITIONS, Search, is_settled
from bot.engine.shuffle import SEED_BYTES

RULES = {"standard": STANDARD, "Hoyle": HOYLE, "Game point": Rules(game_point=True)}
RANDOM_PLAYOUTS = 50
TRUTH_POSITIONS = 3_000_000  # A few long hands under Game point are beyond any search.


def turns(players: int, rules: Rules, games: int, seed: str) -> Iterator[Game]:
    """Each position that takes a tap if nobody finishes a hand early: all but those of a last trick."""
    rng = Random(f"{seed}:{players}")
    for _ in range(games):
        game = Game.new(players, seed=rng.randbytes(SEED_BYTES), rules=rules)
        while (seat := game.turn) is not None:
            if len(game.deal.hands[seat]) > 1:
                yield game
            game = game.play(baseline.move(game.view(seat)))


def taps(positions: Iterable[Game]) -> tuple[int, int]:
    """The taps made by people who never take the offer, and by people who always do.

    Finishing changes no total, so the same games serve for both.
    """
    never = always = 0
    for _, hand in groupby(positions, key=lambda game: (game.seed, game.deal.number)):
        moves = list(hand)
        never += len(moves)
        always += next((tap for tap, game in enumerate(moves, 1) if is_settled(game)), len(moves))
    return never, always


def _random_ending(game: Game, rng: Random) -> tuple[int, ...]:
    while game.phase is Phase.PLAY:
        game = game.play(rng.choice(game.legal_moves()))
    return game.scores


def truly_settled(game: Game) -> bool | None:
    """Whether the hand is settled, by the search with its budget lifted. None if even that cannot tell.

    Two random playouts that differ prove the hand open, and so spare most of the long searches.
    """
    search = Search(game, MOST_POSITIONS)
    if (settled := search.has_one_ending()) or search.budget >= 0:
        return settled
    rng = Random(game.seed)
    if len({_random_ending(game, rng) for _ in range(RANDOM_PLAYOUTS)}) > 1:
        return False
    search = Search(game, TRUTH_POSITIONS)
    return search.has_one_ending() or (False if search.budget >= 0 else None)


def found(positions: Iterable[Game]) -> dict[bool, Counter[str]]:
    """Settled turns "found" or "missed", and turns left "undecided", by whether the hand is long."""
    counts = {False: Counter[str](), True: Counter[str]()}
    for game in positions:
        if game.phase is Phase.PLAY and (truth := truly_settled(game)) is not False:
            long = len(game.deal.tricks) + len(game.deal.hands[game.deal.turn]) > HAND_SIZE
            counts[long]["found" if is_settled(game) else "missed" if truth else "undecided"] += 1
    return counts


def timed(positions: Iterable[Game]) -> Stopwatch:
    """The time of one call at each turn of the play phase."""
    watch = Stopwatch()
    for game in positions:
        if game.phase is Phase.PLAY:
            with watch.lap():
                is_settled(game)
    return watch


def _share(counts: Counter[str]) -> str:
    """The share found, with undecided turns counted as missed."""
    return f"{counts['found'] / counts.total():.1%} of {counts.total():,}" if counts else "–"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", default="settled")
    options = parser.parse_args()
    print(
        "| Rules | Players | Taps a game | With Finish hand | Found, six cards | Found, after a run "
        "| Undecided turns | Mean CPU | Longest CPU |\n|---|" + "--:|" * 8
    )
    for name, rules in RULES.items():
        for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
            games = (players, rules, options.games, options.seed)
            (never, always), counts, watch = taps(turns(*games)), found(turns(*games)), timed(turns(*games))
            print(
                f"| {name} | {players} | {never / options.games:.0f} "
                f"| {always / options.games:.0f} ({always / never:.1%}) "
                f"| {_share(counts[False])} | {_share(counts[True])} "
                f"| {sum(each['undecided'] for each in counts.values())} "
                f"| {watch.mean() * 1e6:.0f} µs | {max(watch.cpu) * 1e3:.1f} ms |",
                flush=True,
            )


if __name__ == "__main__":
    main()
