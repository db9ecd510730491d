"""The endpoints that take the bot's token, all of which count against the global limit."""

from aiohttp import web

from bench.standin import payloads, wire
from bench.standin.limits import OLD_MESSAGE_RETRY
from bench.standin.wire import Json, Refusal
from bench.standin.world import Channel, Guild, Message, World


class Api:
    def __init__(self, world: World) -> None:
        self._world = world

    def routes(self) -> list[web.RouteDef]:
        message = "/channels/{channel}/messages/{message}"
        return [
            web.get("/users/@me", self._me),
            web.get("/oauth2/applications/@me", self._application),
            web.patch("/applications/@me", self._edit_application),
            web.get("/applications/{application}/commands", self._commands),
            web.put("/applications/{application}/commands", self._replace_commands),
            web.get("/guilds/{guild}", self._fetch_guild),
            web.post("/users/@me/channels", self._open_dm),
            web.get("/channels/{channel}", self._fetch_channel),
            web.patch("/channels/{channel}", self._archive_thread),
            web.delete("/channels/{channel}", self._delete_thread),
            web.post("/channels/{channel}/threads", self._open_thread),
            web.get("/channels/{channel}/thread-members/{user}", self._fetch_thread_member),
            web.post("/channels/{channel}/messages", self._post),
            web.get(message, self._fetch),
            web.patch(message, self._edit),
            web.delete(message, self._delete),
        ]

    async def _me(self, request: web.Request) -> web.Response:
        return wire.reply(payloads.user(payloads.BOT_ID))

    async def _application(self, request: web.Request) -> web.Response:
        return wire.reply(payloads.application() | self._world.application)

    async def _edit_application(self, request: web.Request) -> web.Response:
        self._world.application |= await request.json()
        return await self._application(request)

    async def _commands(self, request: web.Request) -> web.Response:
        return wire.reply(self._world.commands)

    async def _replace_commands(self, request: web.Request) -> web.Response:
        commands = await request.json()
        if errors := _overlong(commands, self._world.longest_description):
            return wire.reply({"code": 50035, "message": "Invalid Form Body", "errors": errors}, 400)
        stamp = {"application_id": str(payloads.BOT_ID), "version": str(self._world.snowflake())}
        self._world.commands = [
            {**_as_stored(command), **stamp, "id": str(self._world.snowflake())} for command in commands
        ]
        return wire.reply(self._world.commands)

    async def _fetch_guild(self, request: web.Request) -> web.Response:
        guild = self._world.guilds.get(int(request.match_info["guild"]))
        if guild is None:
            raise Refusal(404, 10004, "Unknown Guild")
        _require_available(guild)
        return wire.reply(payloads.guild(guild))

    async def _open_dm(self, request: web.Request) -> web.Response:
        person = self._world.people.get(int((await wire.read(request))["recipient_id"]))
        if person is None:
            raise Refusal(404, 10013, "Unknown User")
        return wire.reply(payloads.channel(person.dm))

    async def _fetch_channel(self, request: web.Request) -> web.Response:
        return wire.reply(payloads.channel(self._channel(request)))

    async def _open_thread(self, request: web.Request) -> web.Response:
        thread = self._world.add_private_thread(self._channel(request), joined=True)
        thread.private = False
        return wire.reply(payloads.channel(thread))

    async def _archive_thread(self, request: web.Request) -> web.Response:
        thread = self._channel(request)
        thread.archived = (await wire.read(request))["archived"]
        return wire.reply(payloads.channel(thread))

    async def _delete_thread(self, request: web.Request) -> web.Response:
        thread = self._channel(request)
        if thread.guild is None or not thread.guild.manage_threads:
            raise Refusal(403, 50013, "Missing Permissions")
        thread.guild.threads.remove(self._world.channels.pop(thread.id))
        return wire.reply(payloads.channel(thread))

    async def _fetch_thread_member(self, request: web.Request) -> web.Response:
        thread, user = self._world.channel(int(request.match_info["channel"])), request.match_info["user"]
        user_id = payloads.BOT_ID if user == "@me" else int(user)
        if user_id == payloads.BOT_ID and not thread.joined:
            raise Refusal(404, 10007, "Unknown Member")
        return wire.reply(payloads.thread_member(self._channel(request), user_id))

    async def _post(self, request: web.Request) -> web.Response:
        channel = self._channel(request)
        if channel.guild is None and self._world.quarantined:
            raise Refusal(403, 20026, "Your bot has been flagged by our anti-spam system")
        if channel.closed is not None:
            raise Refusal(403, channel.closed, "Cannot send messages to this user")
        message = self._world.post(channel, await wire.read(request))
        return wire.reply(payloads.message(message))

    async def _fetch(self, request: web.Request) -> web.Response:
        return wire.reply(payloads.message(self._message(request)))

    async def _edit(self, request: web.Request) -> web.Response:
        message = self._message(request)
        if message.old:
            return wire.too_many_requests(OLD_MESSAGE_RETRY, is_global=False, code=30046)
        return wire.reply(payloads.message(self._world.edit(message, await wire.read(request))))

    async def _delete(self, request: web.Request) -> web.Response:
        self._world.delete(self._message(request))
        return wire.no_content()

    def _channel(self, request: web.Request) -> Channel:
        channel = self._world.channel(int(request.match_info["channel"]))
        if not channel.joined:
            raise Refusal(403, 50001, "Missing Access")
        _require_available(channel.guild)
        return channel

    def _message(self, request: web.Request) -> Message:
        message = self._channel(request).message(int(request.match_info["message"]))
        if message.ephemeral:
            raise Refusal(404, 10008, "Unknown Message")
        return message


def _overlong(commands: list[Json], longest: int) -> Json:
    """Discord's tree of errors for the descriptions that are too long. Empty if none is."""
    errors: Json = {}
    complaint = {"_errors": [{"message": f"Must be between 1 and {longest} in length."}]}
    for number, command in enumerate(commands):
        texts = command.get("description_localizations", {})
        found = {
            "description": complaint if len(command["description"]) > longest else None,
            "description_localizations": {code: complaint for code in texts if len(texts[code]) > longest},
            "options": _overlong(command.get("options", []), longest),
        }
        if wrong := {field: error for field, error in found.items() if error}:
            errors[str(number)] = wrong
    return errors


def _as_stored(part: Json) -> Json:
    """A command, option or choice without the translations that equal their default, which Discord drops."""
    stored = part | {key: [*map(_as_stored, part[key])] for key in ("options", "choices") if key in part}
    for field in ("name", "description"):
        if texts := part.get(key := f"{field}_localizations"):
            stored[key] = {code: text for code, text in texts.items() if text != part[field]}
    return stored


def _require_available(guild: Guild | None) -> None:
    if guild is not None and guild.unavailable:
        raise Refusal(503, 0, "Service Unavailable")
