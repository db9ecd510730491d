"""A DM's id names its person as surely as their own id does."""

import pytest


@pytest.mark.parametrize("restart", [False, True])
async def test_erasure_takes_the_id_of_the_dm_in_which_a_game_was_played(club, restart):
    async def stored():
        return await club.env.bot.app.database.read(lambda db: "".join(db.iterdump()))

    await club.slash_in_dm(club.ann, "new", computers=1)
    (live,) = club.registry.tables.values()
    dm = str(live.table.place.channel_id)
    assert dm in await stored()
    if restart:
        await club.restart(wake=False)
    await club.erase(club.ann)
    await club.settle()
    assert dm not in await stored()
    assert str(club.ann.id) not in await stored()
