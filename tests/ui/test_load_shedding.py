import asyncio
from dataclasses import replace
from functools import partial

import pytest

from bot.ui.delivery.budget import BURST, SPARE, Budget, Urgency
from bot.ui.pictures.painter import HAND, UNWATCHED_TABLE, WATCHED, Painter
from bot.ui.screen import Picture

TICK = 1 / 256


class Clock:
    """The event loop's time, which moves only when the test says."""

    now = 1024.0

    async def advance(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.now += TICK
            await asyncio.sleep(0)


@pytest.fixture
async def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: clock.now)
    return clock


async def flood(clock, seconds, arrival):
    """When each request of an endless queue reaches Discord, which answers it at once."""
    budget, arrived, start = Budget(50), [], clock.now

    def answer(number):
        arrived.append(clock.now - start)
        budget.answered(claims[number])

    def send(number):
        asyncio.get_running_loop().call_at(start + arrival(clock.now - start), answer, number)
        return True

    claims = [partial(send, number) for number in range(2000)]
    for claim in claims:
        budget.ask(claim, Urgency.NOW)
    await clock.advance(seconds)
    budget.close()
    return arrived


def most_within(seconds, times):
    return max(sum(first <= other < first + seconds for other in times) for first in times)


async def test_requests_are_spread_evenly_at_45_a_second(clock):
    arrived = await flood(clock, 10, lambda sent: sent)
    assert 450 <= len(arrived) <= 455 + BURST
    assert most_within(0.25, arrived) <= 12 + BURST


async def test_requests_that_bunch_up_on_their_way_still_keep_within_the_limit(clock):
    arrived = await flood(clock, 6, lambda sent: 3 if 2 < sent < 3 else sent)
    assert 44 <= most_within(1, arrived) <= 50


async def test_a_waiting_request_is_served_once_and_the_movers_hand_goes_first(clock):
    budget, served = Budget(50), []

    def claim(name):
        return lambda: served.append(name) is None

    claims = {name: claim(name) for name in "abcdef"}
    for name in "abcdefab":
        budget.ask(claims[name], Urgency.LATER)
    budget.ask(claims["e"], Urgency.NOW)
    await asyncio.sleep(0)
    assert len(served) == BURST
    await clock.advance(1)
    assert "".join(served) == "eabcdf"


async def test_one_server_with_urgent_requests_leaves_every_other_turn_to_the_rest(clock):
    budget, served = Budget(50), []
    for server, urgency in [(1, Urgency.NOW)] * 30 + [(2, Urgency.LATER), (3, Urgency.SOON)]:
        budget.ask(lambda server=server: served.append(server) is None, urgency, server)
    await clock.advance(1)
    assert served == [1, 3, 1, 2] + [1] * 28


def test_pictures_go_from_the_least_watched_first_and_come_back_by_themselves():
    now, picture = [0], Picture(lambda scene: b"png", None, "")
    painter = Painter(lambda: now[0])

    def pictured():
        bands = (WATCHED, HAND, UNWATCHED_TABLE)
        return [round(sum(painter.has_room(band, game) for game in range(1000)), -2) for band in bands]

    for share, left in (
        (1, [1000] * 3),
        (0.8, [1000, 1000, 0]),
        (0.625, [1000, 500, 0]),
        (0.22, [500, 0, 0]),
    ):
        painter.limit(share)
        assert (pictured(), painter.draw(picture)) == (left, b"png")
    painter.limit(0)
    assert (painter.draw(picture), painter.draw(replace(picture, rare=True))) == (None, b"png")
    now[0] = 30
    assert pictured() == [1000] * 3


async def test_no_more_requests_are_unanswered_than_discord_allows_in_a_second(clock):
    budget, served = Budget(50), []
    for number in range(200):
        budget.ask(lambda number=number: served.append(number) is None, Urgency.NOW)
    await clock.advance(1.9)
    assert len(served) == 50 - SPARE
    budget.close()


async def test_public_edits_that_are_held_back_wait_while_hands_go(clock):
    budget, served = Budget(50), []
    budget.hold_back(5)
    for urgency in (Urgency.LATER, Urgency.NOW):
        budget.ask(lambda urgency=urgency: served.append(urgency) is None, urgency)
    await clock.advance(4.9)
    assert served == [Urgency.NOW]
    await clock.advance(0.2)
    assert served == [Urgency.NOW, Urgency.LATER]


async def test_a_slow_round_trip_does_not_slow_the_budget(clock):
    arrived = await flood(clock, 30, lambda sent: sent + 0.3)
    assert sum(when > 20 for when in arrived) >= 450


async def test_a_public_edit_is_not_held_back_for_ever(clock):
    budget, served = Budget(50), []
    budget.hold_back(1000)
    budget.ask(lambda: served.append(clock.now) is None, Urgency.LATER)
    await clock.advance(Urgency.LATER + 1)
    assert len(served) == 1


async def test_an_overdue_backlog_gets_a_share_of_turns_and_holds_up_no_hand(clock):
    budget, served = Budget(1000), []
    budget.hold_back(Urgency.LATER)
    for _ in range(500):
        budget.ask(partial(lambda: served.append("edit") is None), Urgency.LATER)
    await asyncio.sleep(0)
    clock.now += Urgency.LATER + 1
    for _ in range(30):
        budget.ask(partial(lambda: served.append("hand") is None), Urgency.NOW)
    await clock.advance(0.1)
    assert served[:40] == ["edit", "hand", "hand", "hand"] * 10
    budget.close()
