"""The commands for the leaderboard and a player's stats."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.features.links import DailyBoard
from bot.features.ranking import actions
from bot.sentences import Sentence
from bot.ui.incoming.boundary import command, press
from bot.ui.incoming.context import Context, name_of
from cogs import FeatureCog

# Discord shows each value of a `Literal` option as a choice. Listing them here gets them translated.
CHOICES = (Sentence("points"), Sentence("wins"), Sentence("rating"), Sentence("daily"))


class RankingCog(FeatureCog):
    @command("See this server's ranking")
    @app_commands.describe(
        by=Sentence("What to rank by (default: points)"), season=Sentence("A past season, or 0 for all time")
    )
    async def leaderboard(
        self,
        ctx: Context,
        by: Literal["points", "wins", "rating", "daily"] = "points",
        season: Range[int, 0] | None = None,
    ) -> None:
        if by == "daily":
            await press(ctx, DailyBoard("today"))
        else:
            await actions.leaderboard(ctx, by, season=season)

    @command("See a player's record in this server")
    @app_commands.describe(player=Sentence("Whose (default: yours)"))
    async def stats(self, ctx: Context, player: discord.User | None = None) -> None:
        user = player or ctx.interaction.user
        await actions.player_stats(ctx, user.id, name_of(user))
