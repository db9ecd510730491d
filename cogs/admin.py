"""`/fives-admin`: for moderators."""

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.ui.actions import moderating
from bot.ui.venue import Venue


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class Admin(commands.GroupCog, group_name="fives-admin", group_description="Moderate All Fives"):
    def __init__(self, venue: Venue) -> None:
        self.venue = venue

    @app_commands.command(description="End this channel's game without a result (Manage Messages)")
    async def end(self, interaction: Interaction) -> None:
        async with self.venue.answering(interaction) as reply:
            await moderating.end(self.venue, reply)

    @app_commands.command(description="Choose the server's default rules, target and clock (Manage Server)")
    async def settings(self, interaction: Interaction) -> None:
        async with self.venue.answering(interaction) as reply:
            await moderating.settings(self.venue, reply)

    @app_commands.command(description="Close the season and start the next (Manage Server)")
    async def season(self, interaction: Interaction) -> None:
        async with self.venue.answering(interaction) as reply:
            await moderating.ask_to_close_season(self.venue, reply)

    @app_commands.command(description="Strike a game's result from the boards and ratings (Manage Server)")
    @app_commands.describe(game="The number at the foot of its table")
    async def void(self, interaction: Interaction, game: Range[int, 1]) -> None:
        async with self.venue.answering(interaction) as reply:
            await moderating.ask_to_void(self.venue, reply, game)
