"""The host's erasure of a person or a server. The caller has sole use of the open database."""

import time

from bot.features import load_features
from bot.store import Connection, erasure, people, uptime
from bot.store.database import Database
from bot.tables.players import Players
from bot.tables.registry import Registry


async def erase_person(database: Database, user_id: int) -> bool:
    """Erase a person as their own button does. False if nothing was stored about them."""
    load_features()
    found = await database.read(people.is_stored, user_id)
    # It happens as at the moment when the bot stopped. Saving a game notes the time, and a later one
    # would charge the time since then to every other game's clock.
    stopped_at = await database.read(uptime.alive_at) or time.time()
    registry = Registry(database, lambda: stopped_at, computer_pause=0)
    try:
        await registry.load()
        await Players(registry).erase(user_id)
    finally:
        await registry.close()
    return found


async def erase_server(database: Database, guild_id: int) -> bool:
    """Erase a server, with its open games. False if nothing was stored about it."""

    def erase(db: Connection) -> bool:
        found = erasure.erase_server(db, guild_id)
        erasure.log_erasure(db, database.path, "server", guild_id)
        return found

    load_features()
    return await database.write(erase)
