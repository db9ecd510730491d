"""The subcommands that run the bot."""

import argparse
import asyncio
import logging

from bot.cli.common import CommandFailed, read_settings, sole_use


def _start_logging(level: str) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("bot").setLevel(level)
    # Its only warnings are about voice, which this bot has no use for.
    logging.getLogger("discord.client").setLevel(logging.ERROR)


def run(options: argparse.Namespace) -> int:
    from bot import connection

    settings = read_settings()
    _start_logging(settings.log_level)
    try:
        connection.require_token(settings)
        with sole_use(settings.database):
            connection.run(settings)
    except connection.CannotConnect as problem:
        raise CommandFailed(problem) from None
    return 0


def demo(options: argparse.Namespace) -> int:
    try:
        from bot import demo as simulated
    except ModuleNotFoundError as missing:
        raise CommandFailed(
            f'The demo needs {missing.name}. In the project\'s folder, run: pip install ".[demo]"'
        ) from None

    settings = simulated.demo_settings(read_settings())
    _start_logging("WARNING")
    with sole_use(settings.database):
        try:
            asyncio.run(simulated.serve(settings, options.port, open_browser=not options.no_browser))
        except simulated.CannotServe as problem:
            raise CommandFailed(problem) from None
    return 0
