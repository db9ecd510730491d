"""Faults and mistakes at random. When they stop, every message must catch up and the game must finish."""

import os
import random

import pytest

from tests.support.club import move_shown, moves
from tests.support.mischief import Mischief


@pytest.mark.parametrize("seed", range(int(os.environ.get("CHAOS_GAMES", "3"))))
async def test_a_game_survives_a_random_mix_of_faults(club, seed):
    rng = random.Random(seed)
    players = [club.ann, club.bob, club.cat, club.dan][: 2 + seed % 3]
    clock = "slow" if seed % 2 else "live"
    await club.start(*players, target=61, rules=rng.choice(["standard", "hoyle"]), clock=clock)
    mischief = Mischief(club, rng, players, clock)
    for _ in range(60):
        if club.live() and club.live().table.id == 1:
            await mischief.strike()
    club.backend.faults.clear()

    live = club.registry.tables.get(1)
    if live:
        for player in players:
            if not live.table.seats[live.table.seat_of(player.id)].attended:
                await club.click(player, club.answer(await club.slash(player, "hand")), "I'm back")
        for player in players * (not live.table.paused):
            await club.click(player, club.answer(await club.slash(player, "hand")), "af:pause:1")
        await club.wait(130 if live.table.paused else 30)
        (table,) = [m for m in club.public() if move_shown(m)]
        assert move_shown(table) == (1, live.move_number)
        await club.click(club.ann, table, "af:resume:1")
        for _ in range(8):
            if club.live():
                player = club.to_move()
                hand = club.answer(await club.slash(player, "hand"))
                await club.click(player, hand, min(moves(hand).values()))
        for player in players:
            if club.live():
                await club.leave(player)
    assert club.sql("SELECT count(*) FROM results WHERE game_id = 1") == [(1,)]
    numbers = [number for (number,) in club.sql("SELECT number FROM log WHERE game_id = 1")]
    assert numbers == list(range(len(numbers)))
