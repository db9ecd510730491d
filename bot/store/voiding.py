"""Voiding a result without holding up the moves that share the writer."""

from bot.store import ratings, results
from bot.store.database import Database

BATCH = 40  # games rated in one transaction, which is as long as a move can be kept waiting


async def void(database: Database, guild_id: int, game_id: int) -> bool:
    """Strike a result from the boards and ratings. False if this server has none that still counts.

    The boards change at once. It returns when every later game has been rated again, which takes
    seconds if there are tens of thousands of them.
    """
    struck = await database.write(results.strike, guild_id, game_id)
    await _catch_up(database, guild_id)
    return struck


async def resume(database: Database) -> None:
    """Finish any rating that a shutdown cut short. Run it in the background after each start."""
    for guild_id in await database.read(ratings.stale_servers):
        await _catch_up(database, guild_id)


async def _catch_up(database: Database, guild_id: int) -> None:
    while await database.write(ratings.catch_up, guild_id, BATCH):
        pass
