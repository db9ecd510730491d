"""One message, kept showing what it should.

A panel is never told what changed. It asks what is wanted now and makes the one request that brings the
message nearer to that, so edits that pile up merge, and a lost one is mended by the next.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple, Protocol

import discord

from bot.store.messages import Posted
from bot.tables.table import Table
from bot.ui.delivery.budget import Urgency
from bot.ui.delivery.faults import Trouble, trouble_of
from bot.ui.delivery.leftover import Leftover
from bot.ui.delivery.post import Post
from bot.ui.delivery.tries import Tries
from bot.ui.delivery.want import Kind, Want
from bot.ui.reply import UNDELIVERED, Reply, Token, describe
from bot.ui.screen import Screen
from bot.ui.screens.hand import moved_down

log = logging.getLogger(__name__)
OLD_SECONDS = 55 * 60  # Discord rations edits of a message that is over an hour old.
TOKEN_EDITS, TOKEN_SECONDS = 4, 2.0  # Discord allows a token about 5 edits in 2 seconds.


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
    editing: bool = False


class Panel:
    def __init__(self, post: Post, owner: Owner, kind: Kind, seat: int, posted: Posted) -> None:
        self.kind, self.seat = kind, seat
        self.posted = self._stored = posted
        self.tries = Tries(self.touch)
        self.resting = False  # it has nothing more to do
        self._post, self._owner = post, owner
        self._token: Token | None = None
        self._token_edits: list[float] = []  # when its last few began
        self._shown: Screen | None = None
        self._repost = self._send_in_doubt = False
        self._writing = self._looking = False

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
        self.wake()

    def lost(self) -> None:
        self.posted, self._token = self.posted._replace(message_id=None), None
        self.touch()

    def repost(self) -> None:
        self._repost = True
        self.touch()

    def wake(self) -> None:
        """Whatever was in the way may have gone."""
        self.tries.reset()
        self.touch()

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
        self._token, self._token_edits, self._shown = token, [], shown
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
        self.tries.consider(want)
        if self.tries.waiting:
            return False
        step = None if self.tries.spent else self._plan(want)
        if self.tries.waiting:
            return False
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
                now, edits = asyncio.get_running_loop().time(), self._token_edits
                if len(edits) < TOKEN_EDITS or now - edits[0] >= TOKEN_SECONDS:
                    self._token_edits = [*edits, now][-TOKEN_EDITS:]
                    return Step(partial(self._edit, self._token.edit, screen), None, editing=True)
                if self.kind is Kind.PRIVATE:  # Any other goes the ordinary way meanwhile.
                    self.tries.wait(edits[0] + TOKEN_SECONDS - now)
            if self.kind is Kind.PRIVATE or posted.channel_id is None:
                return None
            if self._post.now() - posted.posted_at < OLD_SECONDS or not want.may_send:
                message = self._post.message(posted.channel_id, posted.message_id)
                return Step(partial(self._edit, message.edit, screen), want.urgency, editing=True)
        if not want.may_send:
            return None
        urgency = want.urgency if posted.posts else min(want.urgency, Urgency.SOON)
        if self.kind is Kind.DM and posted.channel_id is None:
            return Step(self._open_dm, urgency)
        return Step(partial(self._send, want, screen), urgency)

    async def _write(self, step: Step, want: Want | None) -> None:
        about = (self.posted.message_id, self._token)
        try:
            await step.run()
        except UNDELIVERED as error:
            # After a click, the failure is of a message or a token that the panel no longer has.
            if about == (self.posted.message_id, self._token):
                self._failed(error, want, step)
        except Exception:
            self.tries.give_up(want)
            raise
        finally:
            self._writing = False
            self._post.budget.answered(self._claim)
            self.touch()
            self._owner.obstructed()

    async def _store(self) -> None:
        self._stored = self.posted
        await self._post.remember(self._owner.table.id, self.kind, self.seat, self.posted)

    async def _open_dm(self) -> None:
        user_id = self._owner.table.seats[self.seat].user_id
        assert user_id is not None
        channel_id = await self._post.dm_channel(user_id, trust_stored=not self.tries.failures)
        self.posted = self.posted._replace(channel_id=channel_id)

    async def _send(self, want: Want, screen: Screen) -> None:
        table, posted = self._owner.table, self.posted
        channel_id = posted.channel_id or table.channel_id
        nonce = f"{table.seed_hash[:14]}{self.kind[0]}{self.seat + 1}{posted.posts}"
        notify = not posted.posts or want.occasion not in (None, posted.occasion)
        # A push shows only plain content, so that is sent first, and the next request edits it into the hand.
        sent = want.push if notify and want.push else screen
        try:
            message_id = await self._post.send(channel_id, sent, nonce)
        except UNDELIVERED as error:
            self._send_in_doubt |= trouble_of(error) is Trouble.PASSING
            raise
        self._move_to(message_id, self._post.now())
        occasion = posted.occasion if want.occasion is None else want.occasion
        self.posted = self.posted._replace(channel_id=channel_id, occasion=occasion)
        # If an earlier try arrived after all, Discord has answered with that message as it was then.
        self._succeeded(None if self._send_in_doubt or sent is not screen else screen)
        self._send_in_doubt = False

    async def _edit(self, edit: Callable[..., Awaitable[object]], screen: Screen) -> None:
        self._shown, message_id = None, self.posted.message_id
        await self._post.edit(edit, screen)
        # A click that came meanwhile may have moved the panel to another message.
        self._succeeded(screen if message_id == self.posted.message_id else None)

    def _succeeded(self, shown: Screen | None) -> None:
        self._shown = shown
        self.tries.succeed()

    def _failed(self, error: BaseException, want: Want | None, step: Step) -> None:
        trouble, table, tries = trouble_of(error, step.editing), self._owner.table, self.tries
        tries.fail(want)
        if step.urgency is None and trouble is not Trouble.PASSING:
            self._token = None  # The ordinary route will tell what is wrong, if anything is.
        elif trouble is Trouble.MESSAGE_GONE:
            self.lost()
        elif trouble is Trouble.NEEDS_NEW_MESSAGE and not self._repost:
            self._repost = True
        elif trouble is Trouble.CHANNEL_GONE and self.kind is Kind.DM:
            self.posted = self.posted._replace(channel_id=None, message_id=None)
        elif trouble is Trouble.CHANNEL_GONE:
            tries.give_up(want)
            self._owner.channel_gone()
        elif trouble is Trouble.FORBIDDEN and self.kind is Kind.DM:
            self._post.dm_refused(error)
            self.posted = self.posted._replace(message_id=None, refused=True)
        elif trouble is Trouble.FORBIDDEN and self._repost and tries.failures == 1:
            self._repost = False  # A bot that may not post can still edit.
        elif trouble is not Trouble.PASSING and want and want.screen and want.screen.picture:
            self._owner.picture_refused()
        else:
            if tries.failures == 1:
                log.warning("Game %d: the %s message failed (%s)", table.id, self.kind, describe(error))
            wait = error.retry_after if isinstance(error, discord.RateLimited) else 0
            tries.back_off(trouble is Trouble.FORBIDDEN, game_is_open=not table.ending, at_least=wait)
