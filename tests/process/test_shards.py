"""Getting on to the gateway and back after a break, with one shard or two."""

import asyncio
import re
import time

from bench.load import ledger
from bench.load.process import until

WAITING = "logins are left"


async def test_one_shards_outage_stops_only_the_clocks_that_depend_on_it(stand_in, process, new_table):
    def column(name):
        query = f"SELECT {name} FROM games WHERE id = {{}}"
        return [ledger.query(process.database, query.format(table.game))[0][0] for table in tables]

    gateway, by_shard = stand_in.gateway, {}
    gateway.shards = 2
    while len(by_shard) < 2:
        table = new_table()
        by_shard[gateway.shard_of(table.channel.guild.id)] = table
        await asyncio.sleep(0.001)
    tables = [by_shard[0], by_shard[1]]
    await process.start()
    await until(lambda: len(gateway.sessions) == 2, "the second shard")
    for table in tables:
        await table.open()

    # Hands are clicked in DMs, and so by shard 0.
    for shard, stopped in ((1, [False, True]), (0, [True, True])):
        before, gateway.silent = column("due_at"), {shard}
        gateway.drop(shard)
        await until(lambda stopped=stopped: [*map(bool, column("stopped_at"))] == stopped, "clocks to stop")
        gateway.silent = set()
        await until(lambda: not any(column("stopped_at")), "the clocks to start")
        assert [now > then for now, then in zip(column("due_at"), before, strict=True)] == stopped
    for table in tables:
        await table.play(1)

    # Shard 1 cannot resume, and meanwhile its server has removed the bot.
    del stand_in.world.guilds[tables[1].channel.guild.id]
    gateway.sessions[1].id = "expired"
    gateway.drop(1)
    await until(lambda: any(column("ending")), "the lost server's game to close")
    assert column("ending") == [None, "channel_gone"]
    assert await process.stop() == 0
    assert "Traceback" not in process.output


async def test_a_shard_comes_back_soon_however_long_and_however_the_gateway_has_failed(
    stand_in, process, new_table
):
    def waits():
        return [*map(float, re.findall(r"Attempting a reconnect .* in ([\d.]+)s", process.output))]

    table, gateway = new_table(), stand_in.gateway
    await process.start()
    await table.open()

    gateway.down, gateway.hang_ups = True, 2
    gateway.drop()
    await until(lambda: len(waits()) >= 10, "ten failures")
    gateway.down = False
    await until(lambda: gateway.identifies == 2 or process.child.returncode is not None, "a new login")

    assert process.child.returncode is None, process.output
    assert max(waits()) < 30
    await table.play(2)
    assert "Traceback" not in process.output


async def test_with_the_days_logins_spent_it_waits_for_more_at_a_start_and_at_a_reconnect(stand_in, process):
    async def waits_and_then_logs_in(times):
        await until(lambda: process.output.count(WAITING) > told or process.child.returncode, "the wait")
        assert (process.child.returncode, gateway.identifies) == (None, times - 1)
        gateway.logins.closes = 0
        await until(lambda: gateway.identifies == times, "the login")

    def spend_logins():
        gateway.logins.used, gateway.logins.closes = gateway.logins.limit, time.monotonic() + 3600
        return process.output.count(WAITING)

    gateway = stand_in.gateway
    await process.spawn()
    told = spend_logins()
    await waits_and_then_logs_in(1)

    told, gateway.session.id = spend_logins(), "expired"
    gateway.drop()
    await waits_and_then_logs_in(2)
