"""What a tournament tells its entrants, and whom it places."""

import pytest

from bot.features.tournaments import director
from tests.support.club import text
from tests.support.scenes import leave, offers
from tests.support.tournaments import (
    announce,
    begin,
    choose,
    games,
    move,
    people,
    play_out,
    points,
    post,
    quick_round,
    showing,
    start_now,
    thread_of,
)

OPEN_DM = "/users/@me/channels"


def dms_opened(club):
    return sum(request.path == OPEN_DM for request in club.env.http_requests)


def final_hands(club, live):
    return [next(dm for dm in club.dms(each) if offers(dm, "replay")) for each in people(club, live)]


async def test_join_opens_the_dm_and_says_then_if_it_is_closed_so_that_the_start_opens_none(club):
    club.close_dms(club.cat)
    await announce(club, club.ann, club.bob)
    assert "hands will come here" in text(*club.dms(club.ann))
    assert not [note for note in club.privately(club.ann) if "could not" in text(note)]
    assert "could not send you a DM" in club.said(await club.click(club.cat, post(club), "Join"))
    await club.restart()
    await start_now(club)
    assert (len(games(club)), dms_opened(club)) == (1, 3)


async def test_when_discord_opens_no_dm_an_entrant_is_called_to_their_table_and_their_hand_follows(club):
    club.env.inject_error("POST", OPEN_DM, status=400, code=40003, times=None)
    (live,) = await begin(club, club.ann, club.bob, club.cat)
    await club.wait(10)
    called = {user for note in club.public(thread_of(club, live)) for user in note.ping_user_ids}
    assert called == set(live.table.people)
    club.backend.faults.clear()
    await club.wait(30)
    await move(club, live)
    assert live.move_number == 1


async def test_when_a_moderator_decides_a_game_its_players_do_not_read_that_it_had_no_result(club):
    one, other = await begin(club)
    (first, second), (_, removed) = people(club, one), people(club, other)
    await club.click(club.mod, await choose(club, "choose-game", first.name), second.name)
    await club.click(club.mod, await choose(club, "choose-entrant", removed.name), "Remove")
    for live in (one, other):
        for message in (club.table(thread_of(club, live)), *final_hands(club, live)):
            assert "without a result" not in text(message)
            assert "who has its point" in text(message)


async def test_abort_says_that_it_loses_the_round_and_so_it_does(club):
    (live,) = await begin(club, club.ann, club.bob, club.cat)
    quitter, other = people(club, live)
    asked = await leave(club, quitter, "Abort", thread_of(club, live))
    assert "nobody wins or loses" not in asked
    assert "you lose this round" in asked
    assert (points(club)[quitter.name], points(club)[other.name]) == ("0", "1")


async def test_a_game_that_the_rounds_time_ends_says_why_it_stopped_short(club, monkeypatch):
    monkeypatch.setattr(director, "round_seconds", lambda target: 0)
    (live,) = await begin(club, club.ann, club.bob, club.cat, target=61)
    await play_out(club, live)
    for message in (club.table(thread_of(club, live)), *final_hands(club, live)):
        assert "time was up" in text(message)


async def test_a_person_named_as_a_computer_is_told_from_it(club):
    await announce(club, club.member("mimic", nick="Computer 1"), computers=1)
    assert "Computer 1 and Computer 1 (@" in text(post(club))


@pytest.mark.parametrize("anyone_moves", [True, False])
async def test_nobody_who_played_no_game_is_placed_whatever_their_points(club, anyone_moves):
    (live,) = await begin(club, club.ann, club.bob, club.cat, rounds=1)
    (had_a_bye,) = {club.ann, club.bob, club.cat} - {*people(club, live)}
    winner, loser = sorted(people(club, live), key=lambda member: member.name)
    await (quick_round(club) if anyone_moves else leave(club, loser, "Abort", thread_of(club, live)))
    (podium,) = showing(club, "🏆")
    assert (f"{winner.name} wins Cup" if anyone_moves else "ends with no winner") in text(podium)
    assert f"`–` {had_a_bye.name} · **1**" in text(podium)
    assert "title" not in club.said(await club.slash(had_a_bye, "stats"))
