"""For Set up and `check --channel`: makes each kind of request that a game does, and explains refusals."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import discord

from bot.engine import Rules
from bot.engine.shuffle import SEED_BYTES
from bot.features.play.screens.hand import hand_screen
from bot.features.play.screens.table import invitation, table_screen
from bot.features.settings.screens import settings_screen
from bot.sentences import Sentence
from bot.store.servers import DEFAULTS
from bot.tables import play
from bot.tables.place import Place
from bot.tables.state import State
from bot.tables.table import Seat, Table
from bot.ui import permissions
from bot.ui.delivery.transport import PATIENCE
from bot.ui.pictures.painter import Painter
from bot.ui.reply import UNDELIVERED, Failure, describe, failure_of
from bot.ui.screen import Download, OnePerson, Screen
from bot.ui.words import Words

TITLE = "All Fives check"
NOBODY = 1  # No account has this id.
DM_ADVICE = {
    Failure.DMS_CLOSED: Sentence(
        "Allow DMs from this server, or press My hand at a table to see your cards."
    ),
    Failure.FORBIDDEN: Sentence("Ask the bot's host to look for a notice on its application's page."),
}
PICTURE_ADVICE = dict.fromkeys(
    (Failure.UPLOAD_REFUSED, Failure.REJECTED, Failure.FORBIDDEN),
    Sentence("Games go on as text. Check that the bot has Attach Files, and that the server allows uploads."),
)
ADVICE = {
    Failure.CHANNEL_GONE: Sentence("Give the id of a channel in a server that the bot is in."),
    Failure.FORBIDDEN: Sentence("Give the bot the permissions of its invite link in that channel."),
    Failure.UPLOAD_REFUSED: PICTURE_ADVICE[Failure.UPLOAD_REFUSED],
    Failure.REJECTED: Sentence("This is a fault in All Fives. Please report it."),
}


def samples(say: Words, me: int) -> dict[str, Screen]:
    """One screen of each kind, from a made-up game. They mention nobody but the bot, whose id is `me`."""
    ada, bo = Seat(NOBODY, "Ada"), Seat(me, "Bo")
    lobby = Table(
        place=Place.own(1, 1), host_id=NOBODY, rules=Rules(), seats=(ada, replace(bo, invited=True))
    )
    state = play.reset_deadline(State(lobby, bytes(SEED_BYTES)), time.time())
    dealt = state.with_table(replace(state.table, seats=(ada, bo), started=True))
    return {
        "lobby": table_screen(say, state.table, None),
        "invitation": invitation(say, state.table),
        "table": table_screen(say, dealt.table, dealt.game.view(None)),
        "hand": hand_screen(say, dealt.table, dealt.game.view(0), True).open_for(OnePerson(NOBODY)),
        "menus": settings_screen(say, DEFAULTS, datetime.now(UTC)),
        "record": Screen.of(TITLE, Download("all-fives.json", b"{}")),
    }


class Checks:
    def __init__(self, say: Words) -> None:
        self.refusals: list[str] = []
        self._say, self._painter = say, Painter()

    @asynccontextmanager
    async def trying(self, what: str, advice: dict[Failure, Sentence] = ADVICE) -> AsyncIterator[None]:
        """Note a request that fails in the block, with Discord's code and words, and go on after it."""
        try:
            async with asyncio.timeout(PATIENCE):
                yield
        except UNDELIVERED as error:
            words = " ".join(getattr(error, "text", "").split())[:500]
            cause = f"({describe(error)}): {words.rstrip('.')}" if words else f"({describe(error)})"
            failed = self._say("{request} failed {cause}.", request=what, cause=cause)
            remedy = self._say((ADVICE | advice).get(failure_of(error), Sentence("Try again later.")))
            self.refusals.append(f"{failed} {remedy}")

    def picture(self, text: str) -> dict[str, Any]:
        """The fields of an edit that shows this text under a table's picture."""
        screen = Screen.of(samples(self._say, NOBODY + 1)["table"].picture, text)
        return screen.to_edit(self._painter.draw(screen.picture))

    async def try_channel(self, client: discord.Client, channel_id: int) -> int:
        """Post, edit and remove each sample, and one in a thread. Returns the number of samples."""
        assert client.user is not None
        screens, here = samples(self._say, client.user.id), client.get_partial_messageable(channel_id)
        async with self.trying("Finding the channel"):
            channel = await client.fetch_channel(channel_id)
        if self.refusals:
            return 0
        for name, screen in screens.items():
            await self._show(here, name, screen, screen)
        text = Screen((TITLE,), mentions=(client.user.id,))
        await self._show(here, "notification that becomes a hand", text, screens["hand"])
        if isinstance(channel, discord.TextChannel) and permissions.holds_threads(channel):
            await self._try_thread(channel, screens["table"])
        else:
            print("  No thread was tried, because this kind of channel holds none.")
        return len(screens)

    async def _show(self, channel: discord.abc.Messageable, name: str, first: Screen, then: Screen) -> None:
        message, draw = None, self._painter.draw
        async with self.trying(f"Posting the {name}"):
            message = await channel.send(**first.to_send(draw(first.picture)), nonce=secrets.token_hex(8))
        if message:
            async with self.trying(f"Editing the {name}"):
                await message.edit(**then.to_edit(draw(then.picture)))
            async with self.trying(f"Removing the {name}"):
                await message.delete()

    async def _try_thread(self, channel: discord.TextChannel, screen: Screen) -> None:
        thread = None
        async with self.trying("Making a thread"):
            thread = await channel.create_thread(name=TITLE, type=discord.ChannelType.public_thread)
        if thread:
            await self._show(thread, "table in a thread", screen, screen)
            async with self.trying("Removing the thread"):
                try:
                    await thread.delete()
                except discord.Forbidden:
                    await thread.edit(archived=True)
                    print(f'  The empty thread "{TITLE}" is archived: deleting it takes Manage Threads.')
            with suppress(*UNDELIVERED):  # Discord's own notice of a new thread, if it posted one.
                await channel.get_partial_message(thread.id).delete()
