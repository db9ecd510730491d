"""Keeps one game's messages up to date: its table, its hands and its mentions."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.engine import View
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

BURIED_UNDER = 8  # messages
REPOST_EVERY = 5 * 60  # seconds, unless a new hand has been dealt
MOST_DELETIONS = 3  # in one position; more suggests another bot, which would only delete it again


class Reposting:
    def __init__(self) -> None:
        self._chat = 0  # messages written below the table
        self._reposted = (-1, -1, 0.0)  # the move, the hand and the time
        self._deletions: tuple[object, int] = (None, 0)  # the position, and how often

    @property
    def buried(self) -> bool:
        return self._chat >= BURIED_UNDER

    def chatted(self) -> bool:
        """Whether the table has just been buried, or buried as deep again."""
        self._chat += 1
        return self._chat % BURIED_UNDER == 0

    def posted(self) -> None:
        self._chat = 0

    def is_due(self, view: View | None, over: bool, now: float) -> bool:
        """Whether a buried table is posted again now: at most once a move, so an idle game never nags."""
        this_move, this_hand = (view.move_number, view.hand_number) if view else (-2, 0)
        move, hand, then = self._reposted
        if due := over or (move != this_move and (hand != this_hand or now - then >= REPOST_EVERY)):
            self._chat, self._reposted = 0, (this_move, this_hand, now)
        return due

    def deleted(self, position: object) -> None:
        last, count = self._deletions
        self._chat, self._deletions = 0, (position, 1 + count * (last == position))

    def deleted_too_often(self, position: object) -> bool:
        return self._deletions[1] > MOST_DELETIONS and self._deletions[0] == position


class GameMessages(MessageSync):
    def __init__(
        self,
        transport: Transport,
        live: LiveTable,
        stored: messages.Stored | None,
        finished: Callable[["GameMessages"], None],
    ) -> None:
        """`stored` is None for a table that has just opened."""
        known = {Slot(Role(role), key): Known(at, at) for (role, key), at in (stored or {}).items()}
        super().__init__(transport, f"Game {live.table.id}", live.table.seed_hash, known)
        self.live, self._finished = live, finished
        self.seen = Seen(known, restored_at=None if stored is None else live.move_number)
        self.reposting = Reposting()
        self._channel_id = live.table.place.channel_id
        self._position: Position | None = None
        self._marked: Position | None = None  # the position that is stored as shown
        self.first_look_at = 0.0  # on the loop's clock, unless somebody touches the game sooner
        self._reached: set[int] = set()  # seats that have had their first hand
        self._below: set[int] = set()  # seats that play on a pictured hand below the table, in its channel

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
                self._affords_picture(painter.UNWATCHED_TABLE)
                and not any(table.seats[seat].attended for seat in self._below),
                partial(permissions.blocked_warning, held=held, place=table.place) if blocked else None,
                self._transport.languages.of_server(table.place.guild_id),
                live.settled,
            )
        return self._position

    def note_use(self, slot: Slot, channel_id: int | None) -> None:
        """A player is using this hand. While one is below the table, the table leaves the picture to it."""
        pictured = self.position.preferences_of(slot.key).pictures
        below = pictured and slot.role is Role.PRIVATE and channel_id == self._channel_id
        if below != (slot.key in self._below):
            self._below ^= {slot.key}
            self.changed()

    def table_posted(self) -> None:
        """A command is moving the table to the foot of its channel."""
        self.reposting.posted()
        self._below.clear()
        self.wake()

    def slots(self) -> list[Slot]:
        for seat in self.live.table.undelivered - self._reached:
            if wants.reached(self.position, self.seen, seat):
                self._reached.add(seat)
                self._transport.tasks.start(self._tell_delivered(seat), f"{self._name}: a clock")
        return wants.slots(self.position, self.seen)

    def want(self, slot: Slot) -> Want | None:
        return wants.want(slot, self.position, self.seen, self._transport.now())

    def address(self, slot: Slot) -> int:
        return self.position.user(slot.key) if slot.role is Role.DM else self._channel_id

    def server(self, slot: Slot) -> int | None:
        # A round's first hands are one burst that all its players wait for, so they take no turns.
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
        if self._channel_id != self.live.table.place.channel_id:  # Its thread is gone, with all that it held.
            self._channel_id = self.live.table.place.channel_id
            for slot, known in self.messages.items():
                if slot.role.stored and slot.role is not Role.DM:
                    self.messages[slot] = Known(Posted(posts=known.posted.posts), known.stored)
        self.seen.deleted_too_often = self.reposting.deleted_too_often(self._moment())
        self._repost_if_buried()
        super().changed()

    def presume_shown(self) -> None:
        """Take every message to be up to date, as it was when the game went to rest."""
        self._marked = self.position
        for slot, known in self.messages.items():
            want = self.want(slot)
            if want and want.may_send:
                self.messages[slot] = known._replace(shown=want.screen)

    def watched(self) -> None:
        """Someone has clicked or written in the game's channel."""
        self.seen.watched_at = self._transport.now()
        self._look_soon()

    def chatted(self, delay: float) -> None:
        self.watched()
        if self.reposting.chatted():
            asyncio.get_running_loop().call_later(delay, self._repost_if_buried)

    def deleted(self, message_ids: set[int]) -> None:
        if self.known(TABLE).posted.message_id in message_ids:
            self.reposting.deleted(self._moment())
            self.seen.deleted_too_often = self.reposting.deleted_too_often(self._moment())
            self.lose(TABLE)

    def _repost_if_buried(self) -> None:
        live, ready = self.live, self.reposting.buried and self._transport.open
        if ready and self.reposting.is_due(live.view(), bool(live.table.ending), self._transport.now()):
            self.replace(TABLE)

    async def _tell_delivered(self, seat: int) -> None:
        with suppress(StoreError):  # The clock starts by itself in the end.
            await self.live.delivered(seat)

    def _affords_picture(self, unwatched: tuple[float, float]) -> bool:
        band = painter.WATCHED if self.seen.is_watched(self._transport.now()) else unwatched
        return self._uploads and self._transport.painter.has_room(band, self.live.table.id)

    def _may_rest(self) -> bool:
        return self.live.table.clock is Clock.SLOW or not self.live.table.format.timed

    def _moment(self) -> object:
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
        """Look again, unless the write only updated a live game's message, which bears on no other."""
        table, known = self.live.table, self.known(slot)
        routine = slot.role.stored and self._position and known.posted == before.posted and not known.failures
        if not routine or table.ending or table.undelivered or self._may_rest() or self._plan(slot)[1]:
            self._look_soon()

    def _mark_shown(self) -> None:
        """Store that every message is up to date, so that the game can rest through the next start."""
        at = self.position
        failing = any(known.failures and not known.posted.refused for known in self.messages.values())
        if at is self._marked or self.seen.deleted_too_often or failing:
            return
        self._marked = at

        async def mark() -> None:
            with suppress(StoreError):  # The next start would only redraw the game.
                await self.live.mark_shown(lambda: self._position is self._marked is at)

        self._transport.tasks.start(mark(), f"{self._name}: marking it as shown")
