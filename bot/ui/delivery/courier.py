"""Delivery's front desk: it holds a display for each game, and hears what Discord reports."""

from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.store import messages
from bot.store.files import StoreError
from bot.store.messages import EVERYONE
from bot.tables.refusal import Refusal, Why
from bot.tables.room import Room
from bot.ui.delivery.display import Display
from bot.ui.delivery.post import Post
from bot.ui.delivery.want import Kind
from bot.ui.reply import UNDELIVERED, Reply
from bot.ui.screen import Screen
from bot.ui.screens.hand import hand_screen
from bot.ui.screens.table import table_screen


class Courier:
    def __init__(self, post: Post, chat_pause: float) -> None:
        """A buried table waits `chat_pause` seconds before it is posted again."""
        self.displays: dict[int, Display] = {}  # by game
        self._by_channel: dict[int, Display] = {}
        self._post, self._chat_pause = post, chat_pause

    async def load(self, rooms: Iterable[Room]) -> None:
        stored = await self._post.database.read(messages.load)
        for room in rooms:
            self._add(Display(self._post, room, stored.get(room.table.id, {}), self._finished))

    def start(self) -> None:
        """The bot is on Discord, for the first time or again."""
        self._post.open = True
        for display in list(self.displays.values()):
            display.wake()

    async def close(self) -> None:
        self._post.open = False
        self._post.budget.close()
        await self._post.tasks.close()
        for display in self.displays.values():
            display.stop()

    def announce(self, room: Room) -> None:
        display = self.displays.get(room.table.id)
        if display is None and not room.table.ending:
            display = self._add(Display(self._post, room, None, self._finished))
        if display:
            display.changed()

    async def redraw_clicked(self, reply: Reply, room: Room) -> None:
        """Answer a click on a table or a hand by bringing it up to date."""
        kind, seat = _clicked_panel(reply, room)
        if display := self.displays.get(room.table.id):
            await display.panel(kind, seat).answer_click(reply, display.screen(kind, seat))
        elif kind is not Kind.TABLE and (view := room.view(reply.user_id)):
            await reply.update(hand_screen(room.table, view, kind is Kind.DM))
        else:
            await reply.update(table_screen(room.table, room.view()))

    async def mend_clicked(self, reply: Reply, room: Room) -> None:
        """Redraw a message whose click is about to be refused, in case it was out of date."""
        assert reply.clicked is not None
        if not reply.clicked.content:  # A mention is not a table, and must not become one.
            await self.redraw_clicked(reply, room)

    async def show_void(self, room: Room) -> None:
        """Redraw a finished game's table, and tell its channel."""
        if display := self.displays.get(room.table.id):
            display.room = room
        else:
            table = await self._post.database.write(messages.recall_table, room.table.id)
            self._add(Display(self._post, room, {(Kind.TABLE, EVERYONE): table}, self._finished))
        self.announce(room)

    async def show_table(self, reply: Reply, room: Room) -> None:
        """Answer with the public table, which moves to the foot of the channel."""
        display = self.displays[room.table.id]
        display.surfaced()
        display.wake()
        await display.panel(Kind.TABLE).answer_anew(reply, display.screen(Kind.TABLE))

    async def show_hand(self, reply: Reply, room: Room) -> None:
        """Answer with the caller's hand, which then keeps itself up to date."""
        view, display = room.view(reply.user_id), self.displays.get(room.table.id)
        assert view is not None
        assert view.seat is not None
        if display is None:
            await reply.private(hand_screen(room.table, view, reply.in_dm))
            return
        kind = Kind.DM if reply.in_dm else Kind.PRIVATE
        await display.panel(kind, view.seat).answer_anew(reply, display.screen(kind, view.seat))

    async def show_aside(self, reply: Reply, room: Room, content: Screen | str, until: int | None) -> None:
        token = await reply.private(content)
        if display := self.displays.get(room.table.id):
            display.aside(reply.user_id, token, until)

    def chatted(self, channel_id: int) -> None:
        if display := self._by_channel.get(channel_id):
            display.chatted(self._chat_pause)

    def deleted(self, channel_id: int, message_ids: set[int]) -> None:
        if display := self._by_channel.get(channel_id):
            display.deleted(message_ids)

    def gone(self, place_id: int) -> None:
        """A server, a channel or a thread is no more."""
        for display in self._within(place_id):
            display.channel_gone()

    def wake(self, place_id: int) -> None:
        for display in self._within(place_id):
            display.wake()

    async def look_for_lost_servers(self) -> None:
        """Close the games of servers that removed the bot while it was down."""
        client = self._post.client
        for guild_id in {display.table.guild_id for display in self.displays.values()}:
            if client.get_guild(guild_id) is None:
                # A miss in the cache proves nothing, so Discord is asked.
                with suppress(*UNDELIVERED):
                    try:
                        await client.fetch_guild(guild_id, with_counts=False)
                    except (discord.NotFound, discord.Forbidden):
                        self.gone(guild_id)

    def _within(self, place_id: int) -> list[Display]:
        return [
            display
            for display in self.displays.values()
            if place_id in (display.table.guild_id, display.table.channel_id, display.table.parent_id)
        ]

    def _add(self, display: Display) -> Display:
        self.displays[display.table.id] = display
        if not display.table.ending:
            self._by_channel[display.table.channel_id] = display
        return display

    def _finished(self, display: Display) -> None:
        table = display.table
        if self.displays.pop(table.id, None) is None:
            return
        if self._by_channel.get(table.channel_id) is display:
            del self._by_channel[table.channel_id]

        async def forget() -> None:
            with suppress(StoreError):  # The next start would redraw the messages and forget them then.
                await self._post.database.write(messages.forget, table.id)

        self._post.tasks.start(forget(), f"Tidying game {table.id}")


def _clicked_panel(reply: Reply, room: Room) -> tuple[Kind, int]:
    """The audience of the clicked message decides, so that a hand can never be drawn on a public one."""
    assert reply.clicked is not None
    private = reply.clicked.flags.ephemeral
    if not private and not reply.in_dm:
        return Kind.TABLE, EVERYONE
    seat = room.table.seat_of(reply.user_id)
    if seat is None or not room.table.started:
        raise Refusal(Why.NOT_SEATED, table=room.table)
    return Kind.PRIVATE if private else Kind.DM, seat
