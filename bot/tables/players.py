"""Changes to a person, which bear on every game of theirs: a new name, preferences and erasure."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from cachetools import LRUCache

from bot.store import Connection, erasure, exclusions, people
from bot.store.people import FORMER_PLAYER, Name, Preferences
from bot.tables import lobby, play
from bot.tables.live import change_together
from bot.tables.refusal import Refusal
from bot.tables.registry import Registry
from bot.tables.state import State
from bot.tables.table import Stage

NAMES_KEPT = 10_000

Effect = Callable[[State], State]


class Players:
    def __init__(self, registry: Registry) -> None:
        self._registry, self._database = registry, registry.database
        self._stored_names = LRUCache[tuple[int, int], Name](NAMES_KEPT)  # by server and person

    async def seen(self, guild_id: int, user_id: int, name: Name) -> None:
        """Record the name that Discord has just given for a member of a server.

        The name replaces any older one at their tables, past ones too. If they were excluded and have
        erased their data, the exclusion takes hold again.
        """

        async def save() -> Effect:
            await self._database.write(people.rename, guild_id, user_id, name)
            return partial(_renamed, user_id, user_id, name)

        if self._stored_names.get((guild_id, user_id)) == name:
            return
        if await self._database.read(people.is_outdated, guild_id, user_id, name):
            theirs = await self._registry.of_player(user_id)
            await change_together([live for live in theirs if live.table.place.guild_id == guild_id], save)
        if await self._database.read(exclusions.has_erased, guild_id, user_id):
            await self._database.write(exclusions.resume, guild_id, user_id)
        self._stored_names[guild_id, user_id] = name

    async def prefer(self, user_id: int, **changes: Any) -> Preferences:
        """Change the named fields of a person's `Preferences`."""
        chosen = Preferences()

        async def save() -> Effect:
            nonlocal chosen
            chosen = await self._database.write(people.prefer, user_id, **changes)
            return lambda state: replace(state, preferences={**state.preferences, user_id: chosen})

        await change_together(await self._registry.of_player(user_id), save)
        return chosen

    async def erase(self, user_id: int) -> None:
        """Take the person out of their lobbies, resign their games, and anonymise them everywhere."""

        def erase_and_log(db: Connection, now: float) -> int:
            stand_in = people.erase(db, user_id, now)
            erasure.log_erasure(db, self._database.path, "person", user_id)
            return stand_in

        async def save() -> Effect:
            stand_in = await self._database.write(erase_and_log, self._registry.timekeeper.now())
            return partial(_renamed, user_id, stand_in, Name(FORMER_PLAYER))

        for live in await self._registry.of_player(user_id):
            with suppress(Refusal):
                if live.table.stage is Stage.LOBBY:
                    await live.arrange(user_id, lobby.leave)
            with suppress(Refusal):
                await live.act(user_id, play.resign)
        named_at = [
            live
            for live in self._registry.tables.values()
            if user_id in (*live.table.people, *(change.user_id for change in live.table.changes))
        ]
        await change_together(named_at, save)
        self._stored_names.clear()  # Cleared last, or a click meanwhile would cache the name again.
        await self._database.scrub()


def _renamed(user_id: int, new_id: int, name: Name, state: State) -> State:
    """Apply to a state in memory the change that `people.rename` or `people.erase` has stored."""
    table = state.table
    seats = tuple(
        replace(s, user_id=new_id, name=name.shown, username=name.username) if s.user_id == user_id else s
        for s in table.seats
    )
    changes = tuple(
        c._replace(user_id=new_id, name=name.shown) if c.user_id == user_id else c for c in table.changes
    )
    table = replace(
        table, seats=seats, changes=changes, host_id=new_id if table.host_id == user_id else table.host_id
    )
    preferences = {user: chosen for user, chosen in state.preferences.items() if user in table.people}
    return replace(state, table=table, preferences=preferences)
