"""`/fives daily`."""

from bot.features.daily import actions
from bot.ui.incoming.boundary import command
from bot.ui.incoming.context import Context
from cogs import FeatureCog


class DailyCog(FeatureCog):
    @command("Play today's five deals, the same for everyone")
    async def daily(self, ctx: Context) -> None:
        await actions.open_daily(ctx)
