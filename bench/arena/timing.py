"""How long the computer thinks. CPU time is kept as well as the clock's, which other programs inflate."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from time import perf_counter, process_time

from bench.arena.players import Player
from bot.engine import Move, View


def p99(times: Sequence[float]) -> float:
    return sorted(times)[int(0.99 * len(times))]


@dataclass
class Stopwatch:
    """In seconds."""

    cpu: list[float] = field(default_factory=list)
    wall: list[float] = field(default_factory=list)
    total: float = 0.0  # of `cpu`, because a rival that matches the time asks for the mean at every move

    @contextmanager
    def lap(self) -> Iterator[None]:
        wall, cpu = perf_counter(), process_time()
        yield
        self.cpu.append(process_time() - cpu)
        self.wall.append(perf_counter() - wall)
        self.total += self.cpu[-1]

    def mean(self) -> float:
        return self.total / max(1, len(self.cpu))


@dataclass
class Timed:
    """A player that is timed whenever it has a choice."""

    player: Player
    watch: Stopwatch = field(default_factory=Stopwatch)

    def __call__(self, view: View, rng: Random) -> Move:
        if len(view.legal) == 1:
            return view.legal[0]
        with self.watch.lap():
            return self.player(view, rng)
