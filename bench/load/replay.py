"""Stepping through the replay of a whole game, a trick at a time."""

import asyncio
import random

from bench.load import report
from bench.load.players import fields_of
from bench.load.process import BotFailed, BotProcess, until
from bench.load.seating import UNPACED, quiet, seat
from bench.standin import StandIn

MOST_STEPS = 40
NEXT_TRICK = 2  # The `way` of the replay's button "Trick ›".
PAUSE = 0.1  # Seconds between steps, in which a picture that follows its text can arrive.


def own_cpu(bot: BotProcess) -> float:
    """Seconds, without the search process, which is still choosing a new bot's first daily."""
    times = bot.tree()[0].cpu_times()
    return times.user + times.system


async def measure(stand_in: StandIn, bot: BotProcess, target: int = 61) -> list[report.Row]:
    (table,) = seat(stand_in, [{"target": target}], random.Random(0))
    stand_in.conditions.latency, stand_in.conditions.rate_limits = 0.0, False
    await bot.start(ALLFIVES_REQUESTS_PER_SECOND=UNPACED)
    await table.open()
    await table.play(10_000)
    await quiet(stand_in, 0.5)
    person, click = table.people[0], stand_in.interactions.click
    result = next(each for each in table.channel.messages.values() if fields_of(each.buttons(), "replay"))

    began = own_cpu(bot)
    opening = click(person, result, f"af:replay:{table.game}")
    await until(lambda: any(reply.buttons() for reply in opening.replies), "the replay")
    await quiet(stand_in, 0.5)
    replay, opened, steps, pictured = opening.replies[-1], own_cpu(bot), 0, 0
    forward = f"af:wind:{table.game}:{NEXT_TRICK}"
    while steps < MOST_STEPS and replay.buttons()[forward]:
        shown = replay.components
        if await click(person, replay, forward).wait() is None:
            raise BotFailed("a step was not answered in time")
        await until(lambda shown=shown: replay.components != shown, "the next step")  # type: ignore[misc]
        await asyncio.sleep(PAUSE)
        steps, pictured = steps + 1, pictured + bool(replay.files)
    return [
        ("Clicks in the game", str(len(table.moves))),
        ("CPU to open the replay", report.seconds(opened - began)),
        ("Steps / with a picture", f"{steps} / {pictured}"),
        ("CPU for a step", f"{(own_cpu(bot) - opened) / steps * 1000:.1f} ms"),
    ]
