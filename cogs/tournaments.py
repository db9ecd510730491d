"""Seeing and holding tournaments."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.engine.rules import MAX_TARGET, MIN_TARGET
from bot.features.tournaments.actions import planning, playing
from bot.features.tournaments.entries import FEWEST_DEALS, MOST_COMPUTERS, MOST_DAYS, MOST_DEALS, MOST_ROUNDS
from bot.features.tournaments.store import System
from bot.sentences import Sentence
from bot.ui.incoming.boundary import command, suggest
from bot.ui.incoming.context import Context
from cogs import ADMIN, FeatureCog

# Discord shows each value of a `Literal` option as a choice. Listing them here gets them translated.
CHOICES = (Sentence("swiss"), Sentence("duplicate"))


class TournamentsCog(FeatureCog):
    @command("See this server's tournaments")
    async def tournament(self, ctx: Context) -> None:
        await playing.show(ctx)

    @command("Hold a tournament, which then runs itself (Manage Server)", name="tournament", group=ADMIN)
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
    async def create(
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
        options = {"rounds": rounds, "target": target, "computers": computers, "deals": deals, "days": days}
        await planning.create(ctx, name, starts, weekly, System(format), **options)

    @create.autocomplete("starts")
    async def readings(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest(self.app, interaction, lambda ctx: planning.readings(ctx, typed))
