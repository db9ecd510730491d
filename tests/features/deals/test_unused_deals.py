"""Deals of which nobody has seen a card are used again, and nothing of their first use leads to them."""

import re

import pytest

from bot.club.daily import choosing
from bot.features.daily import rules as daily_rules
from tests.features.tournaments.test_duplicate import hold, post, sit
from tests.support.club import text
from tests.support.daily import challenge, finish_daily, first_five, other_posts
from tests.support.tournaments import confirmed


@pytest.fixture
def chosen(monkeypatch):
    """The secret of every choosing of five deals."""
    secrets = []
    for module in (daily_rules, choosing):
        monkeypatch.setattr(
            module, "choose_deals", lambda *given: secrets.append(given[0]) or first_five(*given)
        )
    return secrets


def hash_in(message):
    return re.search("[0-9a-f]{64}", text(message))[0]


@pytest.mark.parametrize("way", ["Withdraw", "Decline"])
async def test_a_challenge_that_is_called_off_unseen_costs_no_choosing_and_shows_nothing(club, chosen, way):
    last = await finish_daily(club, club.ann)
    for friend in (club.bob, club.cat, club.dan):
        await challenge(club, club.ann, friend, last)
        await club.click(club.ann if way == "Withdraw" else friend, other_posts(club)[-1], way)
    assert len(chosen) == 3  # the day's, the first challenge's, and the spare that replaced it
    for old in ("af:daily-deals:2", "af:daily-deal:2:1", "af:challenge-play:2"):
        assert not re.search("Secret|[♠♥♦♣]", club.said(await club.click(club.ann, last, old)))
    assert club.sql("SELECT count(*) FROM deal_sets WHERE secret = ?", chosen[1]) == [(1,)]


async def test_a_challenge_whose_sender_has_seen_a_card_is_never_dealt_again(club, chosen):
    sent = await challenge(club, club.ann, club.bob, await finish_daily(club, club.ann))
    await club.click(club.ann, sent, "Play")
    await club.click(club.ann, sent, "Withdraw")
    assert club.sql("SELECT closed FROM deal_sets WHERE secret = ?", chosen[1]) == [(True,)]


async def test_a_challenge_that_a_restored_backup_ends_is_never_dealt_again(club, chosen):
    await challenge(club, club.ann, club.bob, await finish_daily(club, club.ann))
    await club.restart(meanwhile=lambda: club.sql("UPDATE deal_sets SET ends_at = 0 WHERE id = 2"))
    assert club.sql("SELECT closed FROM deal_sets WHERE secret = ?", chosen[1]) == [(True,)]


async def test_a_duplicate_that_is_cancelled_unseen_leaves_its_deals_to_the_next_of_its_size(club, chosen):
    hashes = []
    for deals in (5, 6, 5):
        await hold(club, deals=deals, computers=1)
        hashes.append(hash_in(post(club)))
        assert "**1 has finished:** Computer 1" in text(post(club))
        await confirmed(club, "Cancel", post(club))
    assert (hashes[0] == hashes[2] != hashes[1], len(set(chosen))) == (True, 2)
    assert "Secret" not in club.said(await club.click(club.mod, post(club), "af:daily-deals:1"))


@pytest.mark.parametrize("erased", [False, True])
async def test_a_duplicate_of_which_someone_has_seen_a_card_is_never_dealt_again(club, chosen, erased):
    await hold(club)
    seen = hash_in(post(club))
    await sit(club, club.ann)
    if erased:
        await club.erase(club.ann)
    await confirmed(club, "Cancel", post(club))
    await hold(club)
    assert hash_in(post(club)) != seen
