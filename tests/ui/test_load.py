"""What the bot gives up as clicks wait longer, on clocks that the test moves."""

import asyncio
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from bot.ui.incoming.load import AT_ONCE, CALM_SECONDS, TURNS_A_CLICK, TURNS_TIMED, Load
from bot.ui.pictures.painter import Painter

CROWD = 2 * AT_ONCE
STAGES = pytest.mark.parametrize(
    ("delay", "gone"),
    [(0.1, []), (0.3, ["pictures"]), (0.7, ["pictures", "edits"]), (1.2, ["pictures", "edits", "games"])],
)


@pytest.fixture
async def bot(monkeypatch):
    bot = SimpleNamespace(now=0.0, cpu=0.0, held=[], gathered=[])
    monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: bot.now)
    monkeypatch.setattr("time.process_time", lambda: bot.cpu)
    bot.painter = Painter(lambda: bot.now)
    budget, database = SimpleNamespace(hold_back=bot.held.append), SimpleNamespace(gather=bot.gathered.append)
    bot.load = Load(bot.painter, budget, database)
    return bot


def passes(bot, seconds):
    bot.now += seconds


async def click(bot, game=1):
    async with bot.load.admit(game) as in_time:
        return in_time


async def arrive(bot, count):
    """Clicks that have arrived together, just before the turn of the loop in which the first are let in."""
    clicks = [asyncio.create_task(click(bot)) for _ in range(count)]
    await asyncio.sleep(0)
    return clicks


async def slow_turns(bot, seconds, count=TURNS_TIMED):
    for _ in range(count):
        (one,) = await arrive(bot, 1)
        passes(bot, seconds)
        assert await one


def given_up(bot):
    found = {"pictures": bot.painter.room < 1, "edits": bot.held, "games": bot.load.busy}
    return [name for name, gone in found.items() if gone]


@STAGES
async def test_as_the_queue_grows_pictures_go_first_then_public_edits_then_new_games(bot, delay, gone):
    clicks = await arrive(bot, CROWD)
    passes(bot, delay)
    assert all(await asyncio.gather(*clicks))
    assert given_up(bot) == gone


@STAGES
async def test_a_loop_that_turns_slowly_sheds_in_the_same_order_and_drops_no_click(bot, delay, gone):
    await slow_turns(bot, delay / TURNS_A_CLICK)
    assert given_up(bot) == gone


async def test_one_stall_sheds_nothing(bot):
    await slow_turns(bot, 10, count=1)
    assert given_up(bot) == []


async def test_a_loop_that_turns_slowly_begins_one_click_a_turn(bot):
    await slow_turns(bot, 1)
    clicks = await arrive(bot, 10)
    await asyncio.wait(clicks, return_when=asyncio.FIRST_COMPLETED)
    assert sum(each.done() for each in clicks) < len(clicks) / 2
    assert all(await asyncio.gather(*clicks))


async def test_clicks_that_are_only_waiting_for_discord_hold_up_no_other(bot):
    async with AsyncExitStack() as unanswered:
        for _ in range(CROWD):
            assert await unanswered.enter_async_context(bot.load.admit(1))
        passes(bot, 10)
        assert await click(bot)
    assert given_up(bot) == []


@pytest.mark.parametrize(("waited", "served"), [(2.9, CROWD), (3, AT_ONCE)])
async def test_a_click_is_dropped_only_once_discord_would_take_no_answer(bot, waited, served):
    clicks = await arrive(bot, CROWD)
    passes(bot, waited)
    assert sum(await asyncio.gather(*clicks)) == served


@pytest.mark.parametrize(("turn", "waited", "served"), [(0.1, 2.1, CROWD), (0.1, 2.3, 1), (5, 1.4, CROWD)])
async def test_a_slow_loop_drops_a_click_whose_answer_would_come_too_late(bot, turn, waited, served):
    await slow_turns(bot, turn)
    clicks = await arrive(bot, CROWD)
    passes(bot, waited)
    assert sum(await asyncio.gather(*clicks)) == served


async def test_calm_brings_new_games_back(bot):
    clicks = await arrive(bot, CROWD)
    passes(bot, 2)
    await asyncio.gather(*clicks)
    assert bot.load.busy
    passes(bot, CALM_SECONDS)
    assert await click(bot)
    assert not bot.load.busy


@pytest.mark.parametrize(("waited", "step"), [(1, 1), (2, -1)])
async def test_clicks_are_served_in_order_until_that_would_make_them_all_late(bot, waited, step):
    clicks, served = await arrive(bot, CROWD), []
    for each in clicks:
        each.add_done_callback(served.append)
    passes(bot, waited)
    await asyncio.gather(*clicks)
    assert served == clicks[::step]


async def test_a_cancelled_click_holds_up_no_other(bot):
    first, *others = await arrive(bot, CROWD)
    first.cancel()
    assert all(await asyncio.gather(*others))


@pytest.mark.parametrize(("games", "share", "rests"), [(40, 0.9, True), (40, 0.75, False), (3, 1.0, False)])
async def test_pictures_go_when_many_games_fill_the_processor(bot, games, share, rests):
    for game in range(games):
        await click(bot, game)
    passes(bot, 1)
    bot.cpu += share
    await click(bot)
    assert (bot.painter.room < 1) is rests


@pytest.mark.parametrize(("games", "gathered"), [(40, [CALM_SECONDS]), (3, [])])
async def test_moves_wait_to_share_a_commit_only_on_a_crowded_bot(bot, games, gathered):
    for game in range(games):
        await click(bot, game)
    passes(bot, 1)
    await click(bot)
    assert bot.gathered == gathered
