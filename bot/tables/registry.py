"""All the open games: opening them, finding them, waking them and bringing them back after a restart."""

import asyncio
import logging
import math
import secrets
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from bot.engine.shuffle import SEED_BYTES, first_dealer, seed_hash
from bot.records.endings import Ending, Presence
from bot.store import Connection, games, ratings, skip_if_damaged, uptime
from bot.store.database import Database
from bot.store.files import StoreError
from bot.store.people import Name
from bot.tables import lobby, play, saving
from bot.tables.live import LiveTable, change_together
from bot.tables.place import Directory, Place, PlaceKind
from bot.tables.refusal import Refusal, Why
from bot.tables.resting import Resting, RestingGames
from bot.tables.saving import Loaded
from bot.tables.state import State
from bot.tables.table import Table
from bot.tables.tasks import Tasks
from bot.tables.thinker import Thinker
from bot.tables.timekeeper import Timekeeper

log = logging.getLogger(__name__)


class Registry:
    """Holds the open games. Each is in `directory`, and is loaded, resting (unloaded) or damaged."""

    def __init__(
        self,
        database: Database,
        now: Callable[[], float],
        computer_pause: float,
        steady: Callable[[], float] = lambda: asyncio.get_running_loop().time(),
    ) -> None:
        """Start with no games. `now` is the wall clock, and `steady` is a monotonic clock."""
        self.database, self.thinker, self.directory = database, Thinker(), Directory()
        self.tables: dict[int, LiveTable] = {}  # the open games that are in memory, by id
        self.on_change: list[Callable[[LiveTable], None]] = []  # called once each change is saved
        self.on_load: list[Callable[[LiveTable, Loaded], None]] = []  # called for each game loaded
        self.on_rest: list[Callable[[LiveTable], None]] = []
        self.tasks, self.computer_pause = Tasks(), computer_pause
        self.timekeeper = Timekeeper(self, now, steady)
        self._resting = RestingGames(self.tasks, self.timekeeper.now, self._wake_when_due)
        self._waking = asyncio.Lock()  # held while a stored game is read, and while its deadline is moved
        self._opening = WeakValueDictionary[int, asyncio.Lock]()  # by channel, held while a table opens there

    async def load(self) -> None:
        """Read the open games at start-up, and each ended game whose messages may not show its end yet."""
        down_since = await self.database.read(uptime.alive_at) or self.timekeeper.now()
        to_load = []
        for row, place, resting in await self.database.read(_survey):
            if not row.ending:
                self.directory.file(row.id, place)
                self.timekeeper.stopped[row.id] = row.stopped_at or down_since
            if resting:
                self._resting[row.id] = resting
            else:
                to_load.append(row.id)
        await self._load(to_load)
        self.tasks.start(ratings.resume_catching_up(self.database), "Rating games again after a void")

    async def close(self) -> None:
        self.timekeeper.suspend()
        await self.tasks.close()
        await self.timekeeper.note_shutdown()
        await self.thinker.close()

    # Opening

    async def open(self, table: Table, link: saving.Link | None = None) -> LiveTable:
        async with self._opening.setdefault(table.place.channel_id, asyncio.Lock()):
            return await self._open(table, link)

    async def _open(self, table: Table, link: saving.Link | None = None) -> LiveTable:
        damaged = None
        if not table.place.is_guest:
            if holder := await self.owner(table.place.channel_id):
                await holder.change(play.give_way)
            damaged = self.directory.owner(table.place.channel_id)  # An owner that remains failed to load.
        seed, now = secrets.token_bytes(SEED_BYTES), self.timekeeper.now()
        while table.format.in_tournament and first_dealer(seed, len(table.seats)):
            seed = secrets.token_bytes(SEED_BYTES)
        table = replace(table, seed_hash=seed_hash(seed))
        state = play.reset_deadline(play.awaiting_hands(State(table, seed).with_table(table)), now)
        live = LiveTable(self, await self.database.write(saving.create, state, now, damaged, link))
        if damaged is not None:
            self.directory.remove(damaged)
        log.info("Game %d opened in channel %d", live.table.id, table.place.channel_id)
        self.tables[live.table.id] = live
        self.announce(live)
        live.schedule()
        return live

    async def rematch(self, again: Table, name: Name) -> tuple[LiveTable, bool]:
        """Open the rematch `again`, or accept it if open. Returns it, and whether this call opened it."""
        channel, user_id = again.place.channel_id, again.host_id
        async with self._opening.setdefault(channel, asyncio.Lock()):
            if not (live := await self.rematch_of(again.rematch_of, channel)):
                alone = not (again.format.timed or again.place.is_dm)  # Solo play needs no channel.
                if alone and self.directory.owner(channel) in self.tables:
                    again = replace(again, place=replace(again.place, kind=PlaceKind.GUEST))
                return await self._open(again), True
        try:
            await live.arrange(user_id, partial(lobby.accept_rematch, name=name, again=again))
        except Refusal:  # A second tap by someone who has accepted is no error.
            seat = live.table.seat_of(user_id)
            if live.table.ending or seat is None or live.table.seats[seat].invited:
                raise
        return live, False

    # Finding

    async def get(self, game_id: int) -> LiveTable:
        """An open table, or an ended one brought back from the database for a late click."""
        for live in await self._awake([game_id]):
            return live
        if game_id in self.directory.places:
            raise Refusal(Why.DAMAGED)
        row = await self.database.read(games.row_of, game_id)
        if row is None or row.ending in (None, Ending.DAMAGED):
            raise Refusal(Why.GAME_OVER)
        if not (loaded := await self.database.read(saving.load, game_id, self.timekeeper.now())):
            raise Refusal(Why.DAMAGED)
        return LiveTable(self, loaded.state)

    async def owner(self, channel_id: int) -> LiveTable | None:
        """The game that has this channel to itself."""
        game_id = self.directory.owner(channel_id)
        return next(iter(await self._awake([game_id])), None) if game_id else None

    async def in_channel(self, channel_id: int) -> list[LiveTable]:
        """A channel's games: the one that owns the channel, and any guests that share it."""
        return await self._awake(self.directory.in_channel(channel_id))

    async def rematch_of(self, game_id: int | None, channel_id: int) -> LiveTable | None:
        """The open rematch of a game that was played in this channel."""
        here = await self.in_channel(channel_id)
        return next((live for live in here if live.table.rematch_of == game_id), None)

    async def meant_by(self, user_id: int, channel_id: int) -> list[LiveTable]:
        """The games that a person may mean in a channel: theirs, or else the channel's own."""
        theirs = await self._awake(
            game for game in self.directory.in_channel(channel_id) if user_id in self._people(game)
        )
        return theirs or [*filter(None, [await self.owner(channel_id)])]

    def why_no_game(self, channel_id: int) -> Refusal:
        return Refusal(Why.DAMAGED if self.directory.owner(channel_id) else Why.NO_GAME)

    async def within(self, discord_id: int) -> list[LiveTable]:
        """The games in this server, channel or thread."""
        return await self._awake(game for game, at in self.directory.places.items() if at.within(discord_id))

    async def of_player(self, user_id: int) -> list[LiveTable]:
        return await self._awake(game for game in self.directory.places if user_id in self._people(game))

    def seats_held(self, user_id: int) -> list[Place]:
        """The places where the person has a seat, not counting invitations or games they resigned."""
        held = [game for game, resting in self._resting.items() if user_id in resting.people]
        held += [
            game
            for game, live in self.tables.items()
            for seat in live.table.seats
            if seat.user_id == user_id and not seat.invited and seat.presence is not Presence.RESIGNED
        ]
        return [self.directory.places[game] for game in held]

    # For the timekeeper

    def schedule(self) -> None:
        """Set every game's timer again, as the clocks have started or stopped."""
        self._resting.schedule(self.timekeeper.running)
        for live in self.tables.values():
            live.schedule()

    def rest_idle_games(self) -> None:
        """Unload each game with no clock that nobody has asked for since the last call."""
        for game_id, live in [*self.tables.items()]:
            table, idle, live.used = live.table, live.shown and not live.used, False
            if idle and not table.format.timed and table.due_at and not self._waking.locked():
                self._resting[game_id] = Resting(tuple(table.people), table.due_at, drift=-math.inf)
                self.tables.pop(game_id).stop_timer()
                for subscriber in self.on_rest:
                    subscriber(live)
        self._resting.schedule(self.timekeeper.running)

    async def postpone(self, stopped_since: Mapping[int, float]) -> float:
        """Extend deadlines by the time since each game's clock stopped. Returns the time counted up to."""
        now = 0.0

        async def save() -> Callable[[State], State]:
            nonlocal now
            now, reset_at = self.timekeeper.now(), {live.table.id: live.table.reset_at for live in awake}
            lost = {
                game: max(0.0, now - max(since, reset_at.get(game, 0)))
                for game, since in stopped_since.items()
            }
            await self.database.write(games.postpone, lost, now)
            self._resting.postpone(lost)
            return lambda state: play.postponed(state, lost[state.table.id])

        async with self._waking:
            awake = [self.tables[game] for game in stopped_since if game in self.tables]
            await change_together(awake, save)
        return now

    # Waking

    def _people(self, game_id: int) -> Iterable[int]:
        if resting := self._resting.get(game_id):
            return resting.people
        return live.table.people if (live := self.tables.get(game_id)) else ()

    async def _awake(self, game_ids: Iterable[int]) -> list[LiveTable]:
        """The live tables of `game_ids`, loading any that are resting. Omits ended or damaged games."""
        wanted = [*game_ids]
        if not self._resting.keys().isdisjoint(wanted):
            async with self._waking:
                await self._load([game for game in wanted if game in self._resting])
        found = [self.tables[game] for game in wanted if game in self.tables]
        for live in found:
            live.used = True
        return found

    async def _wake_when_due(self, game_ids: list[int]) -> None:
        with suppress(StoreError):  # The games stay due, so the timer tries them again.
            await self._awake(game_ids)

    async def _load(self, game_ids: list[int]) -> None:
        now = self.timekeeper.now()
        found = await self.database.read(lambda db: [saving.load(db, game, now) for game in game_ids])
        for game_id, loaded in zip(game_ids, found, strict=True):
            self._resting.pop(game_id, None)
            if loaded:
                live = LiveTable(self, loaded.state)
                live.shown = loaded.shown
                if not live.table.ending:
                    self.tables[game_id] = live
                for subscriber in self.on_load:
                    subscriber(live, loaded)
                live.schedule()

    def announce(self, live: LiveTable) -> None:
        """Tell the directory, the timekeeper and the subscribers of a change that has been saved."""
        table = live.table
        if table.ending:
            self.tables.pop(table.id, None)
            self.directory.remove(table.id)
        else:
            self.directory.file(table.id, table.place)
        self.timekeeper.watch(table.id)
        for subscriber in self.on_change:
            subscriber(live)


def _survey(db: Connection) -> list[tuple[games.OpenRow, Place, Resting | None]]:
    """The games to read at start-up. Each has a `Resting` if its messages are up to date."""
    found = []
    for row in games.unfinished_business(db):
        with skip_if_damaged(db, f"Game {row.id}"):
            resting = None
            if row.started and not row.ending and row.due_at and row.shown_due_at and row.people:
                people = tuple(map(int, row.people.split(",")))
                resting = Resting(people, float(row.remind_at or row.due_at), row.due_at - row.shown_due_at)
            found.append((row, saving.place_of(row), resting))
    return found
