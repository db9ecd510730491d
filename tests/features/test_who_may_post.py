"""The bot posts in a server for a person only if they may post there now, wherever they ask from."""

import discord
import pytest

from bot.features.play.screens.lesson import PlayAFriend, Practise
from bot.ui.words import words_for
from tests.support.club import text
from tests.support.daily import finish_daily
from tests.support.scenes import aborted
from tests.support.tournaments import showing


def time_out(club, member):
    club.backend.edit_member(club.guild.id, member.id, {"timed_out_until": "2026-01-02T00:00:00+00:00"})


def open_games(club):
    return club.sql("SELECT id FROM games WHERE ending IS NULL")


BARS = {
    "banned": lambda club: club.backend.apply_ban(club.guild.id, club.ann.id, None),
    "timed out": lambda club: time_out(club, club.ann),
    "cannot see the channel": lambda club: club.deny(club.ann, view_channel=True),
    "cannot write there": lambda club: club.deny(club.ann, send_messages=True),
}


@pytest.mark.parametrize("bar", BARS)
async def test_rematch_in_a_dm_neither_opens_nor_joins_a_lobby_for_someone_who_is_barred(club, bar):
    await aborted(club, club.ann, club.bob)
    final = club.dms(club.ann)[-1]
    BARS[bar](club)
    assert "may not post" in club.said(await club.click(club.ann, final, "Rematch"))
    assert not open_games(club)
    await club.click(club.bob, club.dms(club.bob)[-1], "Rematch")
    assert "may not post" in club.said(await club.click(club.ann, final, "Rematch"))
    assert not club.live().table.started


@pytest.mark.parametrize("change", ["locked", "left"])
async def test_rematch_in_a_dm_is_refused_for_a_thread_that_is_now_shut_to_the_player(club, change):
    kind = 12 if change == "left" else 11  # a private thread, or a public one
    made = club.backend.create_thread(club.channel.id, "side", club.env.bot.user.id, type=kind)
    for member in (club.ann, club.bob):
        club.backend.add_thread_member(made.id, member.id)
    await aborted(club, club.ann, club.bob, channel=club.channel.threads[-1])
    if change == "left":
        club.backend.remove_thread_member(made.id, club.ann.id)
    else:
        made.thread_metadata.locked = True
        club.backend.announce_channel_update(made.id)
    assert "may not post" in club.said(await club.click(club.ann, club.dms(club.ann)[-1], "Rematch"))
    assert not open_games(club)


async def test_no_button_in_a_channel_posts_for_someone_who_may_only_read_it(club, quick_daily):
    final = await aborted(club, club.ann, club.bob)
    result = await finish_daily(club, club.ann)
    board = club.answer(await club.slash(club.ann, "leaderboard"))
    await club.slash(club.mod, "fives-admin club")
    await club.slash(club.bob, "find")
    (panel,), (offer,) = showing(club, "All Fives club"), showing(club, "is looking for")
    club.deny(club.ann, send_messages=True, send_messages_in_threads=True)
    before = [*map(text, club.public())]
    for message, target in (
        *((final, "Rematch"), (offer, "Accept"), (board, "af:ranking:share")),
        *((panel, "Find a game"), (panel, "Play the computer")),
        *((result, "Share"), (result, "Challenge a friend")),
    ):
        assert "may not post" in club.said(await club.click(club.ann, message, target)), target
    assert [*map(text, club.public())] == before


async def test_someone_who_may_write_only_in_threads_causes_no_message_in_the_channel(club, quick_daily):
    final = await aborted(club, club.ann, club.bob)
    result = await finish_daily(club, club.ann)
    board = club.answer(await club.slash(club.ann, "leaderboard"))
    await club.slash(club.bob, "find")
    (offer,) = showing(club, "is looking for")
    club.deny(club.ann, send_messages=True)
    before = [*map(text, club.public())]
    for message, target in (
        *((final, "Rematch"), (offer, "Accept"), (offer, "af:find:slow"), (board, "af:ranking:share")),
        *((result, "Share"), (result, "Challenge a friend")),
    ):
        assert "may not post" in club.said(await club.click(club.ann, message, target)), target
    assert [*map(text, club.public())] == before


@pytest.mark.parametrize("control", [PlayAFriend(), Practise()])
async def test_one_tap_opens_a_table_in_a_thread_for_someone_who_may_write_only_there(club, control):
    rules = club.answer(await club.slash(club.ann, "rules"))
    club.deny(club.ann, send_messages=True)
    await club.click(club.ann, rules, control.button(words_for("en")).target)
    assert [message.type for message in club.public()] == [discord.MessageType.thread_created.value]
    assert club.live(club.channel.threads[-1]).table.host_id == club.ann.id


async def test_the_waiting_list_works_in_a_read_only_club_channel_whose_threads_are_open(club):
    await club.slash(club.mod, "fives-admin club")
    (panel,) = club.public()
    for member in (club.ann, club.bob):
        club.deny(member, send_messages=True)
    await club.click(club.ann, panel, "Find a game")
    await club.click(club.bob, showing(club, "is looking for")[0], "Accept")
    assert club.live(club.channel.threads[-1]).table.started
