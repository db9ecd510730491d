"""What every action works with."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import discord

from bot.store.database import Database
from bot.store.files import StoreError
from bot.tables.hall import Hall
from bot.ui.delivery.courier import Courier
from bot.ui.pictures.studio import Studio
from bot.ui.reply import Reply, answering


@dataclass(frozen=True, slots=True)
class Venue:
    database: Database
    hall: Hall
    courier: Courier
    studio: Studio

    @asynccontextmanager
    async def answering(self, interaction: discord.Interaction) -> AsyncIterator[Reply]:
        async with answering(interaction, self.studio) as reply:
            if interaction.guild_id is not None:
                with suppress(StoreError):  # The next interaction brings the name again.
                    await self.hall.seen(interaction.guild_id, reply.user_id, reply.name)
            yield reply
