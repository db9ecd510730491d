"""Makes one request to Discord, and gives its outcome as a value."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord
from cachetools import FIFOCache

from bot.discord_internals import create_thread, open_global_gate
from bot.store import people
from bot.store.database import Database
from bot.store.files import StoreError
from bot.store.messages import Posted
from bot.tables.place import Directory, Place, PlaceKind
from bot.tables.tasks import Tasks
from bot.ui import permissions
from bot.ui.delivery.budget import Budget, Urgency
from bot.ui.delivery.model import Outcome, Request
from bot.ui.languages import Languages
from bot.ui.pictures.painter import Painter
from bot.ui.reply import UNDELIVERED, Failure, describe, failure_of
from bot.ui.screen import Screen

log = logging.getLogger(__name__)
PATIENCE = 20  # seconds for one request
NEW_DM_SHARE = 1 / 16  # of the request limit: about two a second. Many new DMs at once look like spam.
NONCE_DIGITS, NONCES_KEPT = 25, 5000
THREAD_SECONDS = 6  # Discord rations new threads, and a hand matters more than one.


class Transport:
    """The bot's own requests. The caller of `send`, `edit` or `delete` waits for its turn in `budget`."""

    def __init__(
        self,
        client: discord.Client,
        database: Database,
        painter: Painter,
        budget: Budget,
        now: Callable[[], float],
    ) -> None:
        self.client, self.database, self.budget, self.now = client, database, budget, now
        self.tasks, self.languages = Tasks(), Languages(database)
        self.open = False  # nothing is sent until the bot is on Discord
        self.painter = painter
        self._warned_of_dms = False
        self._answered = FIFOCache[str, None](NONCES_KEPT)  # the nonces of the latest sends that arrived
        self._new_dms = Budget(budget.per_second * NEW_DM_SHARE)
        self._no_threads_until: dict[int, float] = {}  # by channel

    async def send(self, channel_id: int, content: Screen | str, key: object) -> Outcome:
        """Send a message. Only plain content notifies.

        `key` names the send, and its `repr` must be the same in a retry and after a crash.
        """
        fields: dict[str, Any]
        shown: tuple[object, ...]
        if isinstance(content, str):
            fields, shown = {"content": content}, (content,)
        else:
            fields = content.to_send(self.painter.draw(content.picture))
            shown = content.content, fields["view"].to_components(), fields["allowed_mentions"].to_dict()
        nonce = self._nonce(key, channel_id, *shown)
        outcome = await self._make(
            self.client.get_partial_messageable(channel_id).send(**fields, nonce=nonce)
        )
        if not outcome.failure:
            self._answered[nonce] = None
        return outcome

    async def edit(self, posted: Posted, request: Request) -> Outcome:
        screen, edit = request.content, (request.token or self._message(posted)).edit
        assert isinstance(screen, Screen)
        return await self._make(edit(**screen.to_edit(self.painter.draw(screen.picture))), editing=True)

    async def delete(self, posted: Posted, request: Request) -> Outcome:
        return await self._make((request.token or self._message(posted)).delete())

    async def open_dm(self, user_id: int, urgency: Urgency, trust_stored: bool = True) -> Outcome:
        """A person's DM channel. discord.py remembers only 128, so their ids are stored."""
        with suppress(StoreError):
            if trust_stored and (known := await self.database.read(people.dm_channel, user_id)):
                return Outcome(known)
        async with self._new_dms.turn(urgency), self.budget.turn(urgency):
            outcome = await self._make(self.client.create_dm(discord.Object(user_id)))
        if not outcome.failure:
            with suppress(StoreError):
                await self.database.write(people.remember_dm_channel, user_id, outcome.id)
        return outcome

    async def try_dm(self, user_id: int, text: str, key: object) -> Outcome:
        """Send one DM, with no retry. Only a message shows whether someone's DMs are closed."""
        channel = await self.open_dm(user_id, Urgency.WATCHED)
        if channel.failure:
            return channel
        async with self.budget.turn(Urgency.WATCHED):
            return await self.send(channel.id, Screen((text,)), key)

    async def open_thread(self, channel: discord.TextChannel, name: str, in_turn: bool = True) -> Outcome:
        """Make a public thread. `in_turn` lets other servers' requests go between this server's."""
        async with self.budget.turn(Urgency.NOW, channel.guild.id if in_turn else None):
            if self.now() < self._no_threads_until.get(channel.id, 0):
                return Outcome(failure=Failure.PASSING, detail="too many new threads")
            outcome = await self._make(create_thread(self.client, channel, name))
        if outcome.retry_after:
            self._no_threads_until[channel.id] = self.now() + outcome.retry_after
        return outcome

    async def place_for_game(self, games: Directory, guild_id: int, channel_id: int, name: str) -> Place:
        """Return a new thread for a game that the bot arranges, or else a GUEST place in the channel."""
        with suppress(TimeoutError):
            if place := await asyncio.wait_for(self._game_thread(games, channel_id, name), THREAD_SECONDS):
                return place
        parent_id = getattr(self.client.get_channel(channel_id), "parent_id", None)
        return Place(PlaceKind.GUEST, channel_id, guild_id, parent_id)

    async def has_left(self, guild_id: int, user_id: int) -> bool:
        """Whether Discord says that someone is not in a server. It sends no event when they go."""
        if (guild := self.client.get_guild(guild_id)) is None:
            return False
        async with self.budget.turn(Urgency.LATER, guild_id):
            return (await self._make(guild.fetch_member(user_id))).status == 404

    async def has_lost(self, guild_id: int) -> bool:
        """Whether the bot was removed from a server. A miss in the cache proves nothing."""
        if self.client.get_guild(guild_id):
            return False
        async with self.budget.turn(Urgency.SOON):
            outcome = await self._make(self.client.fetch_guild(guild_id, with_counts=False))
        return outcome.status in (403, 404)  # A 401 is about the bot's token, and says nothing of the server.

    def warn_of_dms(self, outcome: Outcome) -> None:
        if not self._warned_of_dms:
            self._warned_of_dms = True
            log.warning(
                "Discord refuses this bot's DMs (%s), so players are mentioned in their channels instead. "
                "Look for a notice on the application's page.",
                outcome.detail,
            )

    async def close(self) -> None:
        self.open = False
        self.budget.close()
        self._new_dms.close()
        await self.tasks.close()

    async def _game_thread(self, games: Directory, channel_id: int, name: str) -> Place | None:
        if not self.client.get_channel(channel_id):  # Just after start-up, no servers are cached yet.
            await self.client.wait_until_ready()
        channel = self.client.get_channel(channel_id)
        if isinstance(channel, discord.Thread) and not channel.is_private():
            channel = channel.parent
        if not permissions.holds_threads(channel):
            return None
        me = channel.guild.me
        if not all(getattr(channel.permissions_for(me), needed) for needed in permissions.FOR_NEW_THREAD):
            return None
        for thread in channel.threads:  # A crash may have come between making one and using it.
            if (thread.name, thread.owner_id) == (name, me.id) and not games.owner(thread.id):
                return Place.own(thread.id, channel.guild.id, channel.id)
        made = await self.open_thread(channel, name, in_turn=False)
        return None if made.failure else Place.own(made.id, channel.guild.id, channel.id)

    def _nonce(self, *send: object) -> str:
        """A hash of the whole send, since Discord drops one whose nonce it has seen lately, whatever it says.

        A repeat of a send that is known to have arrived is no retry, and so gets a new nonce.
        """
        nonce = hashlib.sha256(repr(send).encode()).hexdigest()[:NONCE_DIGITS]
        while nonce in self._answered:
            nonce = hashlib.sha256(nonce.encode()).hexdigest()[:NONCE_DIGITS]
        return nonce

    def _message(self, posted: Posted) -> discord.PartialMessage:
        channel = self.client.get_partial_messageable(posted.channel_id or 0)
        return channel.get_partial_message(posted.message_id or 0)

    async def _make(self, request: Awaitable[object], editing: bool = False) -> Outcome:
        try:
            async with asyncio.timeout(PATIENCE):
                return Outcome(getattr(await request, "id", 0))
        except UNDELIVERED as error:
            if isinstance(error, TimeoutError):
                open_global_gate(self.client)  # If the limit still holds, the next 429 shuts it again.
            wait, status = getattr(error, "retry_after", 0), getattr(error, "status", 0)
            return Outcome(0, failure_of(error, editing), wait, describe(error), status)
