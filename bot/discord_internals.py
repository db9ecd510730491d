"""Every use of a part of discord.py that is not public. tests/ui/test_discord_internals.py guards each."""

import asyncio
from contextlib import suppress
from typing import Any

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket


class RawView(discord.ui.LayoutView):
    """Components already in Discord's form.

    discord.py's own items refer to their parents, so only a full garbage collection frees them. At a
    hundred moves a second, those collections would hold up every click for a quarter of a second.
    """

    def __init__(self, components: list[dict[str, Any]], version_2: bool = True) -> None:
        super().__init__(timeout=None)
        self._components, self._version_2 = components, version_2
        self.stop()  # discord.py keeps every view that is sent unstopped. Clicks are routed by custom id.

    def to_components(self) -> list[dict[str, Any]]:
        return self._components

    def has_components_v2(self) -> bool:
        return self._version_2


def lighten(interaction: discord.Interaction) -> None:
    """A token keeps its interaction for minutes. Without these it is small, and is freed with the token."""
    interaction.message = None
    with suppress(AttributeError):
        del interaction._cs_response  # type: ignore[attr-defined]  # It refers back to the interaction.


def open_global_gate(client: discord.Client) -> None:
    """discord.py shuts a gate while it sleeps off a global 429, and for good if that sleep is cancelled."""
    if gate := getattr(client.http, "_global_over", None):
        gate.set()


async def registered_commands(client: discord.Client) -> list[Any]:
    """As Discord holds them. `fetch_commands` drops fields that must be compared."""
    return await client.http.get_global_commands(client.application_id or 0)


async def owner_of(token: str) -> str:
    """One request, where `login` would go on to start the bot."""
    http = discord.http.HTTPClient(asyncio.get_running_loop())
    try:
        return (await http.static_login(token))["username"]
    finally:
        await http.close()


def aim_at(stand_in: str) -> None:
    discord.http.Route.BASE = f"{stand_in}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(stand_in).with_scheme("ws") / "gateway"


def trace_requests(client: discord.Client, trace: aiohttp.TraceConfig) -> None:
    """What the constructor's `http_trace` does, for a client that is made but has not logged in."""
    client.http.http_trace = trace


def forget_servers(client: discord.Client, shard_id: int | None) -> None:
    """A sharded client keeps its cache from one session to the next, with any server that has removed it."""
    for guild in client.guilds:
        if guild.shard_id == shard_id:
            client._connection._remove_guild(guild)


async def make_closable(client: discord.AutoShardedClient) -> None:
    """Closing a sharded client uses a queue that only logging in makes."""
    if not hasattr(client, "_AutoShardedClient__queue"):
        await client._async_setup_hook()
