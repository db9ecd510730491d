"""Keeps one game's messages up to date: its table, its hands and its mentions."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.features.play.delivery import wants
from bot.features.play.delivery.wants import Position, Seen
from bot.store import messages
from bot.store.files import StoreError
from bot.store.messages import Posted
from bot.tables.live import LiveTable
from bot.tables.table import Clock
from bot.ui import permissions
from bot.ui.delivery.model import TABLE, Known, Role, Slot, Want
from bot.ui.delivery.sync import MessageSync
from bot.ui.delivery.transport import Transport
from bot.ui.pictures import painter
from bot.ui.reply import TOKEN_SECONDS

BURIED_UNDER = 8  # messages
REPOST_EVERY = 5 * 60  # seconds, unless a new hand has been dealt
MOST_DELETIONS = 3  # of the table in one position; more suggests that another bot is deleting it


class GameMessages(MessageSync):
    def __init__(
        self,
        transport: Transport,
        live: LiveTable,
        stored: messages.Stored | None,
        finished: Callable[["GameMessages"], None],
    ) -> None:
        """Track a game's messages, starting from `stored`, which is None for a newly opened table."""
        known = {Slot(Role(role), key): Known(at, at) for (role, key), at in (stored or {}).items()}
        super().__init__(transport, f"Game {live.table.id}", live.table.seed_hash, known)
        self.live, self._finished = live, finished
        self.seen = Seen(known, restored_at=None if stored is None else live.move_number)
        self._chat = 0  # how many messages have been written below the table
        self._reposted = (-1, -1, 0.0)  # the move, the hand and the time of the table's last repost
        self._deleted_at: list[object] = []  # the `_moment` of each recent deletion of the table
        self._channel_id = live.table.place.channel_id
        self._position: Position | None = None
        self._marked: Position | None = None  # the last position whose messages were stored as up to date
        self.first_look_at = 0.0  # loop time of the first sync after start-up; a click or move skips the wait
        self._reached: set[int] = set()  # seats that have had their first hand
        self._below_until: dict[int, float] = {}  # by seat: when its pictured hand below the table expires

    @property
    def position(self) -> Position:
        if self._position is None:
            live, table = self.live, self.live.table
            held = permissions.of_bot(self._transport.client, table.place)
            blocked = self.known(TABLE).blocked
            self._position = Position(
                table,
                live.view(),
                {user: view for user in table.people if (view := live.view(user))},
                live.preferences,
                held is None or held.attach_files,
                self._affords_picture(painter.HAND),
                self._affords_picture(painter.UNWATCHED_TABLE),
                partial(permissions.blocked_warning, held=held, place=table.place) if blocked else None,
                self._transport.languages.of_server(table.place.guild_id),
                live.settled,
                self._hands_below(),
            )
        return self._position

    def note_use(self, slot: Slot, channel_id: int | None) -> None:
        """Record where a player uses their hand. One below the table changes which has the picture."""
        pictured = self.position.preferences_of(slot.key).pictures
        below = pictured and slot.role is Role.PRIVATE and channel_id == self._channel_id
        before = self._hands_below()
        self._below_until[slot.key] = self._transport.now() + TOKEN_SECONDS if below else 0
        if before != self._hands_below():
            self.changed()

    def table_posted(self) -> None:
        """Note that a command is moving the table to the foot of its channel."""
        self._chat = 0
        self._below_until.clear()
        self.wake()

    def slots(self) -> list[Slot]:
        for seat in self.live.table.undelivered - self._reached:
            if wants.reached(self.position, self.seen, seat):
                self._reached.add(seat)
                self.store_later(partial(self.live.delivered, seat))
        return wants.slots(self.position, self.seen)

    def want(self, slot: Slot, now: float) -> Want | None:
        return wants.want(slot, self.position, self.seen, now)

    def address(self, slot: Slot) -> int:
        return self.position.user(slot.key) if slot.role is Role.DM else self._channel_id

    def server(self, slot: Slot) -> int | None:
        # A tournament round waits for all its first hands, so they skip the per-server queue.
        first_hand = slot.role is Role.DM and slot.key in self.live.table.undelivered
        return None if first_hand else self.live.table.place.guild_id or self._channel_id

    async def remember(self, slot: Slot, posted: Posted) -> None:
        self._marked = None
        await self._transport.database.write_small(messages.save, self.live.table.id, *slot, posted)

    def settled(self) -> None:
        if self.live.table.ending:
            self._claims.clear()
            self._finished(self)
        elif self._may_rest():
            self._mark_shown()

    async def channel_gone(self) -> None:
        await self.live.lose_place()

    def changed(self) -> None:
        self._position = None
        if self._channel_id != self.live.table.place.channel_id:  # The thread and its messages are gone.
            self._channel_id = self.live.table.place.channel_id
            for slot, known in self.messages.items():
                if slot.role.stored and slot.role is not Role.DM:
                    self.messages[slot] = Known(Posted(posts=known.posted.posts), known.stored)
        self.seen.deleted_too_often = self._deleted_at.count(self._moment()) > MOST_DELETIONS
        self._repost_if_buried()
        super().changed()

    def presume_shown(self) -> None:
        """Assume that every message is up to date, as was stored before the game was unloaded."""
        self._marked = self.position
        for slot, known in self.messages.items():
            want = self.want(slot, self._transport.now())
            if want and want.may_send:
                self.messages[slot] = known._replace(shown=want.screen)

    def watched(self) -> None:
        """Note that someone has clicked or written in the game's channel."""
        self.seen.watched_at = self._transport.now()
        self._look_soon()

    def chatted(self, delay: float) -> None:
        self.watched()
        self._chat += 1
        if self._chat % BURIED_UNDER == 0:
            asyncio.get_running_loop().call_later(delay, self._repost_if_buried)

    def deleted(self, message_ids: set[int]) -> None:
        if self.known(TABLE).posted.message_id in message_ids:
            self._chat, self._deleted_at = 0, [*self._deleted_at[-MOST_DELETIONS:], self._moment()]
            self.lose(TABLE)
            self.changed()

    def store_later(self, write: Callable[[], Awaitable[None]]) -> None:
        """Write to the database in the background. A timer or the next start-up makes up for a failure."""

        async def attempt() -> None:
            with suppress(StoreError):
                await write()

        self._transport.tasks.start(attempt(), f"{self._name}: a write")

    def _repost_if_buried(self) -> None:
        """Repost a table that chat has buried, at most once a move, so that an idle game never nags."""
        if self._chat < BURIED_UNDER or not self._transport.open:
            return
        view, now = self.live.view(), self._transport.now()
        move, hand = (view.move_number, view.hand_number) if view else (-2, 0)
        last_move, last_hand, then = self._reposted
        if self.live.table.ending or (
            move != last_move and (hand != last_hand or now - then >= REPOST_EVERY)
        ):
            self._chat, self._reposted = 0, (move, hand, now)
            self.replace(TABLE)

    def _hands_below(self) -> list[int]:
        seats, now = self.live.table.seats, self._transport.now()
        return [seat for seat, until in self._below_until.items() if seats[seat].attended and now < until]

    def _affords_picture(self, unwatched: tuple[float, float]) -> bool:
        band = painter.WATCHED if self.seen.is_watched(self._transport.now()) else unwatched
        return self._uploads and self._transport.painter.has_room(band, self.live.table.id)

    def _may_rest(self) -> bool:
        return self.live.table.clock is Clock.SLOW or not self.live.table.format.timed

    def _moment(self) -> object:
        """A value that changes with each move, and with each change of seats."""
        return self.live.move_number, self.live.table.stage, self.live.table.seats

    def _look_soon(self) -> None:
        if self.first_look_at and not (self.seen.touched or self.live.move_number != self.seen.restored_at):
            loop = asyncio.get_running_loop()
            if loop.time() < self.first_look_at:
                self.stop()
                self._next_look = loop.call_at(self.first_look_at, self._look)
                return
        super()._look_soon()

    def _written(self, slot: Slot, before: Known) -> None:
        """Recheck all messages after a write, unless it was a routine edit, which affects no other."""
        table, known = self.live.table, self.known(slot)
        routine = slot.role.stored and self._position and known.posted == before.posted and not known.failures
        if not routine or table.ending or table.undelivered or self._may_rest() or self._plan(slot)[1]:
            self._look_soon()

    def _mark_shown(self) -> None:
        """Store that every message is up to date, so that the next start-up need not load the game."""
        at = self.position
        failing = any(known.failures and not known.posted.refused for known in self.messages.values())
        if at is not self._marked and not self.seen.deleted_too_often and not failing:
            self._marked = at
            self.store_later(partial(self.live.mark_shown, lambda: self._position is self._marked is at))
