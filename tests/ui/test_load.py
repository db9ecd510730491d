"""What the bot gives up as clicks wait longer, on clocks that the test moves."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.ui.load import AT_ONCE, CALM_SECONDS, Load
from bot.ui.pictures.painter import Painter

SKEW = 7  # This computer's clock is not Discord's.


@pytest.fixture
async def bot():
    bot = SimpleNamespace(wall=1000.0, steady=0.0, cpu=0.0, held=[], gathered=[], painter=Painter())
    budget, database = SimpleNamespace(hold_back=bot.held.append), SimpleNamespace(gather=bot.gathered.append)
    clocks = lambda: bot.wall + SKEW, lambda: bot.steady, lambda: bot.cpu
    bot.load = Load(bot.painter, budget, database, *clocks)
    await click(bot)
    return bot


def passes(bot, seconds):
    bot.wall, bot.steady = bot.wall + seconds, bot.steady + seconds


async def click(bot, waited=0.0, game=1):
    async with bot.load.admit(game, bot.wall - waited) as in_time:
        return in_time


@pytest.mark.parametrize(
    ("waited", "given_up"),
    [(0.1, []), (0.3, ["pictures"]), (0.7, ["pictures", "edits"]), (1.2, ["pictures", "edits", "games"])],
)
async def test_pictures_go_first_then_public_edits_then_new_games(bot, waited, given_up):
    assert await click(bot, waited)
    found = {"pictures": bot.painter.resting, "edits": bot.held, "games": bot.load.busy}
    assert [name for name, gone in found.items() if gone] == given_up


async def test_a_click_too_old_to_answer_is_not_begun_and_calm_brings_new_games_back(bot):
    assert not await click(bot, 1.6)
    assert bot.load.busy
    passes(bot, CALM_SECONDS)
    assert await click(bot)
    assert not bot.load.busy


async def test_a_leap_of_the_wall_clock_makes_no_click_late(bot):
    made_at = bot.wall
    bot.wall += 3600
    async with bot.load.admit(1, made_at) as in_time:
        assert in_time


async def test_a_click_that_waits_too_long_for_a_place_is_not_begun(bot):
    free = asyncio.Event()

    async def slow():
        async with bot.load.admit(1, bot.wall):
            await free.wait()

    tasks = [*(asyncio.create_task(slow()) for _ in range(AT_ONCE)), asyncio.create_task(click(bot))]
    await asyncio.sleep(0)
    passes(bot, 2)
    free.set()
    assert (await asyncio.gather(*tasks))[-1] is False


@pytest.mark.parametrize(("games", "share", "rests"), [(40, 0.9, True), (40, 0.6, False), (3, 1.0, False)])
async def test_pictures_go_when_many_games_fill_the_processor(bot, games, share, rests):
    for game in range(games):
        await click(bot, game=game)
    passes(bot, 1)
    bot.cpu += share
    await click(bot)
    assert bot.painter.resting is rests


@pytest.mark.parametrize(("games", "gathered"), [(40, [CALM_SECONDS]), (3, [])])
async def test_moves_wait_to_share_a_commit_only_on_a_crowded_bot(bot, games, gathered):
    for game in range(games):
        await click(bot, game=game)
    passes(bot, 1)
    await click(bot)
    assert bot.gathered == gathered
