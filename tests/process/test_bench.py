"""Short runs of the load benchmark. They check that it measures, and leave speed to `make bench`."""

import math
from dataclasses import replace

from bench.load import counts, ledger, profiled, replay, report, seating
from bench.load.figures import Delays
from bench.load.players import Move
from bench.load.process import ALL_FIVES, PATIENCE, BotProcess
from bench.load.scenario import Scenario, run
from bench.load.tournament import Round

SHORT = Scenario(tables=3, interval=0.5, seconds=1.5, warm_up=0.1, drain=PATIENCE, patient=True)


async def test_a_short_run_of_the_bot_and_the_baseline_fills_the_report(
    conditions, program, tmp_path, monkeypatch
):
    monkeypatch.setattr(seating, "ORIGINALS", 1)  # So the third table has a copy of the second's game.
    results = {}
    for scenario in (replace(SHORT, program=program), replace(SHORT, plain=True)):
        folder = tmp_path / scenario.name
        folder.mkdir()
        results[scenario] = await run(scenario, folder, replace(conditions, latency=0.01))
    real, plain = results.values()

    for figures in (real, plain):
        assert figures.offered == len(figures.served) == 9
        assert figures.errors == figures.failed_openings == 0
        assert figures.acknowledgement.never == figures.next_buttons.never == figures.table_lag.never == 0
        assert figures.acknowledgement.percentile(1) >= 0.005
    assert real.lost == 0
    assert len({move.game for move in real.served}) >= 3
    assert math.isfinite(real.restart)
    columns = {scenario.name: report.rows(scenario, figures) for scenario, figures in results.items()}
    assert "| Figure | 3 tables | Plain bot, 3 tables |" in report.markdown(columns)

    database, move = tmp_path / SHORT.name / "allfives.db", real.served[0]
    misplaced = replace(move, number=move.number + 1)
    assert ledger.unsaved(database, [move, misplaced]) == [misplaced]


async def test_a_move_is_counted_as_three_requests_of_which_one_is_limited(stand_in, tmp_path, monkeypatch):
    monkeypatch.setattr(counts, "WARM_UP", 2)
    monkeypatch.setattr(counts, "COUNTED", 2)
    bot = BotProcess(stand_in, tmp_path, (profiled.__file__, *ALL_FIVES))
    try:
        counted = await counts.measure(stand_in, bot, pictures=False, scale=0.1)
    finally:
        await bot.kill()
    assert (counted.requests, counted.limited, counted.pictures) == (3, 1, 0)
    assert min(counted.calls, counted.bare_calls, counted.bytes) > 1000


async def test_the_tournament_case_starts_its_round(stand_in, process):
    round_ = Round(stand_in, entrants=4)
    await process.start()
    rows = dict(await round_.hold(0.0, process.database))
    assert rows["Tables with a thread"] == "2 of 2"


async def test_the_replay_case_steps_forward(stand_in, process, monkeypatch):
    monkeypatch.setattr(replay, "MOST_STEPS", 2)
    rows = dict(await replay.measure(stand_in, process, target=11))
    assert rows["Steps / with a picture"].startswith("2 / ")


def test_a_deferred_click_is_not_shown_until_an_edit_follows():
    redrawn = Move("1", 0, "beg", clicked=0.0, redrawn=True)
    queued = replace(redrawn, deferred=True)
    later = (replace(queued, table_shown=1.0), replace(queued, buttons_shown=1.0))
    assert [move.shown for move in (redrawn, queued, *later)] == [True, False, True, True]


def test_what_never_happened_raises_a_percentile_instead_of_being_left_out():
    delays = Delays.of([(1.0, 1.25)] * 98 + [(1.0, None)] * 2)
    assert (delays.percentile(98), delays.percentile(99), delays.never) == (0.25, math.inf, 2)
