"""The commands that list finished games and download their records."""

from discord import app_commands
from discord.app_commands import Range

from bot.features.history import actions
from bot.features.links import Record
from bot.sentences import Sentence
from bot.ui.incoming.boundary import command
from bot.ui.incoming.context import Context
from cogs import FeatureCog


class HistoryCog(FeatureCog):
    @command("List finished games, and replay one")
    async def history(self, ctx: Context) -> None:
        await actions.past_games(ctx)

    @command("Download a finished game, to check its deals")
    @app_commands.describe(game=Sentence("Its number (default: your last finished game)"))
    async def record(self, ctx: Context, game: Range[int, 1] | None = None) -> None:
        await actions.record(ctx, Record(game or await actions.latest_game(ctx)))
