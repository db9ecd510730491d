"""Takes whoever has left the server out of a tournament, before it is their turn to be reminded."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress

from bot.club import entries
from bot.club.director import REMINDERS
from bot.club.due import Step
from bot.store import Connection
from bot.store.tournaments import Tournament
from bot.tables.refusal import Refusal

HasLeft = Callable[[int, int], Awaitable[bool]]  # given a server and a person
SECONDS_AHEAD = max(REMINDERS) + 300


def steps(tournament: Tournament, has_left: HasLeft) -> Iterator[Step]:
    """Look twice: as it is posted, at those who stayed from last week, and shortly before it starts."""
    plan = tournament.plan

    async def find() -> list[int]:
        return [user_id for user_id in tournament.people if await has_left(plan.guild_id, user_id)]

    def withdraw(db: Connection, gone: list[int]) -> None:
        for user_id in gone:
            with suppress(Refusal):  # It has closed, or they were taken out meanwhile.
                entries.leave(db, plan.guild_id, tournament.id, user_id)

    for at in (0, plan.starts_at - SECONDS_AHEAD) if not tournament.rounds else ():
        yield Step(f"leavers:{at}", at, withdraw, find)
