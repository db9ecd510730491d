"""`bot.py check` and `bot.py backup`."""

import shutil

from bench.load import ledger


async def test_check_passes_beside_a_running_bot_without_logging_in(stand_in, process, process_in):
    await process.start()
    check, before = process_in("check"), stand_in.traffic.routes.copy()

    await check.spawn("check", ALLFIVES_DATABASE=str(process.database))

    assert await check.exit_code() == 0
    assert "is sound" in check.output
    assert stand_in.token not in check.output
    assert stand_in.traffic.routes - before == {"GET /users/@me": 1}
    assert stand_in.gateway.identifies == 1


async def test_check_reports_a_bad_database_and_a_bad_token_together(stand_in, process):
    process.database.write_text("This is a shopping list. " * 20)

    await process.spawn("check", DISCORD_TOKEN=stand_in.token[::-1])

    assert await process.exit_code() > 0
    assert "not a database" in process.output
    assert "DISCORD_TOKEN" in process.output
    assert "Traceback" not in process.output


async def test_a_backup_made_during_play_restores_to_a_game_that_goes_on(
    process, process_in, new_table, tmp_path
):
    resting, busy = new_table(), new_table(target=121)
    await process.start()
    for table in (resting, busy):
        await table.open()
        await table.play(3)
    before = [*resting.moves, *busy.moves]

    backup, copy = process_in("backup"), tmp_path / "copy.db"
    await backup.spawn("backup", str(copy), ALLFIVES_DATABASE=str(process.database), DISCORD_TOKEN=None)
    while backup.child.returncode is None and not busy.over:
        await busy.play(1)
    assert await backup.exit_code() == 0
    await process.kill()

    assert ledger.query(copy, "PRAGMA integrity_check") == [("ok",)]
    assert ledger.unsaved(copy, before) == []
    restored = process_in("restored")
    shutil.copy(copy, restored.database)
    await restored.start()
    await resting.play(3)
    assert len(resting.moves) == 6
    assert ledger.unsaved(restored.database, resting.moves) == []
