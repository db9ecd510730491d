"""The search processes themselves."""

import asyncio
import os

import psutil
import pytest

from bench.load.process import until
from bot.engine import Game
from bot.tables import worker
from bot.tables.thinker import Thinker
from bot.tables.worker import Unavailable, Worker

pytestmark = pytest.mark.usefixtures("real_workers")
FOR_EVER = "__import__('threading').Event().wait()"


@pytest.fixture
async def new_worker():
    made = []
    yield lambda *name: made.append(Worker(*name)) or made[-1]
    for each in made:
        await each.close()


async def test_a_long_job_holds_up_no_other_worker_of_its_process_and_no_stop(new_worker):
    chooser, reviewer = new_worker(), new_worker()
    shared = await chooser.run(os.getpid)
    endless = asyncio.gather(*(chooser.run(eval, FOR_EVER) for _ in range(2)), return_exceptions=True)
    await asyncio.sleep(0)
    assert await reviewer.run(os.getpid) == shared
    await chooser.close()
    await reviewer.close()
    assert [type(error) for error in await endless] == [Unavailable] * 2
    assert not psutil.pid_exists(shared)


async def test_moves_have_a_process_of_their_own_that_imports_little(new_worker):
    thinker, game = Thinker(), Game.new(2, seed=bytes(32))
    try:
        await thinker.move(game.view(game.turn), "hard")
        assert await thinker._moves.run(os.getpid) != await new_worker().run(os.getpid)
        modules = await thinker._moves.run(eval, "[*__import__('sys').modules]")
    finally:
        await thinker.close()
    assert {"bot.ai", "asyncio", "sqlite3", "discord"} & set(modules) == {"bot.ai"}


async def test_a_quiet_process_ends_and_the_next_job_starts_another(new_worker, monkeypatch):
    monkeypatch.setattr(worker, "QUIET_SECONDS", 0)
    first = await (quiet := new_worker()).run(os.getpid)
    await until(lambda: not psutil.pid_exists(first), "the process to end")
    assert await quiet.run(os.getpid) != first


async def test_a_busy_worker_keeps_the_process_that_a_quiet_one_leaves(new_worker):
    shared = await (busy := new_worker()).run(os.getpid)
    await (quiet := new_worker()).run(os.getpid)
    await quiet.close()
    assert await busy.run(os.getpid) == shared


@pytest.mark.parametrize("job", [(int, "the five of hearts"), (os._exit, 1)])
async def test_a_failed_search_logs_no_card_and_the_next_one_works(new_worker, caplog, job):
    with pytest.raises(Unavailable):
        await (failing := new_worker()).run(*job)
    assert ("A search failed" in caplog.text, "hearts" in caplog.text) == (True, False)
    assert await failing.run(abs, -5) == 5
