import re
import sys

import aiohttp
import pytest

from bench.load import ledger
from bench.load.process import until

pytest.importorskip("av", reason="needs the demo extra, which `make demo` installs")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
async def test_the_demo_serves_a_game_with_no_token_and_keeps_its_people_between_runs(process):
    for run in (1, 2):
        await process.spawn("demo", "--no-browser", DISCORD_TOKEN=None)
        await until(lambda run=run: process.output.count("Ctrl-C") == run, "the demo's address")
        address = re.findall(r"http://127\.0\.0\.1:\d+/", process.output)[-1]
        async with aiohttp.ClientSession() as session, session.get(address) as page:
            assert page.status == 200
        assert await process.stop() == 0

    games = ledger.query(
        process.database.with_name("demo.db"), "SELECT guild_id, host_id, started FROM games"
    )
    assert games == [(*games[0][:2], 1)] * 2
    assert "Traceback" not in process.output
    assert not process.database.exists()
