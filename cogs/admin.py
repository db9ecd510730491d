"""`/fives-admin`: for moderators."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.club.entries import MOST_COMPUTERS, MOST_ROUNDS
from bot.engine.rules import MAX_TARGET, MIN_TARGET
from bot.ui.actions import club, moderating, tournament
from bot.ui.incoming.boundary import command
from bot.ui.incoming.context import App, Context


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class Admin(commands.GroupCog, group_name="fives-admin", group_description="Moderate All Fives"):
    def __init__(self, app: App) -> None:
        self.app = app

    @command("End this channel's game without a result (Manage Messages)")
    async def end(self, ctx: Context) -> None:
        await moderating.end(ctx)

    @command("Choose the server's default rules, clock, language and club (Manage Server)")
    async def settings(self, ctx: Context) -> None:
        await moderating.settings(ctx)

    @command("Close the season and start the next (Manage Server)")
    async def season(self, ctx: Context) -> None:
        await moderating.ask_to_close_season(ctx)

    @command("Strike a game's result from the boards and ratings (Manage Server)")
    @app_commands.describe(game="The number at the foot of its table")
    async def void(self, ctx: Context, game: Range[int, 1]) -> None:
        await moderating.ask_to_void(ctx, game)

    @command("Post the club's panel in this channel (Manage Server)")
    @app_commands.describe(role="Mention this role when someone looks for a game, at most once an hour")
    async def club(self, ctx: Context, role: discord.Role | None = None) -> None:
        await club.open_club(ctx, role)

    @command("Hold a Swiss tournament, which then runs itself (Manage Server)")
    @app_commands.describe(
        name="What it is called",
        starts="Such as 20:00, 8pm, in 30m or fri 19:30 (default: in 15 minutes)",
        rounds="How many (default: to suit the field)",
        target="The total that wins a game (default: 31)",
        computers="Enter this many computers",
        weekly="Hold it again each week, at the same time",
    )
    async def tournament(
        self,
        ctx: Context,
        name: str | None = None,
        starts: str | None = None,
        rounds: Range[int, 1, MOST_ROUNDS] | None = None,
        target: Range[int, MIN_TARGET, MAX_TARGET] | None = None,
        computers: Range[int, 0, MOST_COMPUTERS] = 0,
        weekly: bool = False,
    ) -> None:
        await tournament.create(ctx, name, starts, rounds, target, computers, weekly)
