"""Logging in, staying connected and stopping."""

import signal
import sys

import discord
import psutil
import pytest

from bench.load import ledger
from bench.load.process import BotProcess, until
from bench.standin.payloads import BOT_ID

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
SYNC = "PUT /applications/{application}/commands"
ASKED_FOR = (
    "view_channel",
    "send_messages",
    "attach_files",
    "create_public_threads",
    "send_messages_in_threads",
)
GUILDS_AND_THEIR_MESSAGES = 1 << 0 | 1 << 9


async def test_commands_are_registered_only_when_they_have_changed(stand_in, process):
    await process.start()
    await until(lambda: stand_in.world.commands, "the commands")
    await until(lambda: f"client_id={BOT_ID}" in process.output, "the invite link")
    assert f"permissions={discord.Permissions(**dict.fromkeys(ASKED_FOR, True)).value}\n" in process.output
    assert {command["name"] for command in stand_in.world.commands} == {"fives", "fives-admin"}
    assert stand_in.gateway.session.intents == GUILDS_AND_THEIR_MESSAGES
    await process.stop()

    await process.start()
    await process.stop()
    assert stand_in.traffic.routes[SYNC] == 1

    stand_in.world.commands[0]["options"].pop()
    await process.start()
    await until(lambda: stand_in.traffic.routes[SYNC] == 2, "the changed commands")


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
async def test_a_signal_in_the_middle_of_a_game_stops_it_cleanly(stand_in, process_in, new_table, name):
    process, table = process_in("bot", BotProcess), new_table()
    await process.start()
    await table.open()
    await table.play(3)

    process.child.send_signal(signal.Signals[name])

    assert await process.exit_code() == 0
    await until(lambda: stand_in.gateway.close_codes, "the gateway to close")
    assert None not in stand_in.gateway.close_codes, "the socket was cut without a closing handshake"
    for complaint in ("Traceback", "ERROR", "Unclosed", "never awaited", "was destroyed"):
        assert complaint not in process.output
    # SQLite removes the write-ahead log when its last connection is closed.
    assert not process.database.with_name(f"{process.database.name}-wal").exists()
    assert ledger.unsaved(process.database, table.moves) == []


@posix_only
async def test_the_thinking_process_does_not_outlive_a_killed_bot(process, new_table):
    table = new_table(computers=1, level="hard")
    await process.start(ALLFIVES_COMPUTER_PAUSE="0")
    await table.open()
    while len(process.tree()) == 1:
        assert not table.over
        await table.play(1)
    await table.ready()
    workers = process.tree()[1:]

    process.child.kill()

    def ended(worker):
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    await until(lambda: all(map(ended, workers)), "the workers to end")


async def test_the_fullest_log_names_the_game_but_no_token_seed_or_hand(stand_in, process, new_table):
    table = new_table()
    await process.start(ALLFIVES_LOG_LEVEL="DEBUG")
    await table.open()
    await table.play(4)
    await table.ready()
    # A dead token makes the bot meet an error whose address holds that token.
    refused = stand_in.traffic.unauthorised
    stand_in.interactions.expire_all()
    await table.play(3)
    await until(lambda: stand_in.traffic.unauthorised > refused, "a dead token to be tried")
    await process.stop()

    output = process.output
    assert f"game {table.game}" in output.lower()
    ((seed,),) = ledger.query(process.database, "SELECT seed FROM games")
    # Every hand that is sent or clicked has its cards in ids that begin with "af:move".
    secrets = [stand_in.token, *stand_in.interactions.by_token, seed.hex(), repr(seed), "af:move"]
    assert [secret for secret in secrets if secret in output] == []
