"""These tests run `bot.py` as a child process, over real sockets, against the stand-in for Discord."""

import random
from pathlib import Path

import pytest
import pytest_asyncio

from bench.load.players import Table, is_shown, progress
from bench.load.process import PATIENCE, until
from bench.standin import Conditions, StandIn
from tests.process.forking import ForkedBot

REPEATABLE_BOT = (str(Path(__file__).with_name("repeatable_bot.py")),)


def easy_conditions():
    """No limits, and a deadline that a busy machine cannot miss."""
    return Conditions(latency=0.0, rate_limits=False, acknowledge_within=PATIENCE)


@pytest.fixture
def conditions():
    return easy_conditions()


@pytest.fixture
def program():
    return REPEATABLE_BOT


@pytest.fixture
async def stand_in(conditions):
    async with StandIn(conditions) as server:
        yield server


@pytest.fixture
async def process_in(stand_in, tmp_path):
    """Makes a bot, not yet started, in a folder of the given name."""
    made = []

    def make(name, kind=ForkedBot):
        (tmp_path / name).mkdir()
        made.append(kind(stand_in, tmp_path / name, REPEATABLE_BOT))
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


class Scene:
    """A running bot that a file's tests share. Each test has servers and people of its own."""

    def __init__(self, stand_in, process):
        self.stand_in, self.process, self.world = stand_in, process, stand_in.world

    def channel(self):
        guild = self.world.add_guild(1)
        self.stand_in.gateway.report(guild)
        return guild.channels[0]

    def table(self, channel=None, **options):
        return Table(self.stand_in, channel or self.channel(), random.Random(0), options)

    async def game(self, **options):
        """A table at its first move, with every hand dealt and no live token."""
        table = self.table(**options)
        await table.open()
        await until(lambda: all(map(self.hand, table.people)), "the hands")
        return table

    def public(self, table):
        return next(filter(progress, reversed(table.channel.messages.values())), None)

    def hand(self, person):
        messages = reversed(person.dm.messages.values())
        return next((each for each in messages if any("af:move:" in key for key in each.buttons())), None)

    async def caught_up(self, table):
        await until(lambda: all(map(is_shown, table.moves)), "the table and the hands to show every move")

    async def command(self, person, channel, name, **options):
        return await self.answered(self.stand_in.interactions.command(person, channel, name, options))

    async def click(self, person, message, custom_id):
        return await self.answered(self.stand_in.interactions.click(person, message, custom_id))

    async def answered(self, interaction):
        """Wait for a reply in words."""
        assert not interaction.refused
        await until(lambda: any(reply.text() for reply in interaction.replies), "a reply")
        return interaction


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_scene(tmp_path_factory):
    async with StandIn(easy_conditions()) as stand_in:
        process = ForkedBot(stand_in, tmp_path_factory.mktemp("bot"), REPEATABLE_BOT)
        try:
            await process.start(ALLFIVES_REQUESTS_PER_SECOND="1000")
            yield Scene(stand_in, process)
        finally:
            await process.kill()


@pytest.fixture
def scene(shared_scene):
    """For tests marked `asyncio(loop_scope="module")`."""
    logged = len(shared_scene.process.output)
    yield shared_scene
    shared_scene.stand_in.faults.clear()
    vars(shared_scene.stand_in.conditions).update(vars(easy_conditions()))
    shared_scene.world.quarantined = False
    assert "Traceback" not in shared_scene.process.output[logged:]
