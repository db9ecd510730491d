"""Runs the duplicate tournaments: everyone plays the same deals against `hard`, when they like."""

import asyncio
import secrets
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from itertools import cycle, islice

from bot.club.daily.choosing import choose_several, play_through
from bot.engine.shuffle import SEED_BYTES
from bot.features.deals import attempts, sets
from bot.features.deals.attempts import Attempt
from bot.features.deals.candidate import Line
from bot.features.deals.rules import window_steps
from bot.features.deals.sets import DealSet
from bot.features.tournaments import entries, store
from bot.features.tournaments.store import Tournament
from bot.scheduler import Scheduler, Step
from bot.store import Connection
from bot.store.people import Name
from bot.store.uptime import DAY_SECONDS
from bot.tables.refusal import Refusal

KIND = "duplicate"  # of deal set
COMPUTER_LEVELS = ("normal", "easy", "hard")  # in turn, since computers of one level would all tie

Results = list[tuple[Line, int]]  # one entrant's moves and score, by deal


def sit_down(
    db: Connection, guild_id: int, tournament_id: int, user_id: int, name: Name, now: datetime
) -> Attempt | None:
    """Enter someone, and return their attempt, new or resumed. None if the deals are not open yet."""
    entries.join(db, guild_id, tournament_id, user_id, name)
    _open(guild_id, tournament_id, now, db)
    if not (deals := entries.get(db, guild_id, tournament_id).opened_deals):
        return None
    if (attempt := attempts.begin(db, deals, user_id)) is None:
        raise Refusal("You erased your attempt at these deals, and there is only one.")
    return attempt


class Duplicates:
    """Lists a duplicate's steps, and chooses its deals."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler, self._database = scheduler, scheduler.database
        # A worker of its own, so that the daily's deals never wait for a duplicate's.
        self._chooser, self._choosing = scheduler.worker(), asyncio.Lock()

    def steps(self, tournament: Tournament, now: datetime) -> Iterator[Step]:
        plan, deals = tournament.plan, tournament.deals
        if deals is None:
            yield Step("deals", 0, lambda *_: False, partial(self.choose, tournament))
        elif not tournament.rounds:
            yield Step("open", plan.starts_at, partial(_open, plan.guild_id, tournament.id, now))
        else:
            ending = partial(_conclude, plan.guild_id, tournament.id, now)
            yield from window_steps(deals, plan.guild_id, plan.channel_id, tournament.people, ending)

    async def choose(self, tournament: Tournament) -> None:
        """Choose a duplicate's deals, unless it has them. Raises `Unavailable`."""
        await self._scheduler.long_wait(self._choose(tournament.plan.guild_id, tournament.id))

    async def _choose(self, guild_id: int, tournament_id: int) -> None:
        async with self._choosing:
            tournament = await self._database.read(entries.get, guild_id, tournament_id)
            if tournament.deals or tournament.closed:
                return
            plan = tournament.plan
            while (spare := await self._database.read(sets.spare, plan.deals)) is None:
                secret = secrets.token_bytes(SEED_BYTES)
                chosen = await self._chooser.run(choose_several, secret, plan.deals)
                await self._database.write(sets.add, secret, chosen, shuffled=True)
            levels = [*islice(cycle(COMPUTER_LEVELS), plan.computers)]
            results = await self._chooser.run(play_through, spare.secret, spare.deals, levels)
            await self._database.write(_assign_deals, tournament, spare, results)
            self._scheduler.changed(guild_id)


def _assign_deals(db: Connection, old: Tournament, spare: DealSet, results: list[Results]) -> None:
    """Give a duplicate its deals. If it was cancelled meanwhile, they stay a spare."""
    tournament = entries.get(db, old.plan.guild_id, old.id)
    if not tournament.closed:
        ends_at = tournament.plan.starts_at + tournament.plan.days * DAY_SECONDS
        sets.use_spare(db, None, ends_at, KIND, spare)
        store.change(db, tournament.id, set_id=spare.id)
        computers = (entrant for entrant in tournament.entrants.values() if entrant.user_id is None)
        for computer, own in zip(computers, results, strict=True):
            store.save_deals(db, computer.id, own)


def _open(guild_id: int, tournament_id: int, now: datetime, db: Connection, _: None = None) -> bool:
    """Open the deals if due. A late opening still gets the full days, but ends by next week's start."""
    tournament = entries.get(db, guild_id, tournament_id)
    plan, deals = tournament.plan, tournament.deals
    if tournament.closed or tournament.rounds or deals is None or now.timestamp() < plan.starts_at:
        return False
    late = now.timestamp() >= plan.starts_at + entries.LATEST_START
    opened = datetime.fromtimestamp(now.timestamp() if late else plan.starts_at, entries.zone_of(plan, now))
    end = opened + timedelta(days=plan.days)
    sets.end_at(db, deals.id, min(end, entries.next_week(plan, opened) or end).timestamp())
    store.change(db, tournament_id, length=1)
    entries.notify(db, tournament, entries.REMINDER, tournament.people)
    return True


def _conclude(guild_id: int, tournament_id: int, now: datetime, db: Connection) -> None:
    """Store every attempt as far as it got, and close the duplicate."""
    tournament = entries.get(db, guild_id, tournament_id)
    if tournament.closed or tournament.deals is None:
        return
    for entrant in tournament.entrants.values():
        attempt = attempts.of_person(db, tournament.deals.id, entrant.user_id) if entrant.user_id else None
        if attempt and attempt.scores:
            store.save_deals(db, entrant.id, [*map(attempt.result_of, tournament.deals.deals)])
    entries.close(db, tournament, now, played=entries.has_a_result(db, tournament))
