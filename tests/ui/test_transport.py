"""Requests that wait for their own turn in the budget."""

import asyncio
from types import SimpleNamespace

import discord
import pytest

from bot.ui.delivery.budget import Budget, Urgency
from bot.ui.delivery.transport import Transport


async def test_a_turn_that_is_given_up_leaves_the_queue():
    budget = Budget(1)  # Its one place is taken by the login.

    async def wait():
        async with budget.turn(Urgency.NOW):
            pass

    waiting = asyncio.create_task(wait())
    await asyncio.sleep(0)
    assert budget.backlog
    waiting.cancel()
    await asyncio.wait([waiting])
    assert not budget.backlog


@pytest.mark.parametrize(
    ("status", "code", "lost"), [(404, 10004, True), (403, 50001, True), (401, 0, False), (500, 0, False)]
)
async def test_a_server_is_lost_only_if_discord_says_so_of_that_server(status, code, lost):
    async def fetch_guild(*_, **__):
        kind = {403: discord.Forbidden, 404: discord.NotFound}.get(status, discord.HTTPException)
        raise kind(SimpleNamespace(status=status, reason=""), {"code": code})

    client = SimpleNamespace(get_guild=lambda _: None, fetch_guild=fetch_guild)
    assert await Transport(client, None, None, Budget(50), float).has_lost(1) == lost


async def test_entrants_dms_are_opened_one_at_a_time():
    transport, opening, at_once = Transport(None, None, None, Budget(100_000), float), set(), {}

    async def open_dm(user_id, trust_stored):
        opening.add(user_id)
        await asyncio.sleep(0)
        at_once[user_id] = len(opening)
        opening.remove(user_id)

    transport.open_dm = open_dm
    await asyncio.gather(*map(transport.prepare_dm, range(3)))
    assert at_once == {0: 1, 1: 1, 2: 1}
