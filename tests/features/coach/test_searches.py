"""Searches: a computer waits for its own, and one person's hints and reviews hold up nobody."""

import asyncio
import random

import pytest

from bot.ai import choose
from bot.ai.advice import advise
from bot.engine import Game
from bot.tables.refusal import Refusal, Why
from bot.tables.thinker import Thinker
from bot.tables.timekeeper import RETRY_SECONDS
from bot.tables.worker import Unavailable, Worker
from tests.support.club import button, controls
from tests.support.scenes import all_trumps_with
from tests.support.simulated import raw_click


def first_view(number):
    game = Game.new(2, seed=random.Random(number).randbytes(32))
    return game.view(game.turn)


@pytest.fixture
def searches(monkeypatch):
    """The jobs that were run, in order. Like a worker, it takes them one at a time."""
    done, one_at_a_time = [], asyncio.Lock()

    async def run(worker, job, *args):
        async with one_at_a_time:
            await asyncio.sleep(0)
            done.append(job)
            return len(done)

    monkeypatch.setattr(Worker, "run", run)
    return done


async def test_many_presses_of_hint_share_one_search(searches):
    thinker = Thinker()
    assert set(await asyncio.gather(*(thinker.hint(1, first_view(0)) for _ in range(99)))) == {1}
    await thinker.hint(1, first_view(0))
    assert searches == [advise]


async def test_a_person_has_one_search_under_way(searches):
    thinker = Thinker()
    _, second = await asyncio.gather(
        *(thinker.hint(1, first_view(n)) for n in (0, 1)), return_exceptions=True
    )
    assert isinstance(second, Refusal)
    assert (second.why, searches) == (Why.STILL_THINKING, [advise])


async def test_a_computers_move_passes_the_hints_that_are_waiting(searches):
    thinker = Thinker()
    hints = asyncio.gather(*(thinker.hint(user, first_view(user)) for user in range(10)))
    for _ in range(3):  # Enough turns of the loop for every hint to be waiting.
        await asyncio.sleep(0)
    await asyncio.gather(thinker.move(first_view(0), "hard"), hints)
    assert searches.index(choose) <= 2


async def test_many_presses_of_review_share_one_search(club, monkeypatch):
    await club.start()
    await club.finish()
    run, jobs = Worker.run, []

    async def counted(worker, job, *args):
        jobs.append(job)
        await asyncio.sleep(0)
        return await run(worker, job, *args)

    monkeypatch.setattr(Worker, "run", counted)
    answers = [raw_click(club.env, club.ann, club.table(), "af:review:1") for _ in range(12)]
    await club.settle()
    assert len(jobs) == len({*map(club.said, answers)}) == 1


async def test_a_computer_whose_search_fails_tries_again_and_never_plays_as_a_weaker_one(
    club, deal, monkeypatch
):
    async def unavailable(*arguments):
        raise Unavailable

    deal(lambda game: game.turn == 1)
    with monkeypatch.context() as broken:
        broken.setattr(Worker, "run", unavailable)
        live = await club.start(club.ann, computers=1, level="hard")
        assert live.move_number == 0
        assert any("could not search" in line for line in club.log.lines)
    await club.wait(RETRY_SECONDS + 1)
    assert live.move_number > 0


async def test_a_settled_hand_has_no_hint_and_asking_costs_nothing(club, deal):
    deal(all_trumps_with(0))
    live = await club.start(club.ann, computers=1)
    await club.move("stand")
    assert live.settled
    hand = club.hand(club.ann)
    assert controls(hand)[button(hand, "Hint")]["disabled"]
    assert "nothing to decide" in club.said(await club.slash(club.ann, "hint"))
    assert club.sql("SELECT hinted FROM games") == [(0,)]
