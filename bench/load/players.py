"""Simulated players. They know only what the bot's messages show, and press only enabled buttons."""

import asyncio
import contextlib
import random
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from bench.load.process import PATIENCE, BotFailed
from bench.standin import Answer, Channel, Interaction, Message, Person, StandIn

UPDATES = (Answer.UPDATE, Answer.DEFERRED_UPDATE)
FIRST_MOVE_ID = 1000  # The id of a public table's container is this plus its move number.


@dataclass(slots=True)
class Move:
    """One click on a move button. Times are on the monotonic clock, and None until the thing happens."""

    game: str
    number: int  # Of moves made before it.
    notation: str
    clicked: float
    due: float = 0.0  # When a schedule, if there is one, called for it.
    against_computer: bool = False
    watched: bool = False  # People are chatting at its table.
    pictured: bool = False  # The hand that was clicked had a picture.
    answered: float | None = None
    redrawn: bool = False  # Answered in time, by a redraw of the clicked message.
    deferred: bool = False  # That answer only promised the redraw.
    replies: list[Message] = field(default_factory=list)  # It grows as they arrive.
    buttons_shown: float | None = None
    table_shown: float | None = None
    ended_game: bool = False

    @property
    def accepted(self) -> bool:
        """A stale click is redrawn too, and only the private reply that follows says that it was refused."""
        return self.redrawn and not self.replies

    @property
    def shown(self) -> bool:
        """Whether any player has seen it made. A deferred click shows nothing until an edit follows."""
        return not self.deferred or self.buttons_shown is not None or self.table_shown is not None


@dataclass(frozen=True, slots=True)
class Offer:
    """The moves that one DM lets its reader make."""

    person: Person
    message: Message
    game: str
    number: int
    notations: tuple[str, ...]


def fields_of(buttons: Mapping[str, bool], action: str) -> list[list[str]]:
    """What follows `af:ACTION:` in each enabled button that has it."""
    prefix = f"af:{action}:"
    return [key[len(prefix) :].split(":") for key, on in buttons.items() if on and key.startswith(prefix)]


def progress(message: Message) -> tuple[str, int] | None:
    """The game and its move number, if this is the public table of a game in play."""
    if (old := fields_of(message.buttons(), "hand")) and len(old[0]) == 2:  # As release 1.0.0 shows it.
        return old[0][0], int(old[0][1])
    games = fields_of(message.buttons(), "open")
    number = message.components[0].get("id", 0) - FIRST_MOVE_ID if games else -1
    return (games[0][0], number) if number >= 0 else None


class Table:
    """One channel, and the people who play game after game in it. `options` go to `/fives new`."""

    def __init__(
        self, stand_in: StandIn, channel: Channel, rng: random.Random, options: Mapping[str, str | int]
    ) -> None:
        self.channel, self.options = channel, options
        self.against_computer = "computers" in options
        self.people = [stand_in.world.add_person() for _ in range(1 if self.against_computer else 2)]
        self.moves: list[Move] = []
        self.finished: dict[str, float] = {}  # When each game was first seen to be over.
        self.game: str | None = None
        self.watched = False
        self.shown: dict[str, int] = {}  # The move number on each game's public table.
        self._stand_in, self._rng = stand_in, rng
        self._lobby: Message | None = None
        self._offers: dict[int, Offer] = {}
        self._played = -1
        self._unshown: list[Move] = []
        self._changed = asyncio.Event()
        channel.watcher = self._see_channel
        for person in self.people:
            person.dm.watcher = self._see_dm

    @property
    def over(self) -> bool:
        return self.game is None or self.game in self.finished

    @property
    def offer(self) -> Offer | None:
        fresh = [o for o in self._offers.values() if o.game == self.game and o.number > self._played]
        return None if self.over else max(fresh, key=lambda offer: offer.number, default=None)

    @property
    def is_up_to_date(self) -> bool:
        """Whether the public table shows the position in which a move is on offer."""
        offer = self.offer
        return offer is not None and self.shown.get(offer.game) == offer.number

    async def open(self, token_seconds: float = 0.0) -> None:
        """Open a lobby and start its game. Their tokens die early, as if 15 minutes had passed."""
        host = self.people[0]
        self.game, self._lobby, self._played = None, None, -1
        known = set(self.shown)
        used = [self._stand_in.interactions.command(host, self.channel, "fives new", self.options)]
        await self._expect(used[0], "/fives new")
        if not self.against_computer:
            await self._require(lambda: self._lobby, "a lobby")
            used.append(await self._press(self.people[1], "join"))
            used.append(await self._press(host, "start"))
        await self._require(lambda: self.shown.keys() - known, "a live table")
        (self.game,) = self.shown.keys() - known
        for interaction in used:
            interaction.expire(token_seconds)

    def look_away(self) -> None:
        for channel in (self.channel, *(person.dm for person in self.people)):
            channel.watcher = None

    async def ready(self, patience: float = PATIENCE) -> bool:
        """Wait for someone's turn or for the end of the game, and say whether it is someone's turn."""
        await self._wait(lambda: self.over or self.offer, patience)
        return self.offer is not None

    async def move(self, due: float = 0.0) -> Move:
        """Press one of the buttons on offer, and wait for the answer."""
        offer = self.offer
        if offer is None:
            raise BotFailed(f"nobody has a move to make in game {self.game}")
        # An unanswered click may have been saved, and the bot may die before it can say that a second is
        # stale. With the same button pressed again, a redraw means that this move is saved either way.
        tried = [m.notation for m in self.moves[-1:] if (m.game, m.number) == (offer.game, offer.number)]
        notation = self._rng.choice(tried or offer.notations)
        move = Move(offer.game, offer.number, notation, time.monotonic(), due, self.against_computer)
        move.watched, move.pictured = self.watched, bool(offer.message.files)
        custom_id = f"af:move:{offer.game}:{offer.number}:{notation}"
        click = self._stand_in.interactions.click(offer.person, offer.message, custom_id)
        if click.refused:  # The button has gone. The bot heard nothing, so there is nothing to measure.
            self._see_dm(offer.message)
            return move
        move.replies = click.replies
        self.moves.append(move)
        self._unshown.append(move)
        try:
            await click.wait()
        finally:
            # An answer counts even if the wait for it is cancelled in the same instant.
            move.redrawn, move.answered = click.answer in UPDATES, click.answered
            move.deferred = click.answer is Answer.DEFERRED_UPDATE
            if move.accepted:
                self._played = offer.number
        return move

    async def play(self, count: int) -> None:
        """Make `count` moves without a pause, or as many as finish the game."""
        for _ in range(count):
            if not await self.ready() and self.over:
                return
            if not (await self.move()).accepted:
                raise BotFailed(f"a legal move was not accepted in game {self.game}")

    async def _press(self, person: Person, action: str) -> Interaction:
        def button() -> list[list[str]]:
            return [] if self._lobby is None else fields_of(self._lobby.buttons(), action)

        await self._require(button, f"the {action} button")
        assert self._lobby is not None
        click = self._stand_in.interactions.click(person, self._lobby, ":".join(["af", action, *button()[0]]))
        await self._expect(click, action)
        return click

    async def _expect(self, interaction: Interaction, what: str) -> None:
        if await interaction.wait() is None:
            raise BotFailed(f"{what} was not answered in time")

    async def _require(self, condition: Callable[[], object], what: str) -> None:
        await self._wait(condition, PATIENCE)
        if not condition():
            said = [message.text() for message in self.channel.messages.values()][-1:]
            raise BotFailed(f"gave up waiting for {what}; the channel's last message: {said}")

    async def _wait(self, condition: Callable[[], object], patience: float) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while not condition():
                    self._changed.clear()
                    await self._changed.wait()

    def _see_channel(self, message: Message) -> None:
        if message.ephemeral:
            return
        buttons, now = message.buttons(), time.monotonic()
        if fields_of(buttons, "join"):
            self._lobby = message
        if shown := progress(message):
            game, number = shown
            self.shown[game] = number
            for move in self._unshown:
                if move.game == game and move.number < number:
                    move.table_shown = move.table_shown or now
        for game, *_ in fields_of(buttons, "rematch"):
            self._finish(game, now)
            for move in self._unshown:
                if move.game == game:
                    move.table_shown = move.table_shown or now
        self._settle()

    def _see_dm(self, message: Message) -> None:
        now = time.monotonic()
        self._offers.pop(message.id, None)
        if choices := fields_of(message.buttons(), "move"):
            person = next(person for person in self.people if person.dm is message.channel)
            game, number = choices[0][0], int(choices[0][1])
            self._offers[message.id] = Offer(person, message, game, number, tuple(c[2] for c in choices))
            for move in self._unshown:
                if move.game == game and move.number < number:
                    move.buttons_shown = move.buttons_shown or now
        self._settle()

    def _finish(self, game: str, now: float) -> None:
        self.finished.setdefault(game, now)
        for move in self._unshown:
            if move.game == game and move.buttons_shown is None:
                move.ended_game = True

    def _settle(self) -> None:
        self._unshown = [move for move in self._unshown if not is_shown(move)]
        self._changed.set()


def is_shown(move: Move) -> bool:
    """Whether every display has caught up with the move."""
    return move.table_shown is not None and (move.buttons_shown is not None or move.ended_game)
