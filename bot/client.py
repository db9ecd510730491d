"""Wires the bot together."""

import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.registration import register_commands
from bot.settings import Settings
from bot.store.database import Database
from bot.tables.hall import Hall
from bot.ui.delivery.budget import Budget
from bot.ui.delivery.courier import Courier
from bot.ui.delivery.post import Post
from bot.ui.happenings import Happenings
from bot.ui.pictures.studio import Studio
from bot.ui.refusals import Sorry
from bot.ui.venue import Venue
from cogs.admin import Admin
from cogs.game import Game
from cogs.ranking import Ranking

__all__ = ["create_bot"]

log = logging.getLogger(__name__)
CHAT_PAUSE = 10


def _now() -> float:
    return discord.utils.utcnow().timestamp()


class AllFives(commands.Bot):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            max_ratelimit_timeout=30,
        )
        database, studio = Database(settings.database), Studio()
        hall = Hall(database, _now, settings.computer_pause)
        post = Post(self, database, studio, Budget(settings.requests_per_second), _now)
        courier = Courier(post, CHAT_PAUSE if settings.computer_pause else 0)
        hall.announce = courier.announce
        self.venue = Venue(database, hall, courier, studio)
        self.tree.error(self._on_command_error)

    async def setup_hook(self) -> None:
        venue = self.venue
        await venue.database.open()
        await venue.courier.load(await venue.hall.load())
        game, ranking = Game(venue), Ranking(venue)
        for cog in (game, ranking, Admin(venue), Happenings(venue.courier)):
            await self.add_cog(cog)
        # A group belongs to one cog, so the ranking's commands are moved into the game's.
        assert game.app_command is not None
        for command in ranking.get_app_commands():
            self.tree.remove_command(command.name)
            game.app_command.add_command(command)
        await register_commands(self)

    async def on_connect(self) -> None:
        await self.venue.hall.resume()
        self.venue.courier.start()

    async def on_resumed(self) -> None:
        await self.on_connect()

    async def on_disconnect(self) -> None:
        self.venue.hall.suspend()

    async def on_ready(self) -> None:
        for guild in self.guilds:
            if guild.unavailable:
                await self.on_guild_unavailable(guild)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await self.venue.hall.server_lost(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self.venue.hall.server_back(guild.id)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no text commands to look for."""

    async def close(self) -> None:
        venue = self.venue
        try:
            await venue.hall.close()
            await venue.courier.close()
            await super().close()
        finally:
            venue.studio.close()
            await venue.database.close()

    async def _on_command_error(self, interaction: discord.Interaction[Any], error: Exception) -> None:
        """Reached only when a command could not even be called."""
        log.warning("A command could not be read: %s", type(error).__name__)
        if interaction.type is discord.InteractionType.application_command:
            async with self.venue.answering(interaction):
                raise Sorry("I couldn't read that command. Choose it afresh from the list, and try again.")


def create_bot(settings: Settings) -> AllFives:
    """A bot that is not yet connected. `await bot.close()` releases everything."""
    # At DEBUG, discord.py logs whole requests: hands, and the tokens of interactions.
    for name in ("discord", "discord.http", "discord.gateway", "discord.webhook.async_", "aiosqlite"):
        logger = logging.getLogger(name)
        logger.setLevel(max(logger.getEffectiveLevel(), logging.INFO))
    return AllFives(settings)
