"""Removing or excluding an entrant costs nobody else a place, and whoever it bears on is told."""

import random

import pytest

from bot.engine import Rules
from bot.features.tournaments import standings
from bot.features.tournaments.store import Close, Decision, Entrant, Pairing, Plan, Status, System, Tournament
from bot.store.people import Name
from tests.features.tournaments.test_duplicate import hold, sit
from tests.features.tournaments.test_duplicate import post as duplicates_post
from tests.support.club import menu, text
from tests.support.daily import play_deal
from tests.support.tournaments import (
    announce,
    begin,
    choose,
    confirmed,
    letters,
    people,
    points,
    showing,
    thread_of,
)


def played_at_random(system, rng):
    field = [*range(1, rng.choice((2, 4, 6)) + 1)]
    scores = {n: tuple(rng.randint(-3, 3) for _ in range(5)) for n in field}
    entrants = {n: Entrant(n, n, Name(str(n)), Status.IN, scores=scores[n]) for n in field}
    pairings = []
    for round_ in range(1, 4) if system is System.SWISS else ():
        rng.shuffle(field)
        for pair in zip(field[::2], field[1::2], strict=True):
            pairings.append(Pairing(len(pairings), round_, 1, *pair, rng.choice([*Decision])))
    plan = Plan(1, 1, "Cup", Rules(), 0, None, 0, None, system)
    return Tournament(1, plan, 3, Close.PLAYED, 0, entrants, pairings)


@pytest.mark.parametrize("system", System)
def test_taking_out_anyone_leaves_everyone_else_their_score_and_their_place_or_a_better(system):
    rng = random.Random(1)
    for cup in (played_at_random(system, rng) for _ in range(100)):
        before = {line.entrant: line for line in standings.table_of(cup)}
        for cheat in cup.entrants:
            after = standings.table_of(standings.if_removed(cup, cheat))
            assert (len(after), after[0].place) == (len(before) - 1, 1)
            for line in after:
                assert line.place <= before[line.entrant].place
                alone_in_a_duplicate = cup.is_duplicate and len(after) == 1
                assert line.points == (100 if alone_in_a_duplicate else before[line.entrant].points)


async def duplicate_for_two(club):
    """Ann wins every deal."""
    await hold(club)
    for member in (club.ann, club.bob):
        await play_deal(club, member, await sit(club, member))
    for member, score in ((club.ann, 5), (club.bob, 1)):
        club.sql("UPDATE attempts SET scores = ? WHERE user_id = ?", f"[{score}]", member.id)
    await confirmed(club, "Close now", duplicates_post(club))


async def test_excluding_the_loser_of_a_duplicate_for_two_leaves_the_champion_as_they_were(club, quick_daily):
    await duplicate_for_two(club)
    await club.slash(club.mod, "fives-admin exclude", player=club.bob)
    podium = text(showing(club, "🏆")[0])
    assert ("Ann wins Cup" in podium, "20.0%" in podium, "Bob" in podium) == (True, True, False)
    assert "1 tournament title" in club.said(await club.slash(club.ann, "stats"))
    assert sum("champion" in letter for letter in letters(club, club.ann)) == 1


async def test_removing_the_champion_passes_the_title_on_and_tells_them_both(club, quick_daily):
    await duplicate_for_two(club)
    manage = club.answer(await club.click(club.mod, duplicates_post(club), "Manage"))
    await club.click(club.mod, manage, menu(manage, "choose-entrant"), ["1"])
    await club.click(club.mod, manage, "Remove")
    assert all(part in text(showing(club, "🏆")[0]) for part in ("Bob wins Cup", "**20.0%**"))
    assert "You are the champion" in letters(club, club.bob)[-1]
    assert any("no longer the champion" in letter for letter in letters(club, club.ann))
    by_deal = club.said(await club.click(club.bob, showing(club, "🏆")[0], "See the deals"))
    assert (by_deal.count("**100%**"), by_deal.count("**0%**")) == (1, 4)


async def test_an_entrant_who_is_removed_or_excluded_is_told(club):
    await announce(club, club.ann, club.bob, club.cat)
    await club.click(club.mod, await choose(club, "choose-entrant", "Ann"), "Remove")
    await club.slash(club.mod, "fives-admin exclude", player=club.bob)
    told = [["removed you" in each for each in letters(club, who)] for who in (club.ann, club.bob, club.cat)]
    assert told == [[True], [True], []]


async def test_an_entrant_whose_opponent_is_removed_before_they_could_move_is_placed(club):
    (live,) = await begin(club, club.ann, club.bob, club.cat, rounds=1)
    cheat, other = people(club, live)
    await club.click(club.mod, await choose(club, "choose-entrant", cheat.name), "Remove")
    assert f"{other.name} wins Cup" in text(showing(club, "🏆")[0])


async def test_voiding_a_forfeited_game_takes_its_point_from_the_standings(club):
    (live,) = await begin(club, club.ann, club.bob, club.cat)
    quitter, other = people(club, live)
    await club.leave(quitter, thread_of(club, live))
    assert points(club)[other.name] == "1"
    await club.click(club.mod, club.answer(await club.slash(club.mod, "fives-admin void", game=1)), "Void")
    assert points(club)[other.name] == "0"
