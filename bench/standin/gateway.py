"""The gateway: a session for each shard, which can be identified, dropped and resumed."""

import asyncio
import contextlib
import json
import secrets
import time
import zlib
from collections import deque
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from bench.standin import payloads
from bench.standin.limits import LOGIN_SECONDS, LOGINS, Conditions, Window
from bench.standin.wire import Json, encode, reply
from bench.standin.world import Channel, Guild, Message, Person, World

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
GUILD_MESSAGES, DIRECT_MESSAGES = 1 << 9, 1 << 12
UNKNOWN_ERROR, AUTHENTICATION_FAILED = 4000, 4004
EVENTS_KEPT_FOR_RESUME = 2000


class Connection:
    """One socket. Frames leave in order, each half a round trip after it was queued."""

    def __init__(self, request: web.Request, conditions: Conditions) -> None:
        self.socket = web.WebSocketResponse(compress=False)
        self.request = request
        self._conditions = conditions
        self._frames: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

    def send(self, frame: bytes) -> None:
        self._frames.put_nowait((time.monotonic() + self._conditions.latency / 2, frame))

    async def write(self) -> None:
        # A client that asks for zstd gets text frames, which discord.py accepts on any connection.
        stream = zlib.compressobj(1) if self.request.query.get("compress") == "zlib-stream" else None
        with contextlib.suppress(ConnectionError):
            while True:
                due, frame = await self._frames.get()
                if (wait := due - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                if stream is None:
                    await self.socket.send_str(frame.decode())
                else:
                    await self.socket.send_bytes(stream.compress(frame) + stream.flush(zlib.Z_SYNC_FLUSH))


@dataclass
class Session:
    intents: int
    shard: int
    connection: Connection | None
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    sequence: int = 0
    events: deque[tuple[int, bytes]] = field(default_factory=lambda: deque(maxlen=EVENTS_KEPT_FOR_RESUME))


class Gateway:
    def __init__(self, world: World, conditions: Conditions, token: str) -> None:
        self.down = False  # It refuses new connections.
        self.hang_ups = 0  # It accepts so many of the next connections, and closes each before its greeting.
        self.logins = Window(LOGINS, LOGIN_SECONDS)  # One more than it allows is taken for a bad token.
        self.identifies = 0
        self.resumes = 0
        self.close_codes: list[int | None] = []
        self.shards = 1  # How many it tells a bot to use.
        self.silent: set[int] = set()  # Shards whose resumes wait for an answer.
        self.sessions: dict[int, Session] = {}
        self._world, self._conditions, self._token = world, conditions, token

    @property
    def session(self) -> Session | None:
        return self.sessions.get(0)

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self.shards

    def dispatch(self, event: str, data: Json) -> None:
        """Send an event, or keep it for a resume. With no session it is lost."""
        guild_id = data["id"] if event in ("GUILD_CREATE", "GUILD_DELETE") else data.get("guild_id", 0)
        if session := self.sessions.get(self.shard_of(int(guild_id))):
            self._send(session, event, data)

    def _send(self, session: Session, event: str, data: Json) -> None:
        session.sequence += 1
        frame = encode({"op": DISPATCH, "t": event, "s": session.sequence, "d": data})
        session.events.append((session.sequence, frame))
        if session.connection is not None:
            session.connection.send(frame)

    def echo(self, event: str, message: Message) -> None:
        """Discord tells a bot of its own messages too, and the bot pays to parse them."""
        intent = DIRECT_MESSAGES if message.channel.guild is None else GUILD_MESSAGES
        if self.session is not None and self.session.intents & intent:
            describe = payloads.message_reference if event == "MESSAGE_DELETE" else payloads.message
            self.dispatch(event, describe(message))

    def chat(self, person: Person, channel: Channel) -> None:
        """Someone writes in a server's channel. Without a privileged intent, the bot is not told what."""
        message = Message(self._world.snowflake(), channel, payloads.JOINED)
        self.dispatch("MESSAGE_CREATE", payloads.message(message) | {"author": payloads.user(person.id)})

    def report(self, guild: Guild) -> None:
        """Tell the bot of a server as it now is: there, or in an outage."""
        if guild.unavailable:
            self.dispatch("GUILD_DELETE", {"id": str(guild.id), "unavailable": True})
        else:
            self.dispatch("GUILD_CREATE", payloads.guild(guild))

    def drop(self, shard: int | None = None) -> None:
        """Cut one connection, or all, with no closing handshake. The sessions can be resumed."""
        for session in self.sessions.values():
            if shard in (None, session.shard):
                connection, session.connection = session.connection, None
                if connection is not None and connection.request.transport is not None:
                    connection.request.transport.abort()

    async def describe(self, request: web.Request) -> web.Response:
        starts = {
            "total": self.logins.limit,
            "remaining": self.logins.remaining,
            "reset_after": round(self.logins.reset_after * 1000),
            "max_concurrency": 1,
        }
        address = f"ws://{request.host}/gateway"
        return reply({"url": address, "shards": self.shards, "session_start_limit": starts})

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        if self.down:
            raise web.HTTPServiceUnavailable
        connection = Connection(request, self._conditions)
        await connection.socket.prepare(request)
        if self.hang_ups:
            self.hang_ups -= 1
            await connection.socket.close(code=UNKNOWN_ERROR)
            return connection.socket
        writer = asyncio.create_task(connection.write())
        connection.send(encode({"op": HELLO, "d": {"heartbeat_interval": 41_250}}))
        try:
            while (frame := await connection.socket.receive()).type is WSMsgType.TEXT:
                await self._receive(connection, json.loads(frame.data))
            self.close_codes.append(frame.data if frame.type is WSMsgType.CLOSE else None)
        finally:
            writer.cancel()
            for session in self.sessions.values():
                if session.connection is connection:
                    session.connection = None
        return connection.socket

    async def _receive(self, connection: Connection, frame: Json) -> None:
        if frame["op"] == HEARTBEAT:
            connection.send(encode({"op": HEARTBEAT_ACK}))
        elif (frame["op"] in (IDENTIFY, RESUME) and frame["d"]["token"] != self._token) or (
            frame["op"] == IDENTIFY and not self.logins.admit()
        ):
            await connection.socket.close(code=AUTHENTICATION_FAILED)
        elif frame["op"] == IDENTIFY:
            self._identify(connection, frame["d"])
        elif frame["op"] == RESUME:
            await self._resume(connection, frame["d"])

    def _identify(self, connection: Connection, data: Json) -> None:
        self.identifies += 1
        shard = data.get("shard", [0, 1])[0]
        session = self.sessions[shard] = Session(data.get("intents", 0), shard, connection)
        guilds = [guild for guild in self._world.guilds.values() if self.shard_of(guild.id) == shard]
        ready = {
            "v": 10,
            "user": payloads.user(payloads.BOT_ID),
            "application": {"id": str(payloads.BOT_ID), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": f"ws://{connection.request.host}/gateway",
            "shard": data.get("shard", [0, 1]),
        }
        self._send(session, "READY", ready)
        for guild in guilds:
            if not guild.unavailable:
                self.report(guild)

    async def _resume(self, connection: Connection, data: Json) -> None:
        session = next((each for each in self.sessions.values() if each.id == data["session_id"]), None)
        seen = data["seq"] or 0
        while session and session.shard in self.silent:  # noqa: ASYNC110 (tests change a plain set)
            await asyncio.sleep(0.01)
        if session is None or session.events[0][0] > seen + 1:
            connection.send(encode({"op": INVALID_SESSION, "d": False}))
            return
        self.resumes += 1
        session.connection = connection
        for sequence, frame in session.events:
            if sequence > seen:
                connection.send(frame)
        self._send(session, "RESUMED", {})
