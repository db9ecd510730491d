"""How often `hard` comes first in a field of eight, in each format. Run `python -m bench.arena.fields`."""

import argparse
from collections.abc import Callable
from math import sqrt
from random import Random

from tqdm import tqdm

from bench.arena.players import BOLD, LOOSE, TIMID, Player, level
from bot.club.daily.choosing import choose_several
from bot.engine import Game, Rules
from bot.features.deals.candidate import Candidate, remembering
from bot.features.tournaments import swiss
from bot.features.tournaments.entries import USUAL_DEALS
from bot.features.tournaments.standings import by_matchpoints
from bot.features.tournaments.store import Decision, Pairing
from bot.features.tournaments.swiss import Standing
from bot.tables.formats import RATED_TARGET

HARD = 1
# By entrant. The two extra seats go to the strongest of the rivals.
FIELD: dict[int, Player] = dict(
    enumerate(
        (level("hard"), level("normal"), level("normal"), BOLD, BOLD, LOOSE, TIMID, level("easy")), HARD
    )
)
SWISS_ROUNDS = 3


def duplicate(rng: Random) -> list[Standing]:
    """No entrant has the randomness that chose the deals, or that of the opponent."""
    secret = rng.randbytes(32)
    deals = [Candidate(secret, chosen.candidate) for chosen in choose_several(secret, USUAL_DEALS)]
    tables = [(deal, remembering(deal.computer)) for deal in deals]

    def scores(player: Player) -> list[int]:
        return [deal.played(lambda view, _: player(view, rng), computer)[1] for deal, computer in tables]

    return by_matchpoints({entrant: scores(player) for entrant, player in FIELD.items()})


def three_round_swiss(rng: Random) -> list[Standing]:
    pairings: list[Pairing] = []
    for round_ in range(1, SWISS_ROUNDS + 1):
        for first, second in swiss.pair([*FIELD], pairings, rng, SWISS_ROUNDS - round_) or ():
            assert second is not None
            game = Game.new(2, seed=rng.randbytes(32), rules=Rules(target=RATED_TARGET), dealer=0)
            while (seat := game.turn) is not None:
                game = game.play(FIELD[(first, second)[seat]](game.view(seat), rng))
            outcome = Decision.SECOND if game.winner else Decision.FIRST
            pairings.append(Pairing(0, round_, 0, first, second, outcome, game.scores[0] - game.scores[1]))
    return swiss.standings(FIELD, pairings)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.arena.fields", description=__doc__)
    parser.add_argument("--tournaments", type=int, default=100)
    parser.add_argument("--seed", default="published", help="any text; it decides the deals")
    args = parser.parse_args()
    formats: dict[str, Callable[[Random], list[Standing]]] = {
        "Swiss": three_round_swiss,
        "Duplicate": duplicate,
    }
    print("| Format | Tournaments | `hard` first, alone | First or shared first |\n|---|---|---|---|")
    for name, play in formats.items():
        numbers = tqdm(range(args.tournaments), desc=name, leave=False, disable=None)
        firsts = [
            [line.entrant for line in play(Random(f"{args.seed}:{n}")) if line.place == 1] for n in numbers
        ]
        shares = firsts.count([HARD]) / len(firsts), sum(HARD in each for each in firsts) / len(firsts)
        cells = (f"{share:.0%} ± {1.96 * sqrt(share * (1 - share) / len(firsts)):.0%}" for share in shares)
        print(f"| {name} | {len(firsts)} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
