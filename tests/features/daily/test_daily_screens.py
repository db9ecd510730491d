"""What the daily's screens say around midnight, of par, and of a deal that is over."""

import re

import pytest

from tests.support.club import text
from tests.support.daily import finish_daily, open_daily, play_deal, skip_to_the_end

pytestmark = pytest.mark.usefixtures("quick_daily")


async def board(club, member, span="Today"):
    page = club.answer(await club.slash(member, "leaderboard", by="daily"))
    return club.answer(await club.click(member, page, span))


async def test_a_daily_begun_before_midnight_says_when_it_closes(club):
    assert "closes" not in text(await open_daily(club, club.bob))
    await club.restart(down_for=club.seconds_until(2026, 1, 1, 23, 50))
    late = await open_daily(club, club.ann)
    closes_at = club.env.now().timestamp() + club.seconds_until(2026, 1, 2, 1)
    assert f"closes <t:{closes_at:.0f}:R>" in text(late)


async def test_after_midnight_yesterdays_result_keeps_its_board_and_its_share(club):
    late = await open_daily(club, club.ann)
    await club.restart(down_for=club.seconds_until(2026, 1, 2, 0, 20))
    await skip_to_the_end(club, club.ann, late)
    shown = club.said(await club.click(club.ann, late, "Board"))
    assert "2026-01-01\n`1.` **Ann**" in shown
    again = club.answer(await club.click(club.ann, await board(club, club.ann, "Yesterday"), "My result"))
    await club.click(club.ann, again, "Share")
    assert "daily of 2026-01-01" in text(club.public()[-1])


@pytest.mark.parametrize(
    ("hour", "listed", "told"), [(23, True, True), (24, True, False), (23, False, False)]
)
async def test_a_daily_finished_by_dm_offers_a_board_only_to_one_who_can_join_it(club, hour, listed, told):
    await club.players.prefer(club.ann.id, listed=listed)
    screen = club.answer(await club.slash_in_dm(club.ann, "daily"))
    await club.restart(down_for=(hour + 0.5) * 3600)
    assert ("join its board" in text(await skip_to_the_end(club, club.ann, screen))) == told


async def test_play_todays_deals_todays_cards_while_yesterdays_are_unfinished(club):
    await open_daily(club, club.ann)
    await club.restart(down_for=club.seconds_until(2026, 1, 2, 0, 20))
    assert "2026-01-02" in club.said(await club.click(club.ann, await board(club, club.ann), "Play today's"))
    assert re.findall(r"The daily, ([\d-]+)", club.said(await club.slash(club.ann, "games"))) == [
        "2026-01-01",
        "2026-01-02",
    ]


async def test_todays_par_follows_from_nothing_that_someone_who_has_not_played_can_see(club):
    async def seen_by_bob():
        pages = [await board(club, club.bob, span) for span in ("Today", "Month")]
        return [*map(text, pages), club.said(await club.slash(club.bob, "stats", player=club.ann))]

    await finish_daily(club, club.ann)
    before = await seen_by_bob()
    club.sql("UPDATE deal_sets SET par = par + 7")
    assert await seen_by_bob() == before
    await club.restart(down_for=25 * 3600)
    assert "**Ann**" in text(await board(club, club.bob, "Month"))


async def test_a_replay_adds_up_with_its_gift_point_and_puts_each_bid_on_its_own_side(club):
    screen = await open_daily(club, club.ann)
    await club.click(club.ann, screen, "Beg")
    await play_deal(club, club.ann, screen)
    assert "a gift" in text(screen)
    await club.restart(down_for=25 * 3600)
    deals = club.answer(await club.click(club.ann, await board(club, club.ann, "Yesterday"), "See the deals"))
    await club.click(club.ann, deals, "af:duplicate-deal:1", ["1"])
    heading, *rows = text(deals).split("```")[1].strip().split("\n")
    own = [row[: heading.index("Par")].strip().replace("−", "-") for row in rows]
    *gains, total = (int(number) for cell in own for number in re.findall(r" ([-+]?\d+)$", cell))
    assert sum(gains) == total
    assert own[0] == "beg→give +1"


async def test_a_share_that_discord_refuses_says_so_and_can_be_made_again(club):
    last = await finish_daily(club, club.ann)
    club.env.inject_error("POST", "/webhooks/*", status=403, code=50013)
    assert "nothing was shared" in club.said(await club.click(club.ann, last, "Share"))
    await club.click(club.ann, last, "Share")
    assert "Ann made" in text(club.public()[-1])
