"""What exists on the stand-in: servers, channels, people and the bot's messages."""

from __future__ import annotations

import itertools
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime

from bench.standin.limits import (
    ATTACHMENT_BYTES,
    CHANNEL_REQUESTS,
    CHANNEL_SECONDS,
    NEW_THREADS,
    THREAD_SECONDS,
    Window,
)
from bench.standin.wire import Json, Refusal

DISCORD_EPOCH_MS = 1_420_070_400_000
EPHEMERAL = 1 << 6
LOADING = 1 << 7
SILENT = 1 << 12
COMPONENTS_V2 = 1 << 15
ACTION_ROW, BUTTON = 1, 2
_FILE_IDS = itertools.count(10**6)  # Clear of the numbers that a request gives its own uploads.


@dataclass(eq=False, slots=True)
class Guild:
    id: int
    channels: list[Channel] = field(default_factory=list)
    threads: list[Channel] = field(default_factory=list)
    unavailable: bool = False  # The bot learns of a change from `Gateway.report`.
    uploads_refused: bool = False
    manage_threads: bool = False  # The invite does not ask for it.
    may_attach: bool = True  # Whether the bot is told that it has Attach Files.


@dataclass(eq=False, slots=True)
class Channel:
    """A text channel, a thread or a DM. `watcher` hears of each change to a message."""

    id: int
    guild: Guild | None = None
    recipient: int | None = None
    parent: Channel | None = None
    private: bool = True  # If it is a thread.
    joined: bool = True  # If the bot is not in the server or the thread, only tokens work here.
    archived: bool = False
    closed: int | None = None  # The code with which a DM refuses the bot: 50007 or 50278.
    attachment_size_limit: int = ATTACHMENT_BYTES
    messages: dict[int, Message] = field(default_factory=dict)
    window: Window = field(default_factory=lambda: Window(CHANNEL_REQUESTS, CHANNEL_SECONDS))
    new_threads: Window = field(default_factory=lambda: Window(NEW_THREADS, THREAD_SECONDS))
    watcher: Callable[[Message], None] | None = None

    def message(self, message_id: int) -> Message:
        if message_id not in self.messages:
            raise Refusal(404, 10008, "Unknown Message")
        return self.messages[message_id]


@dataclass(frozen=True, slots=True)
class Push:
    """A notification, with what a lock screen shows of it."""

    message: Message
    text: str


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    dm: Channel
    pushes: list[Push] = field(default_factory=list, compare=False)


@dataclass(eq=False, slots=True)
class Message:
    id: int
    channel: Channel
    created: str
    edited: str | None = None
    flags: int = 0
    content: str = ""
    components: list[Json] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    file_ids: dict[str, str] = field(default_factory=dict)  # By name.
    old: bool = False  # It is over an hour old, and its ration of edits is spent.

    @property
    def ephemeral(self) -> bool:
        return bool(self.flags & EPHEMERAL)

    def controls(self) -> dict[str, Json]:
        """Its buttons and menus, by `custom_id`."""
        return {part["custom_id"]: part for part in _walk(self.components) if "custom_id" in part}

    def buttons(self) -> dict[str, bool]:
        """Each button's `custom_id`, and whether it can be pressed."""
        controls = self.controls().items()
        return {key: not part.get("disabled") for key, part in controls if part["type"] == BUTTON}

    def text(self) -> str:
        parts = [self.content, *(part.get("content", "") for part in _walk(self.components))]
        return "\n".join(filter(None, parts))

    def apply(self, body: Json) -> None:
        """Take on all of a request, or refuse it and change nothing."""
        asked, files = body.get("flags"), body.get("files", {})
        flags = (self.flags & ~LOADING) | (asked or 0)
        content = body.get("content", self.content) or ""
        components = body.get("components", self.components) or []
        if flags & COMPONENTS_V2:
            malformed = bool(content) or (asked is not None and not asked & COMPONENTS_V2)
        else:
            malformed = any(part["type"] != ACTION_ROW for part in components)
        listed = {(str(each["id"]), each.get("filename")) for each in body.get("attachments", ())}
        kept = {name: file_id for name, file_id in self.file_ids.items() if (file_id, name) in listed}
        shown = [media for part in _walk(components) for media in _media(part)]
        if malformed or any(_file_name(media) not in files.keys() | kept for media in shown):
            raise Refusal(400, 50035, "Invalid Form Body")
        if files and self.channel.guild is not None and self.channel.guild.uploads_refused:
            raise Refusal(403, 400001, "Access to file uploads has been limited for this guild")
        if any(len(data) > self.channel.attachment_size_limit for data in files.values()):
            raise Refusal(413, 40005, "Request entity too large")
        self.flags, self.content, self.components = flags, content, components
        # An edit removes every file that it does not list.
        self.files = {name: self.files[name] for name in kept} | files
        self.file_ids = kept | {name: str(next(_FILE_IDS)) for name in files}
        for media in shown:
            media["attachment_id"] = self.file_ids[_file_name(media)]


def _walk(components: list[Json]) -> Iterator[Json]:
    for part in components:
        yield part
        if "components" in part:
            yield from _walk(part["components"])
        if "accessory" in part:
            yield part["accessory"]


def _media(part: Json) -> list[Json]:
    """The files that a component shows."""
    return [part["file"]] if "file" in part else [item["media"] for item in part.get("items", ())]


def _file_name(media: Json) -> str:
    return str(media["url"]).removeprefix("attachment://")


def _notified(message: Message, allowed: Json | None) -> set[int]:
    """Whom a new message notifies, given its `allowed_mentions`."""
    if message.flags & (EPHEMERAL | LOADING | SILENT):
        return set()
    if message.channel.recipient is not None:
        return {message.channel.recipient}
    mentioned = set(map(int, re.findall(r"<@!?(\d+)>", message.text())))
    if allowed is None or "users" in allowed.get("parse", ()):
        return mentioned
    return mentioned & set(map(int, allowed.get("users", ())))


def _timestamp() -> str:
    return datetime.now(UTC).isoformat()


class World:
    """`announce` is given the gateway event's name and the message, for each change that all can see."""

    def __init__(self) -> None:
        self.guilds: dict[int, Guild] = {}
        self.channels: dict[int, Channel] = {}
        self.people: dict[int, Person] = {}
        self.commands: list[Json] = []
        self.application: Json = {}  # What has been changed since it was made.
        self.longest_description = 100  # Of a command or an option, in any language.
        self.quarantined = False  # Discord refuses every DM from the bot.
        self.announce: Callable[[str, Message], None] = lambda event, message: None
        self._last_id = 0
        self._nonces: dict[str, Message] = {}  # A nonce is its author's, in whatever channel.

    def snowflake(self) -> int:
        """A new id. It holds the real time, from which a bot works out the age of a message or a token."""
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22)
        return self._last_id

    def add_guild(self, channels: int, *, joined: bool = True) -> Guild:
        """A bot learns of the server at its next login. One that it has not joined has only its commands."""
        guild = Guild(self.snowflake())
        guild.channels = [Channel(self.snowflake(), guild, joined=joined) for _ in range(channels)]
        if joined:
            self.guilds[guild.id] = guild
        self.channels.update((channel.id, channel) for channel in guild.channels)
        return guild

    def add_private_thread(self, parent: Channel, *, joined: bool) -> Channel:
        assert parent.guild is not None
        thread = Channel(self.snowflake(), parent.guild, parent=parent, joined=joined)
        parent.guild.threads.append(thread)
        self.channels[thread.id] = thread
        return thread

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
        if nonce is not None and nonce in self._nonces:
            return self._nonces[nonce]
        message = Message(self.snowflake(), channel, _timestamp())
        message.apply(body)
        message.flags |= flags
        channel.messages[message.id] = message
        if nonce is not None:
            self._nonces[nonce] = message
        for person_id in _notified(message, body.get("allowed_mentions")) & self.people.keys():
            # A push shows only `content`, which a Components V2 message cannot have.
            self.people[person_id].pushes.append(Push(message, message.content))
        self._changed("MESSAGE_CREATE", message)
        return message

    def edit(self, message: Message, body: Json) -> Message:
        message.apply(body)
        message.edited = _timestamp()
        self._changed("MESSAGE_UPDATE", message)
        return message

    def delete(self, message: Message) -> None:
        del message.channel.messages[message.id]
        message.content, message.components, message.files = "", [], {}
        self._changed("MESSAGE_DELETE", message)

    def _changed(self, event: str, message: Message) -> None:
        if not message.ephemeral:
            self.announce(event, message)
        if message.channel.watcher is not None:
            message.channel.watcher(message)
