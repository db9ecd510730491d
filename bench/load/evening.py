"""A small server's evening: games against computers, with hints and reviews, the daily and a duplicate."""

import asyncio
import contextlib
import itertools
import math
import random
import re
import time
from typing import NamedTuple

import psutil

from bench.load import report
from bench.load.figures import Delays
from bench.load.players import Table, fields_of
from bench.load.process import BotFailed, BotProcess, until
from bench.load.seating import SHORT_TARGET, Options, cancel, together
from bench.standin import Channel, Interaction, Message, Person, StandIn

LEVELS = ("hard", "normal", "expert", "hard", "easy")
SHORT_EVERY = 4  # One table in so many plays short games, and asks for a review of each.
FULL_TARGET = 61
HINT_EVERY = 10  # moves
SOLO_PLAYERS = 3  # of the daily, and as many of the duplicate
SOLO_PATIENCE = 180.0  # for deals to be chosen


class Memory(NamedTuple):
    """Resident megabytes."""

    bot: float
    searches: float  # All the bot's other processes.
    processes: int  # How many those are.

    @classmethod
    def of(cls, bot: BotProcess) -> "Memory":
        sizes = []
        for process in bot.tree():
            with contextlib.suppress(psutil.NoSuchProcess):
                sizes.append(process.memory_info().rss / 1e6)
        if not sizes:
            raise BotFailed(f"the bot has exited:\n{bot.output[-2000:]}")
        return cls(sizes[0], sum(sizes[1:]), len(sizes) - 1)

    @property
    def total(self) -> float:
        return self.bot + self.searches

    def __str__(self) -> str:
        return f"{self.total:.0f} MB, of which {self.searches:.0f} in {self.processes} other processes"


class Evening:
    def __init__(self, stand_in: StandIn, tables: int, interval: float) -> None:
        self._stand_in, self._interval, self._rng = stand_in, interval, random.Random(0)
        self._hall, *channels = stand_in.world.add_guild(tables + 1).channels
        self._tables = []
        for number, (channel, level) in enumerate(zip(channels, itertools.cycle(LEVELS))):
            target = SHORT_TARGET if number % SHORT_EVERY == 0 else FULL_TARGET
            options: Options = {"computers": 1, "level": level, "target": target}
            self._tables.append(Table(stand_in, channel, random.Random(number), options))
        self._waits = dict.fromkeys(("daily", "duplicate"), math.inf)  # Of whoever was first to be dealt in.
        self._reviews = self._solo_moves = 0

    async def measure(self, bot: BotProcess, seconds: float, idle: float) -> list[report.Row]:
        """Play for `seconds`, rest for `idle`, and then make one more move against a computer."""
        await bot.start()
        samples = [Memory.of(bot)]

        async def watch() -> None:
            while True:
                await asyncio.sleep(0.25)
                samples.append(Memory.of(bot))

        jobs = [watch(), self._daily(), self._duplicate(), *map(self._games, self._tables)]
        tasks = [asyncio.create_task(job) for job in jobs]
        await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
        await cancel(tasks)
        moves, cpu = [move for table in self._tables for move in table.moves], bot.usage()[1]
        answers = Delays.of((move.clicked, move.answered) for move in moves if move.answered)
        replies = Delays.of((move.clicked, move.buttons_shown) for move in moves if move.buttons_shown)
        await asyncio.sleep(idle)
        rested = Memory.of(bot)
        return [
            ("Moves at tables / in the daily and duplicate", f"{len(moves)} / {self._solo_moves}"),
            ("Reviews", str(self._reviews)),
            ("Memory at the start", str(samples[0])),
            ("Memory, peak", str(max(samples, key=lambda sample: sample.total))),
            (f"Memory after {idle:g} quiet seconds", str(rested)),
            *((f"Wait for the first {name}", report.seconds(wait)) for name, wait in self._waits.items()),
            *report.spread("Click to acknowledgement", answers, 99),
            *report.spread("Move to own next buttons, with the computer's pauses", replies, 50, 99),
            ("The same, for the first move after the quiet", report.seconds(await self._one_more_move())),
            ("Bot's CPU, of one core", f"{cpu / seconds:.0%}"),
            ("Errors logged", str(len(re.findall(r"\b(?:ERROR|CRITICAL)\b", bot.output)))),
        ]

    async def _games(self, table: Table) -> None:
        await asyncio.sleep(self._rng.uniform(0, 2 * self._interval))
        (person,) = table.people
        while True:
            await table.open(self._stand_in.conditions.token_lifetime)
            while await table.ready():
                await asyncio.sleep(self._interval)
                if offer := table.offer:
                    if len(table.moves) % HINT_EVERY == 1:
                        self._press(person, offer.message, "hint")
                    await table.move()
            if not table.over:
                raise BotFailed(f"no buttons came in game {table.game}")
            result = await _message_with(table.channel, "review")
            self._reviews += bool(self._press(person, result, "review"))

    async def _daily(self) -> None:
        async def play(person: Person) -> None:
            opening = self._stand_in.interactions.command(person, self._hall, "fives daily", {})
            await self._solo("daily", person, opening)

        await asyncio.sleep(4 * self._interval)  # A host tries a table first.
        await together(play(self._stand_in.world.add_person()) for _ in range(SOLO_PLAYERS))

    async def _duplicate(self) -> None:
        people = [self._stand_in.world.add_person() for _ in range(SOLO_PLAYERS)]
        await asyncio.sleep(5 * self._interval)
        options = {"format": "duplicate"}
        self._stand_in.interactions.command(people[0], self._hall, "fives-admin tournament", options)
        post = await _message_with(self._hall, "play-deals")
        openings = [(person, self._press(person, post, "play-deals")) for person in people]
        await together(self._solo("duplicate", person, opening) for person, opening in openings if opening)

    async def _solo(self, name: str, person: Person, opening: Interaction) -> None:
        """Play the deals that a command or a click has asked for, to their end."""

        def hands() -> list[Message]:
            return [reply for reply in opening.replies if fields_of(reply.buttons(), "daily-move")]

        await until(hands, f"the {name}'s first deal", SOLO_PATIENCE)
        self._waits[name] = min(self._waits[name], time.monotonic() - opening.created)
        hand = hands()[0]
        while click := self._press(person, hand, "daily-move") or self._press(person, hand, "daily-next"):
            self._solo_moves += bool(await click.wait())
            await asyncio.sleep(self._interval)

    async def _one_more_move(self) -> float:
        """The seconds from a move against `hard` until its player may move again."""
        table = next(each for each in self._tables if each.options["level"] == "hard" and each.offer)
        move = await table.move()
        await until(lambda: move.buttons_shown or table.over, "the computer's move")
        return time.monotonic() - move.clicked

    def _press(self, person: Person, message: Message, action: str) -> Interaction | None:
        """Press any enabled button of this kind, if the message has one."""
        if not (found := fields_of(message.buttons(), action)):
            return None
        custom_id = ":".join(["af", action, *self._rng.choice(found)])
        return self._stand_in.interactions.click(person, message, custom_id)


async def _message_with(channel: Channel, action: str) -> Message:
    def found() -> list[Message]:
        return [message for message in channel.messages.values() if fields_of(message.buttons(), action)]

    await until(found, f"the {action} button", SOLO_PATIENCE)
    return found()[-1]
