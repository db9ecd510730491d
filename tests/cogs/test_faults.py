"""After each fault the game can be finished, which `club.finish` checks is stored once."""

import sqlite3
from contextlib import closing
from types import SimpleNamespace

import aiohttp
import discord
import pytest
from simcord.backend.models import Overwrite

from bot.store import database
from bot.ui.delivery.faults import BACKOFF
from tests.support.club import controls, has_picture, moves, text

SILENT = 4096


def is_current(club, channel=None):
    room = club.room(channel)
    return f"af:hand:{room.table.id}:{room.move_number}" in controls(club.table(channel))


async def start_without_tokens(club, channel=None, **options):
    room = await club.start(channel=channel, **options)
    await club.restart()
    return club.hall.rooms[room.table.id]


async def happen(club, event, while_down):
    if while_down:
        await club.restart(meanwhile=event)
    else:
        event()
        await club.settle()


def deny(club, **permissions):
    denied = discord.Permissions(**permissions).value
    club.backend.set_overwrite(club.channel.id, Overwrite(club.env.bot.user.id, type=1, allow=0, deny=denied))


async def test_dms_closed_mid_hand_are_noticed_once(club):
    await start_without_tokens(club)
    dealer = club.waiting()
    club.close_dms(dealer)
    await club.move("beg")
    (notice,) = club.pings(dealer)
    hand = club.answer(await club.click(dealer, notice, "My hand"))
    while club.room():
        await (club.click(dealer, hand, min(moves(hand).values())) if moves(hand) else club.move())
    assert (club.pings(dealer), club.sql("SELECT count(*) FROM results")) == ([notice], [(1,)])


async def test_a_deleted_dm_is_sent_again(club):
    await club.start()
    await club.move("beg")
    hand = club.hand(club.waiting())
    club.backend.delete_message(hand.channel_id, hand.id)
    await club.move("give")
    assert moves(club.hand(club.to_move()))
    await club.finish()


async def test_the_clock_covers_a_player_who_leaves_the_server_and_the_board_keeps_their_name(club):
    await club.start()
    club.guild.remove_member(club.bob)
    club.env.inject_error(
        "*", f"/channels/{club.bob.user.dm_channel.id}/*", status=403, code=50278, times=None
    )
    while club.room():
        await (club.wait(91) if club.to_move() is club.bob else club.move())
    assert "Ann wins" in text(club.table())
    assert "Bob" in club.said(await club.slash(club.ann, "leaderboard"))


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_deleted_table_is_posted_again(club, while_down):
    await club.start()
    old = club.table()

    def delete():
        club.backend.delete_message(club.channel.id, old.id)

    await happen(club, delete, while_down)
    assert club.table().id != old.id
    await club.finish()


async def test_a_buried_table_is_posted_again_but_an_idle_one_does_not_nag(club):
    await club.start()
    for _ in range(8):
        await club.cat.send(club.channel, "chatter")
    assert club.public() == [club.messages()[-1]]
    for _ in range(20):
        await club.cat.send(club.channel, "chatter")
    assert club.public() != [club.messages()[-1]]
    await club.slash(club.cat, "table")
    assert club.public() == [club.messages()[-1]]
    await club.finish()


@pytest.mark.parametrize("while_down", [False, True])
@pytest.mark.parametrize("what", ["channel", "thread", "parent", "server"])
async def test_when_its_place_is_gone_a_game_is_closed_and_its_players_are_told(club, what, while_down):
    place = club.channel
    if what in ("thread", "parent"):
        await club.slash(club.ann, "new", thread=True)
        place = club.channel.threads[0]
        await club.click(club.bob, club.table(place), "Join")
        await club.click(club.bob, club.table(place), "Start")
    else:
        await club.start()
    hands = {player: club.hand(player, place) for player in (club.ann, club.bob)}

    def remove():
        if what == "server":
            club.backend.remove_guild(club.guild.id)
        else:
            club.backend.delete_channel((club.channel if what == "parent" else place).id)
        if what == "parent" and while_down:
            club.backend.delete_channel(place.id)  # SimCord leaves a deleted channel's threads behind.

    await happen(club, remove, while_down)
    assert club.sql("SELECT ending FROM games") == [("channel_gone",)]
    for player, old in hands.items():
        (told,) = club.dms(player)
        assert "was closed" in text(told)
        assert told.id != old.id
        assert not told.flags & SILENT


async def test_a_permission_missing_at_the_start_is_named(club):
    deny(club, send_messages=True, create_public_threads=True)
    assert "**Send Messages**" in club.said(await club.slash(club.ann, "new"))
    assert "**Create Public Threads**" in club.said(await club.slash(club.ann, "new", thread=True))
    assert club.room() is None


async def test_without_attach_files_the_table_is_text(club):
    await club.start()
    assert has_picture(club.table())
    deny(club, attach_files=True)
    await club.move()
    assert not has_picture(club.table())
    await club.finish()
    assert "**Attach Files**" in club.said(await club.slash(club.ann, "record"))


async def test_a_permission_lost_is_not_retried_at_each_move_and_regaining_it_mends_the_table(club):
    await start_without_tokens(club)
    deny(club, view_channel=True)
    await club.move()
    before = len(club.env.http_requests)
    for _ in range(5):
        await club.move()
    assert not [r for r in club.env.http_requests[before:] if str(club.channel.id) in r.path]
    assert "I need **View Channel**" in text(club.hand(club.ann))
    club.backend.delete_overwrite(club.channel.id, club.env.bot.user.id)
    await club.settle()
    assert is_current(club)
    assert has_picture(club.table())
    assert "I need" not in text(club.hand(club.ann))
    await club.finish()


async def test_an_archived_thread_gets_a_new_table_and_a_locked_one_waits(club):
    await club.slash(club.ann, "new", thread=True, computers=1, target=21)
    (thread,) = club.channel.threads
    await club.restart()
    old = club.table(thread)
    club.env.inject_error(
        "PATCH", f"/channels/{thread.id}/messages/{old.id}", status=400, code=50083, times=None
    )
    await club.move(channel=thread)
    assert club.table(thread).id != old.id
    assert is_current(club, thread)

    club.env.inject_error("*", f"/channels/{thread.id}/*", status=403, code=160005, times=None)
    await club.move(channel=thread)
    assert "locked" in text(club.hand(club.ann, thread))
    club.backend.faults.clear()
    await club.wait(16)
    assert is_current(club, thread)
    await club.finish(thread)


FAILURES = [429, 500, 503, ConnectionResetError, aiohttp.ServerDisconnectedError, TimeoutError]


def fail(club, monkeypatch, failure, times):
    """Fail the next few ordinary requests, and return the times at which they are made."""
    request, tries = club.env.bot.http.request, []

    async def failing(route, **details):
        tries.append(discord.utils.utcnow().timestamp())
        if len(tries) > times:
            return await request(route, **details)
        if isinstance(failure, int):
            raise discord.HTTPException(SimpleNamespace(status=failure, reason="Trouble"), "")
        raise failure

    monkeypatch.setattr(club.env.bot.http, "request", failing)
    return tries


@pytest.mark.parametrize("failure", FAILURES)
async def test_a_failed_request_is_retried_three_times_in_30_seconds_with_nobody_clicking(
    club, monkeypatch, failure
):
    await club.start(club.ann, computers=1)
    await club.restart()
    await club.click(club.ann, club.hand(club.ann), "Pause")
    tries = fail(club, monkeypatch, failure, times=3)
    await club.click(club.ann, club.hand(club.ann), "Resume")
    assert "Paused" in text(club.table())
    await club.wait(30)
    assert "Paused" not in text(club.table())
    assert len(tries) == 4
    await club.finish()


async def test_retries_are_bounded_and_begin_again_with_the_next_move(club, monkeypatch):
    await club.start(club.ann, computers=1, clock="slow")
    await club.restart()
    tries = fail(club, monkeypatch, 503, times=1 + len(BACKOFF))
    await club.click(club.ann, club.hand(club.ann), "Pause")
    await club.wait(3 * 3600)
    assert len(tries) == 1 + len(BACKOFF)
    await club.click(club.ann, club.hand(club.ann), "Resume")
    await club.finish()
    assert "🏆" in text(club.table())


async def test_a_move_whose_acknowledgement_is_lost_still_stands_and_shows(club):
    room = await club.start()
    player = club.to_move()
    club.env.inject_error("POST", "/interactions/*", status=500, code=0, times=2)
    club.may_go_unanswered = range(2**63)
    await club.move("stand")
    assert room.move_number == 1
    assert len(moves(club.hand(player))) == 6
    await club.finish()


async def test_a_send_that_arrived_though_its_answer_did_not_is_not_posted_twice(club, monkeypatch):
    request, lost = club.env.bot.http.request, []

    async def losing_an_answer(route, **details):
        answer = await request(route, **details)
        if route.method == "POST" and route.path.endswith("/messages") and not lost:
            lost.append(details["json"])
            raise ConnectionResetError
        return answer

    monkeypatch.setattr(club.env.bot.http, "request", losing_an_answer)
    await club.start(club.ann, computers=1)
    sends = [r.json for r in club.env.http_requests if r.method == "POST" and r.path.endswith("/messages")]
    assert [(send["nonce"], send["enforce_nonce"]) for send in sends] == [(lost[0]["nonce"], True)] * 2


async def test_a_token_that_discord_refuses_gives_way_to_ordinary_edits(club):
    await club.start()
    await club.move()
    club.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027, times=None)
    await club.move()
    assert is_current(club)
    await club.finish()


async def test_a_player_whose_private_hand_has_expired_is_mentioned_at_their_turn(club, deal):
    deal(lambda game: game.turn == 0)
    await club.slash(club.bob, "preferences", dms=False)
    await club.start(clock="slow")
    hand = club.answer(await club.slash(club.bob, "hand"))
    await club.wait(16 * 60)
    await club.move("beg")
    assert len(club.pings(club.bob)) == 1
    await club.click(club.bob, hand, "Refresh")
    assert set(moves(hand)) == {"give", "run"}


async def test_a_message_over_an_hour_old_is_replaced_quietly_and_not_edited(club):
    await club.start(clock="slow")
    old = club.table()
    await club.wait(3700)
    before = len(club.env.http_requests)
    await club.move()
    (new,) = club.public()
    assert (new.id != old.id, bool(new.flags & SILENT)) == (True, True)
    assert [r.method for r in club.env.http_requests[before:] if str(old.id) in r.path] == ["DELETE"]
    await club.finish()


async def test_with_the_database_locked_a_move_is_refused_and_nobody_loses_on_time(club, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    room = await start_without_tokens(club)
    with closing(sqlite3.connect(club.settings.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "nothing changed" in club.said(await club.move("stand"))
        await club.wait(93)
    await club.wait(30)
    assert (room.move_number, club.sql("SELECT * FROM log")) == (0, [])
    await club.finish()


async def test_with_the_disk_full_a_move_is_refused_and_memory_and_disk_agree(club):
    room, write = await club.start(target=121), club.env.bot.venue.database.write
    await write(lambda db: db.execute("PRAGMA max_page_count = 1").fetchall())
    for _ in range(300):
        if (result := await club.move()).ephemeral:
            break
    assert "nothing changed" in club.said(result)
    assert "full" in "".join(club.log.lines)
    assert club.sql("SELECT count(*) FROM log") == [(room.move_number,)]
    await club.restart()
    assert club.room().view(club.ann.id) == room.view(club.ann.id)
    await club.move()
    assert club.room().move_number > room.move_number


async def test_one_game_that_cannot_be_loaded_does_not_stop_the_others(club):
    other = club.guild.create_text_channel("other")
    await club.start()
    await club.move("stand")
    await club.start(club.cat, club.dan, channel=other)
    club.sql("UPDATE log SET entry = 'run'")
    club.log.expected = "Game 1 could not be loaded"
    await club.restart()
    assert "Game 1 could not be loaded" in "".join(club.log.lines)
    await club.finish(other)
    assert "could not be loaded" in club.said(await club.click(club.ann, club.table(), "My hand"))
    await club.start()
    await club.finish()
