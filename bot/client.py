"""Wires the bot together."""

import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.club.daily.service import Daily
from bot.club.due import Due
from bot.registration import register_commands
from bot.settings import Settings
from bot.store.database import Database
from bot.tables.refusal import Refusal
from bot.tables.registry import Registry
from bot.ui.boundary import answer
from bot.ui.context import App, Context
from bot.ui.delivery.budget import Budget
from bot.ui.delivery.posts import Posts
from bot.ui.delivery.service import Delivery
from bot.ui.delivery.transport import Transport
from bot.ui.events import Events
from bot.ui.pictures.painter import Painter
from bot.ui.words import refusals as words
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
        database, painter = Database(settings.database), Painter()
        registry = Registry(database, _now, settings.computer_pause)
        transport = Transport(self, database, painter, Budget(settings.requests_per_second), _now)
        delivery = Delivery(transport, CHAT_PAUSE if settings.computer_pause else 0)
        registry.announce = delivery.announce
        due = Due(database, _now, settings.timezone)
        posts = Posts(transport, due.now)
        due.taken = posts.refresh
        self.app = App(database, registry, delivery, painter, due, posts, Daily(database, due))
        self.tree.error(self._on_command_error)

    async def setup_hook(self) -> None:
        app = self.app
        await app.database.open()
        await app.delivery.load(await app.registry.load())
        game, ranking = Game(app), Ranking(app)
        for cog in (game, ranking, Admin(app), Events(app.delivery, app.posts)):
            await self.add_cog(cog)
        # A group belongs to one cog, so the ranking's commands are moved into the game's.
        assert game.app_command is not None
        for command in ranking.get_app_commands():
            self.tree.remove_command(command.name)
            game.app_command.add_command(command)
        await register_commands(self)

    async def on_connect(self) -> None:
        await self.app.registry.timekeeper.resume()
        self.app.delivery.start()
        self.app.posts.wake()
        self.app.due.start()

    async def on_resumed(self) -> None:
        await self.on_connect()

    async def on_disconnect(self) -> None:
        self.app.registry.timekeeper.suspend()
        self.app.due.stop()

    async def on_ready(self) -> None:
        for guild in self.guilds:
            if guild.unavailable:
                await self.on_guild_unavailable(guild)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await self.app.registry.timekeeper.server_lost(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self.app.registry.timekeeper.server_back(guild.id)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no text commands to look for."""

    async def close(self) -> None:
        app = self.app
        try:
            await app.due.close()
            await app.daily.close()
            await app.registry.close()
            app.posts.close()
            await app.delivery.close()
            await super().close()
        finally:
            app.painter.close()
            await app.database.close()

    async def _on_command_error(self, interaction: discord.Interaction[Any], error: Exception) -> None:
        """Reached only when a command could not even be called."""
        log.warning("A command could not be read: %s", type(error).__name__)
        if interaction.type is discord.InteractionType.application_command:
            await answer(self.app, interaction, _unreadable)


async def _unreadable(ctx: Context) -> None:
    raise Refusal(words.UNREADABLE)


def create_bot(settings: Settings) -> AllFives:
    """A bot that is not yet connected. `await bot.close()` releases everything."""
    # At DEBUG, discord.py logs whole requests: hands, and the tokens of interactions.
    for name in ("discord", "discord.http", "discord.gateway", "discord.webhook.async_", "aiosqlite"):
        logger = logging.getLogger(name)
        logger.setLevel(max(logger.getEffectiveLevel(), logging.INFO))
    return AllFives(settings)
