"""The boards and finished games. The bot files these commands under `/fives`."""

from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.store.people import Name
from bot.ui.actions import looking
from bot.ui.venue import Venue


class Ranking(commands.Cog):
    def __init__(self, venue: Venue) -> None:
        self.venue = venue

    @app_commands.command(description="See this server's ranking")
    @app_commands.describe(by="What to rank by (default: points)", season="A past season, or 0 for all time")
    async def leaderboard(
        self,
        interaction: Interaction,
        by: Literal["points", "wins", "rating"] = "points",
        season: Range[int, 0] | None = None,
    ) -> None:
        async with self.venue.answering(interaction) as reply:
            await looking.leaderboard(self.venue, reply, by, season=season)

    @app_commands.command(description="See a player's record in this server")
    @app_commands.describe(player="Whose (default: yours)")
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        async with self.venue.answering(interaction) as reply:
            user = player or interaction.user
            await looking.player_stats(self.venue, reply, user.id, Name(user.display_name, user.name))

    @app_commands.command(description="List finished games, and replay one")
    async def history(self, interaction: Interaction) -> None:
        async with self.venue.answering(interaction) as reply:
            await looking.past_games(self.venue, reply)

    @app_commands.command(description="Download a finished game, to check its deals")
    @app_commands.describe(game="Its number (default: your last finished game)")
    async def record(self, interaction: Interaction, game: Range[int, 1] | None = None) -> None:
        async with self.venue.answering(interaction) as reply:
            await looking.record(self.venue, reply, game)
