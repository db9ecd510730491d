"""Messages that belong to no game: each is posted once, and edited in place until it is final.

To have one, register a function with `@draws(kind)`, and call `store.posts.add` in the transaction that
calls for it. A notification is a post for one person. It goes by DM, or failing that as a mention.
"""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.store import Connection, people, posts, servers, skip_if_damaged
from bot.store.files import StoreError
from bot.store.messages import Posted
from bot.store.people import Notices
from bot.store.posts import Post
from bot.ui.delivery.budget import Urgency
from bot.ui.delivery.model import Known, Role, Slot, Want
from bot.ui.delivery.plan import UNREACHABLE_AFTER
from bot.ui.delivery.sync import MessageSync
from bot.ui.delivery.transport import Transport
from bot.ui.languages import reads
from bot.ui.screen import Download, Screen
from bot.ui.words import Words

log = logging.getLogger(__name__)
RETRY_SECONDS = 30
MOST_POSTS = 5  # A post that has been deleted this often is not sent again.
MOST_NOTIFICATIONS = 16  # in progress per server. The rest wait undrawn, so hundreds cost little.
PUBLIC, DM = Slot(Role.POST), Slot(Role.DM)


class Draft(NamedTuple):
    """What a post should show now."""

    screen: Screen | None  # None takes the message down
    final: bool = True  # if True, the post is not edited again once it shows this screen
    urgency: Urgency = Urgency.LATER
    comes_back: bool = False  # if True, the post is sent again when someone deletes it
    unasked: bool = False  # for someone who has asked nothing of the bot, and so is sent no DM
    by_dm: Screen | None = None  # a notification in its reader's language, if they take DMs


GONE = Draft(None)
Drawer = Callable[[Words, Connection, Post], Draft]
DRAWERS: dict[str, Drawer] = {}


def draws(*kinds: str) -> Callable[[Drawer], Drawer]:
    """Have a pure function of the language and the database draw these kinds of post."""

    def register(drawer: Drawer) -> Drawer:
        DRAWERS.update(dict.fromkeys(kinds, drawer))
        return drawer

    return register


class PostMessage(MessageSync):
    """Keeps one post up to date. A newer message never replaces it, as it may be pinned or linked to."""

    def __init__(self, transport: Transport, post: Post, draft: Draft, closed: Callable[[int], None]) -> None:
        posted = Posted(post.channel_id, post.message_id, post.posts)
        name = f"The {post.kind} post in channel {post.channel_id}"
        super().__init__(transport, name, post.key, {PUBLIC: Known(posted, posted)})
        self.post, self.draft, self._closed = post, draft, closed
        self._gone = self._closing = False

    def slots(self) -> list[Slot]:
        return [DM, PUBLIC] if self.post.user_id else [PUBLIC]

    def want(self, slot: Slot, now: float) -> Want | None:
        draft, dm, posted = self.draft, self.known(DM), self.known(slot).posted
        by_dm = draft.by_dm and not dm.posted.refused and dm.failures < UNREACHABLE_AFTER
        if self._gone or (slot == DM) != bool(by_dm or dm.posted.posts):
            return None
        screen = draft.by_dm if slot == DM else draft.screen
        if screen and not self._uploads:
            blocks = screen.without_picture().blocks
            screen = replace(screen, blocks=tuple(each for each in blocks if not isinstance(each, Download)))
        may_send = posted.message_id is None and posted.posts < (MOST_POSTS if draft.comes_back else 1)
        return Want(screen, draft.urgency, may_send)

    def address(self, slot: Slot) -> int:
        return self.post.user_id if slot == DM else self.post.channel_id

    def server(self, slot: Slot) -> int:
        return self.post.guild_id

    async def remember(self, slot: Slot, posted: Posted) -> None:
        if not self.post.user_id:
            await self._transport.database.write(posts.moved, self.post, posted.message_id, posted.posts)

    def settled(self) -> None:
        done = self._gone or self.draft.final or self.known(PUBLIC).posted.message_id is None
        if done and not self._closing:  # Each close brings a refresh, which settles every other post again.
            self._closing = True
            self._transport.tasks.start(self._close(), f"{self._name}: closing")

    async def channel_gone(self) -> None:
        self._gone = True
        self.lose(PUBLIC)
        self.wake()
        with suppress(StoreError):  # If this fails, the next post to the channel retries it.
            await self._transport.database.write(
                servers.forget_channel, self.post.guild_id, self.post.channel_id
            )

    async def _close(self) -> None:
        with suppress(StoreError):  # The next refresh tries again.
            await self._transport.database.write(posts.close, self.post)
            self._closed(self.post.guild_id)
        self._closing = False


class Posts:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self.drawers: dict[str, Drawer] = {}  # beside `DRAWERS`: those that need something of the running bot
        self._syncs: dict[int, dict[object, PostMessage]] = {}  # by server and key
        self._stale: dict[int | None, bool] = {}  # by server: whether its public posts may have changed
        self._drawing = False

    @property
    def servers(self) -> set[int]:
        return {*self._syncs}

    def refresh(self, guild_id: int | None = None, changed: bool = True) -> None:
        """Redraw a server's posts (every server's if None). If `changed` is False, draw only new posts."""
        self._stale[guild_id] = changed or self._stale.get(guild_id, False)
        if self._transport.open and not self._drawing:
            self._drawing = True
            self._transport.tasks.start(self._draw(), "Drawing the posts")

    def wake(self, guild_id: int | None = None) -> None:
        """Try again whatever has failed, as the bot's permissions or its connection may have changed."""
        for server in self._syncs if guild_id is None else [guild_id]:
            for sync in self._in(server):
                sync.wake()
        self.refresh(guild_id)

    def deleted(self, guild_id: int, message_ids: set[int]) -> None:
        for sync in self._in(guild_id):
            if sync.known(PUBLIC).posted.message_id in message_ids:
                sync.lose(PUBLIC)

    async def gone(self, guild_id: int, discord_id: int) -> None:
        """Close the posts of a server, a channel or a thread that no longer exists."""
        for sync in self._in(guild_id):
            if discord_id in (guild_id, sync.post.channel_id):
                await sync.channel_gone()

    def _in(self, guild_id: int) -> list[PostMessage]:
        return [*self._syncs.get(guild_id, {}).values()]

    async def _draw(self) -> None:
        read = self._transport.database.read
        try:
            while self._stale:
                guild_id = next(iter(self._stale))
                changed = self._stale.pop(guild_id)
                if guild_id is None:
                    servers_with_posts = [*await read(posts.servers), *self._syncs]
                    self._stale |= dict.fromkeys(servers_with_posts, True)
                else:
                    drawn = {k.post: k.draft for k in self._in(guild_id) if k.post.user_id or not changed}
                    self._keep(guild_id, await read(_drafts, self.drawers, guild_id, drawn))
        except StoreError as error:
            log.warning("The posts could not be read: %s", error)
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self.refresh)
        finally:
            self._drawing = False

    def _keep(self, guild_id: int, drafts: list[tuple[Post, Draft]]) -> None:
        old, kept = self._syncs.pop(guild_id, {}), dict[object, PostMessage]()
        closed = partial(self.refresh, changed=False)
        for post, draft in drafts:
            sync = old.pop(post.key, None) or PostMessage(self._transport, post, draft, closed)
            sync.post, sync.draft, kept[post.key] = post, draft, sync
            sync.changed()
        for sync in old.values():
            sync.stop()
        if kept:
            self._syncs[guild_id] = kept


def _drafts(
    db: Connection, more: dict[str, Drawer], guild_id: int, drawn: Mapping[Post, Draft]
) -> list[tuple[Post, Draft]]:
    """Draw a server's open posts. A draft in `drawn` is used again, unless its row has changed."""
    drafts, say, kept = [], reads(servers.settings(db, guild_id)), posts.kept(db, guild_id)
    notifications = sum(post in drawn for post in kept if post.user_id)
    for post in kept:
        if post in drawn:
            drafts.append((post, drawn[post]))
            continue
        if post.user_id and notifications >= MOST_NOTIFICATIONS:
            continue
        with skip_if_damaged(db, f"The {post.kind} post {post.subject}"):
            drawer = more.get(post.kind) or DRAWERS[post.kind]
            draft = drawer(say, db, post)
            drafts.append((post, _addressed(db, post, draft, drawer) if post.user_id else draft))
            notifications += bool(post.user_id)
    return drafts


def _addressed(db: Connection, post: Post, draft: Draft, drawer: Drawer) -> Draft:
    """A notification as both a mention and a DM. Someone who wants no notices gets neither."""
    chosen, reader = people.preferences(db, post.user_id), (post.user_id,)
    if draft.screen is None or chosen.notices is Notices.NEVER:
        return GONE
    text, *rest = draft.screen.blocks
    own = drawer(reads(chosen), db, post).screen if chosen.dms and not draft.unasked else None
    mention = Screen((f"<@{post.user_id}> {text}", *rest), mentions=reader)
    return draft._replace(
        screen=mention if post.channel_id else None, by_dm=own and replace(own, mentions=reader)
    )
