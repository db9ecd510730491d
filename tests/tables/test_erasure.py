"""After an erasure, the bytes on the disk hold nothing of the person, though the bot still runs."""

from dataclasses import replace

import pytest

from bot.store import database as database_module
from bot.store import people
from bot.tables.players import Players
from bot.tables.registry import Registry
from bot.tables.table import Seat
from tests.tables.playing import BO, table_for

USER, NAME, DM_CHANNEL = 811_111_111_111_111_111, "Wilhelmina Featherstonehaugh", 922_222_222_222_222_222
SIGNS = (USER.to_bytes(8, "big"), NAME.encode(), DM_CHANNEL.to_bytes(8, "big"))


def traces(path):
    data = path.read_bytes() + path.with_name(f"{path.name}-wal").read_bytes()
    return [sign in data for sign in SIGNS]


@pytest.mark.parametrize("too_large_to_rewrite", [False, True])
@pytest.mark.parametrize("started", [False, True])
async def test_erasure_leaves_no_trace_in_the_file_or_its_log(
    database, started, too_large_to_rewrite, monkeypatch
):
    if too_large_to_rewrite:
        monkeypatch.setattr(database_module, "SWEEP_LIVE_BYTES", 0)
    registry, table = Registry(database, lambda: 1000.0, computer_pause=0), table_for([BO], started=started)
    try:
        await registry.open(replace(table, seats=(*table.seats, Seat(USER, NAME))))
        await database.write(people.remember_dm_channel, USER, DM_CHANNEL)
        assert traces(database.path) == [True] * 3
        await Players(registry).erase(USER)
        assert traces(database.path) == [False] * 3
    finally:
        await registry.close()
