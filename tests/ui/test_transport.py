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


async def test_new_dms_are_opened_at_a_slow_pace_and_stored_ones_at_once():
    opened = []

    async def create_dm(user):
        opened.append(user.id)

    async def stored(query, user_id, *_):
        return 77 if user_id == 0 else None

    database = SimpleNamespace(read=stored, write=stored)
    transport = Transport(SimpleNamespace(create_dm=create_dm), database, None, Budget(50), float)
    asking = [asyncio.create_task(transport.open_dm(user, Urgency.NOW)) for user in range(128, -1, -1)]
    assert (await asking.pop()).id == 77
    assert transport._new_dms.backlog > 30
    for task in asking:
        task.cancel()
    await transport.close()
