"""The real bot against SimCord's simulated Discord, in a browser on this computer."""

import asyncio
import threading
import time
import webbrowser
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import replace

import discord
import simcord

from bot.client import create_bot
from bot.connection import stop_signal
from bot.records.endings import Ending
from bot.settings import Settings
from bot.store import Connection, games, messages
from bot.store.database import Database

DATABASE = "demo.db"
TARGET = 31
REFRESH_SECONDS = 0.05
WELCOME = f"""All Fives is running against a simulated Discord, on this computer only:

    {{url}}

A game to {TARGET} is under way. Press the buttons on your hand, or type /fives in the message box.
To play both seats, end that game, open one with /fives new, and switch viewer to join it.
Scores are kept in {{database}}. Press Ctrl-C to stop."""


class CannotServe(Exception):
    """Its text says what to do."""


def demo_settings(settings: Settings) -> Settings:
    """The demo has a file of its own, so that it can never touch a real server's games."""
    name = DATABASE if settings.database.name != DATABASE else f"demo-{DATABASE}"
    return replace(settings, token=None, database=settings.database.with_name(name))


async def serve(settings: Settings, port: int | None, open_browser: bool) -> None:
    await _clear_tables(Database(settings.database))
    bot, stop = create_bot(settings), stop_signal()
    async with AsyncExitStack() as stack:
        stack.push_async_callback(bot.close)
        env = await stack.enter_async_context(simcord.run(bot, check_errors=False))
        # SimCord's ids follow from its clock and the order of creation, so these are the same each time.
        env.backend.bot_user.name = "All Fives"
        guild = env.create_guild("Card Room")
        channel = guild.create_text_channel("all-fives")
        moderator = guild.create_role(
            "Host", permissions=discord.Permissions(manage_guild=True, manage_messages=True)
        )
        viewers = [
            guild.add_member(env.create_user(name), roles=[moderator]) for name in ("Player", "Friend")
        ]
        await env.advance_time(max(0.0, time.time() - discord.utils.utcnow().timestamp()))
        # The simulator's clock stands still between moves, so a live countdown would look broken.
        await viewers[0].slash(channel, "fives new", computers=1, target=TARGET, clock="slow")
        await viewers[0].slash(channel, "fives hand")
        try:
            preview = await stack.enter_async_context(
                env.preview(channel, viewers=viewers, layout="channel", port=port)
            )
        except (OSError, simcord.SetupError) as error:
            raise CannotServe(f"The demo's page could not be served: {error}") from None
        print(WELCOME.format(url=preview.url, database=settings.database))
        if open_browser:
            # A text browser would not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        await _keep_fresh(env, preview.refresh, stop)


async def _keep_fresh(env: simcord.Env, refresh: Callable[[], Awaitable[None]], stop: asyncio.Event) -> None:
    """Show what the bot does by itself. A needless refresh loses any click that comes just after it."""

    def counts() -> tuple[int, int]:
        return len(env.http_requests), len(env.backend.interactions)

    shown = counts()
    while not stop.is_set():
        await asyncio.sleep(REFRESH_SECONDS)
        if counts() != shown:
            clicked = counts()[1] != shown[1]  # The page redraws itself once a click has been handled.
            with suppress(simcord.SetupError):  # One is being handled now. Try again in a moment.
                await (env.settle() if clicked else refresh())
                shown = counts()


async def _clear_tables(database: Database) -> None:
    """The simulated channel does not outlive a run, so neither do its open games."""

    def clear(db: Connection) -> None:
        for game_id in games.unfinished_business(db):
            stored = games.load(db, game_id)
            if stored and not stored.row.ending:
                games.end(db, game_id, Ending.CHANNEL_GONE)
            messages.forget(db, game_id)

    try:
        await database.open()
        await database.write(clear)
    finally:
        await database.close()
