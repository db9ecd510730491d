"""Servers and threads that the bot can reach, and those that it cannot."""

import asyncio

import pytest

from bench.load import ledger
from bench.load.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_no_clock_runs_while_its_server_is_unavailable(scene):
    def due(table):
        return ledger.query(scene.process.database, f"SELECT due_at FROM games WHERE id = {table.game}")[0][0]

    def redrawn():
        messages = (scene.public(cut_off), *map(scene.hand, cut_off.people))
        return all(message and f"<t:{int(due(cut_off))}:" in message.text() for message in messages)

    cut_off, elsewhere = await scene.game(), await scene.game()
    guild, person, loop = cut_off.channel.guild, cut_off.people[0], asyncio.get_running_loop()
    before, untouched, began = due(cut_off), due(elsewhere), loop.time()

    guild.unavailable = True
    scene.stand_in.gateway.report(guild)
    await scene.command(person, person.dm, "fives rules")  # Events keep their order, so the bot now knows.
    await asyncio.sleep(1.1)  # A deadline is shown in whole seconds.
    guild.unavailable = False
    scene.stand_in.gateway.report(guild)

    await until(lambda: due(cut_off) >= before + 1, "the deadline to move on by the outage")
    assert due(cut_off) - before <= loop.time() - began
    assert due(elsewhere) == untouched
    await until(redrawn, "the new deadline to be shown")
    await cut_off.play(1)


@pytest.mark.parametrize("missing", ["not a member of this server", "private thread"])
async def test_no_table_opens_where_the_bot_could_not_post(scene, missing):
    if missing == "private thread":
        channel = scene.world.add_private_thread(scene.channel(), joined=False)
    else:
        (channel,) = scene.world.add_guild(1, joined=False).channels

    command = await scene.command(scene.world.add_person(), channel, "fives new")

    assert [(reply.ephemeral, missing in reply.text()) for reply in command.replies] == [(True, True)]
    assert ledger.query(scene.process.database, f"SELECT id FROM games WHERE channel_id = {channel.id}") == []


async def test_a_game_is_played_in_a_private_thread_that_the_bot_has_joined(scene):
    table = await scene.game(channel=scene.world.add_private_thread(scene.channel(), joined=True))
    await table.play(2)
    await scene.caught_up(table)


async def test_the_moderators_commands_are_not_offered_in_dms(scene):
    person = scene.world.add_person()
    contexts = {command["name"]: command["contexts"] for command in scene.world.commands}

    assert contexts == {"fives": [0, 1], "fives-admin": [0]}
    assert scene.stand_in.interactions.command(person, person.dm, "fives-admin settings", {}).refused
