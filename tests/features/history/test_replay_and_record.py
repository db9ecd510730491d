"""What a finished game's replay and record show."""

import hashlib

import pytest

from tests.support.scenes import all_trumps_with, picture_says


@pytest.mark.parametrize("may_attach", [True, False])
async def test_record_gives_the_whole_seed_and_hash_with_or_without_its_file(club, may_attach):
    await club.start()
    await club.leave(club.bob)
    if not may_attach:
        club.deny(attach_files=True)
    ((seed,),) = club.sql("SELECT seed FROM games")
    said = club.said(await club.slash(club.ann, "record"))
    assert seed.hex() in said
    assert hashlib.sha256(seed).hexdigest() in said
    assert ("Attach Files" in said) != may_attach


async def test_a_replay_shows_no_last_tricks_of_a_hand_that_was_finished_early(club, deal):
    deal(all_trumps_with(0))
    await club.start(target=61)
    await club.move("stand")
    await club.click(club.ann, club.hand(club.ann), "Finish hand")
    await club.leave(club.bob)
    replay = club.answer(await club.click(club.ann, club.table(), "Replay"))
    await club.click(club.ann, replay, "Hand »")
    assert "It was finished early." in picture_says(replay)
    assert "last trick" not in picture_says(replay)
