"""What a finished game shows: a void and the replay."""

import pytest

from tests.support.club import text


async def test_a_void_redraws_the_dms_in_place_even_after_a_restart(club):
    await club.start()
    await club.finish()
    await club.restart()
    before = [*club.dms(club.ann), *club.dms(club.bob)]
    assert all("🏆" in text(message) for message in before)
    await club.click(club.mod, club.answer(await club.slash(club.mod, "fives-admin void", game=1)), "Void")
    after = [*club.dms(club.ann), *club.dms(club.bob)]
    assert [message.id for message in after] == [message.id for message in before]
    assert all("Result voided" in text(message) and "🏆" not in text(message) for message in after)


@pytest.mark.parametrize("thrown_in", [False, True])
async def test_a_replay_shows_the_bids_of_a_deal_that_was_never_played(club, deal, thrown_in):
    deal(lambda game: game.turn == 0 and game.play("beg").play("run").view().redealt, players=3)
    await club.start(club.ann, club.bob, club.cat)
    for move in ("beg", "run")[: 1 + thrown_in]:
        await club.move(move)
    for player in (club.ann, club.bob):
        await club.leave(player)
    replay = club.answer(await club.click(club.cat, club.table(), "Replay"))
    await club.click(club.cat, replay, "af:wind:1:2")
    assert "Ann begged" in text(replay)
    assert ("Cat ran the cards until none were left" in text(replay)) == thrown_in
