"""What leaving a game is worth, to the person who left and to the others."""

import pytest

from tests.support.club import text
from tests.support.scenes import (
    bob_beats_ann,
    go_away,
    labels,
    leave,
    look,
    offers,
    rated_games,
    totals,
    trophies,
    until_moved,
    whole_hand,
    without_pictures,
)

DAY = 24 * 3600


@pytest.fixture
async def club(club):
    return await without_pictures(club)


def standing(club, member):
    """Games, wins and rated games."""
    return (*totals(club, member), rated_games(club, member))


async def test_leaving_without_a_move_counts_for_nothing_until_the_fourth_time_in_a_day(club):
    for _ in range(3):
        await club.start(target=61)
        assert "no move" in await leave(club, club.ann, "Abort")
        assert not trophies(club.table())
    assert standing(club, club.ann) == standing(club, club.bob) == (0, 0, 0)
    await club.start(target=61)
    question = await look(club, club.ann, "resign")
    assert "24 hours" in text(question)
    await club.click(club.ann, question, "Resign")
    assert (standing(club, club.ann), standing(club, club.bob)) == ((1, 0, 1), (0, 0, 0))
    await club.wait(DAY + 1)
    await club.start(target=61)
    assert "Abort" in labels(await look(club, club.ann, "resign"))


async def test_an_abort_button_left_open_cannot_dodge_a_loss(club):
    await club.start(target=61)
    question = await look(club, club.ann, "resign")
    await until_moved(club, club.ann)
    assert "too late" in club.said(await club.click(club.ann, question, "Abort"))
    assert club.live()


@pytest.mark.parametrize(("target", "rated"), [(61, 1), (11, 0)])
async def test_resigning_in_the_first_hand_is_a_loss_that_gives_the_other_nothing(club, target, rated):
    await club.start(target=target)
    await until_moved(club, club.ann)
    asked = await leave(club, club.ann)
    assert ("whole hand" in asked, "rated" in asked) == (True, bool(rated))
    assert (standing(club, club.ann), standing(club, club.bob)) == ((1, 0, rated), (0, 0, 0))
    assert not trophies(club.table())
    assert club.sql("SELECT count(*) FROM ratings WHERE mu < 25") == [(rated,)]


async def test_every_resignation_after_a_hand_gives_the_win_and_the_resigner_no_points(club):
    for _ in range(2):
        assert "with no points" in await bob_beats_ann(club)
        assert "Bob" in trophies(club.table())
    assert (standing(club, club.ann), standing(club, club.bob)) == ((2, 0, 2), (2, 2, 2))
    assert club.sql("SELECT DISTINCT points FROM totals WHERE user_id = ?", club.ann.id) == [(0,)]


@pytest.mark.parametrize(
    ("played", "label", "ann", "bob"),
    [
        ("nothing", "End the game", (0, 0, 0), (0, 0, 0)),
        ("a move", "End the game", (1, 0, 1), (0, 0, 0)),
        ("a hand", "Claim the win", (1, 0, 1), (1, 1, 1)),
    ],
)
@pytest.mark.usefixtures("open_hands")
async def test_being_away_is_leaving_and_nobody_has_to_finish_against_a_computer(
    club, played, label, ann, bob
):
    await club.start(target=61)
    if played != "nothing":
        await (whole_hand(club) if played == "a hand" else until_moved(club, club.ann))
    assert not offers(club.hand(club.bob), "claim")
    await go_away(club, club.ann)
    await club.click(club.bob, club.hand(club.bob), label)
    assert not club.live()
    assert (standing(club, club.ann), standing(club, club.bob)) == (ann, bob)


async def test_those_who_play_on_after_an_abort_are_ranked_among_themselves(club):
    await club.start(club.ann, club.bob, club.cat)
    await leave(club, club.ann, "Abort")
    assert not offers(club.hand(club.bob), "claim")
    await club.finish()
    (scores,) = club.sql("SELECT scores ->> 1, scores ->> 2 FROM results")
    assert totals(club, club.ann) == (0, 0)
    assert [totals(club, player) for player in (club.bob, club.cat)] == [
        (1, n == max(scores)) for n in scores
    ]


async def test_a_casual_game_reaches_no_board(club):
    await bob_beats_ann(club, casual=True)
    assert "Bob" in trophies(club.table())
    assert club.sql("SELECT * FROM totals") == club.sql("SELECT * FROM ratings") == []


async def test_a_preference_keeps_a_person_off_the_public_boards(club):
    await bob_beats_ann(club)
    preferences = await look(club, club.bob, "preferences")
    await club.click(club.bob, preferences, "Keep me off")
    for by in ("points", "wins", "rating"):
        board = await look(club, club.ann, "leaderboard", by=by)
        assert ("Ann" in text(board), "Bob" in text(board)) == (True, False)
    assert "1 win" not in text(await look(club, club.ann, "stats", player=club.bob))
    assert "1 win" in text(await look(club, club.bob, "stats"))
    await club.click(club.bob, preferences, "Put me on")
    assert "Bob" in text(await look(club, club.ann, "leaderboard"))
