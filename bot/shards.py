"""How the bot's shards get on to Discord's gateway, and back after a break."""

import yarl
from discord.ext import commands

from bot.discord_internals import forget_servers


class ShardedBot(commands.AutoShardedBot):
    async def launch_shards(self) -> None:
        self.shard_count = None  # type: ignore[assignment]  # Discord says how many it takes.
        await super().launch_shards()

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        if shard_id == 0 and not initial:
            raise ConnectionError  # The very first connection failed, and discord.py would try for ever.
        await super().launch_shard(gateway, shard_id, initial=initial)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        forget_servers(self, shard_id)
