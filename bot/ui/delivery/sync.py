"""The loop that keeps messages up to date: it asks what is wanted, plans a request, and has it made."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from bot.store.files import StoreError
from bot.store.messages import Posted
from bot.ui.delivery import plan
from bot.ui.delivery.budget import Claim, Urgency
from bot.ui.delivery.model import UNKNOWN, Action, Known, Outcome, Request, Role, Slot, Wait, Want
from bot.ui.delivery.transport import Transport
from bot.ui.reply import Failure, Token
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

EARLY_SECONDS = 0.001  # A timer may fire slightly early.


class MessageSync(ABC):
    """Sends, edits and deletes a set of messages, with retries, until each shows what a subclass wants."""

    def __init__(self, transport: Transport, name: str, key: object, messages: dict[Slot, Known]) -> None:
        """`name` is for the log. `key` is the same after a crash, so that Discord drops a repeated send."""
        self.messages = messages
        self._transport, self._name, self._key = transport, name, key
        self._uploads = True  # until Discord refuses one
        self._writing: set[Slot] = set()
        self._claims: dict[Slot, Claim] = {}
        self._next_look: asyncio.Handle | None = None
        self._looks_at_once = False  # False if `_next_look` is unset, or is a timer for a retry.

    @abstractmethod
    def slots(self) -> Iterable[Slot]:
        """The messages that there are, or should be."""

    @abstractmethod
    def want(self, slot: Slot, now: float) -> Want | None:
        """What a message should show now. None leaves it as it is."""

    @abstractmethod
    def address(self, slot: Slot) -> int:
        """The person that a DM is for, or the channel that any other message goes to."""

    @abstractmethod
    def server(self, slot: Slot) -> int | None:
        """The server whose turn in the budget the slot's requests take, or None if they take no turns."""

    @abstractmethod
    async def remember(self, slot: Slot, posted: Posted) -> None:
        """Store where a message is."""

    @abstractmethod
    def settled(self) -> None:
        """Called when every message is as wanted, or has been given up."""

    @abstractmethod
    async def channel_gone(self) -> None:
        """Called when Discord says that the channel is no more."""

    def changed(self) -> None:
        """Schedule a check of every message, as what it should show may have changed."""
        self._look_soon()

    def wake(self) -> None:
        """Try again whatever has failed: the bot's permissions or its connection may have changed."""
        self._uploads = True
        self.messages.update({slot: plan.woken(known) for slot, known in self.messages.items()})
        self.changed()

    def stop(self) -> None:
        if self._next_look:
            self._next_look.cancel()
        self._next_look, self._looks_at_once = None, False

    def known(self, slot: Slot) -> Known:
        return self.messages.get(slot, UNKNOWN)

    def is_writing(self, slot: Slot) -> bool:
        return slot in self._writing

    @contextmanager
    def answering(self, slot: Slot) -> Iterator[None]:
        """Hold back the slot's own requests while an interaction's answer writes its message."""
        alone, before = slot not in self._writing, self.known(slot)
        self._writing.add(slot)
        self.messages[slot] = before._replace(shown=None)
        try:
            yield
        finally:
            if alone:
                self._writing.discard(slot)
            self._written(slot, before)

    def adopt(self, slot: Slot, token: Token, channel_id: int, shown: Screen | None) -> None:
        """Give a slot the message that an interaction has answered with, or was clicked on."""
        before = self.known(slot)
        self.messages.pop(Slot(Role.OLD, token.message_id), None)
        self._set(slot, plan.found_in(plan.moved_to(before, token.message_id, token, shown), channel_id))
        self._written(slot, before)

    def replace(self, slot: Slot) -> None:
        """Send a message again, at the foot of its channel."""
        self._set(slot, self.known(slot)._replace(to_replace=True))
        self._look_soon()

    def lose(self, slot: Slot) -> None:
        """Note that a slot's message has been deleted."""
        self.messages[slot] = plan.lost(self.known(slot))
        self._look_soon()

    def _look_soon(self) -> None:
        if not self._looks_at_once:
            self.stop()
            self._next_look, self._looks_at_once = asyncio.get_running_loop().call_soon(self._look), True

    def _written(self, slot: Slot, before: Known) -> None:
        self._look_soon()

    def _look(self) -> None:
        self._next_look, self._looks_at_once = None, False
        if not self._transport.open:
            return
        waits, busy = [], bool(self._writing)
        for slot in self.slots():
            want, step = self._plan(slot)
            busy |= step is not None
            if isinstance(step, Wait):
                waits.append(step.until)
            elif step and step.urgency is None:
                self._begin(slot, want, step)
            elif step and step.urgency is not None:
                claim = self._claims.setdefault(slot, partial(self._claim, slot))
                self._transport.budget.ask(claim, step.urgency, self.server(slot))
            elif slot.role is Role.OLD and slot not in self._writing:
                del self.messages[slot]
                self._claims.pop(slot, None)
        if waits:
            self._next_look = asyncio.get_running_loop().call_at(min(waits), self._look)
        elif not busy:
            self.settled()

    def _plan(self, slot: Slot) -> tuple[Want | None, Request | Wait | None]:
        if slot in self._writing or not self._transport.open:
            return None, None
        now, tick = self._transport.now(), asyncio.get_running_loop().time() + EARLY_SECONDS
        try:
            want = Want(None) if slot.role is Role.OLD else self.want(slot, now)
        except Exception:  # One screen's fault must not stop the other messages.
            log.exception("%s: the %s message could not be drawn", self._name, slot.role)
            return None, None
        return want, plan.plan(slot.role, want, self.known(slot), now, tick)

    def _claim(self, slot: Slot) -> bool:
        """Start a slot's request on its turn in the budget. Returns False if it no longer needs the turn."""
        want, step = self._plan(slot)
        if isinstance(step, Request) and step.urgency is not None:
            self._begin(slot, want, step)
            return True
        self._look_soon()
        return False

    def _begin(self, slot: Slot, want: Want | None, request: Request) -> None:
        self._writing.add(slot)
        known = self.messages[slot] = plan.begun(self.known(slot), request, asyncio.get_running_loop().time())
        self._transport.tasks.start(self._write(slot, known, want, request), f"{self._name}: a message")

    async def _write(self, slot: Slot, before: Known, want: Want | None, request: Request) -> None:
        try:
            self._learn(slot, before, want, request, await self._make(slot, before, want, request))
        except Exception:
            self.messages[slot] = self.known(slot)._replace(failures=plan.GIVEN_UP, failed_at=want)
            raise
        finally:
            self._writing.discard(slot)
            if claim := self._claims.get(slot):
                self._transport.budget.answered(claim)
            self._written(slot, before)

    async def _make(self, slot: Slot, known: Known, want: Want | None, request: Request) -> Outcome:
        transport, posted = self._transport, known.posted
        match request.action:
            case Action.REMEMBER:
                with suppress(StoreError):  # If this fails, the worst is a second message after a restart.
                    await self.remember(slot, posted)
                return Outcome()
            case Action.OPEN_DM:
                urgency = min(want.urgency, Urgency.SOON) if want else Urgency.SOON
                return await transport.open_dm(self.address(slot), urgency, trust_stored=not known.failures)
            case Action.EDIT:
                return await transport.edit(posted, request)
            case Action.DELETE:
                return await transport.delete(posted, request)
        assert request.content is not None
        key = (self._key, slot, posted.posts)
        return await transport.send(posted.channel_id or self.address(slot), request.content, key)

    def _learn(
        self, slot: Slot, before: Known, want: Want | None, request: Request, outcome: Outcome
    ) -> None:
        known = self.known(slot)
        if slot not in self.messages:
            # A click has brought this old message back into use, while it was being removed.
            for other, held in self.messages.items():
                if held.posted.message_id == slot.key and not outcome.failure:
                    self.messages[other] = held._replace(shown=None) if request.token else plan.lost(held)
        elif outcome.failure is None:
            if request.action is Action.SEND:
                known = plan.found_in(known, known.posted.channel_id or self.address(slot))
            if request.action is Action.SEND or known.posted.message_id == before.posted.message_id:
                self._set(slot, plan.succeeded(known, want, request, outcome.id))
        # After a click, a failure is of a message or a token that the slot no longer has.
        elif (known.posted.message_id, known.token) == (before.posted.message_id, before.token):
            tick = asyncio.get_running_loop().time()
            self._set(slot, plan.failed(slot.role, known, want, request, outcome, tick))
            self._report(slot, request, outcome)

    def _report(self, slot: Slot, request: Request, outcome: Outcome) -> None:
        """Pass a failure on to whoever must know of it."""
        known = self.known(slot)
        if slot.role is Role.DM and outcome.failure is Failure.FORBIDDEN and not request.token:
            self._transport.warn_of_dms(outcome)
        elif outcome.failure is Failure.CHANNEL_GONE and slot.role.stored and slot.role is not Role.DM:
            self._transport.tasks.start(self.channel_gone(), f"{self._name}: closing")
        elif plan.blames_picture(request, outcome):
            log.warning("%s goes on as text, as Discord refused a picture (%s)", self._name, outcome.detail)
            self._uploads = False
            self.changed()
        elif (known.failures == 1 and known.retry_at) or (
            request.token and outcome.failure is Failure.REJECTED
        ):
            log.warning("%s: the %s message failed (%s)", self._name, slot.role, outcome.detail)

    def _set(self, slot: Slot, known: Known) -> None:
        """Update a slot's state. A replaced message moves to an OLD slot, so deleting it blocks nothing."""
        old, self.messages[slot] = self.known(slot), known
        gone, token = old.posted.message_id, old.token if slot.role.ephemeral else None
        if gone and known.posted.message_id not in (None, gone) and (token or not slot.role.ephemeral):
            self.messages[Slot(Role.OLD, gone)] = Known(old.posted, token=token)
        if old.blocked != known.blocked:
            self.changed()
