"""Someone who keeps off the boards is named on none, and changes nobody else's past."""

import pytest

from tests.store.made_up import finish
from tests.support.club import text
from tests.support.tournaments import showing


@pytest.fixture
async def played(club):
    """Ann has beaten Bob. The store knows their names once they have used the bot."""
    await club.env.bot.app.database.write(finish, [club.ann.id, club.bob.id], guild=club.guild.id)
    for member in (club.ann, club.bob):
        await club.slash(member, "games")


async def hide(club, member):
    await club.click(member, club.answer(await club.slash(member, "preferences")), "Keep me off")


async def test_the_panel_stops_naming_someone_who_goes_off_the_boards(club, played):
    await club.slash(club.mod, "fives-admin club")
    await club.slash(club.ann, "find")
    (panel,) = showing(club, "All Fives club")
    assert text(panel).count("Ann") == 2
    await hide(club, club.ann)
    assert "Ann" not in text(panel)
    assert "Someone (live)" in text(panel)


async def test_hidden_totals_stay_hidden_after_an_erasure_and_others_do_not(club, played):
    await hide(club, club.ann)
    for member in (club.ann, club.bob):
        await club.erase(member)
    for by in ("rating", "points"):
        board = club.said(await club.slash(club.cat, "leaderboard", by=by))
        assert board.count("Former player") == 1
    assert "30 points" in board


async def test_a_hidden_champions_title_does_not_pass_to_the_runner_up(club, played):
    await club.click(club.mod, club.answer(await club.slash(club.mod, "fives-admin season")), "Start season")
    await hide(club, club.ann)
    board = club.answer(await club.slash(club.cat, "leaderboard", season=1))
    champions = club.said(await club.click(club.cat, board, "Past champions"))
    assert champions.endswith("Season 1: a player who keeps off the boards")
    assert "`2.` **Bob**" in text(board)
    assert "Ann" not in text(board)


async def test_a_hidden_player_is_told_why_they_are_not_on_a_board(club, played):
    await hide(club, club.ann)
    board = club.said(await club.slash(club.ann, "leaderboard"))
    assert "not on this board yet" not in board
    assert "You keep off the boards" in board
