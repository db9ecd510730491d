"""What reaches a lock screen, and what happens when a DM is refused."""

import re

import pytest

from bench.load.process import until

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
