"""All the messages of one game, and what each of them should show."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import discord
from discord import ButtonStyle

from bot.records.endings import Ending, Presence
from bot.store.messages import EVERYONE, Posted
from bot.store.people import Name, Preferences
from bot.tables.clock import Clock
from bot.tables.refusal import Refusal
from bot.tables.room import Room
from bot.tables.table import Changed, Stage, Table
from bot.ui import permissions
from bot.ui.delivery.budget import Urgency
from bot.ui.delivery.leftover import Leftover
from bot.ui.delivery.panel import Panel
from bot.ui.delivery.post import Post
from bot.ui.delivery.want import Kind, Want
from bot.ui.reply import Token
from bot.ui.screen import Button, Screen, action, note
from bot.ui.screens import parts
from bot.ui.screens.hand import hand_screen
from bot.ui.screens.table import table_screen
from bot.ui.story import seat_names
from bot.ui.text import alone, listed

BURIED_UNDER = 8  # messages
SURFACE_EVERY = 5 * 60  # seconds, unless a new hand has been dealt
MOST_DELETIONS = 3  # in one position; more suggests another bot, which would only delete it again
GAME_OVER = -1  # an occasion


class Display:
    def __init__(
        self,
        post: Post,
        room: Room,
        stored: dict[tuple[str, int], Posted] | None,
        finished: Callable[["Display"], None],
    ) -> None:
        """`stored` is None for a table that has just opened."""
        self.room = room
        self.pictures = True
        self._post, self._stored, self._finished = post, stored or {}, finished
        self._panels: dict[tuple[Kind, int], Panel] = {}
        self._screens: dict[tuple[Kind, int], Screen] = {}
        self._restored_at = None if stored is None else room.move_number
        self._called: dict[int, int] = {}  # seats told to open their hand, and at which move
        self._asides: dict[int, tuple[Token, int | None]] = {}  # by person
        self._blocked = False
        self._chat = 0
        self._deleted: tuple[object, int] = (None, 0)  # the position, and how often
        self._surfaced = (-1, -1, 0.0)  # the move, the hand and the time

    @property
    def table(self) -> Table:
        return self.room.table

    def panel(self, kind: Kind, seat: int = EVERYONE) -> Panel:
        if (kind, seat) not in self._panels:
            posted = self._stored.get((kind, seat), Posted())
            self._panels[kind, seat] = Panel(self._post, self, kind, seat, posted)
        return self._panels[kind, seat]

    def changed(self) -> None:
        self._screens.clear()
        for user_id, (_, until) in list(self._asides.items()):
            if until is not None and (self.table.ending or self.room.move_number > until):
                self._clear_aside(user_id)
        if self.table.started:
            for number, seat in enumerate(self.table.seats):
                if seat.user_id is not None:
                    self.panel(Kind.DM, number)
        self.panel(Kind.TABLE)
        self.panel(Kind.CALL)
        if self._voided():
            self.panel(Kind.NOTICE)
        self.surface()
        for panel in self._panels.values():
            panel.touch()

    def wake(self) -> None:
        """The bot's permissions or its connection may have changed."""
        self.pictures = True
        for panel in self._panels.values():
            if panel.tries.failures:
                panel.wake()
        self.changed()

    def stop(self) -> None:
        for panel in self._panels.values():
            panel.tries.reset()

    def aside(self, user_id: int, token: Token, until: int | None) -> None:
        """A private note that would push a hand out of sight. It goes at the next, or after move `until`."""
        self._clear_aside(user_id)
        self._asides[user_id] = (token, until)

    def _clear_aside(self, user_id: int) -> None:
        token, _ = self._asides.pop(user_id, (None, None))
        if token and self._post.now() < token.expires_at:
            Leftover(self._post, token.delete, limited=False, unwanted=lambda: True).clear_away()

    def chatted(self, delay: float) -> None:
        """Someone wrote below the table."""
        self._chat += 1
        if self._chat % BURIED_UNDER == 0:
            asyncio.get_running_loop().call_later(delay, self.surface)

    def surface(self) -> None:
        """Post a buried table again: at most once a move, so that an idle game never nags."""
        if self._chat < BURIED_UNDER or not self._post.open:
            return
        view, now = self.room.view(), self._post.now()
        (move, hand, then), this_hand = self._surfaced, view.hand_number if view else 0
        this_move = self.room.move_number if view else -2
        if self.table.ending or (move != this_move and (hand != this_hand or now - then >= SURFACE_EVERY)):
            self._chat, self._surfaced = 0, (this_move, this_hand, now)
            self.panel(Kind.TABLE).repost()

    def surfaced(self) -> None:
        self._chat = 0

    def deleted(self, message_ids: set[int]) -> None:
        if (table := self.panel(Kind.TABLE)).posted.message_id in message_ids:
            position, deletions = self._deleted
            self._deleted = (self._position(), 1 + deletions * (position == self._position()))
            self.surfaced()
            table.lost()

    def _position(self) -> object:
        return self.room.move_number, self.table.stage, self.table.seats

    def screen(self, kind: Kind, seat: int = EVERYONE) -> Screen:
        if (kind, seat) not in self._screens:
            self._screens[kind, seat] = self._draw(kind, seat)
        return self._screens[kind, seat]

    def want(self, panel: Panel) -> Want | None:
        if panel.kind is Kind.DM:
            return self._want_dm(panel)
        if panel.kind is Kind.PRIVATE:
            live = panel.has_token and not self._erased(panel.seat)
            return Want(self.screen(panel.kind, panel.seat), may_send=False) if live else None
        if self.table.ending is Ending.CHANNEL_GONE:
            return None
        if panel.kind is Kind.TABLE:
            position, deletions = self._deleted
            hounded = position == self._position() and deletions > MOST_DELETIONS
            return Want(self.screen(Kind.TABLE), may_send=not hounded and not self._voided())
        return self._want_call(panel) if panel.kind is Kind.CALL else self._want_notice(panel)

    def rested(self, panel: Panel) -> None:
        if panel.kind is Kind.PRIVATE and panel.has_token:
            self._called.pop(panel.seat, None)
        if panel.kind is Kind.DM and panel.posted.refused:
            self.panel(Kind.NOTICE, panel.seat).touch()
        if panel.seat != EVERYONE and not self._reachable(panel.seat):
            self.panel(Kind.CALL).touch()
        if self.table.ending and all(panel.resting for panel in self._panels.values()):
            self._finished(self)

    def obstructed(self) -> None:
        """The hands say so while the table cannot be kept up to date."""
        if self._blocked != self.panel(Kind.TABLE).tries.blocked:
            self._blocked = not self._blocked
            self.changed()

    def channel_gone(self) -> None:
        async def close() -> None:
            with suppress(Refusal):
                await self.room.end(Ending.CHANNEL_GONE)

        self._post.tasks.start(close(), f"Closing game {self.table.id}")

    def picture_refused(self) -> None:
        self.pictures = False
        self.changed()

    def _draw(self, kind: Kind, seat: int) -> Screen:
        table = self.table
        if kind is Kind.TABLE:
            screen = table_screen(table, self.room.view())
            allowed = self._permissions()
            may_attach = self.pictures and (allowed is None or allowed.attach_files)
            return screen if may_attach else screen.without_picture()
        view = self.room.view(table.seats[seat].user_id)
        assert view is not None
        warning = permissions.blocked_warning(self._permissions(), table) if self._blocked else None
        return hand_screen(table, view, kind is Kind.DM, warning)

    def _permissions(self) -> discord.Permissions | None:
        guild = self._post.client.get_guild(self.table.guild_id)
        return permissions.in_channel(guild.me if guild else None, self.table.channel_id)

    def _want_dm(self, panel: Panel) -> Want | None:
        table, number = self.table, panel.seat
        if self._erased(number) or (self._voided() and panel.posted.message_id is None):
            return None
        if not self._wants_dms(number):
            off = note(f"Your DMs are off. Press My hand in <#{table.channel_id}> to see your cards.")
            return Want(self.screen(Kind.DM, number) if panel.has_token else off, may_send=False)
        may_send = not panel.posted.refused and table.seats[number].presence is not Presence.RESIGNED
        occasion, urgency, news = None, Urgency.LATER, "your game has begun"
        if table.ending is Ending.CHANNEL_GONE or (table.ending and table.clock is Clock.SLOW):
            occasion = GAME_OVER if table.ending is Ending.CHANNEL_GONE or not panel.has_token else None
            news = "your game is over"
        elif self._pause_news(number) and self._pause_occasion() > (panel.posted.occasion or 0):
            occasion, urgency, news = self._news_occasion(), Urgency.NOW, self._pause_news(number) or ""
        elif self._to_move() == number:
            if table.reminding:
                occasion, news = self._occasion(), "it is your turn"
            # After a restart every hand is redrawn, and that must not hold up the games that move.
            urgency = Urgency.SOON if self._restored_at == self.room.move_number else Urgency.NOW
        push = f"All Fives in <#{table.channel_id}>: {news}."
        return Want(self.screen(Kind.DM, number), urgency, may_send, occasion if may_send else None, push)

    def _want_call(self, panel: Panel) -> Want | None:
        table, seat, move = self.table, self._to_move(), self.room.move_number
        if table.stage is Stage.LOBBY:
            return self._want_lobby_call(panel)
        untold = [n for n in range(len(table.seats)) if self._pause_news(n) and not self._takes_dms(n)]
        if untold and self._pause_occasion() > (panel.posted.occasion or 0):
            text = f"in All Fives {self._pause_news(untold[0])}."
            return Want(self._mention(untold, text), Urgency.NOW, occasion=self._news_occasion())
        if untold and panel.posted.occasion == self._news_occasion():
            return None
        if seat is None or self._takes_dms(seat):
            return Want(None)
        if not table.reminding:
            if self.panel(Kind.DM, seat).posted.refused and not self.panel(Kind.NOTICE, seat).posted.posts:
                return Want(None)  # The notice is about to call them.
            if self._reachable(seat) or self._called.setdefault(seat, move) != move:
                return Want(None)
        occasion = self._occasion()
        if panel.posted.occasion == occasion:
            return None
        text = f"your turn in All Fives{parts.deadline(table)}"
        return Want(self._mention([seat], text), Urgency.NOW, occasion=occasion)

    def _want_lobby_call(self, panel: Panel) -> Want | None:
        table = self.table
        declined = [change.name for change in table.changes if change.what == Changed.DECLINED]
        invited = [seat.user_id for seat in table.seats if seat.invited and seat.user_id]
        occasion = GAME_OVER - 1 - len(declined)
        if not (declined or invited):
            return Want(None)
        if (panel.posted.occasion or 0) <= occasion:
            return None
        game = f"{'a rematch' if table.rematch_of else 'a game'} of All Fives in <#{table.channel_id}>"
        host = seat_names(table.seats)[table.seat_of(table.host_id) or 0]
        told, text = invited, f"{host} invites you to {game}. Press Join in its lobby."
        if declined:
            told, text = [table.host_id], f"{alone(Name(declined[-1]))} declined {game}."
        call = note(f"{' '.join(f'<@{user}>' for user in told)}, {text}", mentions=told)
        return Want(call, Urgency.NOW, occasion=occasion)

    def _want_notice(self, panel: Panel) -> Want | None:
        if panel.seat == EVERYONE:
            players = listed(seat_names(self.table.seats))
            text = f"A moderator voided game {self.table.id} of All Fives ({players}). It no longer counts."
            return None if panel.posted.posts else Want(note(text), Urgency.SOON)
        if panel.posted.posts or self.table.ending or self._erased(panel.seat):
            return None
        self._called[panel.seat] = -1
        text = "I can't send you DMs, so play All Fives here: My hand shows your cards to you alone."
        return Want(self._mention([panel.seat], text), Urgency.NOW)

    def _mention(self, seats: list[int], text: str) -> Screen:
        users = [self.table.seats[seat].user_id or 0 for seat in seats]
        button = Button("My hand", action("open", self.table.id), ButtonStyle.primary)
        return note(f"{' '.join(f'<@{user}>' for user in users)}, {text}", button, mentions=users)

    def _occasion(self) -> int:
        """A number for this call to move. Later calls have higher ones."""
        return self._pause_occasion() + 1 + self.table.reminding

    def _pause_occasion(self) -> int:
        return 4 * (self.room.move_number + self.table.pause_calls)

    def _news_occasion(self) -> int:
        """News of a pause stands for a reminder that is already due, which would otherwise replace it."""
        return self._occasion() if self.table.reminding else self._pause_occasion()

    def _pause_news(self, seat: int) -> str | None:
        """What this seat has yet to hear of a pause."""
        table = self.table
        if table.stage is not Stage.PLAYING or not table.seats[seat].attended:
            return None
        if (
            table.pause_votes
            and seat not in table.pause_votes
            and table.pause_asked_at == self.room.move_number
        ):
            return f"{seat_names(table.seats)[min(table.pause_votes)]} asks to pause the game"
        resumed = table.resumed_at == self.room.move_number and table.resumed_by != seat
        return "play has resumed, and your clock is running" if resumed and self._to_move() == seat else None

    def _voided(self) -> bool:
        return self.table.result is not None and self.table.result.voided

    def _to_move(self) -> int | None:
        """The seat of the person whom the table is waiting for."""
        table, turn = self.table, self.room.turn
        waiting = table.stage is Stage.PLAYING and not table.paused
        return turn if waiting and turn is not None and table.seats[turn].attended else None

    def _erased(self, seat: int) -> bool:
        return (self.table.seats[seat].user_id or 0) < 0

    def _wants_dms(self, seat: int) -> bool:
        return self.room.preferences.get(self.table.seats[seat].user_id or 0, Preferences()).dms

    def _takes_dms(self, seat: int) -> bool:
        return self._wants_dms(seat) and not self.panel(Kind.DM, seat).posted.refused

    def _reachable(self, seat: int) -> bool:
        hands = (self._panels.get((kind, seat)) for kind in (Kind.PRIVATE, Kind.DM))
        return self._takes_dms(seat) or any(panel and panel.has_token for panel in hands)
