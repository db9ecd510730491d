"""The interface to message delivery: holds each game's `GameMessages` and passes Discord's events on."""

import asyncio
import math
from functools import partial

import discord

from bot.features.play.delivery.messages import GameMessages
from bot.features.play.delivery.wants import aside_moment
from bot.features.play.screens.hand import hand_screen
from bot.features.play.screens.lesson import welcome_screen
from bot.features.play.screens.table import table_screen
from bot.store import messages
from bot.tables.live import LiveTable
from bot.tables.refusal import Refusal, Why
from bot.tables.saving import Loaded
from bot.ui import permissions
from bot.ui.delivery.budget import Urgency
from bot.ui.delivery.model import TABLE, Role, Slot
from bot.ui.delivery.transport import Transport
from bot.ui.reply import Content, Reply
from bot.ui.screen import Everyone


class Delivery:
    def __init__(self, transport: Transport, chat_pause: float) -> None:
        """Start with no games. A table buried by chat is reposted after `chat_pause` seconds."""
        self.transport, self._chat_pause = transport, chat_pause
        self.games: dict[int, GameMessages] = {}

    def loaded(self, live: LiveTable, loaded: Loaded) -> None:
        """Track the messages of a game just loaded, at start-up or when a resting game is needed."""
        game = self._add(live, loaded.messages)
        if loaded.shown:
            game.presume_shown()
        else:
            game.changed()

    def rested(self, live: LiveTable) -> None:
        self.games.pop(live.table.id).stop()

    def start(self) -> None:
        """Bring every game's messages up to date. Called when the bot connects or reconnects."""
        first, self.transport.open = not self.transport.open, True
        now, pace = asyncio.get_running_loop().time(), self.transport.budget.per_second
        for number, game in enumerate(list(self.games.values())):
            if first:  # Drawing messages faster than they can be sent would only hold up the first clicks.
                game.first_look_at = now + number // pace
            game.wake()

    async def close(self) -> None:
        await self.transport.close()
        for game in self.games.values():
            game.stop()

    def changed(self, live: LiveTable) -> None:
        if game := self.games.get(live.table.id) or (None if live.table.ending else self._add(live, None)):
            game.changed()

    async def redraw_clicked(self, reply: Reply, live: LiveTable) -> None:
        """Answer a click on a table or a hand by redrawing it, and keep the click's token for edits."""
        assert reply.clicked is not None
        if reply.clicked.content:  # A mention is not a table, and must not become one.
            return
        slot, game = _clicked_slot(reply, live), self.games.get(live.table.id)
        if slot == TABLE and reply.clicked.channel.id != live.table.place.channel_id:
            return
        if game is None:
            await reply.update(self._last_screen(reply, live, slot))
            return
        if slot != TABLE:
            game.note_use(slot, reply.interaction.channel_id)
        screen = game.position.screen(slot)
        if game.is_writing(slot):  # An edit is in flight, and could overwrite a direct answer.
            await reply.wait()
            game.adopt(slot, reply.token_for_clicked(), reply.clicked.channel.id, None)
            return
        with game.answering(slot):
            await reply.update(screen)
            game.adopt(slot, reply.token_for_clicked(), reply.clicked.channel.id, screen)

    async def show_table(self, reply: Reply, live: LiveTable) -> None:
        """Answer with the public table, which moves to the foot of the channel."""
        game = self.games[live.table.id]
        game.table_posted()
        await _answer_with_new_message(reply, game, TABLE)

    async def show_hand(self, reply: Reply, live: LiveTable) -> None:
        """Answer with the caller's hand, which then keeps itself up to date."""
        slot = Slot(Role.DM if reply.audience == reply.caller else Role.PRIVATE, _seat(reply, live))
        if game := self.games.get(live.table.id):
            game.note_use(slot, reply.interaction.channel_id)
            await _answer_with_new_message(reply, game, slot)
        else:
            await reply.private(self._last_screen(reply, live, slot))

    async def show_aside(self, reply: Reply, live: LiveTable, content: Content, until: int | None) -> None:
        """Answer with a private note, kept until the next note, its reader's move, or past move `until`."""
        token, user_id = await reply.private(content), reply.caller.user_id
        if game := self.games.get(live.table.id):
            last_move = math.inf if until is None else until
            game.seen.asides[user_id] = last_move, aside_moment(live.table, user_id)
            game.adopt(Slot(Role.ASIDE, user_id), token, reply.interaction.channel_id or 0, None)

    async def show_void(self, live: LiveTable) -> None:
        """Redraw a voided game's table and DMs, and announce in its channel that it was voided."""
        stored = await self.transport.database.write(messages.recall, live.table.id)
        game = self.games.get(live.table.id) or self._add(live, stored)
        game.live = live
        game.changed()

    def touched(self, live: LiveTable, user_id: int, channel_id: int | None) -> None:
        """Note that a person is looking at this game, and so needs no notification of what happens next."""
        if (game := self.games.get(live.table.id)) and not live.table.ending:
            game.seen.touched[user_id] = self.transport.now()
            if channel_id == live.table.place.channel_id:
                game.watched()

    async def welcome(self, guild: discord.Guild) -> None:
        """Greet a new server in its system channel, or else the first where the bot may write."""
        for channel in filter(None, (guild.system_channel, *guild.text_channels)):
            if all(getattr(channel.permissions_for(guild.me), name) for name in permissions.IN_CHANNEL):
                screen = welcome_screen(self.transport.languages.of_server(guild.id))
                async with self.transport.budget.turn(Urgency.SOON):
                    await self.transport.send(channel.id, screen, "welcome")
                return

    def chatted(self, live: LiveTable) -> None:
        self.games[live.table.id].chatted(self._chat_pause)

    def wake(self, discord_id: int) -> None:
        """Retry the games in this server, channel or thread, whose permissions or language have changed."""
        for game in self.games.values():
            if game.live.table.place.within(discord_id):
                game.wake()

    def _add(self, live: LiveTable, stored: messages.Stored | None) -> GameMessages:
        game = self.games[live.table.id] = GameMessages(self.transport, live, stored, self._finished)
        return game

    def _finished(self, game: GameMessages) -> None:
        """Forget the messages of an ended game, once they all show its end."""
        game_id = game.live.table.id
        if self.games.get(game_id) is game:
            del self.games[game_id]
            game.store_later(partial(self.transport.database.write, messages.forget, game_id))

    def _last_screen(self, reply: Reply, live: LiveTable, slot: Slot) -> Content:
        """The final screen of an ended game, drawn afresh because its messages are no longer kept."""
        table, view = live.table, live.view(reply.caller.user_id)
        if slot == TABLE or view is None:
            return table_screen(self.transport.languages.of_server(table.place.guild_id), table, live.view())
        return hand_screen(reply.say, table, view, slot.role is Role.DM)


async def _answer_with_new_message(reply: Reply, game: GameMessages, slot: Slot) -> None:
    """Answer with a new message, which is the slot's from now on."""
    screen, alone = game.position.screen(slot), not game.is_writing(slot)
    screen = screen if slot.role is Role.PRIVATE else screen.without_picture()
    with game.answering(slot):
        token = await (reply.private if slot.role is Role.PRIVATE else reply.public)(screen)
        game.adopt(slot, token, reply.interaction.channel_id or 0, screen if alone else None)


def _clicked_slot(reply: Reply, live: LiveTable) -> Slot:
    """The slot of a clicked message, chosen by its audience so that a hand is never drawn in public."""
    assert reply.clicked is not None
    if reply.clicked_audience == Everyone():
        return TABLE
    return Slot(Role.PRIVATE if reply.clicked.flags.ephemeral else Role.DM, _seat(reply, live))


def _seat(reply: Reply, live: LiveTable) -> int:
    seat = live.table.seat_of(reply.caller.user_id)
    if seat is None or not live.table.started:
        raise Refusal(Why.NOT_SEATED)
    return seat
