"""Commands and clicks, and the endpoints that their tokens open. The global limit spares these."""

import asyncio
import contextlib
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum

from aiohttp import web

from bench.standin import payloads, wire
from bench.standin.gateway import Gateway
from bench.standin.limits import TOKEN_EDITS, TOKEN_SECONDS, Conditions, Window
from bench.standin.wire import Json, Refusal
from bench.standin.world import BUTTON, LOADING, Channel, Message, Person, World

COMMAND, COMPONENT, SUBMISSION = 2, 3, 5
TEXT_INPUT, LABEL = 4, 18
SUBCOMMAND = 1
OPTION_TYPES = {str: 3, int: 4, bool: 5, Person: 6}
IN_SERVER, IN_DM = 0, 1  # Contexts.


class Answer(IntEnum):
    """The types of an interaction's first response."""

    MESSAGE = 4
    DEFERRED_MESSAGE = 5
    DEFERRED_UPDATE = 6
    UPDATE = 7
    FORM = 9


@dataclass(eq=False, slots=True)
class Interaction:
    """Times are on the monotonic clock. `original` is the message that `@original` names."""

    id: int
    token: str
    channel: Channel
    original: Message | None
    created: float
    deadline: float
    expires: float
    answer: Answer | None = None
    answered: float | None = None
    refused: bool = False  # By Discord, so the bot never heard of it.
    replies: list[Message] = field(default_factory=list)  # The messages that its token has created.
    edits: Window = field(default_factory=lambda: Window(TOKEN_EDITS, TOKEN_SECONDS))
    done: asyncio.Event = field(default_factory=asyncio.Event)

    async def wait(self) -> Answer | None:
        """The bot's answer, or None once there can be none."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(self.deadline - time.monotonic()):
                await self.done.wait()
        return self.answer

    def expire(self, after: float = 0.0) -> None:
        self.expires = min(self.expires, time.monotonic() + after)


class Interactions:
    def __init__(self, world: World, gateway: Gateway, conditions: Conditions) -> None:
        self.by_token: dict[str, Interaction] = {}
        self._world, self._gateway, self._conditions = world, gateway, conditions

    def routes(self) -> list[web.RouteDef]:
        message = "/webhooks/{application}/{token}/messages/{message}"
        return [
            web.post("/interactions/{interaction}/{token}/callback", self._callback),
            web.post("/webhooks/{application}/{token}", self._follow_up),
            web.get(message, self._fetch),
            web.patch(message, self._edit),
            web.delete(message, self._delete),
        ]

    def command(
        self, person: Person, channel: Channel, name: str, options: Mapping[str, str | int | Person]
    ) -> Interaction:
        """Use a subcommand, named as in "fives new"."""
        group, subcommand = name.split()
        registered = next((each for each in self._world.commands if each["name"] == group), {})
        values = [
            {"name": k, "type": OPTION_TYPES[type(v)], "value": str(v.id) if isinstance(v, Person) else v}
            for k, v in options.items()
        ]
        named = [value.id for value in options.values() if isinstance(value, Person)]
        data = {
            "id": registered.get("id", "1"),
            "name": group,
            "type": 1,
            "options": [{"name": subcommand, "type": SUBCOMMAND, "options": values}],
            "resolved": {
                "users": {str(each): payloads.user(each) for each in named},
                "members": {str(each): payloads.member(each) for each in named if channel.guild},
            },
        }
        offered = (IN_SERVER if channel.guild else IN_DM) in (
            registered.get("contexts") or (IN_SERVER, IN_DM)
        )
        return self._create(person, channel, None, {"type": COMMAND, "data": data}, offered)

    def click(self, person: Person, message: Message, custom_id: str) -> Interaction:
        """Press a button. If the message no longer has it, the click is refused."""
        data = {"component_type": BUTTON, "custom_id": custom_id}
        fields = {"type": COMPONENT, "data": data, "message": payloads.message(message)}
        return self._create(person, message.channel, message, fields, custom_id in message.controls())

    def submit(
        self, person: Person, channel: Channel, custom_id: str, typed: Mapping[str, str]
    ) -> Interaction:
        """Send back a form, with this text in its blanks."""
        boxes = [{"type": TEXT_INPUT, "custom_id": name, "value": text} for name, text in typed.items()]
        data = {"custom_id": custom_id, "components": [{"type": LABEL, "component": box} for box in boxes]}
        return self._create(person, channel, None, {"type": SUBMISSION, "data": data}, True)

    def expire_all(self) -> None:
        for interaction in self.by_token.values():
            interaction.expire()

    def _create(
        self, person: Person, channel: Channel, message: Message | None, fields: Json, offered: bool
    ) -> Interaction:
        now = time.monotonic()
        interaction = Interaction(
            id=self._world.snowflake(),
            token=secrets.token_urlsafe(120),
            channel=channel,
            original=message,
            created=now,
            deadline=now + self._conditions.acknowledge_within,
            expires=now + self._conditions.token_lifetime,
        )
        if not offered or (channel.guild is not None and channel.guild.unavailable):
            interaction.refused = True
            interaction.done.set()
            return interaction
        self.by_token[interaction.token] = interaction
        fields |= {
            "id": str(interaction.id),
            "token": interaction.token,
            "application_id": str(payloads.BOT_ID),
            "version": 1,
            "channel_id": str(channel.id),
            "channel": payloads.channel(channel),
            "app_permissions": payloads.bot_permissions(channel.guild),
            "attachment_size_limit": channel.attachment_size_limit,
            "locale": "en-US",
        }
        if channel.guild is None:
            fields |= {"context": IN_DM, "user": payloads.user(person.id)}
        else:
            fields |= {
                "context": IN_SERVER,
                "guild_id": str(channel.guild.id),
                "member": payloads.member(person.id),
            }
        # Wherever it is used, the application was installed by a server, which a DM names as 0.
        fields["authorizing_integration_owners"] = {"0": fields.get("guild_id", "0")}
        if late := self._conditions.lateness():
            asyncio.get_running_loop().call_later(late, self._gateway.dispatch, "INTERACTION_CREATE", fields)
        else:
            self._gateway.dispatch("INTERACTION_CREATE", fields)
        return interaction

    async def _callback(self, request: web.Request) -> web.Response:
        body = await wire.read(request)
        interaction = self.by_token.get(request.match_info["token"])
        if interaction is not None and interaction.answer is not None:
            raise Refusal(400, 40060, "Interaction has already been acknowledged.")
        if interaction is None or time.monotonic() > interaction.deadline:
            raise Refusal(404, 10062, "Unknown interaction")
        answer, data = Answer(body["type"]), {**(body.get("data") or {}), "files": body["files"]}
        if answer in (Answer.MESSAGE, Answer.DEFERRED_MESSAGE):
            flags = LOADING if answer is Answer.DEFERRED_MESSAGE else 0
            interaction.original = self._world.post(interaction.channel, data, flags)
            interaction.replies.append(interaction.original)
        message = _message(interaction, "@original")
        if answer is Answer.UPDATE:
            self._world.edit(message, data)
        interaction.answer, interaction.answered = answer, time.monotonic()
        interaction.done.set()
        if request.query.get("with_response", "").lower() not in ("1", "true"):
            return wire.no_content()
        summary = {
            "id": str(interaction.id),
            "response_message_id": str(message.id),
            "response_message_loading": answer is Answer.DEFERRED_MESSAGE,
            "response_message_ephemeral": message.ephemeral,
        }
        resource: Json = {"type": answer}
        if answer in (Answer.MESSAGE, Answer.UPDATE):
            resource["message"] = payloads.message(message)
        return wire.reply({"interaction": summary, "resource": resource})

    def _live(self, request: web.Request) -> Interaction:
        interaction = self.by_token.get(request.match_info["token"])
        if interaction is None or interaction.answer is None:
            raise Refusal(404, 10015, "Unknown Webhook")
        if time.monotonic() > interaction.expires:
            raise Refusal(401, 50027, "Invalid Webhook Token")
        return interaction

    async def _follow_up(self, request: web.Request) -> web.Response:
        interaction, body = self._live(request), await wire.read(request)
        original = interaction.original
        # The first follow-up to a deferred reply takes the place of its "thinking" message.
        if original is not None and original.flags & LOADING:
            return wire.reply(payloads.message(self._world.edit(original, body)))
        interaction.replies.append(self._world.post(interaction.channel, body))
        return wire.reply(payloads.message(interaction.replies[-1]))

    async def _fetch(self, request: web.Request) -> web.Response:
        return wire.reply(payloads.message(_message(self._live(request), request.match_info["message"])))

    async def _edit(self, request: web.Request) -> web.Response:
        message = _message(self._live(request), request.match_info["message"])
        return wire.reply(payloads.message(self._world.edit(message, await wire.read(request))))

    async def _delete(self, request: web.Request) -> web.Response:
        self._world.delete(_message(self._live(request), request.match_info["message"]))
        return wire.no_content()


def _message(interaction: Interaction, name: str) -> Message:
    if name.isdigit():
        return interaction.channel.message(int(name))
    return interaction.channel.message(interaction.original.id if interaction.original else 0)
