"""One person against computers has no clock, and holds up nobody."""

import pytest

from bot.tables import saving
from bot.tables.table import IDLE_SECONDS, UNTIMED_SECONDS
from tests.support.club import button, controls, move_shown, moves, text


@pytest.fixture
async def live(club, deal):
    deal(lambda game: game.turn == 0)
    return await club.start(club.ann, computers=1, target=61)


async def test_it_waits_a_week_in_silence_out_of_memory_and_then_closes(club, live, monkeypatch):
    hand, requests = club.hand(club.ann), len(club.env.http_requests)
    assert "<t:" not in text(hand) + text(club.table())
    await club.wait(3600)
    assert (club.registry.tables, club.env.bot.app.delivery.games) == ({}, {})
    with monkeypatch.context() as patched:
        patched.setattr(saving, "restored", None)
        await club.restart(down_for=7200, wake=False)
        await club.wait(3600)
    assert [r.path for r in club.env.http_requests[requests:] if "/channels/" in r.path] == []
    assert club.sql("SELECT count(*) FROM log") == [(0,)]
    await club.wait(UNTIMED_SECONDS)
    assert "No move was made for a week" in text(club.dms(club.ann)[-1])
    assert club.sql("SELECT count(*) FROM placings") == [(0,)]


async def test_its_list_and_its_button_resume_it(club, live):
    await club.wait(3600)
    listed = club.answer(await club.slash(club.ann, "games"))
    assert set(moves(club.answer(await club.click(club.ann, listed, "Game 1")))) == {"stand", "beg"}
    hand = club.answer(await club.click(club.ann, listed, "af:practice"))
    await club.click(club.ann, hand, "Stand")
    assert club.sql("SELECT game_id, entry FROM log") == [(1, "stand")]
    assert club.sql("SELECT count(*) FROM games") == [(1,)]


async def test_an_idle_game_gives_up_its_channel_and_goes_on_privately(club, live):
    assert "already has a table" in club.said(await club.slash(club.bob, "new"))
    await club.wait(IDLE_SECONDS)
    await club.start(club.bob, club.cat)
    assert [move_shown(message) for message in club.public()] == [(2, 0)]
    await club.restart()
    await club.slash(club.ann, "stand")
    assert club.sql("SELECT game_id, entry FROM log") == [(1, "stand")]
    assert moves(club.dms(club.ann)[-1])
    await club.leave(club.ann)
    await club.click(club.ann, club.dms(club.ann)[-1], "Rematch")
    assert club.sql("SELECT id, place FROM games WHERE ending IS NULL ORDER BY id") == [
        (2, "channel"),
        (3, "guest"),
    ]


async def test_it_shows_no_hash_and_no_pause_until_more_is_pressed(club, live):
    assert live.table.seed_hash not in text(club.table()) + text(club.hand(club.ann))
    more = club.answer(await club.click(club.ann, club.hand(club.ann), "More"))
    assert live.table.seed_hash in text(more)
    assert not any("pause" in key for key in controls(more))
    assert "no clock" in club.said(await club.click(club.ann, more, "af:pause:1"))


async def test_someone_who_was_away_reads_what_they_missed_and_what_to_press(club, deal):
    live = await club.start(target=121)
    absent = club.to_move()
    while live.view().hand_number < 3 or live.table.seats[live.table.seat_of(absent.id)].attended:
        await (club.wait(91) if club.to_move() is absent else club.move())
    gains = [f"**+{total}**" for total in live.view().scores]
    told = text(club.hand(absent))
    assert "Since your last move, 2 hands have ended" in told
    assert all(gain in told for gain in gains)
    assert "Press **I'm back**" in told
    assert button(club.hand(absent), "I'm back")


async def test_with_pictures_off_a_hand_names_its_cards_in_words_on_any_turn(club, deal):
    deal(lambda game: game.turn == 0 and "KH" in game.deal.hands[1] and game.deal.trumps == "H")
    await club.players.prefer(club.bob.id, pictures=False)
    await club.start()
    (line,) = (line for line in text(club.hand(club.bob)).splitlines() if line.startswith("You hold"))
    assert (line.count(" of "), "the king of hearts (+3)" in line) == (6, True)
    assert "You hold" not in text(club.hand(club.ann))
