import asyncio

import pytest

from bot.features.tournaments import store as tournaments_store
from bot.tables.players import Players
from bot.tables.refusal import Refusal
from bot.tables.registry import Registry


class Club:
    """A real registry, on a clock that the test moves."""

    def __init__(self, database):
        self.database, self.time, self.registry = database, 1000.0, None
        self.stepped = 0.0  # how much of `time` the steady clock has not seen
        self._changed = asyncio.Event()

    async def start(self, down_for=0, unavailable=()):
        if self.registry:
            await self.registry.close()
        self.time += down_for
        self.registry = Registry(
            self.database, lambda: self.time, computer_pause=0, steady=lambda: self.time - self.stepped
        )
        self.registry.on_change.append(self.notice)
        self.players = Players(self.registry)
        await self.registry.load()
        for guild in unavailable:
            await self.registry.timekeeper.server_lost(guild)
        await self.registry.timekeeper.resume()

    def notice(self, what):
        """Hear of a change to a table or to a server's club."""
        self._changed.set()

    def live(self, channel):
        return self.registry.tables.get(self.registry.directory.owner(channel))

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not condition():
                self._changed.clear()
                await self._changed.wait()

    async def until_tournament(self, condition):
        """The first tournament, once it meets the condition."""
        async with asyncio.timeout(30):
            while True:
                self._changed.clear()
                if condition(tournament := await self.database.read(tournaments_store.load, 1)):
                    return tournament
                await self._changed.wait()

    async def skip_to(self, when, live):
        old, self.time = live.table, when
        live.schedule()
        await self.until(lambda: live.table != old)

    async def move(self, live):
        """Wait for a person's turn, and make their first legal move."""
        await self.until(lambda: live.table.ending or live.table.seats[live.view().turn].attended)
        if not live.table.ending:
            await live.move(mover(live), live.view(mover(live)).legal[:1], live.move_number)

    async def finish(self, live):
        while not live.table.ending:
            await self.move(live)


def mover(live):
    return live.table.seats[live.view().turn].user_id


async def refused(awaitable):
    with pytest.raises(Refusal) as caught:
        await awaitable
    return caught.value.why
