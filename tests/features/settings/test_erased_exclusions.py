"""Erasing one's data is no way round a moderator's exclusion."""

import pytest

from bot.store import people
from tests.store.made_up import finish
from tests.support.tournaments import announce, post


@pytest.fixture
async def undo(club):
    """Ann is excluded and has erased her data. It gives the moderator's message, with its Undo."""
    answer = club.answer(await club.slash(club.mod, "fives-admin exclude", player=club.ann))
    await club.erase(club.ann)
    return answer


async def is_on_the_board_after_a_win(club):
    await club.slash(club.ann, "games")
    await club.env.bot.app.database.write(finish, [club.ann.id, club.bob.id], guild=club.guild.id)
    await club.restart()
    return (
        "won 0/" not in club.said(await club.slash(club.cat, "leaderboard")).split("`1.`")[1].split("\n")[0]
    )


async def test_an_excluded_member_who_erases_their_data_stays_excluded_until_that_is_undone(club, undo):
    read = club.env.bot.app.database.read
    assert str(club.ann.id) not in await read(lambda db: "".join(db.iterdump()))
    assert (await read(people.export, club.ann.id))["excluded_in"] == [{"guild_id": club.guild.id}]
    assert not await is_on_the_board_after_a_win(club)
    await announce(club)
    assert "keeps you out" in club.said(await club.click(club.ann, post(club), "Join"))
    await club.click(club.mod, undo, "Undo")
    assert await is_on_the_board_after_a_win(club)


async def test_a_moderator_can_undo_it_before_the_member_is_back(club, undo):
    await club.click(club.mod, undo, "Undo")
    assert await is_on_the_board_after_a_win(club)
