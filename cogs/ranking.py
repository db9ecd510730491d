"""The boards and finished games. The bot files these commands under `/fives`."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.sentences import Sentence
from bot.ui.actions import boards, daily_past, past
from bot.ui.incoming.boundary import command
from bot.ui.incoming.context import App, Context, name_of
from bot.ui.screens.outcome import Record

CHOICES = (Sentence("points"), Sentence("wins"), Sentence("rating"), Sentence("daily"))  # of `by`


class Ranking(commands.Cog):
    def __init__(self, app: App) -> None:
        self.app = app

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
        await (daily_past.board(ctx) if by == "daily" else boards.leaderboard(ctx, by, season=season))

    @command("See a player's record in this server")
    @app_commands.describe(player=Sentence("Whose (default: yours)"))
    async def stats(self, ctx: Context, player: discord.User | None = None) -> None:
        user = player or ctx.interaction.user
        await boards.player_stats(ctx, user.id, name_of(user))

    @command("List finished games, and replay one")
    async def history(self, ctx: Context) -> None:
        await past.past_games(ctx)

    @command("Download a finished game, to check its deals")
    @app_commands.describe(game=Sentence("Its number (default: your last finished game)"))
    async def record(self, ctx: Context, game: Range[int, 1] | None = None) -> None:
        await past.record(ctx, Record(game or await past.latest_game(ctx)))
