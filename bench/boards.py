"""How fast the boards, stats and history answer in a very large server: `python -m bench.boards`.

The results are made up, and stored by the code that stores real ones. The games have no logs, which
nothing timed here reads. Each time is taken on the event loop, so it includes the trip to SQLite's thread.
"""

import argparse
import asyncio
import itertools
import platform
import random
import sqlite3
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from pathlib import Path

from tqdm import tqdm

from bot.engine.rules import RULES_VERSION, side_count, side_of
from bot.features.history import store as history_store
from bot.features.ranking import store as ranking_store
from bot.store import Connection, games, people, ratings, results, servers, uptime
from bot.store.database import Database
from bot.store.games import GameRow, SeatRow
from bot.store.results import Catches, Placing, Result

GUILD = 10**17
FIRST_USER = 2 * 10**17
CHANNELS = range(3 * 10**17, 3 * 10**17 + 20)
PRACTICE_SHARE = 0.1
TARGET_MS = 50
REPEATS = 21
MOVE_EVERY = 0.01  # seconds, as at 500 tables that each move every 5 s
ENDED = GameRow(
    0, GUILD, 0, None, 0, "{}", RULES_VERSION, "live", "normal", False, b"", True, None, None, "played"
)

Job = Callable[[], Awaitable[object]]


class Club:
    """A server whose nth keenest member plays in proportion to n ** -0.75."""

    def __init__(self, members: int) -> None:
        self.members = range(FIRST_USER, FIRST_USER + members)
        self.played: Counter[int] = Counter()
        self.rated: list[int] = []
        self._rng = random.Random(0)
        self._keenness = list(itertools.accumulate((n + 1) ** -0.75 for n in range(members)))
        self._newcomers = iter(self.members)

    def play(self, db: Connection) -> None:
        rng = self._rng
        newcomer = next(self._newcomers, None)
        practice = newcomer is None and rng.random() < PRACTICE_SHARE
        players = rng.choices((2, 3, 4), (7, 2, 1))[0]
        users = [newcomer] if newcomer else []
        while len(users) < (1 if practice else players):
            user = rng.choices(self.members, cum_weights=self._keenness)[0]
            users += [user] if user not in users else []
        seats = [SeatRow(user, f"Member {user - FIRST_USER}", False) for user in users]
        seats += [SeatRow(None, "", False)] * (players - len(users))
        row = ENDED._replace(channel_id=rng.choice(CHANNELS), host_id=users[0], seed=rng.randbytes(32))
        game_id = games.create(db, row, seats)

        scores = [rng.randint(61, 75), *rng.sample(range(61), side_count(players) - 1)]
        rng.shuffle(scores)
        placings = []
        for seat, user in enumerate(users):
            side = side_of(seat, players)
            place = 1 + sum(score > scores[side] for score in scores)
            catches = Catches(*(rng.randrange(6) for _ in Catches._fields))
            placings.append(Placing(seat, user, side, scores[side], place, False, catches))
        winner = scores.index(max(scores))
        result = Result(game_id, practice, not practice, tuple(scores), (winner,), tuple(placings))
        results.record(db, game_id, GUILD, result)
        self.played.update(users)
        self.rated += [] if practice else [game_id]

    def play_many(self, db: Connection, count: int) -> None:
        for _ in range(count):
            self.play(db)


async def milliseconds(job: Job) -> float:
    start = time.perf_counter()
    await job()
    return 1000 * (time.perf_counter() - start)


def show(*cells: str | float) -> None:
    print("|", " | ".join(c if isinstance(c, str) else f"{c:,.1f}" for c in cells), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    show(*cells)
    show("---", *["---:"] * (len(cells) - 1))


async def measure(name: str, job: Job) -> float:
    times = [await milliseconds(job) for _ in range(REPEATS)]
    show(name, statistics.median(times), max(times))
    return max(times)


async def measure_beside_moves(database: Database, name: str, jobs: Iterable[Job]) -> None:
    """Time each job while small writes, standing in for moves, queue for the same writer."""
    times, waits = [], []
    for job in jobs:
        running = asyncio.create_task(milliseconds(job))
        while not running.done():
            await asyncio.sleep(0)  # The first move arrives just behind the job.
            waits.append(await milliseconds(partial(database.write, uptime.mark_alive, time.time())))
            await asyncio.wait([running], timeout=MOVE_EVERY)
        times.append(running.result())
    show(name, str(len(times)), statistics.median(times), max(times), statistics.median(waits), max(waits))


async def reads(database: Database, club: Club) -> float:
    """Returns the worst time of a board or of stats."""
    ranked = [user for user, _ in club.played.most_common()]
    keenest, typical = ranked[0], ranked[len(ranked) // 2]
    worst = []
    heading("Read", "Median ms", "Worst ms")
    for name, by, practice, season in (
        ("Points", "points", None, None),
        ("Wins", "wins", None, None),
        ("Rating", "rating", None, None),
        ("All-time points", "points", None, results.ALL_TIME),
        ("Last season's points", "points", None, 1),
        ("Last season's rating", "rating", None, 1),
        ("Practice points", "points", True, None),
    ):
        query = (GUILD, typical, by, practice, season)
        pages = (await database.read(ranking_store.leaderboard, *query)).pages
        for place, page in (("first", 0), ("middle", pages // 2), ("last", pages - 1)):
            board = partial(database.read, ranking_store.leaderboard, *query, page)
            worst.append(await measure(f"{name} board, {place} page", board))
    for user in (keenest, typical):
        who = f"a player of {club.played[user]:,} games"
        figures = partial(database.read, ranking_store.player_stats, GUILD, user, ranked[1])
        worst.append(await measure(f"Stats of {who}", figures))
        await measure(f"History of {who}", partial(database.read, history_store.of_player, GUILD, user))
    await measure("History of a channel", partial(database.read, history_store.of_channel, CHANNELS[0]))
    return max(worst)


async def writes(database: Database, club: Club) -> None:
    async def erase(user: int) -> None:
        await database.write(people.erase, user, 0)
        await database.scrub()

    async def void(game_id: int) -> None:
        await database.write(results.strike, GUILD, game_id)
        await ratings.catch_up_in_batches(database, GUILD)

    beside_moves = partial(measure_beside_moves, database)
    heading("Write", "Runs", "Median ms", "Worst ms", "A move meanwhile, median ms", "Worst ms")
    await beside_moves("Record a result", [partial(database.write, club.play)] * REPEATS)
    await beside_moves("Void a recent game", [partial(void, game) for game in club.rated[-REPEATS:]])
    await beside_moves("Void the oldest game", [partial(void, club.rated[0])])
    ranked = [user for user, _ in club.played.most_common()]
    typical = ranked[len(ranked) // 2 :][:5]
    for users in (typical, ranked[:1]):
        name = f"Erase a player of {club.played[users[0]]:,} games"
        await beside_moves(name, [partial(erase, user) for user in users])


async def run(path: Path, count: int, members: int) -> bool:
    database, club = Database(path), Club(members)
    await database.open()
    try:
        for done in tqdm(range(0, count, 1000), "Storing games", unit_scale=1000, disable=None):
            await database.write(club.play_many, min(1000, count - done))
            if done == 0:  # So that the all-time board is not the season's, which is still nearly as large.
                await database.write(servers.close_season, GUILD, 1)
        await database.scrub()
        print(
            f"{count:,} games and {len(club.played):,} players. "
            f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}. {REPEATS} runs a read."
        )
        worst = await reads(database, club)
        await writes(database, club)
    finally:
        await database.close()
    print(f"\nThe slowest board or stats took {worst:.1f} ms. The target is {TARGET_MS} ms.")
    return worst <= TARGET_MS


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.boards", description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--players", type=int, default=10_000)
    options = parser.parse_args()
    if options.games < 100 or options.players < 20:
        parser.error("it needs at least 100 games and 20 players")
    with tempfile.TemporaryDirectory() as folder:
        return 0 if asyncio.run(run(Path(folder, "boards.db"), options.games, options.players)) else 1


if __name__ == "__main__":
    raise SystemExit(main())
