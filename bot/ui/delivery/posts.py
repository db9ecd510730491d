"""Messages that belong to no game: each is posted once, and edited in place until it is final.

To have one, register a function with `@draws(kind)`, call `store.posts.add` in the transaction that calls
for it, and then `Posts.refresh`. A step of `club.due` refreshes by itself.
"""

import asyncio
import hashlib
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from bot.store import Connection, posts, servers
from bot.store.files import StoreError
from bot.store.messages import Posted
from bot.store.posts import Post
from bot.ui.delivery import plan
from bot.ui.delivery.budget import Urgency
from bot.ui.delivery.model import Action, Known, Outcome, Request, Role, Wait, Want
from bot.ui.delivery.transport import Transport
from bot.ui.failures import Failure
from bot.ui.languages import reads
from bot.ui.screen import Download, Screen
from bot.ui.words import Words

log = logging.getLogger(__name__)
RETRY_SECONDS = 30
MOST_POSTS = 5  # Deleted that often, it is not wanted.


class Draft(NamedTuple):
    screen: Screen | None  # None takes the message down
    final: bool = True  # once it shows this, it is left alone
    urgency: Urgency = Urgency.LATER
    comes_back: bool = False  # if it is deleted


Drawer = Callable[[Words, Connection, Post, datetime], Draft]
DRAWERS: dict[str, Drawer] = {}


def draws(kind: str) -> Callable[[Drawer], Drawer]:
    """Have a pure function of the language, the database and the time draw this kind of post."""
    return lambda drawer: DRAWERS.setdefault(kind, drawer)


@dataclass(slots=True)
class _Kept:
    post: Post
    draft: Draft
    known: Known
    pictures: bool = True  # and other files, until Discord refuses one
    busy: bool = False
    timer: asyncio.TimerHandle | None = None

    @property
    def want(self) -> Want:
        """It is never replaced by a newer message, because it may be pinned or linked to."""
        screen, posted = self.draft.screen, self.known.posted
        may_send = posted.message_id is None and posted.posts < (MOST_POSTS if self.draft.comes_back else 1)
        if screen and not self.pictures:
            blocks = screen.without_picture().blocks
            screen = replace(screen, blocks=tuple(each for each in blocks if not isinstance(each, Download)))
        return Want(screen, self.draft.urgency, may_send)


class Posts:
    def __init__(self, transport: Transport, now: Callable[[], datetime], more: dict[str, Drawer]) -> None:
        """`more` holds the drawers that need something of the running bot."""
        self._transport, self._now, self._more = transport, now, more
        self._kept: dict[tuple[str, int, int], _Kept] = {}
        self._stale: set[int | None] = set()
        self._drawing = self._closed = False

    def refresh(self, guild_id: int | None = None) -> None:
        """Draw one server's posts again, or every server's."""
        self._stale.add(guild_id)
        if self._transport.open and not self._drawing and not self._closed:
            self._drawing = True
            self._transport.tasks.start(self._draw(), "Drawing the posts")

    def wake(self, guild_id: int | None = None) -> None:
        """The bot's permissions or its connection may have changed."""
        for kept in self._kept.values():
            if guild_id in (None, kept.post.guild_id):
                kept.known, kept.pictures = plan.woken(kept.known), True
        self.refresh(guild_id)

    def deleted(self, message_ids: set[int]) -> None:
        for kept in self._kept.values():
            if kept.known.posted.message_id in message_ids:
                kept.known = plan.lost(kept.known)
                self._touch(kept)

    def close(self) -> None:
        self._closed = True

    async def _draw(self) -> None:
        try:
            while self._stale:
                guild_id = self._stale.pop()
                drafts = await self._transport.database.read(_drafts, self._more, guild_id, self._now())
                for key, old in list(self._kept.items()):
                    if guild_id in (None, old.post.guild_id) and key not in drafts and not old.busy:
                        del self._kept[key]
                for key, (post, draft) in drafts.items():
                    posted = Posted(post.channel_id, post.message_id, posts=post.posts)
                    kept = self._kept.setdefault(key, _Kept(post, draft, Known(posted, posted)))
                    kept.post, kept.draft = post, draft
                    self._touch(kept)
        except StoreError as error:
            log.warning("The posts could not be read: %s", error)
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self.refresh)
        finally:
            self._drawing = False

    def _touch(self, kept: _Kept) -> None:
        if kept.timer:
            kept.timer.cancel()
        if not kept.busy and not self._closed:
            kept.busy = True
            self._transport.tasks.start(self._keep(kept), f"The {kept.post.kind} post")

    def _plan(self, kept: _Kept) -> Request | Wait | None:
        tick = asyncio.get_running_loop().time() + 0.001  # A timer may ring a moment early.
        return plan.plan(Role.TABLE, kept.want, kept.known, self._transport.now(), tick)

    async def _keep(self, kept: _Kept) -> None:
        try:
            while not self._closed and isinstance(step := self._plan(kept), Request):
                if step.urgency is None:
                    await self._write(kept, step)
                    continue
                async with self._transport.budget.turn(step.urgency, kept.post.guild_id):
                    if isinstance(step := self._plan(kept), Request):  # It may have changed meanwhile.
                        await self._write(kept, step)
        finally:
            kept.busy = False
        if self._closed:
            return
        if isinstance(step, Wait):
            kept.timer = asyncio.get_running_loop().call_at(step.until, self._touch, kept)
        elif kept.draft.final or kept.known.posted.message_id is None:
            with suppress(StoreError):  # The next refresh tries again.
                await self._transport.database.write(posts.close, kept.post)
                self.refresh(kept.post.guild_id)

    async def _write(self, kept: _Kept, request: Request) -> None:
        loop, want = asyncio.get_running_loop(), kept.want
        kept.known = plan.begun(kept.known, request, loop.time())
        outcome = await self._make(kept.post, kept.known.posted, request)
        if outcome.failure is None:
            kept.known = plan.succeeded(kept.known, want, request, outcome.id, self._transport.now())
            return
        if outcome.failure is Failure.NEEDS_NEW_MESSAGE:
            outcome = outcome._replace(failure=Failure.PASSING)
        known = plan.failed(Role.TABLE, kept.known, want, request, outcome, loop.time(), kept.draft.final)
        if outcome.failure is Failure.CHANNEL_GONE:
            known = replace(
                known, posted=known.posted._replace(message_id=None, posts=MOST_POSTS), failures=0
            )
        elif plan.blames_picture(request, outcome):
            kept.pictures = False
        elif known.failures == 1 and known.retry_at:
            log.warning(
                "The %s post in channel %d failed (%s)", kept.post.kind, kept.post.channel_id, outcome.detail
            )
        kept.known = known

    async def _make(self, post: Post, posted: Posted, request: Request) -> Outcome:
        match request.action:
            case Action.REMEMBER:
                with suppress(StoreError):  # If this fails, the worst is a second message after a restart.
                    await self._transport.database.write(posts.moved, post, posted.message_id, posted.posts)
                return Outcome()
            case Action.EDIT:
                return await self._transport.edit(posted, request)
            case Action.DELETE:
                return await self._transport.delete(posted, request)
        assert request.content is not None
        # The same after a crash, so that Discord drops a message that it has had already.
        nonce = hashlib.sha256(repr((post.key, post.channel_id, posted.posts)).encode()).hexdigest()[:24]
        return await self._transport.send(post.channel_id, request.content, nonce)


def _drafts(
    db: Connection, more: dict[str, Drawer], guild_id: int | None, now: datetime
) -> dict[tuple[str, int, int], tuple[Post, Draft]]:
    drawers = DRAWERS | more
    return {
        post.key: (post, drawers[post.kind](reads(servers.settings(db, post.guild_id)), db, post, now))
        for post in posts.kept(db, guild_id)
    }
