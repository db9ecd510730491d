"""Figures about two people are the same whichever of them asks."""

import re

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
