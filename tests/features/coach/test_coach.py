"""Trying mistakes again, the trend of reviews, and the ladder."""

import re

import pytest

from bot.ai import LEVELS
from bot.ai.review import review
from bot.features.coach import store as coach_store
from bot.features.coach.screens import trend
from bot.features.coach.store import Reviewed
from bot.features.deals.candidate import Candidate
from bot.store import people
from bot.tables import thinker
from bot.ui.words import ENGLISH
from tests.support.club import button, cards_in, controls, has_picture, text
from tests.support.daily import play_daily
from tests.support.scenes import play_alone, win, without_pictures


@pytest.fixture
def reviews_made(monkeypatch):
    """What each review found."""
    made = []

    def noted(*arguments):
        made.append(review(*arguments))
        return made[-1]

    monkeypatch.setattr(thinker, "review", noted)
    return made


def stored(club):
    return [club.sql(f"SELECT * FROM {table}") for table in ("results", "placings", "log", "attempts")]


async def attempt(club, page, mistake, move):
    (key,) = (key for key in controls(page) if key.startswith("af:try:") and key.endswith(f":{move}"))
    assert key.split(":")[4] == str(mistake.index)
    await club.click(club.ann, page, key)
    return text(page)


async def test_each_mistake_of_a_lost_game_is_corrected_in_turn(club, reviews_made):
    await club.players.prefer(club.ann.id, pictures=False)
    await club.start(club.ann, computers=1, target=31)
    await play_alone(club, well=False)
    await club.players.prefer(club.ann.id, pictures=True)
    before, page = stored(club), club.answer(await club.click(club.ann, club.table(), "Review"))
    (found,) = reviews_made
    assert len(found.mistakes) == len(re.findall(r"Better: \|\|.+?\|\|", text(page))) > 1
    await club.click(club.ann, page, "Try again")
    for mistake in found.mistakes:
        view = mistake.view
        offered = [key for key, part in controls(page).items() if not part.get("disabled")]
        assert {key.split(":")[5] for key in offered if key.startswith("af:try:")} == set(view.legal)
        assert has_picture(page)
        assert "Find a better move" in text(page)
        assert "❌" in await attempt(club, page, mistake, mistake.played)
        assert "✅" in await attempt(club, page, mistake, mistake.better)
        replay = club.answer(await club.click(club.ann, page, "See in the replay"))
        assert f"hand {view.hand_number}" in text(replay).splitlines()[0]
        assert (f"trick {len(view.tricks) + 1}" in text(replay).splitlines()[0]) == (view.phase == "play")
        assert cards_in(replay) >= set(view.hand)
        await club.click(club.ann, page, "Back to" if mistake is found.mistakes[-1] else "Next mistake")
    assert "## Review of game 1" in text(page)
    assert (stored(club), len(reviews_made)) == (before, 1)

    await club.restart()
    await club.click(club.ann, page, "Try again")
    assert "✅" in await attempt(club, page, found.mistakes[0], found.mistakes[0].better)
    assert reviews_made == [found, found]
    for key in (f"af:try-again:game:1:{found.mistakes[0].index}", "af:see-move:game:1:0"):
        assert "did not play" in club.said(await club.click(club.bob, club.table(), key))

    rate = f"**{found.given_away / found.judged:.2f}** in 1 review so far"
    assert rate in club.said(await club.slash(club.ann, "stats"))
    assert "given away" not in club.said(await club.slash(club.bob, "stats", player=club.ann))
    assert (await club.registry.database.read(people.export, club.ann.id))["reviews"][0]["subject"] == 1
    await club.click(club.ann, club.answer(await club.slash(club.ann, "privacy")), "af:erase-confirmed")
    await club.registry.database.write(
        coach_store.keep, club.ann.id, "game", 1, Reviewed(1, 1), 0
    )  # a late one
    assert club.sql("SELECT * FROM reviews") == []


async def test_a_daily_is_tried_again_at_once_and_replayed_only_when_it_closes(
    club, quick_daily, reviews_made
):
    page = club.answer(await club.click(club.ann, await play_daily(club, club.ann, pick=-1), "Review"))
    mistake = reviews_made[0].mistakes[0]
    see = f"af:see-move:deals:1:{mistake.index}"
    assert see not in controls(page)
    await club.click(club.ann, page, "Try again")
    assert "✅" in await attempt(club, page, mistake, mistake.better)
    assert not cards_in(club.answer(await club.click(club.ann, page, see)))
    assert "in 1 review so far" in club.said(await club.slash(club.ann, "stats"))
    await club.restart(down_for=26 * 3600)
    await club.click(club.ann, page, "Back to")
    ((secret,),) = club.sql("SELECT secret FROM deal_sets WHERE id = 1")
    hands = Candidate(secret, mistake.view.hand_number - 1).after().deal.hands
    assert cards_in(club.answer(await club.click(club.ann, page, see))) >= {*hands[0], *hands[1]}


def test_the_trend_weighs_each_review_by_its_decisions():
    told = trend(ENGLISH, [Reviewed(10, 5), Reviewed(30, 6), Reviewed(10, -1)])
    assert "**0.12** over your last 2 reviews · 0.50 over the 1 before it" in told
    assert "0.50 → 0.20 → 0.00" in told


async def test_the_first_win_without_hints_is_marked_once_and_leads_to_the_next_level(club, deal):
    await without_pictures(club)
    assert "A win with hints" in await win(club, deal, "easy", first=lambda: club.slash(club.ann, "hint"))
    assert not any(key.startswith("af:next-level") for key in controls(club.table()))
    assert "A first win on easy" in await win(club, deal, press="Rematch")
    await club.restart()
    assert button(club.table(), "Next level: normal") == "af:next-level:2"
    climbed = await win(club, deal, press="Next level")
    assert "A first win on normal" in climbed
    assert "first win" not in await win(club, deal, press="Rematch")
    await club.start(club.ann, computers=1, level="normal")
    await club.move()
    await club.leave(club.ann)
    for member in (club.ann, club.bob):
        told = club.said(await club.slash(member, "stats", player=club.ann))
        assert (
            "✅ easy: won 1 of 1 · with hints, 1 of 1\n✅ normal: won 2 of 3\n⬜ hard: not played yet" in told
        )
    assert "no higher level" in await win(club, deal, LEVELS[-1])


async def test_a_game_between_people_is_no_rung(club):
    await club.start()
    await club.finish()
    assert "Against the computer" not in club.said(await club.slash(club.ann, "stats"))
