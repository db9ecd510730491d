"""Answering one interaction in time and to the right audience, and what a failed request to Discord means."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, TypeVar

import aiohttp
import discord

from bot.discord_internals import TokenRoute, update_clicked
from bot.sentences import Sentence
from bot.tables.refusal import Refusal
from bot.ui.pictures.painter import Painter
from bot.ui.screen import Audience, Download, Everyone, Form, OnePerson, Screen, Secret, note
from bot.ui.words import words_for

UNDELIVERED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
log = logging.getLogger(__name__)
T = TypeVar("T")
Content = Screen | Secret | str
TOKEN_SECONDS = 14.5 * 60  # of 15 minutes
PATIENCE = 10  # seconds for an answer, with its second try
SLOW_UPLOAD = 1.5  # seconds, of the 3 that Discord allows a first answer
TOO_LATE, ALREADY_ACKNOWLEDGED = 10062, 40060  # Discord's errors for an interaction's first answer


class Failure(Enum):
    """What a failed request means for the message that it was about."""

    PASSING = auto()  # the same request may well succeed later
    MESSAGE_GONE = auto()
    NEEDS_NEW_MESSAGE = auto()
    CHANNEL_GONE = auto()
    TOKEN_DEAD = auto()
    DMS_CLOSED = auto()
    FORBIDDEN = auto()
    UPLOAD_REFUSED = auto()
    TOO_LARGE = auto()
    REJECTED = auto()  # the request itself was at fault


_BY_CODE = {
    10003: Failure.CHANNEL_GONE,
    10004: Failure.CHANNEL_GONE,  # with its server
    10008: Failure.MESSAGE_GONE,
    10013: Failure.DMS_CLOSED,  # the account was deleted
    10015: Failure.TOKEN_DEAD,
    10062: Failure.TOKEN_DEAD,
    30046: Failure.NEEDS_NEW_MESSAGE,  # too many edits of old messages
    40003: Failure.PASSING,  # opening DMs too fast
    40004: Failure.FORBIDDEN,  # sending is disabled
    40005: Failure.TOO_LARGE,
    50007: Failure.DMS_CLOSED,
    50027: Failure.TOKEN_DEAD,
    50083: Failure.NEEDS_NEW_MESSAGE,  # the thread is archived, and a new message wakes it
    50278: Failure.DMS_CLOSED,  # no server in common
    160005: Failure.FORBIDDEN,  # the thread is locked
    400001: Failure.UPLOAD_REFUSED,
}
_BY_STATUS = {401: Failure.FORBIDDEN, 403: Failure.FORBIDDEN, 413: Failure.TOO_LARGE, 429: Failure.PASSING}


def failure_of(error: BaseException, editing: bool = False) -> Failure:
    if editing and isinstance(error, discord.RateLimited):
        return Failure.NEEDS_NEW_MESSAGE  # 30046 as a 429 with a long wait, whose code discord.py drops
    if not isinstance(error, discord.HTTPException):
        return Failure.PASSING
    otherwise = Failure.PASSING if error.status >= 500 else Failure.REJECTED
    return _BY_CODE.get(error.code, _BY_STATUS.get(error.status, otherwise))


def describe(error: BaseException) -> str:
    """An error in words that are safe to log. Its own text can hold an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


_UPLOADS = {
    Failure.UPLOAD_REFUSED: Sentence(
        "Discord refused the upload, so I can't send you that file here. "
        "A moderator can check whether uploads are restricted in this server."
    ),
    Failure.TOO_LARGE: Sentence("Discord refused the upload as too large. Ask the bot's host for that file."),
}


@dataclass(frozen=True, slots=True)
class Token:
    """The right to edit one message for a while, at no cost to the rate limit."""

    message_id: int
    expires_at: float
    edit: Callable[..., Awaitable[object]] = field(repr=False)
    delete: Callable[[], Awaitable[None]] = field(repr=False)


class Reply:
    """Answers one interaction, by whichever request suits what has been sent so far."""

    def __init__(self, interaction: discord.Interaction, painter: Painter) -> None:
        self.interaction = interaction
        self.caller = OnePerson(interaction.user.id)
        # Who reads an ordinary message here. A group DM has no server either, so the channel decides.
        alone = isinstance(interaction.channel, discord.DMChannel) and not interaction.context.private_channel
        self.audience: Audience = self.caller if alone else Everyone()
        self.say = words_for(interaction.locale.value)  # until the caller's preference is known
        self._painter = painter
        self._expires_at = discord.utils.utcnow().timestamp() + TOKEN_SECONDS
        self._one_at_a_time = asyncio.Lock()
        self._acknowledged = False
        self._thinking = False  # the original response is a private "thinking" message, not yet filled in

    @property
    def clicked(self) -> discord.Message | None:
        return self.interaction.message

    @property
    def clicked_audience(self) -> Audience:
        return self.caller if self.clicked and self.clicked.flags.ephemeral else self.audience

    @property
    def may_attach(self) -> bool:
        return self.audience == self.caller or self.interaction.app_permissions.attach_files

    async def wait(self, thinking: bool = False) -> None:
        """Acknowledge now and answer later. With `thinking`, a click's answer will be a new message."""
        async with self._one_at_a_time:
            if not self._acknowledged:
                thinking = thinking or self.clicked is None
                defer = self.interaction.response.defer
                await self._acknowledge(lambda: defer(ephemeral=thinking, thinking=thinking))
                self._thinking = thinking

    async def private(self, content: Content) -> Token:
        """Send a new message that only the caller sees."""
        return await self._uploading(self._send, _screen(content, self.caller), thinking=True)

    async def public(self, screen: Screen) -> Token:
        """Send a new message for the whole channel."""
        return await self._send(screen, None, ephemeral=False)

    async def form(self, form: Form) -> None:
        """Open a form, which only a first answer can do."""
        async with self._one_at_a_time:
            if self._acknowledged:
                raise Refusal("That was too slow. Press it again.")
            await self._acknowledge(lambda: self.interaction.response.send_modal(form.modal()))

    async def announce(self, text: str) -> None:
        """After the answer proper, tell the whole channel."""
        await _twice(lambda: self.interaction.followup.send(text))

    async def update(self, content: Content) -> None:
        """Redraw the message that was clicked."""
        await self._uploading(self._update, _screen(content, self.clicked_audience))

    async def rewrite(self, token: Token, content: Content) -> None:
        """Redraw a message that `private` made."""

        async def edit(screen: Screen, png: bytes | None) -> None:
            await _twice(lambda: token.edit(**screen.to_edit(png)))

        await self._uploading(edit, _screen(content, self.caller))

    async def page(self, screen: Screen) -> None:
        """Show a private page: in place if a private message was clicked, and otherwise as a new one."""
        await (self.update if self.clicked and self.clicked.flags.ephemeral else self.private)(screen)

    def token_for_clicked(self) -> Token:
        """The clicked message's token, which works after `update`, or after a `wait` without thinking."""
        assert self.clicked is not None
        return self._token(self.clicked.id)

    async def _send(self, screen: Screen, png: bytes | None, ephemeral: bool = True) -> Token:
        def message() -> dict[str, Any]:  # Each try needs its own files.
            return {"view": screen.view(png), "files": screen.files(png), "ephemeral": ephemeral}

        async with self._one_at_a_time:
            if not self._acknowledged:
                made = await self._acknowledge(lambda: self.interaction.response.send_message(**message()))
                message_id = made.message_id if made else None
                return self._token(message_id or (await _twice(self.interaction.original_response)).id)
            if self._thinking:
                # The first follow-up would fill in the private "thinking" message, and be private like it.
                # After any other deferral, the original response is the clicked message, which may be public.
                filled = await self._edit_original(
                    screen if ephemeral else note(self.say("Done. Look just below.")), png
                )
                self._thinking = False
                if ephemeral:
                    return self._token(filled.id)
            sent = await _twice(lambda: self.interaction.followup.send(**message(), wait=True))
            return self._token(sent.id, sent.id)

    async def _update(self, screen: Screen, png: bytes | None) -> None:
        async with self._one_at_a_time:
            if self._acknowledged:
                await self._edit_original(screen, png)
            else:
                await self._acknowledge(lambda: update_clicked(self.interaction, **screen.to_edit(png)))

    def _token(self, message_id: int, name: int | str = "@original") -> Token:
        route = TokenRoute(self.interaction.client, self.interaction.token, name)
        return Token(message_id, self._expires_at, route.edit, route.delete)

    async def _uploading(
        self, send: Callable[[Screen, bytes | None], Awaitable[T]], screen: Screen, thinking: bool = False
    ) -> T:
        """Send a screen with its files. If Discord refuses one, a picture is left out, and any other file is
        refused in turn. `thinking` is for `wait`.
        """
        png = self._painter.draw(screen.picture) if self.may_attach else None
        if not (png or any(isinstance(block, Download) for block in screen.blocks)):
            return await send(screen, None)
        if self._painter.uploads_are_slow:
            await self.wait(thinking)
        clock = asyncio.get_running_loop().time
        began, late = clock(), False
        try:
            return await send(screen, png)
        except discord.HTTPException as error:
            failure, late = failure_of(error), error.code == TOO_LATE
            if failure in _UPLOADS and not png:
                raise Refusal(_UPLOADS[failure]) from None
            if not png or not (failure in _UPLOADS or error.status == 400):
                raise
            log.warning("Discord refused an answer with a picture (%s), so it goes as text", describe(error))
        finally:
            self._painter.uploads_are_slow = late or clock() - began > SLOW_UPLOAD
        return await send(screen, None)

    async def _edit_original(self, screen: Screen, png: bytes | None) -> discord.InteractionMessage:
        return await _twice(lambda: self.interaction.edit_original_response(**screen.to_edit(png)))

    async def _acknowledge(self, request: Callable[[], Awaitable[T]]) -> T | None:
        try:
            response: T | None = await _twice(request)
        except discord.HTTPException as error:
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
            response = None  # The first try reached Discord, but its response was lost.
        self._acknowledged = True
        return response


def _screen(content: Content, audience: Audience) -> Screen:
    if isinstance(content, Secret):
        assert isinstance(audience, OnePerson), "a hand cannot go on a public message"
        return content.open_for(audience)
    return note(content) if isinstance(content, str) else content


async def _twice(request: Callable[[], Awaitable[T]]) -> T:
    """Make a request, and repeat it once after a passing failure. An interaction is too brief for more."""
    async with asyncio.timeout(PATIENCE):
        try:
            return await request()
        except UNDELIVERED as error:
            if failure_of(error) is not Failure.PASSING:
                raise
        return await request()
