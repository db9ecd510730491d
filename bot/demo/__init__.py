"""The real bot against SimCord's simulated Discord, in a browser on this computer."""

import threading
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import partial

import discord
import simcord

from bot.client import create_bot
from bot.connection import stop_signal
from bot.demo.simulator import LivePreview, Simulation
from bot.hosting import HostError
from bot.records.endings import Ending
from bot.settings import Settings
from bot.store import Connection, games, messages, posts
from bot.store.database import Database
from bot.tables.formats import Kind

DATABASE = "demo.db"
PATIENCE_SECONDS = 60
SKIPPED_IDS = 2  # SimCord cannot fix a user's id, so skip these to give users the ids of stored scores.
TOPIC = "“Viewing as” has your DMs, and Friend"
WELCOME = """All Fives is running against a simulated Discord, on this computer only:

    {url}

Press a button there, or type /fives in the message box. /fives new computers:1 starts a game.
The "Viewing as" menu leads to your DMs, to threads, and to Friend, who can take a second seat.
Scores are kept in {database}. Press Ctrl-C to stop."""


def demo_settings(settings: Settings) -> Settings:
    """The settings with no token and another database, so that the demo cannot touch a real game."""
    name = DATABASE if settings.database.name != DATABASE else f"demo-{DATABASE}"
    return replace(settings, token=None, database=settings.database.with_name(name))


async def serve(settings: Settings, port: int | None, open_browser: bool) -> None:
    stop = stop_signal()
    async with card_room(settings, port, warm_up=True) as preview:
        print(WELCOME.format(url=preview.url, database=settings.database))
        if open_browser:
            # A text browser would not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        await preview.run(stop)


@asynccontextmanager
async def card_room(
    settings: Settings, port: int | None = None, warm_up: bool = False
) -> AsyncIterator[LivePreview]:
    """Simulate a server that the bot has just joined, with no game in its channel, and yield its page."""
    # The simulator has no rate limit, and its clock stands still during a tap, so a paced request would hang.
    bot = create_bot(replace(settings, requests_per_second=100_000))
    # Build the server with an idle client, or the bot would start up and find its server gone.
    idle = discord.AutoShardedClient(intents=discord.Intents(guilds=True), shard_count=1)
    env = Simulation(idle, check_errors=False, settle_timeout=PATIENCE_SECONDS)
    bot.app.scheduler.long_wait = partial(env.external_wait, reason="choosing deals")

    def tables_of(user_id: int) -> set[int]:
        """The channels of a person's tables. A tournament's are left out, as it is played from its post."""
        tables = (live.table for live in bot.app.registry.tables.values() if user_id in live.table.people)
        return {table.place.channel_id for table in tables if not table.format.in_tournament}

    async with AsyncExitStack() as stack:
        stack.push_async_callback(bot.close)
        stack.push_async_callback(env.shutdown)
        await _forget_messages(Database(settings.database))
        await env.start()
        # SimCord's ids follow from its clock and the order of creation, so these are the same each time.
        for _ in range(SKIPPED_IDS):
            env.backend.snowflake()
        env.backend.bot_user.name = "All Fives"
        guild = env.create_guild("Card Room")
        channel = guild.create_text_channel("all-fives", topic=TOPIC)
        moderator = guild.create_role(
            "Host", permissions=discord.Permissions(manage_guild=True, manage_messages=True)
        )
        members = [
            guild.add_member(env.create_user(name), roles=[moderator]) for name in ("Player", "Friend")
        ]
        for member in members:
            env.backend.get_dm_channel(member.id)
        await env.advance_time(max(0.0, time.time() - env.now().timestamp()))
        await env.restart_bot(bot)
        # SimCord gives the bot a server as if it had always been there.
        await env.as_the_bot(lambda: bot.dispatch("guild_join", bot.get_guild(guild.id)))
        if warm_up:
            await env.as_the_bot(bot.warm_up)
        try:
            preview = LivePreview(env, channel, members, tables_of, port)
            await stack.enter_async_context(preview)
        except (OSError, simcord.SetupError) as error:
            raise HostError(f"The demo's page could not be served: {error}") from None
        yield preview


async def _forget_messages(database: Database) -> None:
    """Forget the last run's messages, which are gone, and close its games, except a tournament's."""

    def clear(db: Connection) -> None:
        for game in games.unfinished_business(db):
            if (row := games.row_of(db, game.id)) and not row.ending and row.kind != Kind.TOURNAMENT:
                games.end(db, game.id, Ending.CHANNEL_GONE)
            messages.forget(db, game.id)
        posts.forget_messages(db)

    try:
        await database.open()
        await database.write(clear)
    finally:
        await database.close()
