"""The gateway: one bot session, which can be identified, dropped and resumed."""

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
from bench.standin.limits import Conditions
from bench.standin.wire import Json, encode
from bench.standin.world import Guild, Message, World

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
GUILD_MESSAGES, DIRECT_MESSAGES = 1 << 9, 1 << 12
AUTHENTICATION_FAILED = 4004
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
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    sequence: int = 0
    events: deque[tuple[int, bytes]] = field(default_factory=lambda: deque(maxlen=EVENTS_KEPT_FOR_RESUME))


class Gateway:
    def __init__(self, world: World, conditions: Conditions, token: str) -> None:
        self.down = False  # It refuses new connections.
        self.identifies = 0
        self.resumes = 0
        self.close_codes: list[int | None] = []
        self.session: Session | None = None
        self._world, self._conditions, self._token = world, conditions, token
        self._connection: Connection | None = None

    @property
    def connected(self) -> bool:
        return self._connection is not None

    def dispatch(self, event: str, data: Json) -> None:
        """Send an event, or keep it for a resume. With no session it is lost."""
        session = self.session
        if session is None:
            return
        session.sequence += 1
        frame = encode({"op": DISPATCH, "t": event, "s": session.sequence, "d": data})
        session.events.append((session.sequence, frame))
        if self._connection is not None:
            self._connection.send(frame)

    def echo(self, event: str, message: Message) -> None:
        """Discord tells a bot of its own messages too, and the bot pays to parse them."""
        intent = DIRECT_MESSAGES if message.channel.guild is None else GUILD_MESSAGES
        if self.session is not None and self.session.intents & intent:
            describe = payloads.message_reference if event == "MESSAGE_DELETE" else payloads.message
            self.dispatch(event, describe(message))

    def report(self, guild: Guild) -> None:
        """Tell the bot of a server as it now is: there, or in an outage."""
        if guild.unavailable:
            self.dispatch("GUILD_DELETE", {"id": str(guild.id), "unavailable": True})
        else:
            self.dispatch("GUILD_CREATE", payloads.guild(guild))

    def drop(self) -> None:
        """Cut the connection with no closing handshake. The session can be resumed."""
        connection, self._connection = self._connection, None
        if connection is not None and connection.request.transport is not None:
            connection.request.transport.abort()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        if self.down:
            raise web.HTTPServiceUnavailable
        connection = Connection(request, self._conditions)
        await connection.socket.prepare(request)
        writer = asyncio.create_task(connection.write())
        connection.send(encode({"op": HELLO, "d": {"heartbeat_interval": 41_250}}))
        try:
            while (frame := await connection.socket.receive()).type is WSMsgType.TEXT:
                await self._receive(connection, json.loads(frame.data))
            self.close_codes.append(frame.data if frame.type is WSMsgType.CLOSE else None)
        finally:
            writer.cancel()
            if self._connection is connection:
                self._connection = None
        return connection.socket

    async def _receive(self, connection: Connection, frame: Json) -> None:
        if frame["op"] == HEARTBEAT:
            connection.send(encode({"op": HEARTBEAT_ACK}))
        elif frame["op"] in (IDENTIFY, RESUME) and frame["d"]["token"] != self._token:
            await connection.socket.close(code=AUTHENTICATION_FAILED)
        elif frame["op"] == IDENTIFY:
            self._identify(connection, frame["d"])
        elif frame["op"] == RESUME:
            self._resume(connection, frame["d"])

    def _identify(self, connection: Connection, data: Json) -> None:
        self.identifies += 1
        self.session, self._connection = Session(data.get("intents", 0)), connection
        ready = {
            "v": 10,
            "user": payloads.user(payloads.BOT_ID),
            "application": {"id": str(payloads.BOT_ID), "flags": 0},
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in self._world.guilds],
            "session_id": self.session.id,
            "resume_gateway_url": f"ws://{connection.request.host}/gateway",
            "shard": data.get("shard", [0, 1]),
        }
        self.dispatch("READY", ready)
        for guild in self._world.guilds.values():
            if not guild.unavailable:
                self.report(guild)

    def _resume(self, connection: Connection, data: Json) -> None:
        session, seen = self.session, data["seq"] or 0
        if session is None or session.id != data["session_id"] or session.events[0][0] > seen + 1:
            connection.send(encode({"op": INVALID_SESSION, "d": False}))
            return
        self.resumes += 1
        self._connection = connection
        for sequence, frame in session.events:
            if sequence > seen:
                connection.send(frame)
        self.dispatch("RESUMED", {})
