"""These tests run `bot.py` as a child process, over real sockets, against the stand-in for Discord."""

import random

import pytest

from bench.load.players import Table
from bench.load.process import PATIENCE, BotProcess
from bench.standin import Conditions, StandIn


@pytest.fixture
def conditions():
    """No limits, and a deadline that a busy machine cannot miss."""
    return Conditions(latency=0.0, rate_limits=False, acknowledge_within=PATIENCE)


@pytest.fixture
async def stand_in(conditions):
    async with StandIn(conditions) as server:
        yield server


@pytest.fixture
async def process_in(stand_in, tmp_path):
    """Makes a bot, not yet started, in a folder of the given name."""
    made = []

    def make(name):
        (tmp_path / name).mkdir()
        made.append(BotProcess(stand_in, tmp_path / name))
        return made[-1]

    yield make
    for process in made:
        await process.kill()


@pytest.fixture
def process(process_in):
    return process_in("bot")


@pytest.fixture
def new_table(stand_in):
    """Makes a table in a server of its own. Call it before the bot starts."""

    def make(**options):
        (channel,) = stand_in.world.add_guild(1).channels
        return Table(stand_in, channel, random.Random(len(stand_in.world.guilds)), options)

    return make
