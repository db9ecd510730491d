"""`kill -9` at random moments loses no acknowledged move."""

import asyncio
import random
from contextlib import asynccontextmanager

from bench.load import ledger
from bench.load.process import until

SEED, KILLS = 5, 5
UNPACED = {"ALLFIVES_REQUESTS_PER_SECOND": "1000"}


async def keep_clicking(table):
    """A move that was saved but never shown leaves stale buttons, and a click on those is refused."""
    while await table.ready():
        if not (await table.move()).accepted:
            await asyncio.sleep(0.05)


@asynccontextmanager
async def playing(tables):
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(keep_clicking(table)) for table in tables]
        yield
        for task in tasks:
            task.cancel()


def acknowledged(tables):
    return [move for table in tables for move in table.moves if move.accepted]


async def moves_at(tables, count):
    goal = len(acknowledged(tables)) + count
    await until(lambda: len(acknowledged(tables)) >= goal, f"{count} more moves")


async def test_every_acknowledged_move_survives_kill_9_and_every_game_goes_on(process, new_table):
    rng = random.Random(SEED)
    # The short games end among the kills. The long ones keep clicks in flight at each of them.
    short, long = [new_table(target=11) for _ in range(4)], [new_table(target=121) for _ in range(4)]
    tables = short + long
    await process.start(**UNPACED)
    await asyncio.gather(*(table.open() for table in tables))

    for _ in range(KILLS):
        async with playing(tables):
            await moves_at(tables, rng.randint(1, 50))
            await asyncio.sleep(rng.uniform(0, 0.02))
            await process.kill()
        # Reading only after the start leaves the recovery of the write-ahead log to the bot.
        await process.start(**UNPACED)
        assert ledger.unsaved(process.database, acknowledged(tables)) == []

    async with playing(short):
        await until(lambda: all(table.over for table in short), "the short games to end")
    for table in long:
        async with playing([table]):
            await moves_at([table], 2)

    database = process.database
    assert ledger.unsaved(database, acknowledged(tables)) == []
    assert ledger.query(database, "PRAGMA integrity_check") == [("ok",)]
    assert sorted(ledger.query(database, "SELECT game_id FROM results")) == sorted(
        (int(table.game),) for table in short
    )
    totals = ledger.query(database, "SELECT user_id, games FROM totals WHERE season = 0")
    assert dict(totals) == {person.id: 1 for table in short for person in table.people}
    assert "Traceback" not in process.output
