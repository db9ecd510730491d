"""Rating games again after a void, without holding up the moves that share the writer."""

from bot.store import ratings
from bot.store.database import Database

BATCH = 40  # games rated in one transaction, which is as long as a move can be kept waiting


async def resume(database: Database) -> None:
    """Finish any rating that a shutdown cut short. Run it in the background after each start."""
    for guild_id in await database.read(ratings.stale_servers):
        await catch_up(database, guild_id)


async def catch_up(database: Database, guild_id: int) -> None:
    """Rate again every game after one that `results.strike` took off the boards. It can take seconds."""
    while await database.write(ratings.catch_up, guild_id, BATCH):
        pass
