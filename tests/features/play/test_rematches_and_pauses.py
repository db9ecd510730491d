"""Removals, invitations, rematches, pauses, double taps, and advice that can be followed."""

import discord
import pytest

from tests.support import simulated
from tests.support.club import SILENT, button, text
from tests.support.scenes import aborted, game_id, look, offers, started, until_moved, without_pictures


@pytest.fixture
async def club(club):
    return await without_pictures(club)


async def test_a_removal_holds_for_that_lobby(club):
    await club.slash(club.ann, "new")
    await club.click(club.bob, club.table(), "Join")
    await club.click(club.ann, club.table(), "af:remove:1", [str(club.bob.id)])
    await club.restart()
    assert "removed" in club.said(await club.click(club.bob, club.table(), "Join"))
    assert "removed" in club.said(await club.slash(club.bob, "join"))
    await club.click(club.bob, club.table(), "Start")
    assert not started(club)
    await club.click(club.ann, club.table(), "af:cancel:1")
    await club.start(club.ann, club.bob)
    assert started(club)


async def test_someone_who_cannot_join_is_not_told_to(club):
    await club.slash(club.ann, "new", opponent=club.bob, computers=2)
    assert "Join" in club.said(await club.slash(club.bob, "start"))
    assert "Join" not in club.said(await club.slash(club.cat, "start"))
    await club.click(club.ann, club.table(), "af:remove:1", [str(club.bob.id)])
    assert "Join" not in club.said(await club.slash(club.bob, "start"))
    assert "Join" in club.said(await club.slash(club.cat, "start"))


async def test_someone_with_no_seat_is_not_told_to_leave(club):
    await club.slash(club.ann, "new")
    advice = club.said(await club.click(club.cat, club.table(), "af:cancel:1"))
    assert ("host" in advice, "Leave" in advice) == (True, False)


async def test_someone_who_cannot_see_the_channel_is_not_invited(club):
    hidden = {club.bob: discord.PermissionOverwrite(view_channel=False)}
    secret = club.guild.create_text_channel("secret", overwrites=hidden)
    assert "see this channel" in club.said(await club.slash(club.ann, "new", secret, opponent=club.bob))
    assert not club.sql("SELECT * FROM games")


async def test_the_host_is_told_of_a_declined_invitation(club):
    await club.slash(club.ann, "new", opponent=club.bob)
    assert not club.pings(club.ann)
    await club.click(club.bob, club.table(), "Leave")
    assert "Bob declined" in club.pings(club.ann)[-1].content


async def test_a_rematch_starts_by_itself_with_its_old_players_and_works_from_the_dm(club):
    await aborted(club, club.ann, club.bob)
    await club.click(club.bob, club.dms(club.bob)[-1], "Rematch")
    assert (game_id(club), started(club), bool(club.pings(club.ann))) == (2, False, True)
    await club.click(club.ann, club.dms(club.ann)[-1], "Rematch")
    assert (game_id(club), started(club)) == (2, True)


@pytest.mark.parametrize("how", ["declines", "erased before", "erased after"])
async def test_a_rematch_of_four_that_loses_one_is_a_lobby_that_says_so(club, how):
    async def erase():
        panel = await look(club, club.dan, "privacy")
        for label in ("Erase me", "Erase me for good"):
            await club.click(club.dan, panel, label)

    old = await aborted(club, club.ann, club.bob, club.cat, club.dan)
    if how == "erased before":
        await erase()
    await club.click(club.ann, old, "Rematch")
    if how != "erased before":
        await (club.click(club.dan, club.table(), "Leave") if how == "declines" else erase())
    for player in (club.bob, club.cat):
        await club.click(player, old, "Rematch")
    assert not started(club)
    assert ("Dan declined" if how == "declines" else "Former player") in text(club.table())
    await club.click(club.ann, club.table(), "Start")
    assert started(club)


async def test_a_rematch_of_three_whose_last_invitee_declines_tells_the_host_and_can_start(club):
    old = await aborted(club, club.ann, club.bob, club.cat)
    for player in (club.ann, club.bob):
        await club.click(player, old, "Rematch")
    await club.click(club.cat, club.table(), "Leave")
    assert "Cat declined" in text(club.table())
    assert "Cat declined" in club.pings(club.ann)[-1].content
    await club.click(club.bob, club.table(), "Start")
    assert started(club)


async def test_a_bystander_who_joins_a_rematch_does_not_lock_the_invited_out(club):
    old = await aborted(club, club.ann, club.bob)
    await club.click(club.ann, old, "Rematch")
    await club.click(club.cat, club.table(), "Join")
    await club.click(club.bob, old, "Rematch")
    assert club.sql("SELECT invited FROM seats WHERE game_id = 2") == [(0,)] * 3
    assert not started(club)
    assert "Cat joined" in text(club.table())


@pytest.mark.parametrize("dms", [True, False])
async def test_a_request_to_pause_and_the_resumption_both_notify(club, dms):
    await club.start()
    mover, other = club.to_move(), club.waiting()
    await club.slash(mover, "preferences", dms=dms)

    async def pushed_by(control):
        before = len(club.backend.http_requests)
        await club.click(other, club.table(), control)
        place = f"/channels/{(mover.user.dm_channel if dms else club.channel).id}/messages"
        sent = (r.json for r in club.backend.http_requests[before:] if (r.method, r.path) == ("POST", place))
        return " ".join(body.get("content") or "" for body in sent if not body.get("flags", 0) & SILENT)

    asked = await pushed_by("af:pause:1")
    assert ("pause" in asked, other.name in asked) == (True, True)
    await club.click(mover, club.table(), "af:pause:1")
    resumed = await pushed_by("af:resume:1")
    assert ("resumed" in resumed, "clock" in resumed) == (True, True)


@pytest.mark.parametrize("at_once", [True, False])
async def test_a_double_tap_does_its_thing_once_with_no_error(club, at_once):
    async def twice(member, message, target):
        """Gives what the taps added privately, which is where an error would be."""
        before = {note.id for note in club.privately(member)}
        for _ in range(2):
            simulated.raw_click(club.env, member, message, target)
            if not at_once:
                await club.settle()
        await club.settle()
        added = [note for note in club.privately(member) if note.id not in before]
        return [text(note) for note in added if not offers(note, "move")]

    def logged(*entries):
        return [entry for (entry,) in club.sql("SELECT entry FROM log ORDER BY number") if entry in entries]

    await club.slash(club.ann, "new")
    await club.click(club.bob, club.table(), "Join")
    assert not await twice(club.ann, club.table(), button(club.table(), "Start"))
    for player, name in ((club.ann, "pause"), (club.bob, "pause"), (club.ann, "resume")):
        assert not await twice(player, club.table(), f"af:{name}:1")
    assert logged("ask_pause", "withdraw_pause", "pause", "resume") == ["ask_pause", "pause", "resume"]
    await until_moved(club, club.ann)
    question = await look(club, club.ann, "resign")
    assert not await twice(club.ann, question, button(question, "Resign"))
    assert logged("resign") == ["resign"]
    old = club.table()
    for player in (club.ann, club.bob):
        assert all("in the rematch" in said for said in await twice(player, old, button(old, "Rematch")))
        assert (game_id(club), started(club)) == (2, player is club.bob)


async def test_resign_in_a_lobby_points_to_leave(club):
    await club.slash(club.ann, "new")
    advice = club.said(await club.slash(club.ann, "resign"))
    assert ("/fives leave" in advice, "Start" in advice) == (True, False)


@pytest.mark.parametrize("kind", ["text", "voice", "news", "forum post"])
async def test_a_busy_channel_is_told_of_threads_only_where_they_work(club, kind):
    if kind == "forum post":
        forum = club.guild.create_forum_channel("forum")
        club.backend.create_thread(forum.id, "post", club.ann.id)
        (place,) = forum.threads
    else:
        place = getattr(club.guild, f"create_{kind}_channel")("place")
    await club.slash(club.ann, "new", place)
    advice = club.said(await club.slash(club.bob, "new", place))
    await club.slash(club.bob, "new", place, thread=True)
    assert ("thread:True" in advice) == (game_id(club) == 2) == (kind == "text")


async def test_a_bid_typed_as_a_card_points_to_its_command(club):
    await club.start()
    assert "/fives beg" in club.said(await club.slash(club.to_move(), "play", card="beg"))
