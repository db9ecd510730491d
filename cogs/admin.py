"""`/fives-admin`: for moderators."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.club.entries import FEWEST_DEALS, MOST_COMPUTERS, MOST_DAYS, MOST_DEALS, MOST_ROUNDS
from bot.engine.rules import MAX_TARGET, MIN_TARGET
from bot.sentences import Sentence
from bot.store.tournaments import System
from bot.ui.actions import club, moderating, planning
from bot.ui.incoming.boundary import command, suggest
from bot.ui.incoming.context import App, Context

CHOICES = (Sentence("swiss"), Sentence("duplicate"))  # of `format`


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class Admin(commands.GroupCog, group_name="fives-admin", group_description=Sentence("Moderate All Fives")):
    def __init__(self, app: App) -> None:
        self.app = app

    @command("End this channel's game without a result (Manage Messages)")
    async def end(self, ctx: Context) -> None:
        await moderating.end(ctx)

    @command("Choose the server's default rules, clock, language, time zone and club (Manage Server)")
    @app_commands.describe(timezone=Sentence("A city in the server's time zone, such as Madrid"))
    async def settings(self, ctx: Context, timezone: str | None = None) -> None:
        await moderating.settings(ctx, timezone)

    @settings.autocomplete("timezone")
    async def zones(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest(self.app, interaction, lambda ctx: moderating.zones(ctx, typed))

    @command("Keep a member off this server's boards, podiums and tournaments (Manage Server)")
    @app_commands.describe(player=Sentence("Whom"), undo=Sentence("Let them back"))
    async def exclude(self, ctx: Context, player: discord.User, undo: bool = False) -> None:
        await moderating.exclude(ctx, player.id, not undo)

    @command("Close the season and start the next (Manage Server)")
    async def season(self, ctx: Context) -> None:
        await moderating.ask_to_close_season(ctx)

    @command("Strike a game's result from the boards and ratings (Manage Server)")
    @app_commands.describe(game=Sentence("The number at the foot of its table"))
    async def void(self, ctx: Context, game: Range[int, 1]) -> None:
        await moderating.ask_to_void(ctx, game)

    @command("Post the club's panel in this channel (Manage Server)")
    @app_commands.describe(
        role=Sentence("Mention this role for tournaments, and when someone looks for a game")
    )
    async def club(self, ctx: Context, role: discord.Role | None = None) -> None:
        await club.open_club(ctx, role)

    @command("Hold a tournament, which then runs itself (Manage Server)")
    @app_commands.describe(
        name=Sentence("What it is called"),
        starts=Sentence(
            "Such as 20:00, 8pm, in 30m or fri 19:30 (default: in 15 minutes, or now for a duplicate)"
        ),
        rounds=Sentence("How many (default: to suit the field)"),
        target=Sentence("The total that wins a game (default: 31)"),
        computers=Sentence("Enter this many computers"),
        weekly=Sentence("Hold it again each week, at the same time"),
        format=Sentence(
            "swiss: games against each other, at one time. duplicate: the same deals, when you like"
        ),
        deals=Sentence("How many deals a duplicate has (default: 10)"),
        days=Sentence("How many days a duplicate is open (default: 3)"),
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
        format: Literal["swiss", "duplicate"] = "swiss",
        deals: Range[int, FEWEST_DEALS, MOST_DEALS] | None = None,
        days: Range[int, 1, MOST_DAYS] | None = None,
    ) -> None:
        wishes = planning.Wishes(name, starts, rounds, target, computers, weekly, System(format), deals, days)
        await planning.create(ctx, wishes)

    @tournament.autocomplete("starts")
    async def readings(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest(self.app, interaction, lambda ctx: planning.readings(ctx, typed))
