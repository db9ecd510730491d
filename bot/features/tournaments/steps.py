"""Lists what is due in each of a server's tournaments, whichever its format."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial

from bot.features.tournaments import entries, store
from bot.features.tournaments.director import REMINDERS, Director
from bot.features.tournaments.duplicate import Duplicates
from bot.features.tournaments.store import Tournament
from bot.scheduler import Step
from bot.store import Connection, uptime
from bot.tables.refusal import Refusal

HasLeft = Callable[[int, int], Awaitable[bool]]  # given a server and a person


def _leaver_steps(tournament: Tournament, has_left: HasLeft) -> Iterator[Step]:
    """Steps that withdraw entrants who left the server: once at posting, and again before reminders."""
    plan = tournament.plan

    async def find() -> list[int]:
        return [user_id for user_id in tournament.people if await has_left(plan.guild_id, user_id)]

    def withdraw(db: Connection, gone: list[int]) -> None:
        for user_id in gone:
            with suppress(Refusal):  # It has closed, or they were taken out meanwhile.
                entries.leave(db, plan.guild_id, tournament.id, user_id)

    for at in (0, plan.starts_at - max(REMINDERS) - 300) if not tournament.rounds else ():
        yield Step(f"leavers:{at}", at, withdraw, find)


def _tell_of_new_close(tournament: Tournament, db: Connection, _: None) -> None:
    entries.notify(db, tournament, entries.CLOSE_MOVED, tournament.people)


def tournament_steps(
    swiss: Director, duplicates: Duplicates, has_left: HasLeft, db: Connection, guild_id: int, now: datetime
) -> Iterator[Step]:
    """Yield a server's tournament steps. A closed Swiss may still have a game to stop or to score."""
    for each in store.unfinished(db, guild_id):
        runner = duplicates if each.is_duplicate else swiss
        steps = [] if each.closed and each.is_duplicate else [*runner.steps(each, now)]
        if each.closed:
            steps.append(Step(f"places:{each.changes}", 0, partial(entries.give_places, guild_id, each.id)))
        else:
            steps += _leaver_steps(each, has_left)
        # A long outage extends a duplicate that is open: see `uptime.mark_alive`.
        down = uptime.seconds_down(db, each.plan.starts_at, now.timestamp())
        if down and each.opened_deals and not each.closed:
            steps.append(Step(f"outage:{down}", 0, partial(_tell_of_new_close, each)))
        yield from (step._replace(key=f"tournament:{each.id}:{step.key}") for step in steps)
