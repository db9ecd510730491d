"""`check --channel`: makes each kind of request that a game makes in a channel, and prints the refusals."""

import secrets
import time
from collections.abc import Awaitable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import discord

from bot.hosting.samples import samples
from bot.store.database import Database
from bot.store.messages import Posted
from bot.tables.place import Place
from bot.ui import permissions
from bot.ui.delivery.budget import Budget
from bot.ui.delivery.model import Action, Outcome, Request
from bot.ui.delivery.transport import Transport
from bot.ui.pictures.painter import Painter
from bot.ui.reply import UNDELIVERED, Failure
from bot.ui.screen import Screen

TITLE = "All Fives check"
_ADVICE = {
    Failure.PASSING: "Try again later.",
    Failure.CHANNEL_GONE: "Give the id of a channel in a server that the bot is in.",
    Failure.FORBIDDEN: "Give the bot the permissions of its invite link in that channel.",
    Failure.UPLOAD_REFUSED: "Games there will go without pictures and files.",
    Failure.REJECTED: "This is a fault in All Fives. Please report it.",
}


class ChannelCheck(Transport):
    """The transport of a real game, which also keeps Discord's own words. None of them holds a token here."""

    screens = refusals = 0
    _said = ""

    async def run(self, channel_id: int) -> None:
        async def fetch() -> None:
            found.append(await self.client.fetch_channel(channel_id))

        found: list[object] = []
        if not self._passed("Finding the channel", await self._make(fetch())):
            return
        channel, me = found[0], self.client.user
        assert me is not None
        place = Place.own(channel_id, channel.guild.id if hasattr(channel, "guild") else 0)
        screens = await samples(self.database, place, me.id, self.now())
        self.screens = len(screens)
        for name, screen in screens.items():
            await self._show(channel_id, name, screen, screen)
        await self._show(channel_id, "notification that becomes a hand", TITLE, screens["hand (play)"])
        if isinstance(channel, discord.TextChannel) and permissions.holds_threads(channel):
            await self._try_thread(channel, screens["table"])
        else:
            print("  No thread was tried, because this kind of channel holds none.")

    async def _show(self, channel_id: int, name: str, first: Screen | str, then: Screen) -> None:
        sent = await self.send(channel_id, first, secrets.token_hex(8))
        if self._passed(f"Posting the {name}", sent):
            posted = Posted(channel_id, sent.id)
            try:
                self._passed(f"Editing the {name}", await self.edit(posted, Request(Action.EDIT, None, then)))
            finally:
                self._passed(f"Removing the {name}", await self.delete(posted, Request(Action.DELETE)))

    async def _try_thread(self, channel: discord.TextChannel, screen: Screen) -> None:
        made = await self.open_thread(channel, TITLE)
        if self._passed("Making a thread", made):
            try:
                await self._show(made.id, "table in a thread", screen, screen)
            finally:
                await self._remove_thread(channel, made.id)

    async def _remove_thread(self, channel: discord.TextChannel, thread_id: int) -> None:
        async def remove() -> None:
            thread = await self.client.fetch_channel(thread_id)
            assert isinstance(thread, discord.Thread)
            try:
                await thread.delete()
            except discord.Forbidden:
                await thread.edit(archived=True)
                print(f'  The empty thread "{TITLE}" is archived: deleting it takes Manage Threads.')

        self._passed("Removing the thread", await self._make(remove()))
        with suppress(*UNDELIVERED):  # Discord's own notice of a new thread, if it posted one.
            await channel.get_partial_message(thread_id).delete()

    def _passed(self, what: str, outcome: Outcome) -> bool:
        if outcome.failure:
            self.refusals += 1
            print(
                f"  {what} failed ({outcome.detail}){self._said}. {_ADVICE.get(outcome.failure, '')}".rstrip()
            )
        return not outcome.failure

    async def _make(self, request: Awaitable[object], editing: bool = False) -> Outcome:
        async def heard() -> object:
            try:
                return await request
            except discord.HTTPException as error:
                self._said = f": {' '.join(error.text.split())[:500]}"
                raise

        self._said = ""
        return await super()._make(heard(), editing)


async def try_channel(client: discord.Client, channel_id: int, requests_per_second: float) -> ChannelCheck:
    with TemporaryDirectory() as folder:
        database = Database(Path(folder, "made-up.db"))
        check = ChannelCheck(client, database, Painter(), Budget(requests_per_second), time.time)
        try:
            await database.open()
            await check.run(channel_id)
        finally:
            await database.close()
    return check
