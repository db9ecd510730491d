"""Clicks that race an edit, arrive late, or come from a message that is out of date."""

import re
from collections import defaultdict

import pytest

from bench.load import ledger
from bench.load.players import is_shown
from bench.load.process import until
from bench.standin import Fault

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_every_button_but_a_move_keeps_its_id_so_a_click_that_races_an_edit_arrives(scene):
    table, ids = await scene.game(), defaultdict(set)
    for _ in range(4):
        for message in filter(None, (scene.public(table), *map(scene.hand, table.people))):
            for key, control in message.controls().items():
                if not key.startswith(("af:move:", "af:finish:", "af:gap:")):
                    ids[control["label"]].add(key)
        await table.play(1)
        await scene.caught_up(table)
    assert [label for label, keys in ids.items() if len(keys) > 1] == []

    click = await scene.click(table.people[0], scene.public(table), *ids["My hand"])
    assert [(reply.ephemeral, f"af:more:{table.game}" in reply.buttons()) for reply in click.replies] == [
        (True, True)
    ]


@pytest.mark.parametrize("cause", ["its edit failed", "an older edit landed last"])
async def test_a_stale_click_is_refused_privately_and_its_token_redraws_the_hand(scene, cause):
    table = await scene.game()
    person, hand = table.offer.person, table.offer.message
    before, stale = hand.components, f"af:move:{table.game}:0:beg"
    no_edits = Fault("PATCH", f"/channels/{person.dm.id}/", 503, times=1000)
    if cause == "its edit failed":
        scene.stand_in.faults.append(no_edits)
        await scene.command(person, table.channel, "fives stand")
        await until(lambda: no_edits.times < 1000, "the edit to fail")
    else:
        await scene.command(person, table.channel, "fives stand")
        await until(lambda: stale not in hand.buttons(), "the edit")
        scene.stand_in.faults.append(no_edits)
        hand.components = before

    click = await scene.click(person, hand, stale)

    assert [reply.ephemeral for reply in click.replies] == [True]
    await until(lambda: any(f":{table.game}:1:" in key for key in hand.buttons()), "the hand to be redrawn")
    log = ledger.query(scene.process.database, f"SELECT entry FROM log WHERE game_id = {table.game}")
    assert log == [("stand",)]


async def test_a_stale_click_is_not_taken_for_an_acknowledged_move(scene):
    table = await scene.game()
    await table.ready()
    message = table.offer.message
    old = message.components
    first = await table.move()
    await until(lambda: is_shown(first), "the move to be shown")

    # As if the bot had died between saving the move and answering it.
    first.redrawn, table._played, message.components = False, -1, old
    table._offers.clear()
    table._see_dm(message)
    again = await table.move()
    await until(lambda: again.replies, "the refusal")
    assert (again.number, again.notation, again.redrawn) == (first.number, first.notation, True)
    assert [move.accepted for move in table.moves] == [False, False]


async def test_a_click_that_discord_delivers_late_is_served_and_costs_nobody_anything(scene):
    table = await scene.game()
    await table.play(1)

    scene.stand_in.conditions.late_by = 1.7
    await table.play(1)
    scene.stand_in.conditions.late_by = 0

    other = await scene.game()
    await other.play(2)
    await until(lambda: scene.public(other).files, "a new game's picture")


async def test_a_move_that_is_delivered_too_late_to_answer_is_still_made_and_shown(scene):
    table, conditions = await scene.game(), scene.stand_in.conditions
    conditions.late_by, conditions.acknowledge_within = 0.2, 0.1

    move = await table.move()

    await scene.caught_up(table)
    assert (move.answered, table.shown[table.game]) == (None, 1)


async def test_a_clicked_hand_gets_its_new_picture_in_the_answer(scene):
    table, pictured = await scene.game(), []
    await table.ready()
    hand = table.offer.message
    await until(lambda: hand.files, "the hand's picture")
    watcher = hand.channel.watcher
    hand.channel.watcher = lambda message: (pictured.append(bool(hand.files)), watcher(message))

    await table.play(1)
    await scene.caught_up(table)
    await until(lambda: pictured, "the clicked hand to change")

    assert pictured == [True]


async def test_a_refusal_that_makes_an_answer_go_without_its_picture_is_logged(scene):
    table = await scene.game()
    await table.ready()
    await until(lambda: table.offer.message.files, "the hand's picture")
    scene.stand_in.faults.append(Fault("POST", "/callback", 400))

    await table.play(1)

    assert re.search(r"WARNING .*\(HTTP 400, code 0\), so it goes as text", scene.process.output)
