"""Answering one interaction: in time, to the right audience, whatever goes wrong."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

import aiohttp
import discord

from bot.store.files import StoreError
from bot.store.people import Name
from bot.tables.refusal import Refusal
from bot.ui import refusals
from bot.ui.pictures.studio import Studio
from bot.ui.refusals import Sorry
from bot.ui.screen import Screen, note

log = logging.getLogger(__name__)
T = TypeVar("T")

DEFER_AFTER = 1.5  # of the 3 seconds that Discord allows
TOKEN_SECONDS = 14.5 * 60  # of 15 minutes
PATIENCE = 10
ALREADY_ACKNOWLEDGED, UPLOADS_RESTRICTED, TOO_LARGE = 40060, 400001, 40005
UNDELIVERED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


def describe(error: BaseException) -> str:
    """For the log. The error's own text can hold an address, and so an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


def is_passing(error: BaseException) -> bool:
    """Whether the same request may well succeed later."""
    return not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500


@dataclass(frozen=True, slots=True)
class Token:
    """The right to edit one message for a while, at no cost to the rate limit."""

    message_id: int
    expires_at: float
    edit: Callable[..., Awaitable[object]] = field(repr=False)
    delete: Callable[[], Awaitable[None]] = field(repr=False)


class Reply:
    def __init__(self, interaction: discord.Interaction, studio: Studio) -> None:
        self.interaction = interaction
        self.user_id = interaction.user.id
        self._studio = studio
        self._expires_at = discord.utils.utcnow().timestamp() + TOKEN_SECONDS
        self._one_at_a_time = asyncio.Lock()
        self._acknowledged = False
        self._thinking = False  # the original response is a private "thinking" message, not yet filled in

    @property
    def guild_id(self) -> int:
        if self.interaction.guild_id is None:
            raise Sorry(refusals.NEEDS_SERVER)
        return self.interaction.guild_id

    @property
    def name(self) -> Name:
        return Name(self.interaction.user.display_name, self.interaction.user.name)

    @property
    def in_dm(self) -> bool:
        return self.interaction.guild_id is None

    @property
    def clicked(self) -> discord.Message | None:
        return self.interaction.message

    @property
    def may_attach(self) -> bool:
        return self.in_dm or self.interaction.app_permissions.attach_files

    async def wait(self, thinking: bool = False) -> None:
        """Acknowledge now and answer later. With `thinking`, a click's answer will be a new message."""
        async with self._one_at_a_time:
            if not self._acknowledged:
                thinking = thinking or self.clicked is None
                defer = self.interaction.response.defer
                await self._acknowledge(lambda: defer(ephemeral=thinking, thinking=thinking))
                self._thinking = thinking

    async def private(self, content: Screen | str) -> Token:
        """A new message that only the caller sees."""
        screen = note(content) if isinstance(content, str) else content
        try:
            return await self._private(screen)
        except discord.HTTPException as error:
            return await self._private(_without_upload(screen, error))

    async def announce(self, text: str) -> None:
        """After the answer proper, tell the whole channel."""
        await _twice(lambda: self.interaction.followup.send(text))

    async def _private(self, screen: Screen) -> Token:
        png = await self._draw(screen, thinking=True)
        async with self._one_at_a_time:
            if not self._acknowledged:
                return await self._respond(screen, ephemeral=True)
            if self._thinking:
                # Only ever a private "thinking" message. After any other deferral, the original response
                # is the message that was clicked, which the whole channel may see.
                message = await self._edit_original(screen, png)
                self._thinking = False
                return self._original(message.id)
            followup = self.interaction.followup
            sent = await _twice(
                lambda: followup.send(
                    view=screen.view(png), files=screen.files(png), ephemeral=True, wait=True
                )
            )
            return Token(sent.id, self._expires_at, sent.edit, sent.delete)

    async def public(self, screen: Screen, too_late: Screen | str) -> Token | None:
        """A new message for the whole channel. Once deferred, the caller gets `too_late` privately."""
        async with self._one_at_a_time:
            if not self._acknowledged:
                return await self._respond(screen, ephemeral=False)
        await self.private(too_late)
        return None

    async def update(self, content: Screen | str) -> None:
        """Redraw the message that was clicked."""
        screen = note(content) if isinstance(content, str) else content
        try:
            await self._update(screen)
        except discord.HTTPException as error:
            await self._update(_without_upload(screen, error))

    async def _update(self, screen: Screen) -> None:
        png = await self._draw(screen, thinking=False)
        async with self._one_at_a_time:
            if self._acknowledged:
                await self._edit_original(screen, png)
            else:
                edit = self.interaction.response.edit_message
                await self._acknowledge(lambda: edit(view=screen.view(), attachments=screen.files()))

    async def show(self, screen: Screen, in_place: bool) -> None:
        """A private page: in place when it is turned, and otherwise new."""
        if in_place and self.clicked and self.clicked.flags.ephemeral:
            await self.update(screen)
        else:
            await self.private(screen)

    def token_for_clicked(self) -> Token:
        """Valid after `update`, or a `wait` without thinking."""
        assert self.clicked is not None
        return self._original(self.clicked.id)

    def _original(self, message_id: int) -> Token:
        edit, delete = self.interaction.edit_original_response, self.interaction.delete_original_response
        return Token(message_id, self._expires_at, edit, delete)

    async def _draw(self, screen: Screen, thinking: bool) -> bytes | None:
        if screen.picture is None or not self.may_attach:
            return None
        await self.wait(thinking)
        return await self._studio.draw(screen.picture)

    async def _respond(self, screen: Screen, ephemeral: bool) -> Token:
        response = await self._acknowledge(
            lambda: self.interaction.response.send_message(
                view=screen.view(),
                files=screen.files(),
                ephemeral=ephemeral,
                allowed_mentions=screen.allowed_mentions(),
            )
        )
        message_id = response.message_id if response else None
        if message_id is None:
            message_id = (await _twice(self.interaction.original_response)).id
        return self._original(message_id)

    async def _edit_original(self, screen: Screen, png: bytes | None) -> discord.InteractionMessage:
        edit = self.interaction.edit_original_response
        return await _twice(lambda: edit(view=screen.view(png), attachments=screen.files(png)))

    async def _acknowledge(self, request: Callable[[], Awaitable[T]]) -> T | None:
        try:
            response: T | None = await _twice(request)
        except discord.HTTPException as error:
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
            response = None  # The first try arrived, though its answer did not.
        self._acknowledged = True
        return response


def _without_upload(screen: Screen, error: discord.HTTPException) -> Screen:
    """What to send when Discord has refused a screen's file. Any other error is raised again."""
    too_large = error.code == TOO_LARGE or error.status == 413
    if not (too_large or error.code == UPLOADS_RESTRICTED):
        raise error
    if screen.picture:
        return screen.without_picture()
    return note(refusals.TOO_LARGE if too_large else refusals.UPLOAD_REFUSED)


async def _twice(request: Callable[[], Awaitable[T]]) -> T:
    """An interaction lives for seconds, so there is time for one more try and none for a backoff."""
    async with asyncio.timeout(PATIENCE):
        try:
            return await request()
        except UNDELIVERED as error:
            if not is_passing(error):
                raise
        return await request()


@asynccontextmanager
async def answering(interaction: discord.Interaction, studio: Studio) -> AsyncIterator[Reply]:
    """The one boundary at which an error becomes a private reply."""
    reply = Reply(interaction, studio)
    deferrals: list[asyncio.Task[Any]] = []

    async def defer() -> None:
        with suppress(*UNDELIVERED):  # The answer proper will try again.
            await reply.wait()

    timer = asyncio.get_running_loop().call_later(
        DEFER_AFTER, lambda: deferrals.append(asyncio.create_task(defer()))
    )
    try:
        try:
            yield reply
        except UNDELIVERED:
            raise
        except Exception as error:
            await reply.private(_words_for(error, interaction))
    except UNDELIVERED as error:
        log.warning("An answer in channel %s was not delivered: %s", interaction.channel_id, describe(error))
    finally:
        timer.cancel()
        for deferral in deferrals:
            await deferral
        _lighten(interaction)


def _lighten(interaction: discord.Interaction) -> None:
    """A token keeps its interaction for minutes. Without these it is small, and is freed with the token."""
    interaction.message = None
    with suppress(AttributeError):
        del interaction._cs_response  # type: ignore[attr-defined]  # It refers back to the interaction.


def _words_for(error: Exception, interaction: discord.Interaction) -> str:
    if isinstance(error, Refusal):
        return refusals.explain(error, interaction.channel, interaction.user.id)
    if isinstance(error, Sorry):
        return str(error)
    if isinstance(error, StoreError):
        log.warning("A request was refused because the database failed: %s", error)
        return refusals.NOT_SAVED
    log.error("A command or button failed", exc_info=error)
    return refusals.BROKE
