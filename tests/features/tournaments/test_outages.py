"""Time for which the bot was down costs nobody a tournament or a streak."""

import re
from datetime import UTC, datetime

import pytest

from tests.features.tournaments.test_duplicate import hold, sit
from tests.support.club import text
from tests.support.daily import finish_daily
from tests.support.tournaments import (
    announce,
    begin,
    games,
    letters,
    move,
    points,
    post,
    quick_round,
    showing,
    start_now,
)

HOUR = 3600


def stamp(*moment):
    return f"<t:{datetime(*moment, tzinfo=UTC).timestamp():.0f}:F>"


async def down_until(club, *moment):
    await club.restart(down_for=club.seconds_until(*moment))


@pytest.mark.parametrize(("weekly", "day"), [(False, 2), (True, 8)])
async def test_a_tournament_whose_time_passed_in_an_outage_is_put_off_and_its_entrants_told(
    club, weekly, day
):
    entrants = club.ann, club.bob, club.cat
    await announce(club, *entrants, starts="20:00", weekly=weekly)
    await down_until(club, 2026, 1, 2, 3)
    assert not games(club)
    await club.crash()
    new_time = stamp(2026, 1, day, 20)
    assert new_time in text(post(club))
    assert [[new_time in letter for letter in letters(club, each)] for each in entrants] == [[True]] * 3
    await down_until(club, 2026, 1, day, 20, 14)
    assert len(games(club)) == 1, "up to a quarter of an hour late, it starts"


async def test_an_outage_between_rounds_puts_off_the_next_until_a_moderator_starts_it(club):
    await begin(club, club.ann, club.bob, club.cat)
    await quick_round(club)
    await club.restart(down_for=7 * HOUR)
    assert not games(club)
    assert f"goes on {stamp(2026, 1, 2)}" in text(post(club))
    assert "was interrupted" in letters(club, club.ann)[-1]
    await start_now(club)
    assert len(games(club)) == 1
    assert "interrupted" not in text(post(club))


@pytest.mark.parametrize("moves", [0, 1, 3])
async def test_a_game_whose_players_left_in_an_outage_is_played_again_and_forfeited_by_neither(club, moves):
    (live,) = await begin(club, club.ann, club.bob, club.cat, target=31)
    for _ in range(moves):
        await move(club, live)
    await club.restart(down_for=7 * HOUR)
    await club.wait(600)
    assert "withdrawn" not in text(post(club))
    assert (sorted(points(club).values()), showing(club, "made no move")) == (["0", "0", "1"], [])
    await down_until(club, 2026, 1, 2, 0, 1)
    assert [again.table.people for again in games(club)] == [live.table.people]


async def test_an_outage_before_the_start_excuses_nobody_who_stays_away(club):
    await announce(club, club.ann, club.bob, club.cat, starts="20:00", target=31)
    await down_until(club, 2026, 1, 1, 20, 1)
    await club.wait(400)
    assert showing(club, "made no move")


async def test_a_duplicates_entrants_are_told_once_that_an_outage_has_moved_its_close(club, quick_daily):
    await hold(club, days=3)
    await sit(club, club.ann)
    await club.restart(down_for=7 * HOUR)
    await club.crash()
    new_close = re.search(r"Closes (<t:\d+:F>)", text(showing(club, "Duplicate, ")[-1]))[1]
    assert new_close != stamp(2026, 1, 4)
    assert [f"now closes {new_close}" in letter for letter in letters(club, club.ann)] == [True]


@pytest.mark.parametrize(("back_at", "streak"), [(23, "2 days"), (6, "1 day")])
async def test_a_streak_outlasts_a_day_that_was_mostly_outage(club, quick_daily, back_at, streak):
    await finish_daily(club, club.ann)
    await down_until(club, 2026, 1, 1, 23, 30)
    await down_until(club, 2026, 1, 2, back_at)
    await club.wait(club.seconds_until(2026, 1, 3, 2))
    assert f"Streak: **{streak}**" in text(await finish_daily(club, club.ann))
