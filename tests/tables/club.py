import asyncio

import pytest

from bot.tables.hall import Hall
from bot.tables.refusal import Refusal


class Club:
    """A real hall, on a clock that the test moves."""

    def __init__(self, database):
        self.database, self.time, self.hall = database, 1000.0, None
        self.stepped = 0.0  # how much of `time` the steady clock has not seen
        self._changed = asyncio.Event()

    async def start(self, down_for=0, unavailable=()):
        if self.hall:
            await self.hall.close()
        self.time += down_for
        self.hall = Hall(
            self.database, lambda: self.time, computer_pause=0, steady=lambda: self.time - self.stepped
        )
        self.hall.announce = lambda room: self._changed.set()
        await self.hall.load()
        for guild in unavailable:
            await self.hall.server_lost(guild)
        await self.hall.resume()

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not condition():
                self._changed.clear()
                await self._changed.wait()

    async def skip_to(self, when, room):
        old, self.time = room.table, when
        room.schedule()
        await self.until(lambda: room.table != old)

    async def move(self, room):
        """Wait for a person's turn, and make their first legal move."""
        await self.until(lambda: room.table.ending or room.table.seats[room.view().turn].attended)
        if not room.table.ending:
            await room.move(mover(room), room.view(mover(room)).legal[:1], room.move_number)


def mover(room):
    return room.table.seats[room.view().turn].user_id


async def refused(awaitable):
    with pytest.raises(Refusal) as caught:
        await awaitable
    return caught.value.why
