"""A row of one server's club that cannot be read is logged once and set aside, and all else goes on."""

import pytest

from tests.support.club import text
from tests.support.daily import challenge, finish_daily
from tests.support.tournaments import announce, games, post, showing

DAMAGE = {
    "a tournament's rules": "UPDATE tournaments SET rules = '{' WHERE id = 1",
    "a tournament's time": "UPDATE tournaments SET starts_at = 'soon' WHERE id = 1",
    "an offer's clock": "UPDATE seeks SET clock = 'sundial'",
    "an offer's end": "UPDATE seeks SET until = 'soon'",
    "a club's month": "UPDATE clubs SET month = 'May'",
    "a post's kind": "UPDATE posts SET kind = 'poster' WHERE kind = 'seek'",
}


def complaints(club):
    return [line for line in club.log.lines if "could not be loaded" in line]


@pytest.mark.parametrize("damage", DAMAGE)
async def test_the_other_steps_and_posts_go_on_even_in_that_server(club, damage):
    await club.slash(club.mod, "fives-admin club")
    await announce(club, name="Old", starts="in 48h")
    await club.slash(club.dan, "find", clock="slow")
    await announce(club, club.ann, club.bob, club.cat, starts="in 5m")
    club.log.expected = "could not be loaded"
    await club.restart(meanwhile=lambda: club.sql(DAMAGE[damage]))
    logged = complaints(club)
    await club.wait(301)
    assert len(games(club)) == 1
    assert "Round 1 of 3" in text(post(club))
    assert "1 game under way" in text(*showing(club, "All Fives club"))
    assert "Cup" in club.said(await club.slash(club.mod, "tournament"))
    assert "on the list" in club.said(await club.slash(club.mod, "find"))
    assert complaints(club) == logged != []


@pytest.mark.parametrize("damage", ["deals = '['", "ends_at = 'soon'"])
async def test_a_damaged_challenge_stops_neither_another_nor_its_players_daily(club, quick_daily, damage):
    last = await finish_daily(club, club.ann)
    for friend in (club.bob, club.cat):
        await challenge(club, club.ann, friend, last)
    club.log.expected = "could not be loaded"
    club.sql(f"UPDATE deal_sets SET {damage} WHERE id = 2")
    assert "Challenge: Cat" in club.said(await club.slash(club.ann, "games"))
    assert "Total" in club.said(await club.slash(club.ann, "daily"))
    await club.restart(meanwhile=lambda: club.sql("UPDATE deal_sets SET ends_at = 0 WHERE id = 3"))
    assert "not accepted in time" in text(club.public()[-1])
    assert len(complaints(club)) == 1
