"""The daily through the real cogs. The simulated clock starts at midnight UTC on 1 January 2026."""

import hashlib
import json
import re
from dataclasses import replace
from zoneinfo import ZoneInfo

import pytest

from bot.features.daily import rules as daily_rules
from bot.features.deals.candidate import COMPUTER, Candidate
from bot.tables.worker import Unavailable, Worker
from tests.support import simulated
from tests.support.club import EPHEMERAL, cards_in, controls, has_picture, text
from tests.support.daily import first_five, offered, open_daily, play_daily, play_deal, play_out

HOUR, DAY = 3600, 24 * 3600
quick = pytest.mark.usefixtures("quick_daily")


def lines_of(club, member):
    return [json.loads(row[0]) for row in club.sql("SELECT lines FROM attempts WHERE user_id = ?", member.id)]


def days(club):
    return club.sql("SELECT day, closed FROM deal_sets WHERE day IS NOT NULL ORDER BY id")


async def board(club, member, channel=None):
    return club.answer(await club.slash(member, "leaderboard", channel, by="daily"))


async def test_the_first_use_shuffles_and_starts_and_equal_moves_meet_equal_answers(
    club, real_workers, monkeypatch
):
    monkeypatch.setattr(daily_rules, "choose_deals", first_five)
    assert not club.sql("SELECT * FROM deal_sets")
    screen = await open_daily(club, club.ann)
    assert "Shuffling" in str([request.json for request in club.env.http_requests])
    assert screen.flags & EPHEMERAL
    assert has_picture(screen)
    await play_deal(club, club.ann, screen)
    assert club.sql("SELECT count(*) FROM deal_sets WHERE ends_at IS NULL") == [(1,)]

    await club.crash()
    await club.players.prefer(club.bob.id, pictures=False)
    await play_deal(club, club.bob, club.answer(await club.slash_in_dm(club.bob, "daily")))
    assert lines_of(club, club.bob) == lines_of(club, club.ann)


@quick
async def test_it_takes_no_table_and_carries_on_from_the_same_card_anywhere(club):
    live = await club.start()
    screen = club.answer(await club.click(club.ann, club.table(), "af:daily"))
    assert screen.flags & EPHEMERAL
    assert "someone else" in club.said(await club.click(club.ann, club.table(), offered(screen)[0]))
    for _ in range(2):
        await club.click(club.ann, screen, offered(screen)[0])
    await club.restart()
    again = club.answer(await club.slash_in_dm(club.ann, "daily"))
    assert (text(again), controls(again)) == (text(screen), controls(screen))
    assert club.live().table.id == live.table.id


@quick
async def test_a_double_or_stale_click_plays_nothing_and_redraws(club):
    old, screen = await open_daily(club, club.ann), await open_daily(club, club.ann)
    stand, beg = offered(screen)
    clicks = [simulated.raw_click(club.env, club.ann, screen, key) for key in (stand, beg)]
    await club.settle()
    assert ["earlier turn" in text(club.answer(click)) for click in clicks] == [False, True]
    card = offered(screen)[0].rsplit(":", 1)[1]
    for key in (f"af:daily-move:1:0:{card}", "af:daily-next:1"):
        assert "earlier turn" in club.said(await club.click(club.ann, old, key))
    assert "Not now" in club.said(await club.click(club.ann, old, "af:daily-move:1:1:beg"))
    assert lines_of(club, club.ann) == [[["stand"]]]
    assert offered(old) == offered(screen)


@quick
async def test_a_failed_search_changes_nothing_and_no_weaker_player_stands_in(club, monkeypatch):
    async def fail(*_):
        raise Unavailable

    screen = await open_daily(club, club.ann)
    monkeypatch.setattr(Worker, "run", fail)
    assert "Ask again" in club.said(await club.click(club.ann, screen, "Beg"))
    assert lines_of(club, club.ann) == [[[]]]


@quick
async def test_no_secret_or_unseen_card_is_shown_until_the_day_is_closed(club):
    screen = await open_daily(club, club.ann)
    assert not re.search("[0-9a-f]{64}", text(screen))
    shown = re.search("[0-9a-f]{64}", club.said(await club.click(club.ann, screen, "More")))[0]
    ((secret,),) = club.sql("SELECT secret FROM deal_sets WHERE id = 1")
    theirs = set(Candidate(secret, 0).after().deal.hands[COMPUTER])
    await club.click(club.ann, screen, "Stand")
    assert not cards_in(screen) & theirs
    assert "Finish" in club.said(await club.click(club.ann, screen, "af:daily-review:1"))
    await club.click(club.ann, club.answer(await club.slash(club.ann, "privacy")), "Export")
    (file,) = (blob for blob in club.backend.cdn._blobs.values() if blob.startswith(b"{"))
    assert [json.loads(one["lines"]) for one in json.loads(file)["attempts"]] == [[["stand"]]]
    assert secret.hex() not in file.decode() + "".join(club.log.lines)

    await club.wait(DAY + HOUR - 60)
    assert "stay secret" in club.said(await club.click(club.ann, screen, "af:daily-deals:1"))
    await club.wait(120)
    unveiled = club.answer(await club.click(club.ann, screen, "af:daily-deals:1"))
    assert hashlib.sha256(bytes.fromhex(re.search(r"Secret (\w+)", text(unveiled))[1])).hexdigest() == shown
    assert cards_in(club.answer(await club.click(club.ann, unveiled, "af:duplicate-deal:1", ["1"]))) >= theirs


@quick
async def test_an_attempt_may_be_finished_for_an_hour_after_midnight(club):
    await club.players.prefer(club.ann.id, pictures=False, auto_play=True)
    _, late = await open_daily(club, club.ann), await open_daily(club, club.bob)
    await club.wait(DAY + HOUR / 2)
    assert "2026-01-02" in text(await open_daily(club, club.cat))
    assert "2026-01-01" in text(await play_out(club, club.ann, await open_daily(club, club.ann)))
    assert "2026-01-02" in text(await open_daily(club, club.ann))
    await club.wait(HOUR / 2)
    assert "no longer" in club.said(await club.click(club.bob, late, "Stand"))
    yesterday = text(club.answer(await club.click(club.ann, await board(club, club.ann), "Yesterday")))
    assert "Ann" in yesterday
    assert "Bob" not in yesterday


@quick
async def test_one_attempt_is_shared_once_and_listed_only_where_it_was_opened(club):
    elsewhere = club.env.create_guild("Elsewhere")
    there, ann_there = elsewhere.create_text_channel("cards"), elsewhere.add_member(club.ann.user)
    screen = await play_daily(club, club.ann)
    assert "Ann" not in text(await board(club, ann_there, there))
    screen_there = await open_daily(club, ann_there, there)
    assert text(screen_there) == text(screen)
    assert "Ann" in text(await board(club, ann_there, there))
    assert not club.sql("SELECT * FROM totals")

    club.env.inject_error("POST", "/webhooks/*", status=403, code=50013)
    await club.click(club.ann, screen, "Share")
    assert len(club.public()) == 1  # the day's post
    for _ in range(2):
        simulated.raw_click(club.env, club.ann, screen, "af:daily-share:1")
    await club.settle()
    assert "already" in club.said(await club.click(ann_there, screen_there, "Share"))
    (shared,) = (each for each in club.public() + club.public(there) if " made " in text(each))
    assert [part["label"] for part in controls(shared).values()] == ["Play"]
    assert re.fullmatch("[⭐🟩🟡🔻]{5} [^\n♠♥♦♣]+", text(shared))

    await club.players.prefer(club.ann.id, listed=False)
    assert "Ann" not in text(await board(club, club.bob))


@quick
async def test_erasing_oneself_gives_no_second_attempt_and_leaves_nothing(club):
    await open_daily(club, club.ann)
    await club.click(club.ann, club.answer(await club.slash(club.ann, "privacy")), "af:erase-confirmed")
    assert not club.sql("SELECT user_id FROM attempts UNION SELECT user_id FROM set_players")
    assert "only one" in text(await open_daily(club, club.ann))
    await club.wait(DAY + HOUR + 1)
    assert not club.sql("SELECT * FROM spent_attempts")
    assert offered(await open_daily(club, club.ann))


@quick
async def test_days_turn_by_themselves_after_a_week_down_and_a_change_of_zone(club):
    await open_daily(club, club.ann)
    await club.restart(down_for=7 * DAY)
    assert days(club) == [("2026-01-01", 1), ("2026-01-08", 0)]
    club.settings = replace(club.settings, timezone=ZoneInfo("America/Los_Angeles"))
    await club.restart()
    assert "2026-01-07" in text(await open_daily(club, club.bob))
    await club.wait(DAY + 10 * HOUR)
    assert sorted(days(club))[1:] == [("2026-01-07", 1), ("2026-01-08", 1), ("2026-01-09", 0)]


@quick
async def test_the_board_is_reached_from_the_leaderboard_and_turns_its_pages(club):
    await open_daily(club, club.ann)
    club.sql("UPDATE attempts SET total = -5")
    for user in range(1, 12):
        club.sql("INSERT INTO attempts (set_id, user_id, total) VALUES (1, ?, ?)", user, user)
        club.sql("INSERT INTO set_players VALUES (?, 1, ?, ?, '')", club.guild.id, user, f"P{user}")
    page = club.answer(await club.slash(club.ann, "leaderboard"))
    await club.click(club.ann, page, "Daily")
    assert text(page).endswith("`10.` **P2** · +2\nYour place: `12.` **Ann** · −5")
    await club.click(club.ann, page, "Next")
    assert text(page).endswith(":R>\n`11.` **P1** · +1\n`12.` **Ann** · −5")
    await club.click(club.ann, page, "Games")
    assert "## Leaderboard" in text(page)
