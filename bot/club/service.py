"""The club as it runs. Every write to it comes through here, and wakes its timer and its subscribers."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from datetime import datetime, tzinfo
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from bot.club import calendar, closing, finding, leavers
from bot.club.daily import challenging
from bot.club.daily.service import Daily
from bot.club.director import Director
from bot.club.due import Due, Step
from bot.club.duplicate import Duplicates
from bot.club.finding import Matchmaker
from bot.store import Connection, clubs, seeks, servers, tournaments
from bot.store.files import StoreError
from bot.store.seeks import Seek
from bot.store.tournaments import Pairing, Tournament
from bot.tables.live import LiveTable
from bot.tables.place import Place
from bot.tables.players import Players
from bot.tables.registry import Registry
from bot.tables.tasks import Tasks

P = ParamSpec("P")
T = TypeVar("T")


class Club:
    def __init__(
        self,
        registry: Registry,
        players: Players,
        now: Callable[[], float],
        zone: tzinfo,
        place_for_pairing: Callable[[Tournament, Pairing], Awaitable[Place]],
        place_for_match: Callable[[Seek], Awaitable[Place]],
        has_left: leavers.HasLeft,
    ) -> None:
        self.on_change: list[Callable[[int], None]] = []  # called with a server whose club has changed
        self._database, self._players, self._now, self.zone = registry.database, players, now, zone
        self._tasks, self._has_left = Tasks(), has_left
        self._under_way: dict[int, Place] = {}  # the games that it has heard begin
        self.daily = Daily(self._database, self.now, self._changed)
        self.duplicates = Duplicates(self._database, self.daily, self._changed)
        self._director = Director(registry, place_for_pairing)
        sources = (
            self._tournament_steps,
            Matchmaker(registry, place_for_match).steps,
            calendar.steps,
            challenging.steps,
            self.daily.steps,
        )
        self.due = Due(self._database, now, zone, sources, self._changed)

    def now(self) -> datetime:
        """The time in the host's zone."""
        return datetime.fromtimestamp(self._now(), self.zone)

    async def local_now(self, guild_id: int) -> datetime:
        """The time in a server's own zone."""
        return self.now().astimezone(await self._database.read(servers.zone, guild_id, self.zone))

    async def write(
        self,
        work: Callable[Concatenate[Connection, int, P], T],
        guild_id: int,
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Commit a change to one server's club."""
        result = await self._database.write(work, guild_id, *args, **kwargs)
        self._changed(guild_id)
        return result

    async def erase(self, user_id: int) -> None:
        """Erase a person everywhere. Whoever they were about to play goes on waiting."""
        named_in = await self._database.read(clubs.naming, user_id)
        for guild_id in await self._database.read(seeks.servers_of, [user_id]):
            await self.write(finding.withdraw, guild_id, user_id, self._now())
        await self._players.erase(user_id)
        for guild_id in named_in:
            self._changed(guild_id)

    async def relisted(self, user_id: int) -> None:
        """A person has gone on or off the boards."""
        for guild_id in await self._database.read(clubs.naming, user_id):
            self._changed(guild_id)

    async def close(self) -> None:
        await self.due.close()
        await self._tasks.close()

    async def close_workers(self) -> None:
        """It waits for any choosing of deals to end, so it is the last step of a shutdown."""
        await self.daily.close()
        await self.duplicates.close()

    def _tournament_steps(self, db: Connection, guild_id: int, now: datetime) -> Iterator[Step]:
        for each in tournaments.unfinished(db, guild_id):
            steps = [] if each.closed and each.is_duplicate else [*self._runner(each).steps(each, now)]
            if each.closed:
                steps.append(Step(f"places:{each.changes}", 0, partial(closing.place, each.id)))
            else:
                steps += leavers.steps(each, self._has_left)
            yield from (step._replace(key=f"tournament:{each.id}:{step.key}") for step in steps)

    def _runner(self, tournament: Tournament) -> Director | Duplicates:
        return self.duplicates if tournament.is_duplicate else self._director

    def _changed(self, guild_id: int) -> None:
        self.due.look(guild_id)
        for subscriber in self.on_change:
            subscriber(guild_id)

    def table_changed(self, live: LiveTable) -> None:
        """Hear from the registry. A game matters to the club as it begins, changes its place, or ends."""
        table = live.table
        if table.ending:
            self._under_way.pop(table.id, None)
        elif table.started and self._under_way.get(table.id) != table.place:
            self._under_way[table.id] = table.place
            if not live.move_number:
                self._tasks.start(self._look_at_seeks(table.people), "Looking at the waiting lists")
        else:
            return
        if not table.place.is_dm:
            self._changed(table.place.guild_id)

    async def _look_at_seeks(self, people: list[int]) -> None:
        """Whoever begins a live game leaves the live waiting list, in every server."""
        with suppress(StoreError):  # They are still taken off it before any match is made.
            for guild_id in await self._database.read(seeks.servers_of, people):
                self._changed(guild_id)
