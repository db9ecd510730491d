"""DMs, messages, channels and permissions that go away. The game is finished after each."""

import pytest

from tests.support.club import SILENT, has_picture, moves, text


async def happen(club, event, while_down):
    if while_down:
        await club.restart(meanwhile=event)
    else:
        event()
        await club.settle()


async def test_dms_closed_mid_hand_are_noticed_once(club):
    await club.start_without_tokens()
    dealer = club.waiting()
    club.close_dms(dealer)
    await club.move("beg")
    (notice,) = club.pings(dealer)
    hand = club.answer(await club.click(dealer, notice, "My hand"))
    while club.live():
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
    live = await club.start(target=31)
    while live.view().hand_number == 1:
        await club.move()
    club.guild.remove_member(club.bob)
    club.env.inject_error(
        "*", f"/channels/{club.bob.user.dm_channel.id}/*", status=403, code=50278, times=None
    )
    while club.live():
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
    club.deny(send_messages=True, create_public_threads=True)
    assert "**Send Messages**" in club.said(await club.slash(club.ann, "new"))
    assert "**Create Public Threads**" in club.said(await club.slash(club.ann, "new", thread=True))
    assert club.live() is None


async def test_without_attach_files_the_table_is_text(club):
    await club.start_without_tokens()
    assert has_picture(club.table())
    club.deny(attach_files=True)
    await club.move()
    assert not has_picture(club.table())
    await club.finish()
    assert "**Attach Files**" in club.said(await club.slash(club.ann, "record"))


async def test_a_permission_lost_is_not_retried_at_each_move_and_regaining_it_mends_the_table(club):
    await club.start_without_tokens()
    club.deny(view_channel=True)
    await club.move()
    before = len(club.env.http_requests)
    for _ in range(5):
        await club.move()
    assert not [r for r in club.env.http_requests[before:] if str(club.channel.id) in r.path]
    assert "I need **View Channel**" in text(club.hand(club.ann))
    club.backend.delete_overwrite(club.channel.id, club.env.bot.user.id)
    await club.settle()
    assert club.table_is_current()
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
    assert club.table_is_current(thread)

    club.env.inject_error("*", f"/channels/{thread.id}/*", status=403, code=160005, times=None)
    await club.move(channel=thread)
    assert "locked" in text(club.hand(club.ann, thread))
    club.backend.faults.clear()
    await club.wait(16)
    assert club.table_is_current(thread)
    await club.finish(thread)


async def test_a_table_that_keeps_being_deleted_waits_for_the_next_move(club):
    await club.start()
    for _ in range(4):
        club.backend.delete_message(club.channel.id, club.table().id)
        await club.settle()
    assert club.public() == []
    await club.move()
    assert club.table_is_current()


async def test_a_buried_table_that_may_not_be_posted_again_is_still_edited(club):
    await club.start_without_tokens()
    club.deny(send_messages=True)
    for _ in range(8):
        await club.cat.send(club.channel, "chatter")
    await club.move()
    assert club.table_is_current()


async def test_a_table_that_missed_the_end_of_its_game_is_mended_by_a_click(club):
    await club.start_without_tokens()
    club.deny(view_channel=True)
    await club.slash(club.mod, "fives-admin end")
    await club.wait(24 * 3600)
    club.backend.delete_overwrite(club.channel.id, club.env.bot.user.id)
    assert "is over" in club.said(await club.click(club.ann, club.table(), "My hand"))
    assert "moderator" in text(club.table())
