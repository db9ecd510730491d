import asyncio
import threading

from bot.ui.delivery.budget import BURST, LOGIN_REQUESTS, SPARE, Budget, Urgency
from bot.ui.pictures.studio import LONGEST_QUEUE, Studio
from bot.ui.screen import Picture


async def test_a_waiting_request_is_served_once_and_the_movers_hand_goes_first():
    budget, served, done = Budget(50), [], asyncio.Event()

    def claim(name):
        def take():
            served.append(name)
            if len(served) == 6:
                done.set()
            return True

        return take

    claims = {name: claim(name) for name in "abcdef"}
    for name in "abcdefab":
        budget.ask(claims[name], Urgency.LATER)
    budget.ask(claims["e"], Urgency.NOW)
    await asyncio.sleep(0)
    assert len(served) == BURST
    await done.wait()
    assert "".join(served) == "eabcdf"


async def test_pictures_are_drawn_off_the_loop_and_dropped_once_they_queue_up():
    studio, go = Studio(), threading.Event()
    picture = Picture(lambda scene: go.wait(30) and threading.current_thread().name.encode(), None, "")
    queued = asyncio.gather(*(studio.draw(picture) for _ in range(LONGEST_QUEUE)))
    await asyncio.sleep(0)
    assert await studio.draw(picture) is None
    go.set()
    assert await queued == [b"pictures_0"] * LONGEST_QUEUE
    assert await studio.draw(picture) is None
    studio.close()


async def test_no_more_requests_are_unanswered_than_discord_allows_in_a_second():
    budget, claims, served = Budget(1000), [], []
    for number in range(1000):
        claims.append(lambda number=number: served.append(number) is None)
        budget.ask(claims[-1], Urgency.NOW)
    budget._burst = budget._credit = 1000
    await asyncio.sleep(0)
    assert len(served) == 1000 - SPARE - LOGIN_REQUESTS
    budget.close()
