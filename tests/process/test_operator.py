"""The subcommands that look after a running bot."""

import os
import re

import pytest

from bench.load import ledger
from bench.load.players import is_shown
from bench.load.process import until
from bench.standin import Fault
from bot.cli import main
from bot.hosting.status import heartbeat_file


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


@pytest.fixture
def beside(process, monkeypatch, capsys):
    """Runs a subcommand that needs no Discord on the bot's database, and gives its status and its output."""
    monkeypatch.chdir(process.database.parent)
    monkeypatch.setenv("ALLFIVES_DATABASE", str(process.database))
    return lambda *arguments: (main(arguments), "".join(capsys.readouterr()))


async def test_a_backup_made_during_play_is_restored_and_the_players_are_told(
    stand_in, process, new_table, beside
):
    table = new_table()
    await process.start()
    await table.open()
    await table.play(3)
    assert beside("backup", "copy.db")[0] == 0
    await table.play(2)
    code, said = beside("restore", "copy.db")
    assert (code, "already using" in said) == (1, True)
    await process.kill()

    await process.spawn("restore", "copy.db")  # It replays the game, so needs the bot's fixed deals.
    assert await process.exit_code() == 0

    replaced = process.database.with_name("allfives.db.replaced.1.bak")
    assert ledger.unsaved(replaced, table.moves) == []
    assert ledger.unsaved(process.database, table.moves) == table.moves[3:]
    pushed = [len(person.pushes) for person in table.people]
    await process.start()
    for place in (table.channel, *(person.dm for person in table.people)):
        told = place.messages.values()
        await until(lambda told=told: any("from a backup" in each.text() for each in told), "the news")
    pushes = [person.pushes for person in table.people]
    await until(lambda: all(len(now) > then for now, then in zip(pushes, pushed, strict=True)), "the pushes")
    old = table.game
    await table.open()
    assert int(table.game) > int(old)
    assert "Traceback" not in process.output


def old_bak(process):
    (path := process.database.with_name("allfives.db.format-2.1.bak")).touch()
    os.utime(path, (1e9, 1e9))
    return path


async def test_status_the_daily_backup_and_the_summary_follow_a_real_bot(
    stand_in, process, new_table, beside
):
    table, old = new_table(), old_bak(process)
    await process.start()
    await table.open()
    stand_in.faults.append(fault := Fault("PATCH", f"/channels/{table.channel.id}/", 429))
    await table.play(3)
    await until(lambda: "Backed up to" in process.output and not fault.times, "the backup and the refusal")
    await until(lambda: all(map(is_shown, table.moves)), "every refused edit to be made again")
    await until(lambda: beside("status")[0] == 0, "a good status")
    said = beside("status")[1]
    assert "Bot: running, connected\n" in said
    assert "Open games: 1\n" in said
    (copy,) = (process.database.parent / "backups").iterdir()
    assert copy.name in said
    await until(lambda: not old.exists(), "the old copy to be deleted")

    stand_in.gateway.silent = {0}
    stand_in.gateway.drop()
    await until(lambda: "not connected" in beside("status")[1], "the outage to show")
    assert beside("status")[0] == 1
    stand_in.gateway.silent = set()
    await until(lambda: beside("status")[0] == 0, "the resume to show")

    await process.stop()
    assert not heartbeat_file(process.database).exists()
    line = re.search(
        r"games ended 0, open 1, moves 3, refusals by Discord (\d+), worst delay (\S+) s", process.output
    )
    assert int(line[1]) == 1 + stand_in.traffic.unauthorised


async def test_a_backup_that_fails_is_in_the_log_and_the_status(process, beside):
    (process.database.parent / "backups").write_text("in the way")
    old = old_bak(process)
    await process.start()
    await until(lambda: "Today's failed" in beside("status")[1], "the failure to show")
    assert "ERROR The daily backup failed" in process.output
    assert old.exists()
    await process.kill()
    code, said = beside("status")
    assert (code, "Bot: not running" in said) == (1, True)


async def test_check_tries_each_screen_in_a_channel_and_leaves_nothing(stand_in, process):
    guild = stand_in.world.add_guild(1)
    guild.manage_threads, (channel,) = True, guild.channels

    await process.spawn("check", "--channel", str(channel.id))

    assert await process.exit_code() == 0, process.output
    kinds = int(re.search(r"Channel: ok, (\d+) kinds", process.output)[1])
    routes, message = stand_in.traffic.routes, "/channels/{channel}/messages"
    assert routes[f"POST {message}"] == routes[f"PATCH {message}/{{message}}"] == kinds + 2 > 7
    assert routes["POST /channels/{channel}/threads"] == 1
    assert stand_in.traffic.pictures
    assert (channel.messages, guild.threads, stand_in.gateway.identifies) == ({}, [], 0)
    assert not process.database.exists()


async def test_check_prints_each_refusal_with_its_cause(stand_in, process):
    guild = stand_in.world.add_guild(1)
    guild.uploads_refused, (channel,) = True, guild.channels

    await process.spawn("check", "--channel", str(channel.id))

    assert await process.exit_code() == 1
    assert "Posting the record failed (HTTP 403, code 400001): Access to file uploads" in process.output
    assert "the menus" not in process.output
    assert (channel.messages, [thread.archived for thread in guild.threads]) == ({}, [True])
    assert stand_in.token not in process.output
