"""A message that a newer one has replaced, on its way out."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.ui.delivery.budget import Urgency
from bot.ui.delivery.faults import Trouble, trouble_of
from bot.ui.delivery.post import Post
from bot.ui.delivery.tries import BACKOFF
from bot.ui.reply import UNDELIVERED

_WORTH_RETRYING = (Trouble.PASSING, Trouble.FORBIDDEN, Trouble.NEEDS_NEW_MESSAGE)


class Leftover:
    """It has tries of its own, so that trouble with an old message never holds up the new one."""

    def __init__(
        self, post: Post, remove: Callable[[], Awaitable[None]], limited: bool, unwanted: Callable[[], bool]
    ) -> None:
        """`unwanted` turns false if a click brings the message back into use."""
        self._post, self._remove, self._limited, self._unwanted = post, remove, limited, unwanted
        self._delays = iter(BACKOFF[:4])

    def clear_away(self) -> None:
        if self._limited and self._post.open:
            self._post.budget.ask(self._claim, Urgency.SOON)
        else:
            self._claim()

    def _claim(self) -> bool:
        if going := self._post.open and self._unwanted():
            self._post.tasks.start(self._try(), "Removing an old message")
        return going

    async def _try(self) -> None:
        try:
            await self._remove()
        except UNDELIVERED as error:
            if trouble_of(error) in _WORTH_RETRYING and (delay := next(self._delays, None)):
                asyncio.get_running_loop().call_later(delay, self.clear_away)
        finally:
            self._post.budget.answered(self._claim)
