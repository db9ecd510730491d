"""The limits on a token's edits, on edits of old messages and on new threads."""

import asyncio

import pytest

from bench.load.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_fast_play_stays_within_the_limit_on_a_tokens_edits(scene):
    table, traffic = await scene.game(), scene.stand_in.traffic
    await table.play(4)  # Each hand now has a token, so no channel's limit slows the play.
    fetched = await scene.command(table.people[0], table.channel, "fives table")
    table.channel.window.limit = 1000  # The edits that a token cannot make go by the channel.
    scene.stand_in.conditions.rate_limits = True

    for _ in range(12):
        await table.play(1)
        await asyncio.sleep(0.08)  # Time to draw the table, or its edits would merge.
    await scene.caught_up(table)

    assert fetched.edits.used, "the table was not edited with its token"
    assert traffic.token_429s == 0


async def test_a_message_too_old_to_edit_is_replaced_though_the_refusal_is_a_429(scene):
    table = await scene.game()
    (waiting,) = (person for person in table.people if person is not table.offer.person)
    old = [scene.public(table), scene.hand(waiting)]
    for message in old:
        message.old = True

    await table.play(1)

    await until(lambda: not any(each.id in each.channel.messages for each in old), "the old messages to go")
    await scene.caught_up(table)
    await until(lambda: scene.hand(waiting), "a new hand")
    public = [message for message in table.channel.messages.values() if not message.ephemeral]
    assert (len(public), len(waiting.dm.messages)) == (1, 1)


async def test_a_channel_gets_as_many_threads_as_its_ration_allows_and_then_no_more_are_asked_for(scene):
    stand_in, table = scene.stand_in, await scene.game()
    table.channel.new_threads.limit, stand_in.conditions.rate_limits = 3, True
    asked = stand_in.traffic.routes["POST /channels/{channel}/threads"]
    for _ in range(5):
        await scene.command(table.people[0], table.channel, "fives new", thread=True)
    assert sum(thread.parent is table.channel for thread in table.channel.guild.threads) == 3
    assert stand_in.traffic.routes["POST /channels/{channel}/threads"] == asked + 4
