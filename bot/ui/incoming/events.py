"""What Discord reports: clicks, a new server, chat, deletions and changed permissions."""

import discord
from discord.abc import GuildChannel
from discord.ext import commands

from bot.ui.incoming.boundary import click
from bot.ui.incoming.context import App

listener = commands.Cog.listener


class Events(commands.Cog):
    def __init__(self, app: App) -> None:
        self.app, self.registry, self.delivery, self.posts = app, app.registry, app.delivery, app.posts

    @listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await click(self.app, interaction)

    @listener()
    async def on_ready(self) -> None:
        self.posts.refresh()  # Only now can a panel tell which channels are public.
        await self.on_session_ready()

    @listener()
    async def on_session_ready(self) -> None:
        """Close the games and the posts of servers that removed the bot while it was away."""
        playing = {place.guild_id for place in self.registry.directory.places.values()}
        for guild_id in (playing | self.posts.servers) - {0}:
            if await self.app.transport.has_lost(guild_id):
                await self._gone(guild_id, guild_id)

    @listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)
        await self.delivery.welcome(guild)

    @listener()
    @listener("on_guild_update")  # This one gives the server before the change, and then after it.
    async def on_guild_available(self, *versions: discord.Guild) -> None:
        guild = versions[-1]
        if await self.app.transport.languages.server_seen(guild):
            await self.app.redraw_server(guild.id)

    @listener()
    async def on_message(self, message: discord.Message) -> None:
        chat = message.guild and message.author != message.guild.me and not message.flags.ephemeral
        if chat and (live := await self.registry.owner(message.channel.id)):
            self.delivery.chatted(live)

    @listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._deleted(event.guild_id, event.channel_id, {event.message_id})

    @listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._deleted(event.guild_id, event.channel_id, event.message_ids)

    @listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._gone(event.guild_id, event.thread_id)

    @listener()
    async def on_guild_channel_delete(self, channel: GuildChannel) -> None:
        await self._gone(channel.guild.id, channel.id)

    @listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._gone(guild.id, guild.id)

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

    @listener("on_guild_channel_create")
    @listener("on_guild_role_create")
    @listener("on_guild_role_delete")
    async def on_roles_or_channels_changed(self, changed: GuildChannel | discord.Role) -> None:
        self.posts.refresh(changed.guild.id)  # They decide whether the panel offers the club's role.

    async def _deleted(self, guild_id: int | None, channel_id: int, message_ids: set[int]) -> None:
        self.posts.deleted(guild_id or 0, message_ids)
        for live in await self.registry.in_channel(channel_id):
            self.delivery.games[live.table.id].deleted(message_ids)

    async def _gone(self, guild_id: int, discord_id: int) -> None:
        """Close the posts and games of a server, a channel or a thread that no longer exists."""
        await self.posts.gone(guild_id, discord_id)
        for live in await self.registry.within(discord_id):
            await live.lose_place()
