"""Opens a thread for a game that the bot arranges, such as a match or a tournament's pairing."""

import asyncio
from contextlib import suppress

import discord

from bot.tables.place import Directory, Place, PlaceKind
from bot.ui import permissions
from bot.ui.delivery.transport import Transport

THREAD_SECONDS = 6  # Discord rations new threads, and a hand matters more than one.


class Threads:
    """Where no thread can be made, a game is a guest in the channel, played by DM or from its post."""

    def __init__(self, transport: Transport, directory: Directory) -> None:
        self._transport, self._directory = transport, directory

    async def open(self, guild_id: int, channel_id: int, name: str) -> Place:
        with suppress(TimeoutError):
            if place := await asyncio.wait_for(self._thread(channel_id, name), THREAD_SECONDS):
                return place
        thread = self._transport.client.get_channel(channel_id)
        return Place(PlaceKind.GUEST, channel_id, guild_id, getattr(thread, "parent_id", None))

    async def _thread(self, channel_id: int, name: str) -> Place | None:
        client = self._transport.client
        if not client.get_channel(channel_id):  # Just after a start, the servers have yet to arrive.
            await client.wait_until_ready()
        channel = client.get_channel(channel_id)
        if isinstance(channel, discord.Thread) and not channel.is_private():
            channel = channel.parent
        if not isinstance(channel, discord.TextChannel) or not permissions.holds_threads(channel):
            return None
        me = channel.guild.me
        if not all(getattr(channel.permissions_for(me), needed) for needed in permissions.FOR_NEW_THREAD):
            return None
        for thread in channel.threads:  # A crash may have come between making one and using it.
            if (thread.name, thread.owner_id) == (name, me.id) and not self._directory.owner(thread.id):
                return Place.own(thread.id, channel.guild.id, channel.id)
        made = await self._transport.open_thread(channel, name, in_turn=False)
        return None if made.failure else Place.own(made.id, channel.guild.id, channel.id)
