"""What exists on the stand-in: servers, channels, people and the bot's messages."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime

from bench.standin.limits import CHANNEL_REQUESTS, CHANNEL_SECONDS, Window
from bench.standin.wire import Json, Refusal

DISCORD_EPOCH_MS = 1_420_070_400_000
EPHEMERAL = 1 << 6
LOADING = 1 << 7
BUTTON = 2


@dataclass(eq=False, slots=True)
class Guild:
    id: int
    channels: list[Channel] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Channel:
    """A server's text channel, or a DM. `watcher` hears of each message as it is posted or edited."""

    id: int
    guild: Guild | None = None
    recipient: int | None = None
    messages: dict[int, Message] = field(default_factory=dict)
    nonces: dict[str, Message] = field(default_factory=dict)
    window: Window = field(default_factory=lambda: Window(CHANNEL_REQUESTS, CHANNEL_SECONDS))
    watcher: Callable[[Message], None] | None = None

    def message(self, message_id: int) -> Message:
        if message_id not in self.messages:
            raise Refusal(404, 10008, "Unknown Message")
        return self.messages[message_id]


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    dm: Channel


@dataclass(eq=False, slots=True)
class Message:
    id: int
    channel: Channel
    created: str
    edited: str | None = None
    flags: int = 0
    content: str = ""
    components: list[Json] = field(default_factory=list)

    @property
    def ephemeral(self) -> bool:
        return bool(self.flags & EPHEMERAL)

    def buttons(self) -> dict[str, bool]:
        """Each button's `custom_id`, and whether it can be pressed."""
        return {
            part["custom_id"]: not part.get("disabled")
            for part in _walk(self.components)
            if part["type"] == BUTTON and "custom_id" in part
        }

    def text(self) -> str:
        parts = [self.content, *(part.get("content", "") for part in _walk(self.components))]
        return "\n".join(filter(None, parts))

    def apply(self, body: Json) -> None:
        self.flags = (self.flags & ~LOADING) | (body.get("flags") or 0)
        if "content" in body:
            self.content = body["content"] or ""
        if "components" in body:
            self.components = body["components"] or []


def _walk(components: list[Json]) -> Iterator[Json]:
    for part in components:
        yield part
        if "components" in part:
            yield from _walk(part["components"])
        if "accessory" in part:
            yield part["accessory"]


def _timestamp() -> str:
    return datetime.now(UTC).isoformat()


class World:
    """`announce` is given the gateway event's name and the message, for each change that all can see."""

    def __init__(self) -> None:
        self.guilds: dict[int, Guild] = {}
        self.channels: dict[int, Channel] = {}
        self.people: dict[int, Person] = {}
        self.commands: list[Json] = []
        self.announce: Callable[[str, Message], None] = lambda event, message: None
        self._last_id = 0

    def snowflake(self) -> int:
        """A new id. It holds the real time, from which a bot works out the age of a message or a token."""
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22)
        return self._last_id

    def add_guild(self, channels: int) -> Guild:
        """A bot learns of the server at its next login."""
        guild = Guild(self.snowflake())
        guild.channels = [Channel(self.snowflake(), guild) for _ in range(channels)]
        self.guilds[guild.id] = guild
        self.channels.update((channel.id, channel) for channel in guild.channels)
        return guild

    def add_person(self) -> Person:
        person_id = self.snowflake()
        dm = Channel(self.snowflake(), recipient=person_id)
        self.channels[dm.id] = dm
        self.people[person_id] = Person(person_id, dm)
        return self.people[person_id]

    def channel(self, channel_id: int) -> Channel:
        if channel_id not in self.channels:
            raise Refusal(404, 10003, "Unknown Channel")
        return self.channels[channel_id]

    def post(self, channel: Channel, body: Json, flags: int = 0) -> Message:
        nonce = str(body["nonce"]) if body.get("enforce_nonce") and "nonce" in body else None
        if nonce is not None and nonce in channel.nonces:
            return channel.nonces[nonce]
        message = Message(self.snowflake(), channel, _timestamp())
        message.apply(body)
        message.flags |= flags
        channel.messages[message.id] = message
        if nonce is not None:
            channel.nonces[nonce] = message
        self._changed("MESSAGE_CREATE", message)
        return message

    def edit(self, message: Message, body: Json) -> Message:
        message.apply(body)
        message.edited = _timestamp()
        self._changed("MESSAGE_UPDATE", message)
        return message

    def delete(self, message: Message) -> None:
        del message.channel.messages[message.id]
        message.content, message.components = "", []
        self._changed("MESSAGE_DELETE", message)

    def _changed(self, event: str, message: Message) -> None:
        if not message.ephemeral:
            self.announce(event, message)
        if message.channel.watcher is not None:
            message.channel.watcher(message)
