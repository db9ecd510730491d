"""The endpoints that take the bot's token, all of which count against the global limit."""

from aiohttp import web

from bench.standin import payloads, wire
from bench.standin.wire import Refusal
from bench.standin.world import Channel, Message, World


class Api:
    def __init__(self, world: World) -> None:
        self._world = world

    def routes(self) -> list[web.RouteDef]:
        message = "/channels/{channel}/messages/{message}"
        return [
            web.get("/users/@me", self._me),
            web.get("/oauth2/applications/@me", self._application),
            web.get("/applications/{application}/commands", self._commands),
            web.put("/applications/{application}/commands", self._replace_commands),
            web.get("/guilds/{guild}", self._fetch_guild),
            web.post("/users/@me/channels", self._open_dm),
            web.get("/channels/{channel}", self._fetch_channel),
            web.post("/channels/{channel}/messages", self._post),
            web.get(message, self._fetch),
            web.patch(message, self._edit),
            web.delete(message, self._delete),
        ]

    async def _me(self, request: web.Request) -> web.Response:
        return wire.reply(payloads.user(payloads.BOT_ID))

    async def _application(self, request: web.Request) -> web.Response:
        return wire.reply(payloads.application())

    async def _commands(self, request: web.Request) -> web.Response:
        return wire.reply(self._world.commands)

    async def _replace_commands(self, request: web.Request) -> web.Response:
        stamp = {"application_id": str(payloads.BOT_ID), "version": str(self._world.snowflake())}
        self._world.commands = [
            {**command, **stamp, "id": str(self._world.snowflake())} for command in await request.json()
        ]
        return wire.reply(self._world.commands)

    async def _fetch_guild(self, request: web.Request) -> web.Response:
        guild = self._world.guilds.get(int(request.match_info["guild"]))
        if guild is None:
            raise Refusal(404, 10004, "Unknown Guild")
        return wire.reply(payloads.guild(guild))

    async def _open_dm(self, request: web.Request) -> web.Response:
        person = self._world.people.get(int((await wire.read(request))["recipient_id"]))
        if person is None:
            raise Refusal(404, 10013, "Unknown User")
        return wire.reply(payloads.channel(person.dm))

    async def _fetch_channel(self, request: web.Request) -> web.Response:
        return wire.reply(payloads.channel(self._channel(request)))

    async def _post(self, request: web.Request) -> web.Response:
        message = self._world.post(self._channel(request), await wire.read(request))
        return wire.reply(payloads.message(message))

    async def _fetch(self, request: web.Request) -> web.Response:
        return wire.reply(payloads.message(self._message(request)))

    async def _edit(self, request: web.Request) -> web.Response:
        message = self._world.edit(self._message(request), await wire.read(request))
        return wire.reply(payloads.message(message))

    async def _delete(self, request: web.Request) -> web.Response:
        self._world.delete(self._message(request))
        return wire.no_content()

    def _channel(self, request: web.Request) -> Channel:
        return self._world.channel(int(request.match_info["channel"]))

    def _message(self, request: web.Request) -> Message:
        message = self._channel(request).message(int(request.match_info["message"]))
        if message.ephemeral:
            raise Refusal(404, 10008, "Unknown Message")
        return message
