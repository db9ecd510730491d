"""Figures about two people are the same whichever of them asks, and follow a void."""

import re

from tests.support.club import text
from tests.support.scenes import bob_beats_ann, leave, until_moved


async def against(club, asker, other):
    said = club.said(await club.slash(asker, "stats", player=other))
    return [*map(int, re.search(r"ahead in (\d+) games?, behind in (\d+)", said).groups())]


async def test_two_peoples_lines_against_each_other_mirror_whatever_the_resignations(club):
    await bob_beats_ann(club)
    for quitter in (club.ann, club.bob):
        await club.start()
        await until_moved(club, quitter)
        await leave(club, quitter)
    assert (
        await against(club, club.ann, club.bob) == (await against(club, club.bob, club.ann))[::-1] == [1, 0]
    )


async def test_a_series_does_not_count_a_game_that_was_voided_during_its_rematch(club):
    await bob_beats_ann(club)
    final = club.table()
    for player in (club.ann, club.bob):
        await club.click(player, final, "Rematch")
    await club.click(club.mod, club.answer(await club.slash(club.mod, "fives-admin void", game=1)), "Void")
    await leave(club, club.ann, "Abort")
    assert "Series: Ann **0** · Bob **0**" in text(club.table())
