"""The day's post in a server's channel. The simulated clock starts at midnight UTC on 1 January 2026."""

import json

import pytest

from bot.ui.delivery.budget import Budget, Urgency
from tests.features.daily.test_server_days import server_in
from tests.support.club import cards_in, controls, has_picture, text
from tests.support.daily import (
    day_posts,
    down_until,
    finish_daily,
    in_zone,
    offered,
    open_daily,
    seed_finishers,
    wait_until,
)

pytestmark = pytest.mark.usefixtures("quick_daily")


async def test_the_first_opener_brings_one_post_which_follows_the_finishers_and_mentions_nobody(club):
    await open_daily(club, club.ann)
    (post,) = day_posts(club)
    assert "Be the first" in text(post)
    assert offered(club.answer(await club.click(club.bob, post, "Play")))
    await finish_daily(club, club.bob)
    assert day_posts(club) == club.public() == [post]
    assert "🟩🟩🟩🟩🟩" in text(post)
    assert ["Bob" in text(post), "Ann" in text(post), "**1 day**" in text(post)] == [True, False, True]
    assert not any([post.ping_user_ids, cards_in(post), has_picture(post)])


async def test_after_a_day_of_play_it_comes_by_itself_at_eight_and_it_stops_when_people_do(club):
    await finish_daily(club, club.ann)
    seed_finishers(club, {"Zed": [0, 0, -30, 0, 0]})
    await down_until(club, 1, 2, 7, 59)
    await open_daily(club, club.bob)
    assert len(day_posts(club)) == 1
    await club.wait(61)
    await club.crash()
    _, post = day_posts(club)
    assert "👑 Yesterday's best: **Ann**" in text(post)
    assert "Deal 3 of 2026-01-01 split you most" in text(post)
    assert has_picture(post)
    lines = club.said(await club.click(club.cat, post, "Compare the lines"))
    assert ["Lowest" in lines, "The best line is that of Ann" in lines] == [True, True]
    assert "stay secret" in club.said(await club.click(club.cat, post, "af:daily-lines:2:1"))
    await down_until(club, 1, 3, 9)
    assert len(day_posts(club)) == 2


async def test_it_survives_a_crash_and_a_deletion_without_doubling(club):
    await finish_daily(club, club.ann)
    await club.crash()
    (post,) = day_posts(club)
    club.backend.delete_message(club.channel.id, post.id)
    await club.settle()
    (post,) = day_posts(club)
    await club.restart(meanwhile=lambda: club.backend.delete_message(club.channel.id, post.id))
    await open_daily(club, club.bob)
    assert "Ann" in text(*day_posts(club))


async def test_it_goes_to_the_clubs_channel_or_else_to_where_members_last_opened_the_daily(club):
    later, home = (club.guild.create_text_channel(name) for name in ("later", "home"))
    await finish_daily(club, club.ann)
    await finish_daily(club, club.bob, later)
    await down_until(club, 1, 2, 9)
    await club.slash(club.mod, "fives-admin club", home)
    await finish_daily(club, club.ann)
    await down_until(club, 1, 3, 9)
    assert [len(day_posts(club, channel)) for channel in (club.channel, later, home)] == [1, 1, 1]


@pytest.mark.parametrize("barred", ["the bot", "the member"])
async def test_it_is_not_posted_where_the_bot_or_the_opener_may_not_post(club, barred):
    club.deny(club.ann if barred == "the member" else None, send_messages=True)
    assert offered(await open_daily(club, club.ann))
    assert not club.sql("SELECT * FROM posts")
    await open_daily(club, club.ann, other := club.guild.create_text_channel("other"))
    assert len(day_posts(club, other)) == 1


async def test_a_moderator_turns_it_off_in_one_tap_and_on_again(club):
    await finish_daily(club, club.ann)
    assert "Manage Server" in club.said(await club.click(club.ann, *day_posts(club), "Turn off"))
    answer = club.answer(await club.click(club.mod, *day_posts(club), "Turn off"))
    await open_daily(club, club.bob)
    assert not day_posts(club)
    await club.click(club.mod, answer, "Club")
    await club.click(club.mod, answer, "The daily's post: off")
    await open_daily(club, club.bob)
    await club.click(club.mod, *day_posts(club), "Turn off")
    await down_until(club, 1, 2, 9)
    assert not day_posts(club)


async def test_nothing_shows_of_those_who_are_unlisted_or_excluded_or_play_by_dm(club):
    await club.players.prefer(club.ann.id, listed=False)
    await club.slash(club.mod, "fives-admin exclude", player=club.bob)
    for member in (club.ann, club.bob):
        await finish_daily(club, member)
    await club.slash_in_dm(club.cat, "daily")
    assert not club.public()
    await open_daily(club, club.dan)
    assert ["Be the first" in text(*day_posts(club)), "streak" in text(*day_posts(club))] == [True, False]
    await down_until(club, 1, 2, 9)
    assert len(day_posts(club)) == 1


@pytest.mark.parametrize("how", ["erasure", "exclusion", "leaving the boards"])
async def test_a_name_is_taken_off_old_posts_too(club, how):
    await finish_daily(club, club.ann)
    for day in (2, 3, 4, 5):
        await down_until(club, 1, day, 9)
    assert ["Ann" in text(post) for post in day_posts(club)] == [True, True]
    assert not club.sql("SELECT * FROM posts WHERE kept")
    if how == "erasure":
        await club.erase(club.ann)
    elif how == "exclusion":
        await club.slash(club.mod, "fives-admin exclude", player=club.ann)
    else:
        await club.click(
            club.ann, club.answer(await club.slash(club.ann, "preferences")), "af:prefer:listed:0"
        )
    assert ["Ann" in text(post) for post in day_posts(club)] == [False, False]


async def test_a_large_server_shows_its_leaders_and_a_count_and_a_button_gives_ones_place(club):
    await open_daily(club, club.ann)
    seed_finishers(club, {f"P{n}": [20 + n] * 5 for n in range(12)})
    await finish_daily(club, club.ann)
    (post,) = day_posts(club)
    assert ["Ann" in text(post), "and 3 more players" in text(post)] == [False, True]
    assert "Your place: `13.` **Ann**" in club.said(await club.click(club.ann, post, "My place"))


async def test_a_reminder_comes_once_and_only_on_an_evening_when_a_streak_would_end(club):
    await in_zone(club, "America/Port_of_Spain")
    await down_until(club, 1, 1, 12)
    for member in (club.ann, club.bob, club.dan):
        await finish_daily(club, member)
    for member in (club.ann, club.bob, club.cat):
        await club.click(member, *day_posts(club), "🔔 Remind me")
    await wait_until(club, 1, 2, 23, 59)
    await finish_daily(club, club.bob)
    assert not club.dms(club.ann)
    await club.wait(61)
    await club.crash()
    assert [len(club.dms(member)) for member in (club.ann, club.bob, club.cat, club.dan)] == [1, 0, 0, 0]
    assert "streak of 1 day" in text(*club.dms(club.ann))
    await club.click(club.bob, club.answer(await club.slash(club.bob, "privacy")), "Export")
    (file,) = (blob for blob in club.backend.cdn._blobs.values() if blob.startswith(b"{"))
    assert json.loads(file)["daily"] == [{"guild_id": club.guild.id, "remind": 1}]
    answer = club.answer(await club.click(club.bob, day_posts(club)[-1], "🔔 Remind me"))
    await club.click(club.bob, answer, "No more reminders")
    await wait_until(club, 1, 4, 0, 1)
    assert [len(club.dms(member)) for member in (club.ann, club.bob)] == [1, 0]


async def test_a_hidden_member_whose_dms_are_closed_is_not_mentioned_by_a_reminder(club):
    for member in (club.ann, club.bob):
        await finish_daily(club, member)
        await club.click(member, *day_posts(club), "🔔 Remind me")
        club.close_dms(member)
    await club.players.prefer(club.ann.id, listed=False)
    await down_until(club, 1, 2, 20, 1)
    assert [len(club.pings(member)) for member in (club.ann, club.bob)] == [0, 1]


async def test_a_finish_touches_only_its_server_and_morning_posts_wait_for_hands(club, monkeypatch):
    elsewhere = club.env.create_guild("Elsewhere")
    there = elsewhere.create_text_channel("cards")
    await finish_daily(club, elsewhere.add_member(club.bob.user), there)
    changed, asked, ask = [], set(), Budget.ask
    club.env.bot.app.scheduler.on_change.append(changed.append)
    await finish_daily(club, club.ann)
    assert club.guild.id in changed
    assert elsewhere.id not in changed

    def spy(budget, claim, urgency, server=None):
        asked.add((urgency, server))
        ask(budget, claim, urgency, server)

    await down_until(club, 1, 2, 7, 59)
    monkeypatch.setattr(Budget, "ask", spy)
    await club.wait(61)
    assert asked == {(Urgency.LAST, club.guild.id), (Urgency.LAST, elsewhere.id)}
    assert "af:daily-today" in controls(day_posts(club, there)[1])


async def test_a_post_that_nobody_answered_stops_asking_for_a_first_player(club):
    await finish_daily(club, club.ann)
    for day in (2, 3, 4):
        await down_until(club, 1, day, 9)
    assert "Be the first today" not in text(day_posts(club)[-1])


async def test_yesterdays_post_dares_nobody_while_its_date_is_still_open_in_the_west(club):
    there, bob = await server_in(club, "America/Los_Angeles", club.bob)
    await in_zone(club, "Asia/Tokyo")
    await wait_until(club, 1, 1, 9)
    await finish_daily(club, bob, there)
    await finish_daily(club, club.ann)
    await wait_until(club, 1, 1, 23, 30)
    assert ["same for everyone" in text(post) for post in day_posts(club)] == [False, True]


async def test_no_reminder_is_promised_to_someone_whose_notices_are_off(club):
    await finish_daily(club, club.ann)
    await club.players.prefer(club.ann.id, notices="never")
    assert "notices are off" in club.said(await club.click(club.ann, *day_posts(club), "🔔 Remind me"))


async def test_the_post_does_not_go_to_a_deleted_club_channel_or_follow_a_member_into_a_thread(club):
    home = club.guild.create_text_channel("home")
    await club.slash(club.mod, "fives-admin club", home)
    club.backend.delete_channel(home.id)
    await club.settle()
    await finish_daily(club, club.ann)
    await open_daily(club, club.bob, club.thread())
    await wait_until(club, 1, 2, 9)
    assert len(day_posts(club)) == 2
