"""One game's messages: the loop that asks what is wanted, plans a request, and has it made."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

import discord

from bot.records.endings import Ending
from bot.store import people
from bot.store.files import StoreError
from bot.store.messages import Posted
from bot.tables.clock import Clock
from bot.tables.live import LiveTable
from bot.tables.refusal import Refusal
from bot.ui import permissions
from bot.ui.delivery import plan, wants
from bot.ui.delivery.budget import Claim
from bot.ui.delivery.burial import Burial
from bot.ui.delivery.model import TABLE, Action, Condition, Known, Outcome, Request, Role, Slot, Wait, Want
from bot.ui.delivery.transport import Transport
from bot.ui.delivery.wants import Position, Seen
from bot.ui.failures import Failure
from bot.ui.reply import Token
from bot.ui.screen import Screen

log = logging.getLogger(__name__)


class GameMessages:
    def __init__(
        self,
        transport: Transport,
        live: LiveTable,
        stored: dict[tuple[str, int], Posted] | None,
        finished: Callable[["GameMessages"], None],
    ) -> None:
        """`stored` is None for a table that has just opened."""
        self.live, self._transport, self._finished = live, transport, finished
        known = {Slot(Role(role), key): Known(at, at) for (role, key), at in (stored or {}).items()}
        self.seen = Seen(known, restored_at=None if stored is None else live.move_number)
        self._position: Position | None = None
        self._pictures = True  # until Discord refuses one
        self._writing: set[Slot] = set()
        self._reached: set[int] = set()  # seats
        self._claims: dict[Slot, Claim] = {}
        self._next_look: asyncio.Handle | None = None
        self._looking = False  # that look is at once, and not for a retry
        self._marked: Position | None = None  # the one that is stored as shown
        self.burial = Burial()
        for seat in live.table.undelivered if stored is None else ():
            self._writing.add(Slot(Role.DM, seat))
            transport.tasks.start(self._recall_dm(Slot(Role.DM, seat)), f"A DM of game {live.table.id}")

    @property
    def position(self) -> Position:
        if self._position is None:
            live, table = self.live, self.live.table
            held = permissions.of_bot(self._transport.client, table.place)
            blocked = self.seen[TABLE].condition is Condition.BLOCKED
            self._position = Position(
                table,
                live.view(),
                {user: view for user in table.people if (view := live.view(user))},
                dict(live.preferences),
                held is None or held.attach_files,
                self._pictures and not self._transport.painter.resting,
                partial(permissions.blocked_warning, held=held, place=table.place) if blocked else None,
                self._transport.languages.of_server(table.place.guild_id),
            )
        return self._position

    def changed(self) -> None:
        self._position = None
        self.seen.hounded = self.burial.hounded(self._moment())
        self._surface()
        self._touch()

    def wake(self) -> None:
        """The bot's permissions or its connection may have changed."""
        self._pictures = True
        self.seen.messages.update({slot: plan.woken(known) for slot, known in self.seen.messages.items()})
        self.changed()

    def presume_shown(self) -> None:
        """Nothing has changed since the last process found every message up to date."""
        self._marked = self.position
        for slot, known in self.seen.messages.items():
            want = self._plan(slot)[0]
            if want and want.may_send:
                self.seen.messages[slot] = replace(known, shown=want.screen)

    def stop(self) -> None:
        if self._next_look:
            self._next_look.cancel()
        self._next_look, self._looking = None, False

    def is_writing(self, slot: Slot) -> bool:
        return slot in self._writing

    @contextmanager
    def answering(self, slot: Slot) -> Iterator[None]:
        """An interaction's answer is writing this slot, so nothing else may."""
        alone, before = slot not in self._writing, self.seen[slot]
        self._writing.add(slot)
        self.seen.messages[slot] = replace(before, shown=None)
        try:
            yield
        finally:
            if alone:
                self._writing.discard(slot)
            self._written(slot, before)

    def adopt(self, slot: Slot, token: Token, channel_id: int, shown: Screen | None) -> None:
        """The message that an interaction has answered with, or was clicked on, is this slot's now."""
        before, sent_at = self.seen[slot], discord.utils.snowflake_time(token.message_id).timestamp()
        known = plan.moved_to(before, token.message_id, sent_at, token, shown)
        for role in (Role.OLD, Role.OLD_PRIVATE):
            self.seen.messages.pop(Slot(role, token.message_id), None)
        self._set(slot, plan.found_in(known, channel_id))
        self._written(slot, before)

    def replace(self, slot: Slot) -> None:
        self._set(slot, replace(self.seen[slot], condition=Condition.TO_REPLACE))
        self._touch()

    def watched(self) -> None:
        """Someone has clicked or written in the game's channel."""
        self.seen.watched_at = self._transport.now()
        self._touch()

    def chatted(self, delay: float) -> None:
        self.watched()
        if self.burial.chatted():
            asyncio.get_running_loop().call_later(delay, self._surface)

    def _surface(self) -> None:
        live, ready = self.live, self.burial.buried and self._transport.open
        if ready and self.burial.surfaces(live.view(), bool(live.table.ending), self._transport.now()):
            self.replace(TABLE)

    def deleted(self, message_ids: set[int]) -> None:
        if self.seen[TABLE].posted.message_id in message_ids:
            self.burial.deleted(self._moment())
            self.seen.hounded = self.burial.hounded(self._moment())
            self.seen.messages[TABLE] = plan.lost(self.seen[TABLE])
            self._touch()

    def place_gone(self) -> None:
        self._transport.tasks.start(self._lose_place(), f"Closing game {self.live.table.id}")

    async def _lose_place(self) -> None:
        if not self.live.table.format.organised:
            with suppress(Refusal):
                await self.live.end(Ending.CHANNEL_GONE)
        elif not self.live.table.place.shared:
            await self.live.leave_thread()
            for slot, known in list(self.seen.messages.items()):
                if slot.role.stored and slot.role is not Role.DM:
                    self.seen.messages[slot] = Known(Posted(posts=known.posted.posts), known.stored)

    async def _recall_dm(self, slot: Slot) -> None:
        """Outside the budget, where looking up a whole round's stored channels would take seconds."""
        with suppress(StoreError):
            channel_id = await self._transport.database.read(people.dm_channel, self.position.user(slot.key))
            self.seen.messages.setdefault(slot, Known(Posted(channel_id), Posted(channel_id)))
        self._writing.discard(slot)
        self._touch()

    async def _tell_delivered(self, seat: int) -> None:
        with suppress(StoreError):  # The clock starts by itself in the end.
            await self.live.delivered(seat)

    def _moment(self) -> object:
        return self.live.move_number, self.live.table.stage, self.live.table.seats

    def _touch(self) -> None:
        if not self._looking:
            self.stop()
            self._next_look, self._looking = asyncio.get_running_loop().call_soon(self._look), True

    def _written(self, slot: Slot, before: Known) -> None:
        """Most writes only bring a message of a live game up to date, which bears on no other."""
        table = self.live.table
        routine = slot.role.stored and self._position and self.seen[slot].posted == before.posted
        more_to_do = table.ending or table.undelivered or table.format.clock is Clock.SLOW
        if not routine or more_to_do or self._plan(slot)[1]:
            self._touch()

    def _look(self) -> None:
        self._next_look, self._looking = None, False
        if not self._transport.open:
            return
        for seat in self.live.table.undelivered - self._reached:
            if wants.reached(self.position, self.seen, seat):
                self._reached.add(seat)
                self._transport.tasks.start(
                    self._tell_delivered(seat), f"A clock of game {self.live.table.id}"
                )
        waits, busy = [], bool(self._writing)
        for slot in wants.slots(self.position, self.seen):
            want, step = self._plan(slot)
            busy |= step is not None
            if isinstance(step, Wait):
                waits.append(step.until)
            elif step and step.urgency is None:
                self._begin(slot, want, step)
            elif step and step.urgency is not None:
                claim = self._claims.setdefault(slot, partial(self._claim, slot))
                place = self.live.table.place
                # A round's first hands are one burst that all its players wait for, so they take no turns.
                first_hand = slot.role is Role.DM and slot.key in self.live.table.undelivered
                server = None if first_hand else place.guild_id or place.channel_id
                self._transport.budget.ask(claim, step.urgency, server)
            elif slot.role in (Role.OLD, Role.OLD_PRIVATE) and slot not in self._writing:
                del self.seen.messages[slot]
                self._claims.pop(slot, None)
        if waits:
            self._next_look = asyncio.get_running_loop().call_at(min(waits), self._look)
        elif self.live.table.ending and not busy:
            self._claims.clear()
            self._finished(self)
        elif not busy and self.live.table.format.clock is Clock.SLOW:
            self._mark_shown()

    def _mark_shown(self) -> None:
        """So that the next start makes no request for this game."""
        at, failing = (
            self.position,
            (k.failures and not k.posted.refused for k in self.seen.messages.values()),
        )
        if at is self._marked or self.seen.hounded or any(failing):
            return
        self._marked = at

        async def mark() -> None:
            with suppress(StoreError):  # The next start would only redraw it.
                await self.live.mark_shown(lambda: self._position is self._marked is at)

        self._transport.tasks.start(mark(), f"Marking game {self.live.table.id}")

    def _plan(self, slot: Slot) -> tuple[Want | None, Request | Wait | None]:
        if slot in self._writing or not self._transport.open:
            return None, None
        now = self._transport.now()
        try:
            want = wants.want(slot, self.position, self.seen, now)
        except Exception:  # One screen's fault must not stop the game's other messages.
            log.exception("Game %d: the %s message could not be drawn", self.live.table.id, slot.role)
            return None, None
        # A timer may ring a moment early.
        return want, plan.plan(
            slot.role, want, self.seen[slot], now, asyncio.get_running_loop().time() + 0.001
        )

    def _claim(self, slot: Slot) -> bool:
        """The slot's turn in the budget has come. What it needs may have changed since it asked."""
        want, step = self._plan(slot)
        if isinstance(step, Request) and step.urgency is not None:
            self._begin(slot, want, step)
            return True
        self._touch()
        return False

    def _begin(self, slot: Slot, want: Want | None, request: Request) -> None:
        self._writing.add(slot)
        self._marked = None
        known = self.seen.messages[slot] = plan.begun(
            self.seen[slot], request, asyncio.get_running_loop().time()
        )
        work = self._write(slot, known, want, request)
        self._transport.tasks.start(work, f"A message of game {self.live.table.id}")

    async def _write(self, slot: Slot, before: Known, want: Want | None, request: Request) -> None:
        try:
            self._learn(slot, before, want, request, await self._make(slot, before, request))
        except Exception:
            self.seen.messages[slot] = replace(self.seen[slot], failures=plan.GIVEN_UP, failed_at=want)
            raise
        finally:
            self._writing.discard(slot)
            if claim := self._claims.get(slot):
                self._transport.budget.answered(claim)
            self._written(slot, before)

    async def _make(self, slot: Slot, known: Known, request: Request) -> Outcome:
        transport, table, posted = self._transport, self.live.table, known.posted
        match request.action:
            case Action.REMEMBER:
                return await transport.remember(table.id, slot, posted)
            case Action.OPEN_DM:
                return await transport.open_dm(self.position.user(slot.key), trust_stored=not known.failures)
            case Action.EDIT:
                return await transport.edit(posted, request)
            case Action.DELETE:
                return await transport.delete(posted, request)
        assert request.content is not None
        nonce = f"{table.seed_hash[:14]}{slot.role[0]}{slot.key + 1}{posted.posts}"
        return await transport.send(posted.channel_id or table.place.channel_id, request.content, nonce)

    def _learn(
        self, slot: Slot, before: Known, want: Want | None, request: Request, outcome: Outcome
    ) -> None:
        known, table = self.seen[slot], self.live.table
        if slot not in self.seen.messages:
            # A click has brought this old message back into use, while it was being removed.
            for other, held in self.seen.messages.items():
                if held.posted.message_id == slot.key and not outcome.failure:
                    self.seen.messages[other] = (
                        replace(held, shown=None) if request.token else plan.lost(held)
                    )
        elif outcome.failure is None:
            if request.action is Action.SEND:
                known = plan.found_in(known, known.posted.channel_id or table.place.channel_id)
            if request.action is Action.SEND or known.posted.message_id == before.posted.message_id:
                self._set(slot, plan.succeeded(known, want, request, outcome.id, self._transport.now()))
        # After a click, a failure is of a message or a token that the slot no longer has.
        elif (known.posted.message_id, known.token) == (before.posted.message_id, before.token):
            tick = asyncio.get_running_loop().time()
            self._set(slot, plan.failed(slot.role, known, want, request, outcome, tick, bool(table.ending)))
            if slot.role is Role.DM and outcome.failure is Failure.FORBIDDEN and not request.token:
                self._transport.warn_of_dms(outcome)
            elif outcome.failure is Failure.CHANNEL_GONE and slot.role.stored and slot.role is not Role.DM:
                self.place_gone()
            elif plan.blames_picture(request, outcome):
                self._pictures, self._position = False, None
            elif self.seen[slot].failures == 1 and self.seen[slot].retry_at:
                log.warning("Game %d: the %s message failed (%s)", table.id, slot.role, outcome.detail)

    def _set(self, slot: Slot, known: Known) -> None:
        """A replaced message gets a slot of its own, so that its removal holds up nothing."""
        old, self.seen.messages[slot] = self.seen[slot], known
        if old.posted.message_id is not None and known.posted.message_id not in (None, old.posted.message_id):
            role = Role.OLD_PRIVATE if slot.role is Role.PRIVATE else Role.OLD
            token = old.token if slot.role.ephemeral else None
            self.seen.messages[Slot(role, old.posted.message_id)] = Known(old.posted, token=token)
        if slot == TABLE and Condition.BLOCKED in (old.condition, known.condition):
            self._position = None
