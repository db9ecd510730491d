"""The figures as a Markdown table, with each target met or missed."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from bench.load.figures import Delays, Figures
from bench.load.scenario import Scenario

FULL_LOAD, LIGHT_LOAD = 500, 50
MEMORY_MB, FLAT_WITHIN = 250, 0.05


@dataclass(frozen=True)
class Row:
    name: str
    shown: str
    target: str = ""
    met: bool | None = None


def keeps_up(figures: Figures) -> bool:
    """Whether play is unharmed. The public table is left out: its lag grows with the tables, by design."""
    return (
        figures.share_served >= 0.95
        and figures.acknowledgement.percentile(99) < 0.25
        and figures.acknowledgement.percentile(100) <= 3
        and figures.next_buttons.percentile(99) < 1
    )


def rows(scenario: Scenario, figures: Figures, baseline: Figures | None) -> Iterator[Row]:
    """Every scenario gives the same rows in the same order."""
    yield from _moves(scenario, figures, baseline)
    yield from _delays(scenario, figures)
    yield from _requests(figures)
    yield from _process(figures)


def _moves(scenario: Scenario, figures: Figures, baseline: Figures | None) -> Iterator[Row]:
    share = figures.share_served
    yield Row("Moves served / offered", f"{len(figures.served)} / {figures.offered}")
    yield Row("Share served", _number(share, ".1%"), "≥ 95%", share >= 0.95)
    yield Row("Moves a second", f"{figures.moves_a_second:.1f}")
    ratio = math.nan
    if baseline is not None and baseline.served and scenario.tables >= baseline.tables:
        ratio = figures.moves_a_second / baseline.moves_a_second
    judged = scenario.tables >= FULL_LOAD and not math.isnan(ratio)
    yield Row("Times the baseline", _number(ratio, ".2f"), "≥ 3.5", ratio >= 3.5 if judged else None)
    yield Row("Shown and lost", "–" if scenario.plain else str(figures.lost), "0", figures.lost == 0)
    yield Row("Deferred and still queued at the kill", "–" if scenario.plain else str(figures.queued))


def _delays(scenario: Scenario, figures: Figures) -> Iterator[Row]:
    def row(
        name: str, delays: Delays, percent: int, target: str, test: Callable[[float], bool] | None
    ) -> Row:
        value = delays.percentile(percent)
        shown = f"never ({delays.never})" if value == math.inf else _seconds(value)
        return Row(name, shown, target, None if test is None else test(value))

    answers, lag = figures.acknowledgement, figures.table_lag
    yield row("Click to acknowledgement, p50", answers, 50, "", None)
    yield row("Click to acknowledgement, p99", answers, 99, "< 250 ms", lambda value: value < 0.25)
    yield row("Click to acknowledgement, max", answers, 100, "≤ 3 s", lambda value: value <= 3)
    yield row("Move to next buttons, p99", figures.next_buttons, 99, "< 1 s", lambda value: value < 1)
    yield row("Move to next buttons, max", figures.next_buttons, 100, "", None)
    yield row("Public table's lag, p99", lag, 99, "", None)
    light = scenario.tables <= LIGHT_LOAD
    target = f"≤ 15 s; < 1 s at {LIGHT_LOAD}"
    yield row("Public table's lag, max", lag, 100, target, lambda value: value < 1 if light else value <= 15)


def _requests(figures: Figures) -> Iterator[Row]:
    limited, messages, traffic = figures.limited_a_move, figures.messages_a_hand, figures.traffic
    yield Row("Limited requests a move", _number(limited, ".3f"), "≤ 1.0", limited <= 1)
    yield Row("Limited requests a click", _number(figures.limited_a_click, ".3f"))
    met = None if math.isnan(messages) else messages <= 1
    yield Row("New channel messages a hand", _number(messages, ".2f"), "≤ 1", met)
    yield Row("Global 429s, from the start", str(figures.global_429s), "0", figures.global_429s == 0)
    yield Row("Global 429s, in the window", str(traffic.global_429s))
    yield Row("Channel 429s / 401s", f"{traffic.channel_429s} / {traffic.unauthorised}")
    yield Row("Token 429s", str(traffic.token_429s))
    yield Row("Pictures a second", f"{traffic.pictures / figures.seconds:.1f}")


def _process(figures: Figures) -> Iterator[Row]:
    memory, growth, restart = figures.memory, figures.memory_growth, figures.restart
    yield Row("Games finished", str(figures.games_finished))
    yield Row("Memory, peak", f"{max(memory):.0f} MB", f"< {MEMORY_MB} MB", max(memory) < MEMORY_MB)
    yield Row("Memory, start → middle → end", _course(memory))
    flat = growth < FLAT_WITHIN if figures.games_finished else None
    yield Row("Memory growth", _number(growth, "+.1%"), f"< {FLAT_WITHIN:.0%}", flat)
    shown, met = ("–", None) if restart is None else (_seconds(restart), restart <= 5)
    yield Row("Start to a move at every table", shown, "≤ 5 s", met)
    yield Row("Errors", str(figures.errors))
    yield Row("Bot's CPU, of one core", f"{figures.bot_cpu:.0%}")
    yield Row("Stand-in's CPU, of one core", f"{figures.stand_in_cpu:.0%}")
    yield Row("Other programs' CPU, of one core", f"{figures.other_cpu:.0%}")
    yield Row("Stand-in's own delay, p99", _seconds(figures.stand_in_delays.percentile(99)))


def markdown(results: Mapping[Scenario, Figures]) -> str:
    """One column a scenario. The plain bot is a yardstick, so it is not judged."""
    baseline = next((figures for scenario, figures in results.items() if scenario.plain), None)
    columns = [list(rows(scenario, figures, baseline)) for scenario, figures in results.items()]
    lines = [["Figure", "Target", *(scenario.name for scenario in results)], ["---"] * (len(results) + 2)]
    for across in zip(*columns, strict=True):
        cells = [_cell(row, scenario) for row, scenario in zip(across, results, strict=True)]
        lines.append([across[0].name, across[0].target, *cells])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _cell(row: Row, scenario: Scenario) -> str:
    if row.met is None or scenario.plain:
        return row.shown
    return f"{row.shown}, {'met' if row.met else '**missed**'}"


def _course(memory: Sequence[float]) -> str:
    return " → ".join(f"{memory[index]:.0f}" for index in (0, len(memory) // 2, -1)) + " MB"


def _number(value: float, form: str) -> str:
    return "–" if math.isnan(value) else format(value, form)


def _seconds(value: float) -> str:
    if not math.isfinite(value):
        return "–" if math.isnan(value) else "never"
    return f"{value * 1000:.0f} ms" if value < 1 else f"{value:.1f} s"
