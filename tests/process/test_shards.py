"""Two shards on real sockets."""

import asyncio

from bench.load import ledger
from bench.load.process import until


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
