"""What Discord reports that matters here: a new server, chat, deletions and changed permissions."""

import discord
from discord.abc import GuildChannel
from discord.ext import commands

from bot.ui.delivery.posts import Posts
from bot.ui.delivery.service import Delivery

listener = commands.Cog.listener


class Events(commands.Cog):
    def __init__(self, delivery: Delivery, posts: Posts) -> None:
        self.delivery, self.posts = delivery, posts

    @listener()
    async def on_ready(self) -> None:
        self.posts.refresh()  # Only now can a panel tell which channels are public.
        await self.delivery.look_for_lost_servers()

    @listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)
        await self.delivery.welcome(guild)

    @listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if await self.delivery.languages.server_seen(guild):
            self.delivery.wake(guild.id)
            self.posts.refresh(guild.id)

    @listener()
    async def on_guild_update(self, _: discord.Guild, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)

    @listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild and message.author != message.guild.me and not message.flags.ephemeral:
            self.delivery.chatted(message.channel.id)

    @listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.delivery.deleted(event.channel_id, {event.message_id})
        self.posts.deleted({event.message_id})

    @listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.delivery.deleted(event.channel_id, event.message_ids)
        self.posts.deleted(event.message_ids)

    @listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self.delivery.gone(event.thread_id)

    @listener("on_guild_channel_delete")
    @listener("on_guild_remove")
    async def on_place_gone(self, place: GuildChannel | discord.Guild) -> None:
        self.delivery.gone(place.id)

    @listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self.delivery.wake(event.thread_id)

    @listener("on_guild_channel_update")
    @listener("on_guild_role_update")
    @listener("on_member_update")  # Without a privileged intent, this is only ever about the bot itself.
    async def on_permissions_changed(
        self, _: object, changed: GuildChannel | discord.Role | discord.Member
    ) -> None:
        self.delivery.wake(changed.guild.id)
        self.posts.wake(changed.guild.id)
