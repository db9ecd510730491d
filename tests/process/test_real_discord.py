"""The bot against what Discord does and SimCord does not: pushes, outages, rations and refusals."""

import asyncio
import re
from collections import defaultdict

import pytest

from bench.load import ledger
from bench.load.process import until
from bench.standin import Fault

pytestmark = pytest.mark.asyncio(loop_scope="module")
DMS_REFUSED = "refuses this bot's DMs"


async def test_a_notice_says_what_and_where_on_a_lock_screen_and_then_becomes_the_hand(scene):
    table = await scene.game()
    await table.play(2)
    await scene.caught_up(table)
    asker, other = table.people
    (more,) = (await scene.click(asker, scene.hand(asker), f"af:more:{table.game}")).replies
    scene.stand_in.interactions.click(asker, more, f"af:more-pause:{table.game}")

    await until(lambda: other.pushes, "the notice")
    (push,) = other.pushes
    assert all(words in push.text for words in ("All Fives", f"<#{table.channel.id}>", "asks to pause"))
    await until(lambda: f"af:pause:{table.game}" in push.message.buttons(), "the hand")
    assert asker.pushes == []


async def test_an_invitation_can_be_read_on_a_lock_screen(scene):
    host, guest = scene.world.add_person(), scene.world.add_person()

    await scene.command(host, scene.channel(), "fives new", opponent=guest)

    await until(lambda: guest.pushes, "the invitation")
    assert ["All Fives" in push.text for push in guest.pushes] == [True]
    assert host.pushes == []


async def test_every_button_but_a_move_keeps_its_id_so_a_click_that_races_an_edit_arrives(scene):
    table, ids = await scene.game(), defaultdict(set)
    for _ in range(4):
        for message in filter(None, (scene.public(table), *map(scene.hand, table.people))):
            for key, control in message.controls().items():
                if not key.startswith(("af:move:", "af:gap:")):
                    ids[control["label"]].add(key)
        await table.play(1)
        await scene.caught_up(table)
    assert [label for label, keys in ids.items() if len(keys) > 1] == []

    click = await scene.click(table.people[0], scene.public(table), *ids["My hand"])
    assert [(reply.ephemeral, f"af:more:{table.game}" in reply.buttons()) for reply in click.replies] == [
        (True, True)
    ]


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


async def test_fast_play_stays_within_the_limit_on_a_tokens_edits(scene):
    table, traffic = await scene.game(), scene.stand_in.traffic
    await table.play(4)  # Each hand now has a token, so no channel's limit slows the play.
    fetched = await scene.command(table.people[0], table.channel, "fives table")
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
    assert (len(table.channel.messages), len(waiting.dm.messages)) == (1, 1)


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


async def finished(scene, channel):
    table = await scene.game(channel=channel, target=11)
    await table.play(1000)
    # An export lists a game's messages until they are forgotten, and two exports are to be compared.
    kept = f"SELECT 1 FROM messages WHERE game_id = {table.game}"
    await until(lambda: not ledger.query(scene.process.database, kept), "the game to be put away")
    return table.people[0]


async def export(scene, person, channel):
    (privacy,) = (await scene.command(person, channel, "fives privacy")).replies
    return await scene.click(person, privacy, "af:export")


def files_of(interaction):
    return [data for reply in interaction.replies for data in reply.files.values()]


def says_upload_failed(interaction):
    return any(reply.ephemeral and "upload" in reply.text().lower() for reply in interaction.replies)


async def test_where_uploads_are_refused_a_game_is_played_and_a_download_says_why_it_failed(scene):
    channel = scene.channel()
    channel.guild.uploads_refused = True
    person = await finished(scene, channel)

    assert says_upload_failed(await scene.command(person, channel, "fives record"))
    assert says_upload_failed(await export(scene, person, channel))


async def test_a_record_that_is_too_large_says_so_and_an_export_arrives_in_parts(scene):
    channel = scene.channel()
    person = await finished(scene, channel)
    (record,) = files_of(await scene.command(person, channel, "fives record"))
    (whole,) = files_of(await export(scene, person, channel))

    channel.attachment_size_limit = len(record) - 1
    assert says_upload_failed(await scene.command(person, channel, "fives record"))

    channel.attachment_size_limit = len(whole) // 2 - 1
    click = await export(scene, person, channel)
    await until(lambda: any(re.search(r"part (\d+) of \1:", r.text()) for r in click.replies), "the parts")
    assert len(files_of(click)) >= 3
    assert all(reply.ephemeral for reply in click.replies)
    assert set(re.findall(rb"\w+", whole)) <= set(re.findall(rb"\w+", b"".join(files_of(click))))


async def test_an_export_holds_the_id_of_a_live_hand(scene):
    table = await scene.game()
    await table.play(2)
    await scene.caught_up(table)
    person, other = table.people

    (data,) = files_of(await export(scene, person, table.channel))

    assert str(scene.hand(person).id) in data.decode()
    assert str(scene.hand(other).id) not in data.decode()


async def test_a_refused_dm_becomes_a_mention_and_is_logged_once_if_it_is_about_the_bot(scene):
    async def open_with_no_dms(*codes):
        table = scene.table()
        for person, code in zip(table.people, codes, strict=False):
            person.dm.closed = code
        await table.open()
        await until(lambda: all(person.pushes for person in table.people), "both players to be mentioned")
        for person in table.people:
            assert person.pushes[0].message.channel is table.channel
            assert f"<@{person.id}>" in person.pushes[0].text
            assert f"af:open:{table.game}" in person.pushes[0].message.buttons()

    await open_with_no_dms(50007, 50278)
    assert DMS_REFUSED not in scene.process.output

    scene.world.quarantined = True
    await open_with_no_dms()
    await open_with_no_dms()
    assert re.findall(rf"\b(INFO|WARNING|ERROR)\b.*{DMS_REFUSED}", scene.process.output) == ["WARNING"]


async def test_the_moderators_commands_are_not_offered_in_dms(scene):
    person = scene.world.add_person()
    contexts = {command["name"]: command["contexts"] for command in scene.world.commands}

    assert contexts == {"fives": [0, 1], "fives-admin": [0]}
    assert scene.stand_in.interactions.command(person, person.dm, "fives-admin settings", {}).refused


async def test_a_channel_gets_as_many_threads_as_its_ration_allows_and_then_no_more_are_asked_for(scene):
    stand_in, table = scene.stand_in, await scene.game()
    table.channel.new_threads.limit, stand_in.conditions.rate_limits = 3, True
    asked = stand_in.traffic.routes["POST /channels/{channel}/threads"]
    try:
        for _ in range(5):
            await stand_in.interactions.command(
                table.people[0], table.channel, "fives new", {"thread": True}
            ).wait()
    finally:
        stand_in.conditions.rate_limits = False
    assert sum(thread.parent is table.channel for thread in table.channel.guild.threads) == 3
    assert stand_in.traffic.routes["POST /channels/{channel}/threads"] == asked + 4
