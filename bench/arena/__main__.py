"""Prints the tables of results as Markdown, a row at a time."""

import argparse
from collections.abc import Sequence
from importlib.util import find_spec
from itertools import groupby
from random import Random

from tqdm import tqdm

from bench.arena.daily import play_day
from bench.arena.match import Round, play_match, points_a_hand, win_rate
from bench.arena.players import level
from bench.arena.rows import ROWS, Days, Match, Reviews, Timing
from bench.arena.teaching import REVIEW_COLUMNS, ask_review, review_cells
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
COLUMNS_OF_REVIEWS = ("Row", "Level", *REVIEW_COLUMNS, "Mean ms", "p99 ms", "Max ms")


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


def _review_rows(row: Reviews, count: int, seed: str) -> list[list[str]]:
    """A line for each level, and one for them all. The levels get the same deals."""
    watch, reviews = Stopwatch(), {}
    for name in row.levels:
        numbers = tqdm(range(max(2, count)), desc=name, unit="game", leave=False, disable=None)
        reviews[name] = [ask_review(name, watch, Random(f"{seed}:{number}")) for number in numbers]
    together = [each for some in reviews.values() for each in some]
    lines = [[name, *review_cells(some), "", "", ""] for name, some in reviews.items()]
    return [*lines, ["all", *review_cells(together), *_times(watch)[:3]]]


def _lines(row: Match | Timing | Days | Reviews, games: int, seed: str) -> list[list[str]]:
    if isinstance(row, Days):
        return _daily_rows(row, games, seed)
    if isinstance(row, Reviews):
        return _review_rows(row, games, seed)
    cells = _match_cells(row, games, seed) if isinstance(row, Match) else _timing_cells(row, games, seed)
    return [[row.title, *cells]]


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
    for of_reviews, table in groupby(names, lambda name: isinstance(ROWS[name], Reviews)):
        columns = COLUMNS_OF_REVIEWS if of_reviews else COLUMNS
        _print_row(columns)
        _print_row(["---"] * len(columns))
        for name in table:
            # `expert-partners` is played on the deals of `partners`.
            seed = f"{args.seed}:{name.removeprefix('expert-')}"
            for cells in _lines(ROWS[name], args.games or ROWS[name].games, seed):
                _print_row([f"`{name}`", *cells])
        print()


if __name__ == "__main__":
    main()
