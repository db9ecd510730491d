"""Registers the slash commands with Discord, but only when they have changed."""

import logging
from typing import Any

from discord.ext import commands

from bot.discord_internals import registered_commands

log = logging.getLogger(__name__)
_COMPARED = (
    *("name", "description", "type", "required", "autocomplete", "choices", "options", "value"),
    *("min_value", "max_value", "min_length", "max_length"),
    *("default_member_permissions", "contexts", "integration_types"),
)


def _essence(item: Any) -> Any:
    """Discord adds fields of its own, and leaves out those that are empty."""
    if isinstance(item, list):
        return [_essence(part) for part in item]
    if isinstance(item, dict):
        present = (key for key in _COMPARED if item.get(key) not in (None, []) and item[key] is not False)
        return {key: _essence(item[key]) for key in present}
    return item


async def register_commands(bot: commands.AutoShardedBot) -> None:
    ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    theirs = await registered_commands(bot)
    if {c["name"]: _essence(c) for c in ours} != {c["name"]: _essence(c) for c in theirs}:
        await bot.tree.sync()
        log.info("Registered the slash commands")
