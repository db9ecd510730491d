"""One message, kept showing what it should.

A panel is never told what changed. It asks what is wanted now and makes the one request that brings the
message nearer to that, so edits that pile up merge, and a lost one is mended by the next.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import NamedTuple, Protocol

import discord

from bot.store.messages import Posted
from bot.tables.table import Table
from bot.ui.delivery.budget import Urgency
from bot.ui.delivery.faults import BACKOFF, Trouble, trouble_of
from bot.ui.delivery.leftover import Leftover
from bot.ui.delivery.post import Post
from bot.ui.reply import UNDELIVERED, Reply, Token, describe
from bot.ui.screen import Screen
from bot.ui.screens.hand import moved_down

log = logging.getLogger(__name__)
OLD_SECONDS = 55 * 60  # Discord rations edits of a message that is over an hour old.


class Kind(StrEnum):
    TABLE = "table"
    DM = "dm"
    PRIVATE = "private"  # the ephemeral hand, which only a token can edit
    CALL = "call"  # mentions the player to move
    NOTICE = "notice"  # says that a player's DMs are closed


@dataclass(frozen=True, slots=True)
class Want:
    screen: Screen | None  # None takes the message down
    urgency: Urgency = Urgency.LATER
    may_send: bool = True
    occasion: int | None = None  # one not seen before calls for a new message, because edits notify nobody


class Owner(Protocol):
    @property
    def table(self) -> Table: ...
    def want(self, panel: "Panel") -> Want | None: ...
    def rested(self, panel: "Panel") -> None: ...
    def obstructed(self) -> None: ...
    def channel_gone(self) -> None: ...
    def picture_refused(self) -> None: ...


class Step(NamedTuple):
    run: Callable[[], Awaitable[None]]
    urgency: Urgency | None  # None if it is exempt from the rate limit


class Panel:
    def __init__(self, post: Post, owner: Owner, kind: Kind, seat: int, posted: Posted) -> None:
        self.kind, self.seat = kind, seat
        self.posted = self._stored = posted
        self.blocked = False  # the bot may not write in the channel
        self.resting = False  # it has nothing more to do
        self._post, self._owner = post, owner
        self._token: Token | None = None
        self._shown: Screen | None = None
        self._repost = self._send_in_doubt = False
        self._writing = self._looking = False
        self._failures = 0
        self._failed_at: Want | None = None
        self._backoff: asyncio.TimerHandle | None = None

    @property
    def has_token(self) -> bool:
        return self._token is not None and self._post.now() < self._token.expires_at

    def touch(self) -> None:
        """Something may have changed."""
        self.resting = False
        if not self._looking:
            self._looking = True
            asyncio.get_running_loop().call_soon(self._look)

    def mend(self) -> None:
        """The message may not show what was last written to it."""
        self._shown = None
        self.touch()

    def lost(self) -> None:
        self.posted, self._token = self.posted._replace(message_id=None), None
        self.touch()

    def repost(self) -> None:
        self._repost = True
        self.touch()

    def wake(self) -> None:
        """Whatever was in the way may have gone."""
        self.stop()
        self._failures, self._failed_at = 0, None
        self.touch()

    def stop(self) -> None:
        if self._backoff:
            self._backoff.cancel()
            self._backoff = None

    async def answer_click(self, reply: Reply, screen: Screen) -> None:
        """Redraw the clicked message, which is this panel's from now on."""
        if self._writing or screen.picture:
            # An older write could land after this one, and an answer must not wait for a picture.
            await reply.wait()
            self._adopt(reply, reply.token_for_clicked(), None)
            return
        self._writing, self._shown = True, None
        try:
            await reply.update(screen)
            self._adopt(reply, reply.token_for_clicked(), screen)
        finally:
            self._writing = False
            self.touch()

    async def answer_anew(self, reply: Reply, screen: Screen) -> None:
        """Answer with a new message, which is this panel's from now on."""
        screen, alone = screen.without_picture(), not self._writing
        self._writing = True
        try:
            if self.kind is Kind.PRIVATE:
                token: Token | None = await reply.private(screen)
            else:
                token = await reply.public(screen, too_late="Done. Look just below.")
                self._repost = token is None
            if token:
                self._adopt(reply, token, screen if alone else None)
        finally:
            if alone:
                self._writing = False
            self.touch()

    def _adopt(self, reply: Reply, token: Token, shown: Screen | None) -> None:
        if token.message_id != self.posted.message_id:
            sent_at = discord.utils.snowflake_time(token.message_id).timestamp()
            self._move_to(token.message_id, sent_at if reply.clicked else self._post.now())
            self.posted = self.posted._replace(channel_id=reply.interaction.channel_id)
        self._token, self._shown = token, shown
        self.wake()

    def _move_to(self, message_id: int | None, posted_at: float) -> None:
        old = self.posted
        if old.message_id is not None:
            self._discard(old.channel_id or 0, old.message_id)
        self.posted = old._replace(message_id=message_id, posted_at=posted_at, posts=old.posts + 1)
        self._token, self._repost = None, False

    def _discard(self, channel_id: int, message_id: int) -> None:
        token, private = self._token if self.has_token else None, self.kind is Kind.PRIVATE

        async def remove() -> None:
            if not private:
                await self._post.delete(channel_id, message_id)
            elif token:
                await self._post.edit(token.edit, moved_down(self._owner.table.id))
            if self.posted.message_id == message_id:  # A click adopted it meanwhile.
                (self.mend if private else self.lost)()

        leftover = Leftover(self._post, remove, not private, lambda: self.posted.message_id != message_id)
        asyncio.get_running_loop().call_soon(leftover.clear_away)

    def _look(self) -> None:
        self._looking = False
        self._advance(paid=False)

    def _claim(self) -> bool:
        return self._advance(paid=True)

    def _advance(self, paid: bool) -> bool:
        """Start the next request if it may go now, and say whether that spent from the budget."""
        if self._writing or not self._post.open:
            return False
        want = self._owner.want(self)
        if self._failed_at is not None and want != self._failed_at and not self.blocked:
            self.stop()  # Each new position gets tries of its own.
            self._failures, self._failed_at = 0, None
        if self._backoff:
            return False
        step = self._plan(want) if self._failures <= len(BACKOFF) else None
        if step is None:
            self.resting = True
            self._owner.rested(self)
        elif step.urgency is None or paid:
            self._writing = True
            self._post.tasks.start(self._write(step, want), f"A message of game {self._owner.table.id}")
            return step.urgency is not None
        else:
            self._post.budget.ask(self._claim, step.urgency)
        return False

    def _plan(self, want: Want | None) -> Step | None:
        if want and want.screen is None and self.posted.message_id is not None:
            self._move_to(None, self.posted.posted_at)
        if self.posted != self._stored and self.kind is not Kind.PRIVATE:
            return Step(self._store, None)
        return self._plan_drawing(want, want.screen) if want and want.screen else None

    def _plan_drawing(self, want: Want, screen: Screen) -> Step | None:
        posted = self.posted
        if posted.message_id is not None and not self._repost and want.occasion in (None, posted.occasion):
            if screen == self._shown:
                return None
            if self._token and self.has_token:
                return Step(partial(self._edit, self._token.edit, screen), None)
            if self.kind is Kind.PRIVATE or posted.channel_id is None:
                return None
            if self._post.now() - posted.posted_at < OLD_SECONDS or not want.may_send:
                message = self._post.message(posted.channel_id, posted.message_id)
                return Step(partial(self._edit, message.edit, screen), want.urgency)
        if not want.may_send:
            return None
        urgency = want.urgency if posted.posts else min(want.urgency, Urgency.SOON)
        if self.kind is Kind.DM and posted.channel_id is None:
            return Step(self._open_dm, urgency)
        return Step(partial(self._send, want, screen), urgency)

    async def _write(self, step: Step, want: Want | None) -> None:
        try:
            await step.run()
        except UNDELIVERED as error:
            self._failed(error, want, by_token=step.urgency is None)
        except Exception:
            self._failures, self._failed_at = len(BACKOFF) + 1, want
            raise
        finally:
            self._writing = False
            self.touch()
            self._owner.obstructed()

    async def _store(self) -> None:
        self._stored = self.posted
        await self._post.remember(self._owner.table.id, self.kind, self.seat, self.posted)

    async def _open_dm(self) -> None:
        user_id = self._owner.table.seats[self.seat].user_id
        assert user_id is not None
        channel_id = await self._post.dm_channel(user_id, trust_stored=not self._failures)
        self.posted = self.posted._replace(channel_id=channel_id)

    async def _send(self, want: Want, screen: Screen) -> None:
        table, posted = self._owner.table, self.posted
        channel_id = posted.channel_id or table.channel_id
        nonce = f"{table.seed_hash[:14]}{self.kind[0]}{self.seat + 1}{posted.posts}"
        notify = not posted.posts or want.occasion not in (None, posted.occasion)
        try:
            message_id = await self._post.send(channel_id, screen, nonce, notify)
        except UNDELIVERED as error:
            self._send_in_doubt |= trouble_of(error) is Trouble.PASSING
            raise
        self._move_to(message_id, self._post.now())
        occasion = posted.occasion if want.occasion is None else want.occasion
        self.posted = self.posted._replace(channel_id=channel_id, occasion=occasion)
        # If an earlier try arrived after all, Discord has answered with that message as it was then.
        self._succeeded(None if self._send_in_doubt else screen)
        self._send_in_doubt = False

    async def _edit(self, edit: Callable[..., Awaitable[object]], screen: Screen) -> None:
        self._shown, message_id = None, self.posted.message_id
        await self._post.edit(edit, screen)
        # A click that came meanwhile may have moved the panel to another message.
        self._succeeded(screen if message_id == self.posted.message_id else None)

    def _succeeded(self, shown: Screen | None) -> None:
        self._shown, self._failures, self._failed_at, self.blocked = shown, 0, None, False

    def _failed(self, error: BaseException, want: Want | None, by_token: bool) -> None:
        trouble, game = trouble_of(error), self._owner.table.id
        self._failures, self._failed_at = self._failures + 1, want
        if by_token and trouble is not Trouble.PASSING:
            self._token = None  # The ordinary route will tell what is wrong, if anything is.
        elif trouble is Trouble.MESSAGE_GONE:
            self.lost()
        elif trouble is Trouble.NEEDS_NEW_MESSAGE and not self._repost:
            self._repost = True
        elif trouble is Trouble.CHANNEL_GONE and self.kind is Kind.DM:
            self.posted = self.posted._replace(channel_id=None, message_id=None)
        elif trouble is Trouble.CHANNEL_GONE:
            self._failures = len(BACKOFF) + 1
            self._owner.channel_gone()
        elif trouble is Trouble.FORBIDDEN and self.kind is Kind.DM:
            self.posted = self.posted._replace(message_id=None, refused=True)
        elif trouble is not Trouble.PASSING and want and want.screen and want.screen.picture:
            self._owner.picture_refused()
        else:
            if self._failures == 1:
                log.warning("Game %d: the %s message failed (%s)", game, self.kind, describe(error))
            self.blocked = trouble is Trouble.FORBIDDEN
            if self.blocked and not self._owner.table.ending:
                self._failures = min(self._failures, len(BACKOFF))  # It keeps asking, every ten minutes.
            if self._failures <= len(BACKOFF):
                delay = max(BACKOFF[self._failures - 1], 15 * self.blocked)
                self._backoff = asyncio.get_running_loop().call_later(delay, self._retry)

    def _retry(self) -> None:
        self._backoff = None
        self.touch()
