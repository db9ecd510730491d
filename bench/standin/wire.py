"""Request bodies in, replies out, in the forms that discord.py writes and reads."""

import json
import re
from typing import Any

from aiohttp import web

Json = dict[str, Any]

# discord.py takes a charset in the type for plain text, and a 429 without `Via` for a ban.
_HEADERS = {"Content-Type": "application/json", "Via": "1.1 stand-in"}


class Refusal(Exception):
    """An error reply, with one of Discord's error codes."""

    def __init__(self, status: int, code: int, message: str) -> None:
        super().__init__(message)
        self.status, self.code = status, code

    def reply(self) -> web.Response:
        return reply({"code": self.code, "message": str(self)}, self.status)


def encode(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()


def reply(data: object, status: int = 200) -> web.Response:
    return web.Response(body=encode(data), status=status, headers=_HEADERS)


def no_content() -> web.Response:
    return web.Response(status=204)


def too_many_requests(retry_after: float, *, is_global: bool, code: int | None = None) -> web.Response:
    body = {"message": "You are being rate limited.", "retry_after": retry_after, "global": is_global}
    response = reply(body if code is None else {**body, "code": code}, 429)
    response.headers["X-RateLimit-Scope"] = "global" if is_global else "user"
    return response


async def read(request: web.Request) -> Json:
    """The JSON of a plain or multipart body, with its uploads by name under "files"."""
    body, files = await request.read(), {}
    if request.content_type == "multipart/form-data":
        # Splitting costs a fraction of what a general multipart reader does.
        boundary = request.headers["Content-Type"].partition("boundary=")[2].strip('"')
        for part in body.split(b"\r\n--" + boundary.encode())[:-1]:
            headers, _, content = part.partition(b"\r\n\r\n")
            if name := re.search(rb'filename="(.*?)"', headers):
                files[name[1].decode()] = content
            else:
                body = content
    return {**json.loads(body), "files": files}
