"""`/fives-admin`: for moderators."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.ui.actions import moderating
from bot.ui.boundary import command
from bot.ui.context import App, Context


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class Admin(commands.GroupCog, group_name="fives-admin", group_description="Moderate All Fives"):
    def __init__(self, app: App) -> None:
        self.app = app

    @command("End this channel's game without a result (Manage Messages)")
    async def end(self, ctx: Context) -> None:
        await moderating.end(ctx)

    @command("Choose the server's default rules, target and clock (Manage Server)")
    async def settings(self, ctx: Context) -> None:
        await moderating.settings(ctx)

    @command("Close the season and start the next (Manage Server)")
    async def season(self, ctx: Context) -> None:
        await moderating.ask_to_close_season(ctx)

    @command("Strike a game's result from the boards and ratings (Manage Server)")
    @app_commands.describe(game="The number at the foot of its table")
    async def void(self, ctx: Context, game: Range[int, 1]) -> None:
        await moderating.ask_to_void(ctx, game)
