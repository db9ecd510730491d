"""Requests that fail, tokens that die and messages that age."""

import asyncio
from types import SimpleNamespace

import aiohttp
import discord
import pytest

from bot.ui import reply
from bot.ui.delivery import plan
from bot.ui.delivery.plan import BACKOFF
from bot.ui.delivery.posts import DRAWERS, Draft
from bot.ui.screen import note
from tests.support.club import SILENT, controls, has_picture, moves, text
from tests.support.simulated import as_the_bot, raw_click, raw_command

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
@pytest.mark.usefixtures("timed_alone")
async def test_a_failed_request_is_retried_three_times_in_30_seconds_with_nobody_clicking(
    club, monkeypatch, failure
):
    await club.start(club.ann, computers=1)
    await club.restart()
    await club.click(club.ann, club.hand(club.ann), "af:pause:1")
    tries = fail(club, monkeypatch, failure, times=3)
    await club.click(club.ann, club.hand(club.ann), "Resume")
    assert "Paused" in text(club.table())
    await club.wait(30)
    assert "Paused" not in text(club.table())
    assert len(tries) == 4
    await club.finish()


@pytest.mark.usefixtures("timed_alone")
async def test_retries_are_bounded_and_begin_again_with_the_next_move(club, monkeypatch):
    await club.start(club.ann, computers=1, clock="slow")
    await club.restart()
    tries = fail(club, monkeypatch, 503, times=1 + len(BACKOFF))
    await club.click(club.ann, club.hand(club.ann), "af:pause:1")
    await club.wait(24 * 3600)
    assert len(tries) == 1 + len(BACKOFF)
    await club.click(club.ann, club.hand(club.ann), "Resume")
    await club.finish()
    assert "🏆" in text(club.table())


async def test_a_move_whose_acknowledgement_is_lost_still_stands_and_shows(club):
    live = await club.start()
    player = club.to_move()
    club.env.inject_error("POST", "/interactions/*", status=500, code=0, times=2)
    club.may_go_unanswered = range(2**63)
    await club.move("stand")
    assert live.move_number == 1
    assert len(moves(club.hand(player))) == 6
    await club.finish()


async def test_a_token_that_discord_refuses_gives_way_to_ordinary_edits(club):
    await club.start()
    await club.move()
    club.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027, times=None)
    await club.move()
    assert club.table_is_current()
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


@pytest.mark.parametrize("refused", [False, True])
async def test_a_message_over_an_hour_old_is_edited_and_replaced_quietly_only_if_that_is_refused(
    club, refused
):
    await club.start(clock="slow")
    old = club.table()
    await club.wait(3700)
    if refused:
        club.env.inject_error("PATCH", f"/channels/{club.channel.id}/messages/*", status=400, code=30046)
    await club.move()
    (new,) = club.public()
    assert (new.id != old.id, bool(new.flags & SILENT)) == (refused, refused)
    assert club.table_is_current()


async def test_a_slow_games_call_to_move_outlasts_a_long_outage(club):
    await club.start(clock="slow")
    await club.restart()
    dealer = club.waiting()
    club.env.inject_error("*", "/channels/*", status=503, code=0, times=None)
    await club.move("beg")
    await club.wait(3600)
    club.backend.faults.clear()
    await club.wait(3 * 3600)
    assert set(moves(club.hand(dealer))) == {"give", "run"}


async def test_a_stale_click_redraws_a_hand_that_is_waiting_to_be_retried(club):
    await club.start_without_tokens()
    player = club.to_move()
    hand = club.hand(player)
    club.env.inject_error("*", "/channels/*", status=503, code=0, times=None)
    await club.slash(player, "stand")
    assert "earlier turn" in club.said(await club.click(player, hand, "Beg"))
    assert len(moves(hand)) == 6


async def test_a_late_failure_of_the_old_table_does_not_orphan_the_new_one(club, monkeypatch):
    await club.start_without_tokens()
    request, old = club.env.bot.http.request, club.table()
    waiting = asyncio.Event()

    async def overtaken(route, **details):
        if route.method == "PATCH" and str(old.id) in route.url:
            waiting.set()
            await club.env.bot.wait_for("raw_message_delete")
        return await request(route, **details)

    monkeypatch.setattr(club.env.bot.http, "request", overtaken)
    hand = club.hand(club.to_move())
    raw_click(club.env, club.to_move(), hand, moves(hand)["stand"])
    await waiting.wait()
    raw_command(club.env, club.cat, club.channel.id, "table")
    await club.settle()
    assert len(club.public()) == 1
    assert club.table_is_current()


async def test_a_timeout_during_a_global_429_does_not_leave_every_request_shut_out(club, monkeypatch):
    await club.start_without_tokens()
    http = club.env.bot.http
    gate, request = asyncio.Event(), http.request

    async def limited(route, **details):
        monkeypatch.setattr(http, "request", request)
        raise TimeoutError

    monkeypatch.setattr(http, "_global_over", gate, raising=False)
    monkeypatch.setattr(http, "request", limited)
    await club.move()
    assert gate.is_set()


async def test_a_send_whose_answer_is_lost_is_repeated_as_it_was_though_the_game_has_moved_on(
    club, monkeypatch
):
    await club.start_without_tokens()
    http = club.env.bot.http
    request = http.request

    async def unanswered(route, **details):
        answer = await request(route, **details)
        if (route.method, route.channel_id) == ("POST", club.channel.id):
            raise ConnectionResetError
        return answer

    monkeypatch.setattr(http, "request", unanswered)
    club.backend.delete_message(club.channel.id, club.table().id)
    await club.settle()
    await club.move()
    monkeypatch.setattr(http, "request", request)
    await club.wait(30)
    assert len(club.public()) == 1
    assert club.table_is_current()


async def call_for_letter(club, monkeypatch, says, kept=1):
    monkeypatch.setitem(DRAWERS, "test", lambda *_: Draft(note(says)))
    club.sql(
        "REPLACE INTO posts (kind, subject, guild_id, channel_id, user_id, kept) VALUES (?, 1, ?, ?, ?, ?)",
        *("test", club.guild.id, club.channel.id, club.ann.id, kept),
    )
    as_the_bot(club.env, club.env.bot.app.posts.refresh)
    await club.settle()


async def test_each_of_several_letters_of_one_kind_arrives_even_if_it_repeats_an_earlier_one(
    club, monkeypatch
):
    times = ["08:00", "20:00", "08:00"]
    for time in times:
        await call_for_letter(club, monkeypatch, time)
    assert [*map(text, club.dms(club.ann))] == times


async def test_a_private_hand_whose_picture_is_refused_on_an_edit_goes_on_as_text(club, monkeypatch, deal):
    deal(lambda game: game.turn == 0)
    await club.slash(club.bob, "preferences", dms=False)
    await club.start()
    hand = club.answer(await club.slash(club.bob, "hand"))
    assert has_picture(hand)
    token = next(each.token for each in club.backend.interactions.values() if each.message_id == hand.id)
    club.env.inject_error("PATCH", f"/webhooks/*/{token}/*", status=400, code=50035)
    await club.move("beg")
    assert (set(moves(hand)), has_picture(hand)) == ({"give", "run"}, False)
    assert sum("refused a picture" in line for line in club.log.lines) == 1


@pytest.mark.parametrize("in_a_dm", [True, False])
async def test_once_an_upload_has_made_an_answer_late_clicks_are_deferred_until_uploads_are_quick(
    club, monkeypatch, in_a_dm
):
    async def first_answer():
        """Click for a picture, and give the type of the interaction's callback."""
        before = len(club.env.http_requests)
        await (club.move() if in_a_dm else club.click(club.ann, club.table(), "af:open:1"))
        return next(sent.json["type"] for sent in club.env.http_requests[before:] if "callback" in sent.path)

    await club.start()
    club.may_go_unanswered = range(2**63)
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    direct, deferred = (7, 6) if in_a_dm else (4, 5)
    assert await first_answer() == direct
    club.may_go_unanswered = {*club.backend.interactions}
    monkeypatch.setattr(reply, "SLOW_UPLOAD", -1)  # Every upload is slow.
    assert [await first_answer() for _ in range(2)] == [deferred, deferred]
    monkeypatch.setattr(reply, "SLOW_UPLOAD", 600)
    assert [await first_answer() for _ in range(2)] == [deferred, direct]


async def test_a_menu_that_may_be_left_empty_is_not_required(club):
    menus = controls(club.answer(await club.slash(club.mod, "fives-admin settings")))
    assert (menus["af:set-rules"]["required"], menus["af:set-target"]["required"]) == (False, True)


async def test_a_letter_that_is_called_for_again_while_on_its_way_is_drawn_again(club, monkeypatch):
    club.env.inject_error("POST", "/users/@me/channels", status=503, code=0, times=None)
    monkeypatch.setattr(plan, "BACKOFF", (10,))  # The retry waits for the simulated clock.
    for kept, time in enumerate(["08:00", "20:00"], 1):
        await call_for_letter(club, monkeypatch, time, kept)
    club.backend.faults.clear()
    await club.wait(30)
    assert [*map(text, club.dms(club.ann))] == ["20:00"]
