"""A person's preferences and data, and what moderators do."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.features.settings import actions
from bot.features.settings.screens import Exclude, privacy_screen
from bot.sentences import Sentence
from bot.ui.incoming.boundary import command, suggest
from bot.ui.incoming.context import Context
from cogs import ADMIN, FeatureCog


class SettingsCog(FeatureCog):
    @command("Choose how you are reached, and whether you are on the boards")
    @app_commands.describe(
        dms=Sentence("Send my hand by DM"),
        auto_play=Sentence("Play forced cards and finish settled hands for me"),
    )
    async def preferences(self, ctx: Context, dms: bool | None = None, auto_play: bool | None = None) -> None:
        await actions.preferences(ctx, dms=dms, auto_play=auto_play)

    @command("See, export or erase what is stored about you")
    async def privacy(self, ctx: Context) -> None:
        await ctx.reply.private(privacy_screen(ctx.say))

    @command("End this channel's game without a result (Manage Messages)", group=ADMIN)
    async def end(self, ctx: Context) -> None:
        await actions.end(ctx)

    @command(
        "Choose the server's default rules, clock, language, time zone and club (Manage Server)", group=ADMIN
    )
    @app_commands.describe(timezone=Sentence("A city in the server's time zone, such as Madrid"))
    async def settings(self, ctx: Context, timezone: str | None = None) -> None:
        await actions.settings(ctx, timezone)

    @settings.autocomplete("timezone")
    async def zones(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest(self.app, interaction, lambda ctx: actions.zones(ctx, typed))

    @command("Keep a member off this server's boards, podiums and tournaments (Manage Server)", group=ADMIN)
    @app_commands.describe(player=Sentence("Whom"), undo=Sentence("Let them back"))
    async def exclude(self, ctx: Context, player: discord.User, undo: bool = False) -> None:
        await actions.exclude(ctx, Exclude(player.id, not undo))

    @command("Close the season and start the next (Manage Server)", group=ADMIN)
    async def season(self, ctx: Context) -> None:
        await actions.ask_to_close_season(ctx)

    @command("Strike a game's result from the boards and ratings (Manage Server)", group=ADMIN)
    @app_commands.describe(game=Sentence("The number at the foot of its table"))
    async def void(self, ctx: Context, game: Range[int, 1]) -> None:
        await actions.ask_to_void(ctx, game)
