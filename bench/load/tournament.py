"""A round of a tournament, begun in the middle of a run."""

import asyncio
import time
from pathlib import Path

from bench.load import ledger
from bench.load.figures import Delays
from bench.load.players import fields_of
from bench.load.process import BotFailed, until
from bench.standin import Message, StandIn
from bot.tables.table import Clock

JOINING_AT_ONCE = 4
PATIENCE = 40.0  # Less than half a move's clock, so nobody has been reminded when the clocks are read.


class Round:
    def __init__(self, stand_in: StandIn, entrants: int) -> None:
        self._stand_in, world = stand_in, stand_in.world
        self._guild = world.add_guild(1)
        self._people = [world.add_person() for _ in range(entrants)]
        self._dealt: dict[int, float] = {}  # On the wall clock, like the bot's deadlines.
        for person in self._people:
            person.dm.watcher = self._see_dm

    async def hold(self, at: float, database: Path) -> list[tuple[str, str]]:
        """`at` is on the monotonic clock."""
        await self._enter()
        await asyncio.sleep(at - time.monotonic())
        return await self._start(database)

    async def _enter(self) -> None:
        made = self._stand_in.interactions.command(
            self._people[0], self._guild.channels[0], "fives-admin tournament", {"starts": "in 2h"}
        )
        await made.wait()
        await until(self._post, "the tournament's post")
        for first in range(0, len(self._people), JOINING_AT_ONCE):
            people = range(len(self._people))[first : first + JOINING_AT_ONCE]
            await asyncio.gather(*(self._press(person, "enter") for person in people))

    async def _start(self, database: Path) -> list[tuple[str, str]]:
        pressed = time.time()
        replies = await self._press(0, "start-now")
        await until(lambda: replies, "the reply to Start now")
        if fields_of(replies[0].buttons(), "start-confirmed"):  # Release 1.1.0 does not ask.
            pressed = time.time()
            await self._press(0, "start-confirmed", replies[0])
        await until(lambda: len(self._dealt) == len(self._people), "every hand", PATIENCE)
        await asyncio.sleep(2)  # The last clocks start once Discord has answered.
        # Nobody has moved, and the second seat bids first.
        deadlines = ledger.query(
            database,
            "SELECT user_id, due_at FROM games JOIN seats ON game_id = id"
            " WHERE kind = 'tournament' AND seat = 1 AND due_at",
        )
        hands = Delays.of((pressed, self._dealt[person.id]) for person in self._people)
        early = sum(due_at - Clock.LIVE.move < self._dealt[user] for user, due_at in deadlines)
        return [
            (
                "From Start now to a hand, median / last",
                f"{hands.percentile(50):.1f} / {hands.percentile(100):.1f} s",
            ),
            ("Clocks started before the hand / started", f"{early} / {len(deadlines)}"),
            ("Tables with a thread", f"{len(self._guild.threads)} of {len(self._people) // 2}"),
        ]

    def _post(self) -> Message | None:
        messages = self._guild.channels[0].messages.values()
        return next((each for each in messages if fields_of(each.buttons(), "start-now")), None)

    async def _press(self, person: int, action: str, message: Message | None = None) -> list[Message]:
        """Press a button of the message, or else of the tournament's post, and give the replies."""
        message = message or self._post()
        assert message is not None
        custom_id = f"af:{action}:{fields_of(message.buttons(), action)[0][0]}"
        click = self._stand_in.interactions.click(self._people[person], message, custom_id)
        if await click.wait() is None:
            raise BotFailed(f"{action} was not answered in time")
        return click.replies

    def _see_dm(self, message: Message) -> None:
        if message.channel.recipient and any(key.startswith("af:move:") for key in message.buttons()):
            self._dealt.setdefault(message.channel.recipient, time.time())
