"""Prints the table of results as Markdown, a row at a time."""

import argparse
from collections.abc import Sequence
from importlib.util import find_spec
from random import Random

from tqdm import tqdm

from bench.arena.daily import play_day
from bench.arena.match import Round, play_match, points_a_hand, win_rate
from bench.arena.players import level
from bench.arena.rows import ROWS, Days, Match, Timing
from bench.arena.timing import Stopwatch, Timed, p99

COLUMNS = (
    "Row",
    "Match",
    "Games",
    "Wins",
    "Points a hand",
    "Mean ms",
    "p99 ms",
    "Max ms",
    "Wall p99 ms",
    "Opponent's mean ms",
)


def _times(watch: Stopwatch) -> list[str]:
    times = (watch.mean(), p99(watch.cpu), max(watch.cpu), p99(watch.wall))
    return [f"{1000 * time:.1f}" for time in times]


def _strength(rounds: Sequence[Round]) -> list[str]:
    return ["{:.1%} ± {:.1%}".format(*win_rate(rounds)), "{:+.2f} ± {:.2f}".format(*points_a_hand(rounds))]


def _match_cells(row: Match, games: int, seed: str) -> list[str]:
    challenger = Timed(level(row.challenger))
    opponent = Timed(row.opponent(challenger))
    rounds = []
    with tqdm(total=games, desc=row.title, unit="game", leave=False, disable=None) as progress:
        for each in play_match(challenger, opponent, row.players, row.rules, games, seed):
            rounds.append(each)
            progress.update(each.games)
    return [
        str(sum(each.games for each in rounds)),
        *_strength(rounds),
        *_times(challenger.watch),
        f"{1000 * opponent.watch.mean():.1f}",
    ]


def _timing_cells(row: Timing, count: int, seed: str) -> list[str]:
    watch, rng = Stopwatch(), Random(seed)
    for _ in tqdm(range(count), desc=row.title, unit=row.unit, leave=False, disable=None):
        row.run(watch, rng)
    return [f"{count} {row.unit}s", "", "", *_times(watch), ""]


def _daily_rows(row: Days, count: int, seed: str) -> list[list[str]]:
    """A line for each rival, and one for the time that choosing takes."""
    watch = Stopwatch()
    numbers = tqdm(range(max(2, count)), desc=row.title, unit="day", leave=False, disable=None)
    days = [play_day(watch, Random(f"{seed}:{number}")) for number in numbers]
    size = f"{len(days)} days"
    lines = [[f"hard v {name}", size, *_strength([day[name] for day in days]), *[""] * 5] for name in days[0]]
    return [*lines, ["choosing a day", size, "", "", *_times(watch), ""]]


def _print_row(cells: Sequence[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.arena", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; default all")
    parser.add_argument("--games", type=int, help="games a row; default as published")
    parser.add_argument("--seed", default="published", help="any text; it decides the deals")
    args = parser.parse_args(argv)
    names = args.rows or list(ROWS)
    if unknown := [name for name in names if name not in ROWS]:
        parser.error(f"no row is called {unknown[0]}; choose from {', '.join(ROWS)}")
    if args.games is not None and args.games < 1:
        parser.error("--games must be 1 or more")
    if any(name.startswith("ismcts") for name in names) and find_spec("pyspiel") is None:
        parser.error("the ismcts rows need OpenSpiel: pip install -e '.[arena]'")
    _print_row(COLUMNS)
    _print_row(["---"] * len(COLUMNS))
    for name in names:
        row, seed = ROWS[name], f"{args.seed}:{name}"
        games = args.games or row.games
        if isinstance(row, Days):
            for cells in _daily_rows(row, games, seed):
                _print_row([f"`{name}`", *cells])
            continue
        cells = _match_cells(row, games, seed) if isinstance(row, Match) else _timing_cells(row, games, seed)
        _print_row([f"`{name}`", row.title, *cells])


if __name__ == "__main__":
    main()
