"""What a run measured, and the definition of each figure.

A click's time is when the stand-in creates it, and a display's is when the bot's request takes effect
there. So each delay holds one journey to the bot and one back, and nothing of a player's own connection.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bench.load.players import Move
from bench.load.tape import Bare
from bench.standin.server import Traffic


@dataclass(frozen=True)
class Delays:
    """Seconds, sorted. What never happened is kept, as infinity, so it can only raise a percentile."""

    values: tuple[float, ...]

    @classmethod
    def of(cls, spans: Iterable[tuple[float, float | None]]) -> "Delays":
        return cls(tuple(sorted(math.inf if end is None else end - start for start, end in spans)))

    def percentile(self, percent: float) -> float:
        """By nearest rank. NaN, which meets no target, if there is nothing to rank."""
        if not self.values:
            return math.nan
        return self.values[math.ceil(len(self.values) * percent / 100) - 1]

    @property
    def never(self) -> int:
        return self.values.count(math.inf)


@dataclass(frozen=True)
class Figures:
    tables: int
    seconds: float  # The length of the window.
    offered: int  # Turns that fell due in the window, whether or not there were buttons to press.
    clicks: Sequence[Move]  # The clicks made for those turns.
    lost: int  # Moves, from the whole run, that a player was shown and that the database does not hold.
    queued: int  # Clicks that were deferred, and were neither saved nor shown when the bot was killed.
    automatic: int  # Moves that followed the served clicks by themselves: each hand's last trick.
    traffic: Traffic  # Requests in the window, those of opening new games included.
    global_429s: int  # From the moment that the limits came on, so a restart's burst counts.
    games_finished: int  # In the window.
    memory: Sequence[float]  # Resident megabytes of the process tree, each second of the window.
    bot_cpu: float  # In cores, over the window.
    stand_in_cpu: float  # With the players, who share its process.
    machine_cpu: float
    stand_in_delays: Delays  # How late its timers fired: the error in every other delay.
    restart: float | None  # From spawning the process until every table, all clicking at once, has moved.
    errors: int  # Lines that the bot logged as errors.
    failed_openings: int  # New games that did not open. A bot that is too busy refuses them.
    bare: Bare | None = None  # What the same requests cost a bot that does nothing else.
    hoarded: int = 0  # Games that one member managed to open.
    round_rows: Sequence[tuple[str, str]] = ()  # What was measured of a tournament's round.

    @property
    def served(self) -> list[Move]:
        """Clicks answered with an update within Discord's 3 s, and found in the database afterwards."""
        return [move for move in self.clicks if move.accepted]

    @property
    def share_served(self) -> float:
        return _ratio(len(self.served), self.offered)

    @property
    def moves_a_second(self) -> float:
        return len(self.served) / self.seconds

    @property
    def acknowledgement(self) -> Delays:
        """From each click to its answer. One that missed the deadline counts as never answered."""
        return Delays.of((move.clicked, move.answered) for move in self.clicks)

    @property
    def next_buttons(self) -> Delays:
        """From a served click until a DM has enabled buttons for a later move.

        Leaves out a game's last move, and games against a computer, which pauses on purpose.
        """
        moves = [move for move in self.served if not (move.ended_game or move.against_computer)]
        return Delays.of((move.clicked, move.buttons_shown) for move in moves)

    @property
    def table_lag(self) -> Delays:
        """From a served click until the public table shows that move, a later one, or the result."""
        return Delays.of((move.clicked, move.table_shown) for move in self.served)

    def lag_where(self, *, watched: bool) -> Delays:
        return Delays.of((move.clicked, move.table_shown) for move in self.served if move.watched == watched)

    @property
    def share_pictured(self) -> float:
        """Of the hands in which a move was made."""
        return _ratio(sum(move.pictured for move in self.clicks), len(self.clicks))

    @property
    def cpu_a_move(self) -> float:
        """Seconds, for each click served."""
        return _ratio(self.bot_cpu, self.moves_a_second)

    @property
    def limited_a_click(self) -> float:
        """Requests under the global limit, refused ones too, for each click served."""
        return _ratio(self.traffic.limited, len(self.served))

    @property
    def limited_a_move(self) -> float:
        """The same for each move of the game, which counts the last trick's cards too."""
        return _ratio(self.traffic.limited, len(self.served) + self.automatic)

    @property
    def messages_a_hand(self) -> float:
        """New public messages, lobbies too, for each hand. A hand is counted by its stand or beg."""
        hands = sum(move.notation in ("stand", "beg") for move in self.served)
        return _ratio(self.traffic.channel_messages, hands)

    @property
    def other_cpu(self) -> float:
        """Cores used by unrelated programs. Unless it is near 0, the delays are partly theirs."""
        return max(0.0, self.machine_cpu - self.bot_cpu - self.stand_in_cpu)

    @property
    def memory_growth(self) -> float:
        return _ratio(self.memory[-1], self.memory[0]) - 1


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else math.nan
