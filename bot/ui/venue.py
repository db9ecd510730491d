"""What every action works with."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

import discord

from bot.store.database import Database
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

    def answering(self, interaction: discord.Interaction) -> AbstractAsyncContextManager[Reply]:
        return answering(interaction, self.studio)
