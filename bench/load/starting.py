"""A start with many slow games, in which nobody but one player does anything."""

import asyncio
import random
import time
from collections.abc import Sequence

from aiohttp import web

from bench.load import ledger, report
from bench.load.copies import age_messages
from bench.load.players import Table
from bench.load.process import BotFailed, BotProcess, until
from bench.load.seating import seat, set_up
from bench.standin import StandIn

PATIENCE = 180.0


async def measure(
    stand_in: StandIn, bot: BotProcess, games: int, watch: float
) -> dict[str, list[report.Row]]:
    """Each start is watched for `watch` seconds after its first move."""
    rng = random.Random(0)
    tables = seat(stand_in, [{"clock": "slow"}] * games, rng)
    await set_up(stand_in, bot, tables, rng)
    age_messages(bot.database, 2 * 3600)
    return {
        "After a clean stop": await _start(stand_in, bot, tables[-1], tables[:-2], watch),
        "After a kill": await _start(stand_in, bot, tables[-2], tables[:-2], watch),
    }


async def _start(
    stand_in: StandIn, bot: BotProcess, played: Table, idle: Sequence[Table], watch: float
) -> list[report.Row]:
    channels = {str(c.id) for table in idle for c in (table.channel, *(who.dm for who in table.people))}
    needless, memory, logins = 0, 0.0, stand_in.gateway.identifies

    async def count(request: web.Request) -> None:
        nonlocal needless
        needless += request.match_info.get("channel") in channels

    stand_in.listener, spawned = count, time.monotonic()
    await bot.spawn()
    await until(lambda: stand_in.gateway.identifies > logins, "a login", PATIENCE)
    while not (await played.ready() and (move := await played.move()).accepted):
        if time.monotonic() > spawned + PATIENCE:
            raise BotFailed("no move was served")
        await asyncio.sleep(0.1)
    assert move.answered is not None
    cpu = bot.usage()[1]
    while time.monotonic() < move.answered + watch:
        memory = max(memory, bot.usage()[0])
        await asyncio.sleep(0.2)
    await bot.kill()
    if ledger.unsaved(bot.database, [move]):
        raise BotFailed("the first move was not saved")
    ((entries,),) = ledger.query(bot.database, "SELECT count(*) FROM log")
    return [
        ("Open games / moves in them", f"{len(idle) + 2} / {entries}"),
        ("Start to a served move", report.seconds(move.answered - spawned)),
        ("CPU until then", report.seconds(cpu)),
        (f"Memory, peak in the next {watch:g} s", f"{memory:.0f} MB"),
        ("Requests for unchanged games by then", str(needless)),
    ]
