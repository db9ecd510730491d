"""The slash commands, in one cog for each feature. Each command hands straight over to an action."""

import importlib.util
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.sentences import Sentence
from bot.ui.incoming.context import App

ADMIN = "fives-admin"


class FeatureCog(commands.Cog):
    def __init__(self, app: App) -> None:
        self.app = app


def groups() -> dict[str, app_commands.Group]:
    """The two top-level command groups, by name. Every cog's command is a subcommand of one."""
    in_servers = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)
    moderate = Sentence("Moderate All Fives")
    return {
        "fives": app_commands.Group(name="fives", description=Sentence("Play All Fives")),
        ADMIN: app_commands.Group(name=ADMIN, description=moderate, allowed_contexts=in_servers),
    }


def commands_of(feature: str, app: App) -> list[Any]:
    """The commands of a feature's cog, if it has one."""
    if importlib.util.find_spec(name := f"{__name__}.{feature}") is None:
        return []
    cog: FeatureCog = getattr(importlib.import_module(name), f"{feature.title()}Cog")(app)
    return cog.get_app_commands()
