"""The figures as a Markdown table."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

from bench.load.figures import Delays, Figures
from bench.load.scenario import Scenario

Row = tuple[str, str]  # A figure's name and its value.


def keeps_up(figures: Figures) -> bool:
    """Whether play is unharmed. The public table is left out: its lag grows with the tables, by design."""
    return (
        figures.share_served >= 0.95
        and figures.acknowledgement.percentile(99) < 0.25
        and figures.acknowledgement.percentile(100) <= 3
        and figures.next_buttons.percentile(99) < 1
    )


def rows(scenario: Scenario, figures: Figures) -> Iterator[Row]:
    """Every scenario gives the same rows in the same order."""
    traffic, memory = figures.traffic, figures.memory
    yield "Moves served / offered", f"{len(figures.served)} / {figures.offered}"
    yield "Share served", number(figures.share_served, ".1%")
    yield "Moves a second", f"{figures.moves_a_second:.1f}"
    yield "Shown and lost", "–" if scenario.plain else str(figures.lost)
    yield "Deferred and still queued at the kill", "–" if scenario.plain else str(figures.queued)
    yield from spread("Click to acknowledgement", figures.acknowledgement, 50, 99, 100)
    yield from spread("Move to next buttons", figures.next_buttons, 99, 100)
    yield from spread("Public table's lag", figures.table_lag, 99, 100)
    yield "Limited requests a move", number(figures.limited_a_move, ".3f")
    yield "Limited requests a click", number(figures.limited_a_click, ".3f")
    yield "New channel messages a hand", number(figures.messages_a_hand, ".2f")
    yield "Global 429s, from the start", str(figures.global_429s)
    yield "Global 429s, in the window", str(traffic.global_429s)
    yield "Channel 429s / 401s", f"{traffic.channel_429s} / {traffic.unauthorised}"
    yield "Token 429s", str(traffic.token_429s)
    yield "Pictures a second", f"{traffic.pictures / figures.seconds:.1f}"
    yield "Games finished", str(figures.games_finished)
    yield "Memory, peak", f"{max(memory):.0f} MB"
    yield "Memory, start → middle → end", _course(memory)
    yield "Memory growth", number(figures.memory_growth, "+.1%")
    yield "Start to a move at every table", "–" if figures.restart is None else seconds(figures.restart)
    yield from conditions(figures)


def conditions(figures: Figures) -> Iterator[Row]:
    """What says whether a run's figures can be trusted."""
    yield "Errors logged", str(figures.errors)
    yield "New games that did not open", str(figures.failed_openings)
    yield "Bot's CPU, of one core", f"{figures.bot_cpu:.0%}"
    yield "Stand-in's CPU, of one core", f"{figures.stand_in_cpu:.0%}"
    yield "Other programs' CPU, of one core", f"{figures.other_cpu:.0%}"
    yield from spread("Stand-in's own delay", figures.stand_in_delays, 99)


def spread(name: str, delays: Delays, *percents: int) -> Iterator[Row]:
    for percent in percents:
        value = delays.percentile(percent)
        shown = f"never ({delays.never})" if value == math.inf else seconds(value)
        yield f"{name}, {'max' if percent == 100 else f'p{percent}'}", shown


def markdown(columns: Mapping[str, Iterable[Row]]) -> str:
    lines = [["Figure", *columns], ["---"] * (len(columns) + 1)]
    for across in zip(*columns.values(), strict=True):
        lines.append([across[0][0], *(shown for _, shown in across)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _course(memory: Sequence[float]) -> str:
    return " → ".join(f"{memory[index]:.0f}" for index in (0, len(memory) // 2, -1)) + " MB"


def number(value: float, form: str) -> str:
    return "–" if math.isnan(value) else format(value, form)


def seconds(value: float) -> str:
    if not math.isfinite(value):
        return "–" if math.isnan(value) else "never"
    return f"{value * 1000:.0f} ms" if value < 1 else f"{value:.1f} s"
