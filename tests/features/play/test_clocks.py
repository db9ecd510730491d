from dataclasses import replace

import discord
import pytest

from tests.support.club import SILENT, controls, moves, text

DAY = 24 * 3600


def authors(club):
    return [author for (author,) in club.sql("SELECT author FROM log WHERE length(entry) <= 5")]


def seconds_left(club):
    return round(club.live().table.due_at - discord.utils.utcnow().timestamp())


async def go_away(club, player):
    while club.live().table.seats[club.live().table.seat_of(player.id)].attended:
        await (club.wait(91) if club.to_move() is player else club.move())


async def test_the_deadline_shows_and_one_reminder_comes_at_half_time_as_a_new_message(club):
    live = await club.start()
    player = club.to_move()
    first = club.hand(player)
    assert f"<t:{int(live.table.due_at)}:R>" in text(first)
    assert f"<t:{int(live.table.due_at)}:R>" in text(club.table())
    await club.wait(38)
    assert club.dms(player) == [first]
    await club.wait(8)
    (reminder,) = club.dms(player)
    assert reminder.id != first.id
    assert moves(reminder)
    assert not reminder.flags & SILENT
    await club.restart()
    await club.wait(38)
    assert (club.dms(player), live.move_number) == ([reminder], 0)


async def test_a_player_without_dms_is_reminded_by_a_mention_that_goes_when_they_move(club, deal):
    deal(lambda game: game.turn == 0)
    await club.slash(club.ann, "preferences", dms=False)
    await club.start()
    hand = club.answer(await club.slash(club.ann, "hand"))
    earlier = club.pings(club.ann)
    await club.wait(46)
    (reminder,) = club.pings(club.ann)
    assert reminder not in earlier
    await club.click(club.ann, hand, "Beg")
    assert club.pings(club.ann) == []


async def test_a_slow_game_calls_each_player_as_their_turn_begins(club):
    await club.start(club.ann, club.bob, clock="slow")
    dealer = club.waiting()
    before = club.hand(dealer)
    await club.wait(30)
    await club.move("beg")
    (call,) = club.dms(dealer)
    assert call.id != before.id
    assert not call.flags & SILENT
    await club.wait(DAY / 2 - 60)
    assert club.dms(dealer) == [call]
    await club.wait(DAY / 2)
    assert authors(club) == ["person"]
    await club.wait(61)
    assert authors(club) == ["person", "clock"]


async def test_after_two_missed_moves_a_computer_keeps_the_seat_until_the_player_is_back(club):
    await club.start(target=31)
    await go_away(club, club.ann)
    assert authors(club).count("clock") == 3  # two moves, and the entry that marks her away
    for _ in range(4):
        await club.move()
    assert "computer" in authors(club)
    assert "marked away" in club.said(await club.slash(club.ann, "stand"))
    assert "not marked away" in club.said(await club.click(club.bob, club.table(), "I'm back"))
    await club.click(club.ann, club.hand(club.ann), "I'm back")
    table = await club.finish()
    assert not any(placing.walked_off for placing in table.result.placings)


async def test_someone_away_at_the_end_comes_last_with_no_points(club):
    await club.start(target=21)
    await go_away(club, club.ann)
    ann, bob = (await club.finish()).result.placings
    assert (ann.place, ann.points, bob.place) == (2, 0, 1)


async def test_when_everyone_is_away_the_game_closes_and_frees_the_channel(club):
    await club.start(target=61)
    for _ in range(6):
        await club.wait(91)
    assert "Everyone was away" in text(club.table())
    assert (club.live(), club.sql("SELECT * FROM totals")) == (None, [])


async def test_a_pause_needs_everyone_and_ends_by_itself(club):
    live = await club.start()
    await club.click(club.ann, club.table(), "af:pause:1")
    assert not live.table.paused
    await club.click(club.bob, club.hand(club.bob), "Agree to pause")
    assert "paused" in club.said(await club.slash(club.to_move(), "stand"))
    await club.wait(14 * 60)
    assert "Paused" in text(club.table())
    await club.wait(61)
    assert (live.table.paused, live.move_number, seconds_left(club)) == (False, 0, 89)
    await club.finish()


@pytest.mark.usefixtures("timed_alone")
async def test_a_slow_game_calls_the_player_again_when_its_pause_runs_out(club):
    await club.start(club.ann, computers=1, clock="slow")
    await club.wait(DAY / 2 + 60)
    await club.click(club.ann, club.hand(club.ann), "af:pause:1")
    paused = club.hand(club.ann)
    await club.wait(3 * DAY + 60)
    (call,) = club.dms(club.ann)
    assert call.id != paused.id
    assert not call.flags & SILENT


async def test_an_idle_lobby_expires(club):
    await club.slash(club.ann, "new")
    lobby = club.table()
    await club.wait(15 * 60 + 1)
    assert (club.live(), controls(lobby)) == (None, {})


async def test_time_that_the_bot_was_down_is_charged_to_nobody(club):
    await club.start()
    await club.wait(30)
    await club.restart(down_for=1800)
    assert (seconds_left(club), authors(club)) == (60, [])
    assert f"<t:{int(club.live().table.due_at)}:R>" in text(club.table())
    await club.wait(61)
    assert authors(club) == ["clock"]


async def test_clocks_stop_while_the_gateway_is_down(club):
    await club.start()
    await club.env.bot.on_shard_disconnect(0)
    await club.wait(600)
    await club.env.bot.on_shard_resumed(0)
    await club.settle()
    assert (seconds_left(club), authors(club)) == (90, [])


async def test_a_computer_waits_its_pause_before_moving(club, deal):
    club.settings = replace(club.settings, computer_pause=5)
    await club.restart()
    deal(lambda game: game.turn == 1)
    live = await club.start(club.ann, computers=1)
    assert "Waiting for Computer" in text(club.hand(club.ann))
    await club.wait(5)
    assert live.move_number == 1
