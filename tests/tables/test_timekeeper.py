"""A machine that wakes from sleep finds its clock has leapt and its connection is dead, both at once."""

import asyncio

import pytest

from bot.store import uptime
from tests.tables.playing import ADA, BO, CHANNEL, table_for


@pytest.mark.parametrize("crash", [True, False])
async def test_a_leap_seen_on_disconnecting_is_given_back_after_a_restart(club, monkeypatch, crash):
    await club.registry.open(table_for([ADA, BO]))
    club.time += 5000
    club.stepped += 5000
    club.registry.timekeeper.suspend()
    await asyncio.sleep(0)
    await club.database.write(uptime.alive_at)  # after any write that the leap began
    if crash:
        monkeypatch.setattr(club.registry.timekeeper, "note_shutdown", lambda: asyncio.sleep(0))
    await club.start()
    assert club.live(CHANNEL).table.due_at - club.time == 90
