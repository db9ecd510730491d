import csv
import io
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.features.tournaments import director, entries
from bot.features.tournaments import store as tournaments_store
from bot.records.endings import Ending
from bot.store.files import StoreError
from bot.store.people import export
from tests.support.club import button, controls, has_picture, menu, moves, parts, text
from tests.support.tournaments import (
    announce,
    begin,
    choose,
    games,
    move,
    mover,
    people,
    play_out,
    points,
    post,
    posted,
    quick_round,
    showing,
    start_now,
)


def spreadsheet(club):
    (file,) = (file for file in showing(club, "🏆")[0].attachments if file["filename"].endswith(".csv"))
    return list(csv.reader(io.StringIO(club.backend.cdn.get(file["url"]).decode("utf-8-sig"))))


async def test_a_crash_at_every_step_repeats_nothing(club):
    await announce(club, starts="in 30m")
    for player in (club.ann, club.bob, club.cat):
        await club.crash()
        await club.click(player, post(club), "Join")
    await club.wait(1801)
    for _ in range(3):
        await club.crash()
        await move(club, games(club)[0])
        await club.crash()
        await quick_round(club)
        await club.crash()
        assert not games(club)
        await club.wait(61)
    await club.crash()
    assert points(club) == {"Ann": "3", "Bob": "2", "Cat": "1"}
    assert club.sql("SELECT count(*), count(game_id) FROM pairings") == [(6, 3)]
    assert len(club.sql("SELECT * FROM games")) == len(club.channel.threads) == 3
    _, podium = posted(club)
    assert "Ann wins Cup" in text(podium)
    assert has_picture(podium)
    assert "1 tournament title:** Cup" in club.said(await club.slash(club.ann, "stats"))
    assert "title" not in club.said(await club.slash(club.bob, "stats"))
    assert club.env.bot.app.scheduler._timers == {}


@pytest.mark.parametrize("write", ["add_pairing", "set_game", "settle", "place"])
async def test_a_crash_in_the_middle_of_a_step_repeats_nothing(club, monkeypatch, write):
    real = getattr(tournaments_store, write)

    def fail(*arguments):
        real(*arguments)
        monkeypatch.setattr(tournaments_store, write, real)
        raise StoreError("killed")

    await announce(club, club.ann, club.bob, club.cat, rounds=1)
    monkeypatch.setattr(tournaments_store, write, fail)
    await start_now(club)
    await club.crash()
    await quick_round(club)
    await club.crash()
    assert "killed" in "".join(club.log.lines)
    assert sorted(points(club).values()) == ["0", "1", "1"]
    assert (len(club.sql("SELECT * FROM games")), len(club.channel.threads), len(posted(club))) == (1, 1, 2)


async def test_one_person_plays_three_computers_to_the_podium(club):
    await announce(club, computers=3)
    assert "one of them a person" in club.said(await club.click(club.mod, post(club), "Start now"))
    await club.click(club.ann, post(club), "Join")
    await start_now(club)
    for _ in range(3):
        (live,) = games(club)
        assert "hint" not in " ".join(controls(club.dms(club.ann)[-1]))
        await play_out(club, live)
        await club.wait(61)
    assert sum(map(int, points(club).values())) == 6
    assert len(spreadsheet(club)) == 5


async def test_its_games_are_ranked_and_dealt_as_paired_with_no_pause(club):
    (live, _) = await begin(club, target=31)
    assert [game.view().dealer for game in games(club)] == [0, 0]
    assert all(f"<#{game.table.place.channel_id}>" in text(post(club)) for game in games(club))
    player = mover(club, live)
    assert "no pauses" in club.said(
        await club.click(player, club.dms(player)[-1], f"af:pause:{live.table.id}")
    )
    await move(club, live)
    await club.restart(down_for=3600)
    live = games(club)[0]
    first_deadline = club.sql("SELECT last_hand_at FROM games")[0][0]
    assert first_deadline - club.env.now().timestamp() == pytest.approx(director.round_seconds(31), abs=5)
    assert live.table.last_hand_at == pytest.approx(first_deadline)


async def test_once_the_time_is_up_the_hand_in_play_is_the_last(club, monkeypatch):
    monkeypatch.setattr(director, "round_seconds", lambda target: 30)
    (live,) = await begin(club, club.ann, club.bob, club.cat, target=61)
    await move(club, live)
    await club.wait(31)
    assert not live.table.ending
    await play_out(club, live)
    assert (live.table.ending, len(live.table.totals), live.table.result.rated) == (Ending.LAST_HAND, 2, True)
    scores = live.table.result.scores
    assert points(club)[live.table.seats[scores.index(max(scores))].name] == "1"
    assert "verifies" in club.said(await club.click(club.ann, post(club), f"af:verify:{live.table.id}"))
    player = people(club, live)[0]
    await club.click(player, club.dms(player)[-1], f"af:rematch:{live.table.id}")  # as 1.1.0 posted it
    assert games(club)[0].table.kind == "ranked"


async def test_no_clock_runs_until_the_hand_is_delivered(club):
    await announce(club, club.ann, club.bob, club.cat)
    club.env.inject_error("POST", "/channels/*/messages", status=500, times=None)
    await start_now(club)
    await club.wait(1)
    (live,) = games(club)
    assert (moves(club.dms(mover(club, live))[-1]), live.table.due_at) == ({}, None)
    club.backend.faults.clear()
    await club.wait(6)
    assert moves(club.dms(mover(club, live))[-1])
    assert live.table.due_at - club.env.now().timestamp() == pytest.approx(90, abs=2)


async def test_a_hand_that_never_arrives_does_not_hold_up_the_round(club):
    await announce(club, club.ann, club.bob, club.cat)
    club.env.inject_error("POST", "/channels/*/messages", status=500, times=None)
    await start_now(club)
    await club.crash()
    assert games(club)[0].table.due_at is None
    await club.wait(121)
    assert games(club)[0].table.due_at


@pytest.mark.usefixtures("open_hands")
async def test_the_absent_forfeit_and_one_button_brings_them_back(club):
    half_there, empty = await begin(club)
    present, absent = people(club, half_there)
    while not empty.table.ending or not half_there.table.ending:
        if not half_there.table.ending and mover(club, half_there) is present:
            await move(club, half_there)
        else:
            await club.wait(46)
    assert {name for name, won in points(club).items() if won == "1"} == {present.name}
    assert club.sql("SELECT * FROM totals") == []
    (notice,) = showing(club, "made no move")
    assert set(notice.ping_user_ids) == {absent.id, *empty.table.people}
    back = people(club, empty)[0]
    await club.click(back, notice, "I'm back")
    await club.wait(61)
    assert [set(live.table.people) for live in games(club)] == [{present.id, back.id}]


async def test_people_join_until_half_way_and_leave_at_any_time(club, monkeypatch):
    await begin(club, club.ann, club.bob, club.cat)
    await club.click(club.dan, post(club), "Join")
    monkeypatch.setattr(entries, "MOST", 4)
    assert "full" in club.said(await club.click(club.mod, post(club), "Join"))
    await club.click(club.ann, post(club), "Leave")
    await quick_round(club)
    await club.wait(61)
    (live,) = games(club)
    assert club.ann.id not in live.table.people
    assert "too late" in club.said(await club.click(club.mod, post(club), "Join"))
    assert "Press **Join** to play again" in club.said(await club.slash(club.ann, "tournament"))


async def test_the_rounds_are_cut_when_no_pairing_is_left(club):
    await begin(club, club.ann, club.bob, club.cat, rounds=9)
    for _ in range(3):
        await quick_round(club)
        await club.wait(61)
    assert "3 rounds" in text(post(club))
    assert points(club) == {"Ann": "3", "Bob": "2", "Cat": "1"}


@pytest.mark.parametrize("trouble", ["no permission", "refused", "deleted"])
async def test_a_game_with_no_thread_is_played_from_the_post(club, trouble):
    if trouble == "no permission":
        club.deny(create_public_threads=True)
    if trouble == "refused":
        club.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=None)
    for member in (club.ann, club.bob, club.cat, club.dan):
        club.close_dms(member)
    await begin(club)
    for thread in club.channel.threads:
        club.backend.delete_channel(thread.id)
    await club.settle()
    await club.crash()
    await club.slash(club.mod, "new")
    for live in games(club)[:2]:
        hand = club.answer(await club.click(mover(club, live), post(club), "My game"))
        await club.click(mover(club, live), hand, moves(hand)["stand"])
        assert live.move_number == 1
    assert text(post(club)).count("by DM") == 2


async def test_it_outlives_its_post_and_an_entrant_who_erases_their_data(club):
    live, _ = await begin(club)
    club.backend.delete_message(club.channel.id, post(club).id)
    await club.settle()
    gone, left = people(club, live)
    page = club.answer(await club.slash(gone, "privacy"))
    kept = await club.env.bot.app.database.read(export, gone.id)
    assert (kept["tournaments"][0]["name"], len(kept["pairings"])) == (gone.name, 1)
    await club.click(gone, page, "af:erase-confirmed")
    assert not club.sql("SELECT 1 FROM entrants WHERE user_id = ? OR name = ?", gone.id, gone.name)
    assert (points(club)[left.name], points(club)["Former player"]) == ("1", "0")
    await quick_round(club)
    await club.wait(61)
    assert len(games(club)) == 1
    assert "has a bye" in text(post(club))


async def test_a_moderator_names_a_result_and_removes_an_entrant(club):
    one, other = await begin(club)
    (first, second), (kept, removed) = people(club, one), people(club, other)
    await club.click(club.mod, await choose(club, "choose-game", first.name), second.name)
    await club.click(club.mod, await choose(club, "choose-entrant", removed.name), "Remove")
    assert not games(club)
    assert points(club) == {first.name: "0", second.name: "1", kept.name: "1"}
    assert "removed you" in club.said(await club.click(removed, post(club), "Join"))
    await club.wait(61)
    (live,) = games(club)
    (thread,) = (each for each in club.channel.threads if each.id == live.table.place.channel_id)
    question = club.answer(await club.slash(club.mod, "fives-admin end", thread))
    await club.click(club.mod, question, "Half each")
    assert points(club) == {first.name: "1", second.name: "1½", kept.name: "1½"}


async def test_a_void_after_the_end_moves_the_title(club):
    (live,) = await begin(club, club.ann, club.bob, club.cat, rounds=1)
    await play_out(club, live)
    winner = people(club, live)[live.table.result.winners[0]]
    assert f"{winner.name} wins" in text(showing(club, "🏆")[0])
    await club.click(club.mod, club.answer(await club.slash(club.mod, "fives-admin void", game=1)), "Void")
    (podium,) = showing(club, "🏆")
    assert (points(club)[winner.name], f"{winner.name} wins" in text(podium)) == ("0", False)
    assert "title" not in club.said(await club.slash(winner, "stats"))


async def test_weekly_keeps_its_local_time(club):
    zone = ZoneInfo("America/New_York")
    club.settings = replace(club.settings, timezone=zone)
    await club.restart()
    assert "America/New_York" in club.said(await announce(club, starts="whenever"))
    await announce(club, club.ann, starts="2026-03-06 19:30", weekly=True)
    await club.restart(
        down_for=datetime(2026, 3, 6, 19, 40, tzinfo=zone).timestamp() - club.env.now().timestamp()
    )
    old, new = showing(club, "Swiss")
    assert "too few" in text(old)
    assert f"<t:{datetime(2026, 3, 13, 19, 30, tzinfo=zone).timestamp():.0f}:F>" in text(new)


async def test_a_name_stays_text_in_the_spreadsheet(club):
    odd = [club.member(name) for name in ("=1+1", "007", 'Zoë, "Z"', "a;=1+1;")]
    await begin(club, *odd, rounds=1)
    await quick_round(club)
    assert {row[1] for row in spreadsheet(club)[1:]} == {"'=1+1", "'007", 'Zoë, "Z"', "a;'=1+1;"}


async def test_a_large_field_with_long_names_fits_and_can_be_paged(club):
    wordy = [club.member(f"{'_*' * 15}{n:02}") for n in range(12)]
    await begin(club, *wordy, computers=13, name="_*" * 16)
    own = club.answer(await club.slash(wordy[0], "tournament"))
    assert all(len(text(message)) < 4000 for message in (post(club), own))
    assert all(f"<#{live.table.place.channel_id}>" in text(post(club)) for live in games(club))
    page = club.answer(await club.click(club.ann, post(club), button(post(club), "Standings")))
    page = club.answer(await club.click(club.ann, page, menu(page, "standings"), ["1"]))
    assert text(page).count("\n`") == 5
    manage = club.answer(await club.click(club.mod, post(club), "Manage"))
    assert all(len(part.get("options", ())) <= 25 for part in parts(manage))


async def test_a_game_that_cannot_be_loaded_is_got_past_by_naming_its_result(club):
    await begin(club, club.ann, club.bob, club.cat, rounds=1)
    club.log.expected = "could not be loaded"
    await club.restart(meanwhile=lambda: club.sql("UPDATE games SET level = 'unheard of'"))
    await club.click(club.mod, await choose(club, "choose-game", " v "), "Nobody")
    assert showing(club, "Cup ends with no winner")


async def test_a_podium_whose_files_are_refused_is_posted_without_them(club):
    await begin(club, club.ann, club.bob, club.cat, rounds=1)
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=403, code=400001)
    await quick_round(club)
    assert [podium.attachments for podium in showing(club, "🏆")] == [[]]
