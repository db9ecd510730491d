"""Every use of a part of discord.py that is not public. tests/ui/test_discord_internals.py guards each.

Each is needed for correctness, unless marked "For speed". Those figures count Python calls per move, by
cProfile, with the mix of requests that 1,000 tables make. A speed-up must save at least a tenth to be here.
"""

import asyncio
import itertools
from dataclasses import dataclass, field
from typing import Any

import discord
import yarl
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import async_context, interaction_message_response_params

HANG_UPS = (ReconnectWebSocket, discord.ConnectionClosed)  # How discord.py tells of a closed gateway socket.
_ROUTE_NUMBERS = itertools.count()
BACKOFF_DOUBLINGS = 4  # of one second


class RawView(discord.ui.LayoutView):
    """Components already in Discord's form.

    For speed: building discord.py's own items takes 26% more calls, and leaves cycles for the collector.
    """

    def __init__(self, components: list[dict[str, Any]], version_2: bool = True) -> None:
        super().__init__(timeout=None)
        self._components, self._version_2 = components, version_2
        self.stop()  # discord.py keeps every view that is sent unstopped. Clicks are routed by custom id.

    def to_components(self) -> list[dict[str, Any]]:
        return self._components

    def has_components_v2(self) -> bool:
        return self._version_2


# For speed: `TokenRoute` and `update_clicked` call discord.py's webhook adapter. Its public methods build a
# whole Message from each answer, which nothing here reads, and take 11% more calls.


@dataclass(frozen=True, slots=True)
class TokenRoute:
    """Edits or deletes a message by an interaction's token, without keeping the interaction in memory."""

    client: discord.Client
    token: str = field(repr=False)
    message: int | str = "@original"

    async def edit(self, **fields: Any) -> None:
        with handle_message_parameters(**fields) as params:
            await self._request("PATCH", **params._asdict())

    async def delete(self) -> None:
        await self._request("DELETE")

    async def _request(self, method: str, **body: Any) -> None:
        path = f"/webhooks/{{webhook_id}}/{{webhook_token}}/messages/{self.message}"
        await _by_token(
            self.client,
            Route(method, path, webhook_id=self.client.application_id, webhook_token=self.token),
            **body,
        )


async def update_clicked(interaction: discord.Interaction, **fields: Any) -> None:
    """Answer a click by editing its message."""
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    update = discord.InteractionResponseType.message_update.value
    with interaction_message_response_params(type=update, **fields) as params:
        await _by_token(interaction.client, route, **params._asdict())


async def _by_token(client: discord.Client, route: Route, **body: Any) -> None:
    await async_context.get().request(route, vars(client.http)["_HTTPClient__session"], **body)


def open_global_gate(client: discord.Client) -> None:
    """Unblock requests. discord.py blocks them during a global 429, and for good if cancelled then."""
    if gate := getattr(client.http, "_global_over", None):
        gate.set()


async def registered_commands(client: discord.Client) -> list[Any]:
    """The commands as Discord holds them. `fetch_commands` drops fields, such as the translations."""
    route = Route("GET", "/applications/{application_id}/commands", application_id=client.application_id or 0)
    found: list[Any] = await client.http.request(route, params={"with_localizations": "true"})
    return found


async def owner_of(token: str) -> str:
    """The name of a token's bot, from one request. `login` would go on to start the bot."""
    http = discord.http.HTTPClient(asyncio.get_running_loop())
    try:
        return (await http.static_login(token))["username"]
    finally:
        await http.close()


def aim_at(stand_in: str) -> None:
    """Send every request to a stand-in for Discord. discord.py has no setting for its addresses."""
    discord.http.Route.BASE = f"{stand_in}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(stand_in).with_scheme("ws") / "gateway"


def forget_servers(client: discord.Client, shard_id: int | None) -> None:
    """Empty a shard's cache of servers, which outlasts a session and so keeps any that removed the bot."""
    for guild in client.guilds:
        if guild.shard_id == shard_id:
            client._connection._remove_guild(guild)


def keep_reconnecting(client: discord.AutoShardedClient, shard_id: int) -> None:
    """Have a shard try again within seconds after any failure, but for a close code that forbids it.

    Left alone, it waits up to 17 minutes, and an exception that it does not expect ends the whole client.
    """
    shard = client.shards[shard_id]._parent
    shard._backoff._max = BACKOFF_DOUBLINGS
    shard._handled_exceptions = (Exception,)


async def make_closable(client: discord.AutoShardedClient) -> None:
    """Make the queue that closing a sharded client needs, which otherwise only logging in makes."""
    if not hasattr(client, "_AutoShardedClient__queue"):
        await client._async_setup_hook()


class _Unshared(Route):
    @property
    def major_parameters(self) -> str:
        return f"{self.channel_id}+{next(_ROUTE_NUMBERS)}"


async def create_thread(client: discord.Client, channel: discord.TextChannel, name: str) -> discord.Object:
    """A public thread, made through a rate-limit bucket of its own.

    With `max_ratelimit_timeout` set, discord.py refuses every request to a bucket whose period is longer,
    however many it has left. The period for threads is minutes, so a channel could make only one in each.
    """
    route = _Unshared("POST", "/channels/{channel_id}/threads", channel_id=channel.id)
    kind, minutes = discord.ChannelType.public_thread.value, channel.default_auto_archive_duration
    made = await client.http.request(
        route, json={"name": name, "type": kind, "auto_archive_duration": minutes}
    )
    return discord.Object(made["id"])
