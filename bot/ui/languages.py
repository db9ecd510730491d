"""Which language each person and each server reads. It is stored, as most messages answer no click."""

from contextlib import suppress

import discord
from cachetools import LRUCache

from bot.store import people, servers
from bot.store.database import Database
from bot.store.files import StoreError
from bot.store.people import Preferences
from bot.tables.players import Players
from bot.ui.words import Words, code_for, words_for

READERS_KEPT = 10_000


def reads(who: Preferences | servers.ServerSettings) -> Words:
    return words_for(who.language or who.locale)


class Languages:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._readers = LRUCache[int, Preferences](READERS_KEPT)  # kept for their language and locale alone
        self._servers: dict[int, servers.ServerSettings] = {}  # likewise

    async def load(self) -> None:
        self._servers = await self._database.read(servers.with_a_language)

    def of_server(self, guild_id: int) -> Words:
        return reads(self._servers.get(guild_id, servers.DEFAULTS))

    async def change_server(self, guild_id: int, **changes: str) -> servers.ServerSettings:
        self._servers[guild_id] = await self._database.write(servers.set_language, guild_id, **changes)
        return self._servers[guild_id]

    async def server_seen(self, guild: discord.Guild) -> bool:
        """Store a server's own locale, and return whether it has changed."""
        locale = code_for(guild.preferred_locale.value)
        if locale != self._servers.get(guild.id, servers.DEFAULTS).locale:
            with suppress(StoreError):  # If this fails, the next connection tries again.
                await self.change_server(guild.id, locale=locale)
                return True
        return False

    async def reader_seen(self, players: Players, interaction: discord.Interaction) -> Words:
        """The caller's language. The database is written only when their locale changes."""
        user_id, locale = interaction.user.id, code_for(interaction.locale.value)
        known = self._readers.get(user_id)
        if known is None or known.locale != locale:
            with suppress(StoreError):  # If this fails, the next interaction tries again.
                known = await self._database.read(people.preferences, user_id)
                if known.locale != locale:
                    known = await players.prefer(user_id, locale=locale)
                self._readers[user_id] = known
        return words_for((known and known.language) or locale)

    def forget(self, user_id: int) -> None:
        """Drop what is known of a person, after their preferences have been changed or erased."""
        self._readers.pop(user_id, None)
