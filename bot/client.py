"""Wires the bot together."""

import logging
from typing import Any

import aiohttp
import discord
from discord import app_commands

import cogs
from bot.discord_internals import make_closable
from bot.features import FEATURES, links, load_features
from bot.features.play.actions.refusals import explain
from bot.features.play.delivery.service import Delivery
from bot.registration import register_commands
from bot.scheduler import Scheduler
from bot.settings import Settings
from bot.shards import ShardedBot
from bot.store.database import Database
from bot.tables.players import Players
from bot.tables.refusal import Refusal
from bot.tables.registry import Registry
from bot.ui.delivery.budget import Budget
from bot.ui.delivery.posts import Posts
from bot.ui.delivery.transport import Transport
from bot.ui.incoming.boundary import answer
from bot.ui.incoming.context import App, Context, setup
from bot.ui.incoming.events import Events
from bot.ui.incoming.limits import Limits
from bot.ui.incoming.load import Load
from bot.ui.pictures.painter import Painter

__all__ = ["create_bot"]

log = logging.getLogger(__name__)
CHAT_PAUSE = 10  # seconds that a table pushed up by chat waits for a pause before it is posted again


def _now() -> float:
    return discord.utils.utcnow().timestamp()


class AllFives(ShardedBot):
    def __init__(self, settings: Settings) -> None:
        self.trace = aiohttp.TraceConfig()  # It takes callbacks until the bot logs in.
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            http_trace=self.trace,
            max_messages=None,
            max_ratelimit_timeout=30,
            shard_count=1,  # replaced on connecting; a simulated bot never connects, and keeps 1
        )
        self.connected: set[int] = set()  # shards
        database, painter = Database(settings.database), Painter()
        registry = Registry(database, _now, settings.computer_pause)
        players, limits = Players(registry), Limits(registry, _now)
        transport = Transport(self, database, painter, Budget(settings.requests_per_second), _now)
        delivery = Delivery(transport, CHAT_PAUSE if settings.computer_pause else 0)
        posts, scheduler = Posts(transport), Scheduler(database, _now, settings.timezone)
        registry.on_load.append(delivery.loaded)
        registry.on_rest.append(delivery.rested)
        registry.on_change += [delivery.changed, scheduler.table_changed, limits.table_changed]
        scheduler.on_change.append(posts.refresh)
        load = Load(painter, transport.budget, database)
        self.app = App(
            database, registry, transport, delivery, painter, load, players, scheduler, posts, limits, explain
        )
        load_features()
        for set_up_feature in setup:
            set_up_feature(self.app)
        self.tree.error(self._on_command_error)

    async def setup_hook(self) -> None:
        app = self.app
        await app.database.open()
        await app.transport.languages.load()
        await app.registry.load()
        await self.add_cog(Events(app))
        groups = cogs.groups()
        for name in FEATURES:
            for command in cogs.commands_of(name, app):
                groups[command.extras["group"]].add_command(command)
        for group in groups.values():
            self.tree.add_command(group)
        await register_commands(self)

    def warm_up(self) -> None:
        """Begin slow work that somebody would otherwise wait for, such as choosing the first daily."""
        for work in links.warm_up:
            self.app.scheduler.tasks.start(work(self.app), "Warming up")

    async def on_shard_connect(self, shard_id: int) -> None:
        self.connected.add(shard_id)
        self.dispatch("shards_changed")
        await self.app.registry.timekeeper.connected(self.connected, self.shard_count or 1)
        if not self.connected:
            return
        self.app.delivery.start()
        self.app.posts.wake()
        self.app.scheduler.start()

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.connected.discard(shard_id)
        self.dispatch("shards_changed")
        if not self.connected:
            self.app.scheduler.stop()
        await self.app.registry.timekeeper.connected(self.connected, self.shard_count or 1)

    async def on_shard_ready(self, shard_id: int) -> None:
        for guild in self.guilds:
            if guild.unavailable and guild.shard_id == shard_id:
                await self.on_guild_unavailable(guild)
        if self.is_ready():  # `on_ready` does not come again when one shard of several starts afresh.
            self.dispatch("session_ready")

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await self.app.registry.timekeeper.server_lost(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self.app.registry.timekeeper.server_back(guild.id)

    async def on_message(self, message: discord.Message, /) -> None:
        """Skip discord.py's search for text commands, as the bot has none."""

    async def close(self) -> None:
        app = self.app
        try:
            await app.scheduler.close()
            await app.registry.close()
            await app.delivery.close()
            await make_closable(self)
            await super().close()
        finally:
            await app.database.close()

    async def _on_command_error(self, interaction: discord.Interaction[Any], error: Exception) -> None:
        """Log and answer a command that failed before its handler could be called."""
        log.warning("A command could not be read: %s", type(error).__name__)
        if interaction.type is discord.InteractionType.application_command:
            await answer(self.app, interaction, _unreadable)


async def _unreadable(ctx: Context) -> None:
    raise Refusal("I couldn't read that command. Choose it afresh from the list, and try again.")


def create_bot(settings: Settings) -> AllFives:
    """A bot that is not yet connected. `await bot.close()` releases everything."""
    # At DEBUG, discord.py logs whole requests: hands, and the tokens of interactions.
    for name in ("discord", "discord.http", "discord.gateway", "discord.webhook.async_", "aiosqlite"):
        logger = logging.getLogger(name)
        logger.setLevel(max(logger.getEffectiveLevel(), logging.INFO))
    return AllFives(settings)
