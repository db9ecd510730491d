"""Runs `bot.py` with fixed deals, no dependence on the machine's speed, and short waits to reconnect."""

import asyncio
import os
import random
import runpy
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from bot.engine.shuffle import shuffled

# Every game is dealt from this seed in place of its own, so its cards do not depend on the order in which
# games open. Its first hand is rich enough to end a game to 11.
SEED = bytes([97]) * 32
HASTE = 50  # times as fast, for the waits between connections
NEVER = 10**6


async def short_sleep(seconds):
    await asyncio.sleep(seconds / HASTE)


os.environ["SSL_CERT_FILE"] = os.devnull  # The stand-in has no TLS, and loading certificates slows a start.
hasty_asyncio = SimpleNamespace(**vars(asyncio) | {"sleep": short_sleep})
for target, replacement in {
    "bot.engine.game.shuffled": lambda seed, number: shuffled(SEED, number),
    "bot.engine.game.first_dealer": lambda seed, players: 0,
    "bot.tables.thinker.random": SimpleNamespace(Random=lambda seed=0: random.Random(seed)),
    # The tests' stand-in does not need an answer in three seconds.
    "bot.ui.incoming.boundary.DEFER_AFTER": NEVER,
    "bot.ui.reply.SLOW_UPLOAD": NEVER,
    "bot.ui.incoming.load.TURNS_A_CLICK": 0,  # Slow turns of the loop shed nothing.
    "bot.client.AllFives.warm_up": lambda bot: None,  # It takes seconds of a core.
    "bot.shards.asyncio": hasty_asyncio,
    "discord.client.asyncio": hasty_asyncio,
    "discord.shard.asyncio": hasty_asyncio,
}.items():
    patch(target, replacement).start()
runpy.run_path(str(Path(__file__).parents[2] / "bot.py"), run_name="__main__")
