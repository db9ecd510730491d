"""A screen says what happened, and what its buttons will do."""

import asyncio
import re

import pytest
from discord import InteractionResponseType

from bot.ui.incoming import boundary
from tests.support.club import EPHEMERAL, text
from tests.support.scenes import whole_lesson
from tests.support.tournaments import begin, mover


async def test_a_move_that_the_clock_made_is_told_as_the_clocks_with_what_another_lapse_costs(club):
    await club.start()
    await club.move("beg")
    late, other = club.to_move(), club.waiting()
    await club.wait(91)
    assert "The clock (for you) " in text(club.hand(late))
    assert "time ran out.** If it does again, a computer takes your seat" in text(club.hand(late))
    for message in (club.table(), club.hand(other)):
        assert f"The clock (for {late.name}) " in text(message)
    for _ in range(2):
        await club.move()
    assert "clock" not in text(club.table())
    assert "ran out" not in text(club.hand(late))


async def test_in_a_tournament_a_first_lapse_warns_of_the_forfeit(club):
    (live,) = await begin(club, club.ann, club.bob, club.cat)
    late = mover(club, live)
    await club.wait(91)
    assert "If it does again, you forfeit" in text(club.dms(late)[-1])


async def test_the_welcome_and_the_lesson_name_the_target_of_the_game_that_their_button_starts(club):
    await club.join(club.guild)
    (welcome,) = club.public()
    recap = await whole_lesson(club, club.ann, welcome)
    await club.click(club.ann, recap, "Play the computer")
    for message in (welcome, recap):
        assert str(club.live().table.rules.target) in re.findall(r"\d+", text(message))


async def test_choosing_a_language_says_that_the_public_table_follows_the_servers(club):
    assert "public table follows the server's" in club.said(await club.slash(club.ann, "preferences"))


@pytest.mark.parametrize("computers", [0, 1])
async def test_a_game_whose_thread_is_slow_to_open_is_still_announced_to_the_channel(
    club, monkeypatch, computers
):
    transport = club.env.bot.app.transport
    open_thread = transport.open_thread

    async def slowly(*details):
        await asyncio.sleep(0.002)
        return await open_thread(*details)

    monkeypatch.setattr(boundary, "DEFER_AFTER", 0.001)
    monkeypatch.setattr(transport, "open_thread", slowly)
    await club.slash(club.ann, "new", thread=True, computers=computers)
    (first_answer,) = (request for request in club.env.http_requests if request.path.endswith("/callback"))
    assert first_answer.json["type"] == InteractionResponseType.deferred_channel_message.value
    (announcement,) = (message for message in club.messages() if "opened a table" in text(message))
    assert not announcement.flags & EPHEMERAL
