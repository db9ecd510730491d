"""The requests that delivery makes. Each method is one request, so the budget can count them."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

import discord

from bot.store import messages, people
from bot.store.database import Database
from bot.store.files import StoreError
from bot.store.messages import Posted
from bot.tables.tasks import Tasks
from bot.ui.delivery.budget import Budget
from bot.ui.delivery.faults import is_about_recipient
from bot.ui.pictures.studio import Studio
from bot.ui.reply import describe
from bot.ui.screen import Screen

log = logging.getLogger(__name__)
PATIENCE = 20
BUSY_BACKLOG = 0.5  # seconds


class Post:
    """What all the messages of all the games share."""

    def __init__(
        self,
        client: discord.Client,
        database: Database,
        studio: Studio,
        budget: Budget,
        now: Callable[[], float],
    ) -> None:
        self.client, self.database, self.budget, self.now = client, database, budget, now
        self.tasks = Tasks()
        self.open = False  # nothing is sent until the bot is on Discord
        self._studio = studio
        self._warned_of_dms = False

    async def draw(self, screen: Screen) -> bytes | None:
        if screen.picture is None:
            return None
        if self.budget.backlog > BUSY_BACKLOG:
            self._studio.rest()
        return await self._studio.draw(screen.picture)

    async def send(self, channel_id: int, screen: Screen | str, nonce: str) -> int:
        """Only plain content notifies. Discord drops a second message with the same nonce."""
        send = self.client.get_partial_messageable(channel_id).send
        if isinstance(screen, str):
            async with self._patience():
                return (await send(screen, nonce=nonce)).id
        png = await self.draw(screen)
        async with self._patience():
            message = await send(  # type: ignore[call-overload]
                screen.content,
                view=screen.view(png),
                files=screen.files(png),
                nonce=nonce,
                silent=not screen.mentions,
                allowed_mentions=screen.allowed_mentions(),
            )
        return int(message.id)

    async def edit(self, edit: Callable[..., Awaitable[object]], screen: Screen) -> None:
        png = await self.draw(screen)
        async with self._patience():
            await edit(
                content=screen.content,
                view=screen.view(png),
                attachments=screen.files(png),
                allowed_mentions=discord.AllowedMentions.none(),
            )

    def dm_refused(self, error: BaseException) -> None:
        if not is_about_recipient(error) and not self._warned_of_dms:
            self._warned_of_dms = True
            log.warning(
                "Discord refuses this bot's DMs (%s), so players are mentioned in their channels instead. "
                "Look for a notice on the application's page.",
                describe(error),
            )

    def message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self.client.get_partial_messageable(channel_id).get_partial_message(message_id)

    async def delete(self, channel_id: int, message_id: int) -> None:
        async with self._patience():
            await self.message(channel_id, message_id).delete()

    async def dm_channel(self, user_id: int, trust_stored: bool) -> int:
        """discord.py remembers only 128 DM channels, so their ids are stored."""
        with suppress(StoreError):
            if trust_stored and (known := await self.database.read(people.dm_channel, user_id)):
                return known
        async with self._patience():
            channel_id = int((await self.client.http.start_private_message(user_id))["id"])
        with suppress(StoreError):
            await self.database.write(people.remember_dm_channel, user_id, channel_id)
        return channel_id

    @asynccontextmanager
    async def _patience(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(PATIENCE):
                yield
        except TimeoutError:
            # discord.py shuts a gate while it sleeps off a global 429, and leaves it shut for good if that
            # sleep is cancelled. If the limit still holds, the next 429 shuts it again.
            if gate := getattr(self.client.http, "_global_over", None):
                gate.set()
            raise

    async def remember(self, game_id: int, kind: str, seat: int, posted: Posted) -> None:
        # If this fails, the worst is a second message after a restart.
        with suppress(StoreError):
            await self.database.write(messages.save, game_id, kind, seat, posted)
