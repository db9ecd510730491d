"""Finding an opponent, and the club's panel."""

from typing import Literal

import discord
from discord import app_commands

from bot.features.club import actions
from bot.features.club.screens import FindGame
from bot.sentences import Sentence
from bot.tables.table import Clock
from bot.ui.incoming.boundary import command
from bot.ui.incoming.context import Context
from cogs import ADMIN, FeatureCog


class ClubCog(FeatureCog):
    @command("Find an opponent in this server")
    @app_commands.describe(
        clock=Sentence("live: wait 15 minutes for a game now. slow: wait a day for one of a move a day")
    )
    async def find(self, ctx: Context, clock: Literal["live", "slow"] = "live") -> None:
        await actions.find(ctx, FindGame(Clock(clock)))

    @command("Post the club's panel in this channel (Manage Server)", group=ADMIN)
    @app_commands.describe(
        role=Sentence("Mention this role for tournaments, and when someone looks for a game")
    )
    async def club(self, ctx: Context, role: discord.Role | None = None) -> None:
        await actions.open_club(ctx, role)
