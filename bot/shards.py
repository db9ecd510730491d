"""How the bot's shards get on to Discord's gateway, and back after a break."""

import asyncio
import itertools
import logging

import yarl
from discord.ext import commands

from bot.discord_internals import forget_servers, keep_reconnecting

log = logging.getLogger(__name__)
SPARE_LOGINS = 5  # daily logins left unused. Discord resets the token of a bot that exceeds its allowance.
LOGIN_CHECK_SECONDS = 30


class ShardedBot(commands.AutoShardedBot):
    async def launch_shards(self) -> None:
        self.shard_count = None  # type: ignore[assignment]  # Discord says how many it takes.
        await super().launch_shards()

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        if shard_id == 0 and not initial:
            raise ConnectionError  # The very first connection failed, and discord.py would try for ever.
        await self._wait_for_logins()
        await super().launch_shard(gateway, shard_id, initial=initial)
        keep_reconnecting(self, shard_id)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if shard_id in self.shards:  # A shard's first login has waited already, with no socket open.
            await self._wait_for_logins()
        await super().before_identify_hook(shard_id, initial=initial)
        forget_servers(self, shard_id)

    async def _wait_for_logins(self) -> None:
        """Return once Discord's daily allowance has a login to spare."""
        for checks in itertools.count():
            logins = await self.fetch_session_start_limits()
            if logins.remaining > SPARE_LOGINS:
                return
            if not checks:
                log.warning(
                    "Only %d of the day's %d logins are left, so the bot waits about %d minutes for more. "
                    "Look for what keeps restarting or disconnecting it.",
                    *(logins.remaining, logins.total, logins.reset_after / 60_000),
                )
            await asyncio.sleep(LOGIN_CHECK_SECONDS)
