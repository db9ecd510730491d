"""Failures that a test can order for the next matching requests."""

import socket
import struct
import sys
from dataclasses import dataclass
from typing import Literal

from aiohttp import web
from aiohttp.typedefs import Handler

from bench.standin import wire


@dataclass
class Fault:
    """Fails the next `times` requests that have this method and hold `path` in theirs."""

    method: str
    path: str
    # An HTTP status, or a connection that is reset: before the request takes effect, or with "lost" after.
    failure: int | Literal["reset", "lost"]
    times: int = 1

    def matches(self, request: web.Request) -> bool:
        return self.times > 0 and request.method == self.method and self.path in request.path

    async def strike(self, request: web.Request, handler: Handler) -> web.Response:
        self.times -= 1
        if self.failure == "lost":
            await handler(request)
        if isinstance(self.failure, str):
            _reset(request)
            return web.Response(status=500)  # Never sent.
        if self.failure == 429:
            return wire.too_many_requests(0.1, is_global=False)
        return web.Response(status=self.failure, text="upstream failure")


def _reset(request: web.Request) -> None:
    if request.transport is not None:
        # Closing with a linger time of zero sends RST, where a plain close sends FIN.
        linger = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
        request.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
        request.transport.abort()
