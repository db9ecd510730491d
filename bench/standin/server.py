"""The stand-in as one server, and what every request passes through on its way to an endpoint."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Self

from aiohttp import web
from aiohttp.typedefs import Handler

from bench.standin import wire
from bench.standin.api import Api
from bench.standin.faults import Fault
from bench.standin.gateway import Gateway
from bench.standin.interactions import Interactions
from bench.standin.limits import GLOBAL_REQUESTS, GLOBAL_SECONDS, Conditions, Window
from bench.standin.wire import Refusal
from bench.standin.world import Message, World

PREFIX = "/api/v10"


@dataclass
class Traffic:
    """Counts of what the bot has asked for. Refused requests count too."""

    routes: Counter[str] = field(default_factory=Counter)  # Keyed like "PUT /guilds/{guild}".
    limited: int = 0
    global_429s: int = 0
    channel_429s: int = 0
    token_429s: int = 0
    unauthorised: int = 0
    channel_messages: int = 0  # New, in a server, and seen by everyone there.
    pictures: int = 0


class StandIn:
    """Listens on a free loopback port inside `async with`. A bot logs in with `token`."""

    def __init__(self, conditions: Conditions | None = None) -> None:
        self.conditions = conditions or Conditions()
        self.token = ".".join(secrets.token_urlsafe(size) for size in (18, 4, 28))
        self.world = World()
        self.world.announce = self._announce
        self.gateway = Gateway(self.world, self.conditions, self.token)
        self.interactions = Interactions(self.world, self.gateway, self.conditions)
        self.faults: list[Fault] = []
        self.traffic = Traffic()
        self.listener: Callable[[web.Request], Awaitable[None]] | None = None  # It hears each request.
        self._global = Window(GLOBAL_REQUESTS, GLOBAL_SECONDS)
        app = web.Application(middlewares=[self._carry], client_max_size=10 * 2**20)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get(f"{PREFIX}/gateway/bot", self.gateway.describe)
        for route in (*self.interactions.routes(), *Api(self.world).routes()):
            app.router.add_route(route.method, PREFIX + route.path, route.handler)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1.0)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.gateway.drop()
        await self._runner.cleanup()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    def _announce(self, event: str, message: Message) -> None:
        if event == "MESSAGE_CREATE" and message.channel.guild is not None:
            self.traffic.channel_messages += 1
        self.gateway.echo(event, message)

    @web.middleware
    async def _carry(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """A request takes effect, and meets the limits, between its two journeys."""
        if not request.path.startswith(PREFIX):
            return await handler(request)
        try:
            await request.read()
        except ConnectionError:
            return web.Response(status=400)  # The bot died while sending it.
        await asyncio.sleep(self.conditions.one_way())
        try:
            response = await self._admit(request, handler)
        except Refusal as refusal:
            self.traffic.unauthorised += refusal.status == 401
            response = refusal.reply()
        await asyncio.sleep(self.conditions.one_way())
        return response

    async def _admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        resource = request.match_info.route.resource
        path = (request.path if resource is None else resource.canonical).removeprefix(PREFIX)
        exempt = "token" in request.match_info
        self.traffic.routes[f"{request.method} {path}"] += 1
        self.traffic.limited += not exempt
        self.traffic.pictures += request.content_type == "multipart/form-data"
        if self.listener is not None:
            await self.listener(request)
        for fault in self.faults:
            if fault.matches(request):
                return await fault.strike(request, handler)
        if resource is None:
            raise Refusal(404, 0, "404: Not Found")
        if exempt:
            rationed = self.conditions.rate_limits and request.method == "PATCH"
            return await (self._ration_token(request, handler) if rationed else handler(request))
        if request.headers.get("Authorization") != f"Bot {self.token}":
            raise Refusal(401, 0, "401: Unauthorized")
        return await (self._ration(request, handler) if self.conditions.rate_limits else handler(request))

    async def _ration_token(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """The limit is unpublished, so no header warns of it."""
        interaction = self.interactions.by_token.get(request.match_info["token"])
        if interaction is None or interaction.edits.admit():
            return await handler(request)
        self.traffic.token_429s += 1
        return wire.too_many_requests(interaction.edits.reset_after, is_global=False)

    async def _ration(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not self._global.admit():
            self.traffic.global_429s += 1
            return wire.too_many_requests(self._global.reset_after, is_global=True)
        if "channel" not in request.match_info:
            return await handler(request)
        channel, threads = (
            self.world.channel(int(request.match_info["channel"])),
            request.path.endswith("/threads"),
        )
        window = channel.new_threads if threads else channel.window
        if window.admit():
            response = await handler(request)
        else:
            self.traffic.channel_429s += 1
            response = wire.too_many_requests(window.reset_after, is_global=False)
        response.headers.update(window.headers("threads" if threads else "channel"))
        return response
