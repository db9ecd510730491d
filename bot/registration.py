"""Registers the slash commands with Discord, but only when they have changed."""

import logging
from typing import Any

from discord import Locale, app_commands
from discord.app_commands import TranslationContextLocation as Where
from discord.ext import commands

from bot.discord_internals import registered_commands
from bot.ui.words import ENGLISH, words_for

log = logging.getLogger(__name__)
_COMPARED = (
    *("name", "description", "type", "required", "autocomplete", "choices", "options", "value"),
    *("min_value", "max_value", "min_length", "max_length"),
    *("default_member_permissions", "contexts", "integration_types"),
)
_TRANSLATIONS = ("name_localizations", "description_localizations")
_TRANSLATED = (
    Where.group_description,
    Where.command_description,
    Where.parameter_description,
    Where.choice_name,
)


class Translator(app_commands.Translator):
    """Translates descriptions and choices. Names stay as they are, because sentences and docs cite them."""

    async def translate(
        self, string: app_commands.locale_str, locale: Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        say = words_for(locale.value)
        if say is ENGLISH or context.location not in _TRANSLATED:
            return None
        text = say(string.message)
        # Discord drops a translation that equals its default, which would then always seem to have changed.
        return None if text == string.message else text


def _essence(item: Any) -> Any:
    """The fields of a command that can be compared: Discord adds its own, and leaves out empty ones."""
    if isinstance(item, list):
        return [_essence(part) for part in item]
    if isinstance(item, dict):
        present = (key for key in _COMPARED if item.get(key) not in (None, []) and item[key] is not False)
        translations = {key: item[key] for key in _TRANSLATIONS if item.get(key)}
        return {key: _essence(item[key]) for key in present} | translations
    return item


async def register_commands(bot: commands.AutoShardedBot) -> None:
    await bot.tree.set_translator(translator := Translator())
    ours = [await command.get_translated_payload(bot.tree, translator) for command in bot.tree.get_commands()]
    theirs = await registered_commands(bot)
    if {c["name"]: _essence(c) for c in ours} != {c["name"]: _essence(c) for c in theirs}:
        await bot.tree.sync()
        log.info("Registered the slash commands")
