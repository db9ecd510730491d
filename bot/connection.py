"""Getting on to Discord, staying there, and leaving cleanly."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord

from bot import discord_internals
from bot.client import create_bot
from bot.hosting import HostError
from bot.hosting.chores import Chores
from bot.settings import Settings
from bot.ui.permissions import INVITE, PERMISSIONS
from bot.ui.reply import UNDELIVERED, describe
from bot.ui.words import ENGLISH

log = logging.getLogger(__name__)
LOGIN_SECONDS = 30
_NETWORK_FAULTS = (*UNDELIVERED, *discord_internals.HANG_UPS, discord.GatewayNotFound)
WHERE = "Get one at https://discord.com/developers/applications, under New Application, Bot, Reset Token."


class TokenRejected(HostError):
    """Discord knows no bot by that token."""


def require_token(settings: Settings) -> str:
    if not settings.token:
        raise HostError(
            "DISCORD_TOKEN is not set. Copy .env.example to .env and put the bot's token in it.\n"
            f"{WHERE}\nTo play without Discord, run the demo subcommand."
        )
    return settings.token


def stop_signal() -> asyncio.Event:
    """An event that SIGTERM or Ctrl-C sets. On Windows, Ctrl-C cancels the main task instead."""
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


def run(settings: Settings) -> None:
    """Run the bot on uvloop, whose networking is faster, except on Windows, which lacks it."""
    if sys.platform == "win32":
        asyncio.run(serve(settings))
    else:
        import uvloop

        uvloop.run(serve(settings))


async def serve(settings: Settings) -> None:
    """Run the bot until it is told to stop."""
    token, bot = require_token(settings), create_bot(settings)
    chores = Chores(bot, settings)
    # Nearly all that a click makes is freed by reference counting. So the collector skips the imported code,
    # and runs far less often than by default, as a full pass holds up a crowded bot for over 100 ms.
    gc.freeze()
    gc.set_threshold(5_000, 200, 2)
    logging.getLogger("discord.shard").addFilter(_shorten_reconnects)

    async def play() -> None:
        await check_token(settings)  # This times out on a silent network far sooner than `login`.
        with _explained():
            await bot.login(token)
            assert bot.application is not None
            log.info("Logged in as %s, with %d open tables", bot.user, len(bot.app.registry.tables))
            await _set_install_defaults(bot.application)
            link = discord.utils.oauth_url(bot.application.id, permissions=INVITE)
            print(f"Invite link: {link}", file=sys.stderr)  # at every log level
            chores.start()
            bot.warm_up()
            await bot.connect()

    playing, stopping = asyncio.create_task(play()), asyncio.create_task(stop_signal().wait())
    try:
        await asyncio.wait([playing, stopping], return_when=asyncio.FIRST_COMPLETED)
        if playing.done():
            playing.result()
    finally:
        stopping.cancel()
        if not bot.shards:
            playing.cancel()  # The bot is still logging in, and must not go on to open anything.
        try:
            await chores.close()
        finally:
            await bot.close()
        playing.cancel()
        await asyncio.gather(playing, stopping, return_exceptions=True)
    log.info("Stopped. Every game is saved.")


async def _set_install_defaults(application: discord.AppInfo) -> None:
    """Make Discord's Add App button add the bot with its permissions, unless the host has chosen otherwise.

    A new application installs only its commands. A private one may have no such button.
    """
    config = application.guild_integration_config
    given = filter(None, [application.install_params, config.oauth2_install_params if config else None])
    chosen = any({*each.scopes} - {"applications.commands"} or each.permissions.value for each in given)
    if chosen or application.custom_install_url or not application.bot_public:
        return
    try:
        async with asyncio.timeout(LOGIN_SECONDS):
            await application.edit(
                guild_install_scopes=["applications.commands", "bot"], guild_install_permissions=INVITE
            )
    except UNDELIVERED as error:
        log.warning(
            "Discord would not set how the bot is installed (%s). On the application's Installation page, "
            "tick Guild Install, and give it the scopes applications.commands and bot, and these "
            "permissions: %s. The invite link works meanwhile.",
            describe(error),
            ", ".join(name for flag, name in PERMISSIONS.items() if getattr(INVITE, flag)),
        )


async def check_token(settings: Settings) -> str:
    """Ask Discord which bot owns the token. It opens no gateway, so a running bot is not disturbed."""
    token = require_token(settings)
    if settings.stand_in:
        discord_internals.aim_at(settings.stand_in)
    with _explained():
        async with asyncio.timeout(LOGIN_SECONDS):
            return f"it belongs to {await discord_internals.owner_of(token)}"


async def check_channel(settings: Settings, channel_id: int) -> str:
    """Try each kind of screen in a channel. Like `check_token`, it does not connect."""
    from bot.features.settings.checks import Checks  # imported late, as the feature is optional

    await check_token(settings)
    logging.getLogger("discord").setLevel(logging.ERROR)
    checks = Checks(ENGLISH)
    with _explained():
        async with discord.Client(intents=discord.Intents.none(), max_ratelimit_timeout=30) as client:
            await client.login(require_token(settings))
            kinds = await checks.try_channel(client, channel_id)
    if checks.refusals:
        raise HostError("\n  ".join([f"{len(checks.refusals)} of the requests failed.", *checks.refusals]))
    return f"{kinds} kinds of screen were posted, edited and removed"


@contextmanager
def _explained() -> Iterator[None]:
    """Turn a failure to get on to Discord into a HostError."""
    try:
        yield
    except discord.LoginFailure:
        raise TokenRejected(f"Discord rejected DISCORD_TOKEN. Put a new one in .env.\n{WHERE}") from None
    except discord.ConnectionClosed as error:
        advice = "Put a new DISCORD_TOKEN in .env." if error.code == 4004 else "Try again later."
        raise HostError(f"Discord closed the connection with code {error.code}. {advice}") from None
    except discord.app_commands.CommandSyncFailure as error:
        raise HostError(
            f"{error}\nCorrect those fields. Their translations are in bot/ui/catalogues/."
        ) from None
    except (discord.HTTPException, discord.RateLimited, discord.GatewayNotFound) as error:
        raise HostError(f"Discord would not let the bot in ({describe(error)}). Try again later.") from None
    except (aiohttp.ClientError, OSError) as error:
        raise HostError(
            f"Discord cannot be reached ({describe(error)}).\nCheck the network connection, and try again."
        ) from None


def _shorten_reconnects(record: logging.LogRecord) -> bool:
    """Make a failed connection a one-line warning, as it is tried again. A bug keeps its traceback."""
    if record.exc_info and isinstance(record.exc_info[1], _NETWORK_FAULTS):
        record.exc_info, record.levelno, record.levelname = None, logging.WARNING, "WARNING"
    return True
