"""Failures on real sockets, where discord.py's own retries are in play too."""

import asyncio

import pytest

from bench.load import ledger
from bench.load.players import progress
from bench.load.process import until
from bench.standin import Fault

pytestmark = pytest.mark.asyncio(loop_scope="module")
FAILURES = (429, 500, 503, "reset")
SEND = "POST /channels/{channel}/messages"


async def test_the_display_catches_up_after_a_failed_edit_with_nobody_clicking(scene):
    stand_in = scene.stand_in

    def public_table(table):
        return [f"/channels/{table.channel.id}/"]

    def hands_without_tokens(table):
        for click in clicks_at(table):
            click.expire()
        return [f"/channels/{person.dm.id}/" for person in table.people]

    def hands_with_tokens(table):
        return [click.token for click in clicks_at(table)]

    def clicks_at(table):
        dms = [person.dm for person in table.people]
        return [click for click in stand_in.interactions.by_token.values() if click.channel in dms]

    async def suffer(table, paths_of, failure):
        await table.open()
        await table.play(5)
        await scene.caught_up(table)
        faults = [Fault("PATCH", path, failure) for path in paths_of(table)]
        stand_in.faults += faults
        # A move can leave the other hand as it was, and then there is no edit to fail.
        while all(fault.times for fault in faults):
            assert len(table.moves) < 10, f"no edit of {paths_of.__name__} was tried"
            await table.play(1)
            await scene.caught_up(table)

    targets = (public_table, hands_without_tokens, hands_with_tokens)
    cases = [(scene.table(), target, failure) for target in targets for failure in FAILURES]

    await asyncio.gather(*(suffer(*case) for case in cases))

    output = scene.process.output
    assert [token for token in stand_in.interactions.by_token if token in output] == []


async def test_a_send_that_arrived_though_its_answer_did_not_is_not_posted_twice(scene):
    stand_in, table = scene.stand_in, scene.table()
    stand_in.faults += [Fault("POST", f"/channels/{person.dm.id}/", "lost") for person in table.people]
    sent = stand_in.traffic.routes[SEND]

    await table.open()
    await until(lambda: stand_in.traffic.routes[SEND] >= sent + 4, "both hands to be sent again")
    await table.play(3)
    await scene.caught_up(table)

    assert [len(person.dm.messages) for person in table.people] == [1, 1]


async def test_each_repost_has_a_nonce_of_its_own(scene):
    def tables():
        return list(filter(progress, table.channel.messages.values()))

    table = await scene.game()

    # Discord would answer a repeated nonce with the deleted message, and post nothing.
    for _ in range(2):
        await table.play(1)
        await scene.caught_up(table)
        (message,) = tables()
        scene.world.delete(message)
        await until(tables, "the table to be posted again")


async def test_a_click_made_while_the_gateway_is_down_is_served_after_the_resume(scene):
    stand_in, table = scene.stand_in, await scene.game()
    await table.ready()

    stand_in.gateway.drop()
    await table.play(3)

    assert (stand_in.gateway.identifies, stand_in.gateway.resumes) == (1, 1)
    assert ledger.unsaved(scene.process.database, table.moves) == []
