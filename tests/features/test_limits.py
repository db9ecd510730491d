"""What one person may ask for."""

import re

import discord

from bot.features.coach import actions as coach_actions
from bot.ui.incoming import limits
from tests.support import simulated
from tests.support.club import text


def wait_in(refusal):
    """The seconds after which it says to try again."""
    return int(re.search(r"Try again <t:(\d+):R>", refusal)[1]) - discord.utils.utcnow().timestamp()


async def test_a_person_sits_at_25_tables_however_many_they_ask_for_at_once(club):
    ann, bob = club.ann, club.bob
    channels = [club.guild.create_text_channel(f"table-{number}") for number in range(28)]
    await club.slash(bob, "new", opponent=ann)
    for channel in channels:
        simulated.raw_command(club.env, ann, channel.id, "new")
    await club.settle()
    for channel in channels:  # A table still opening may have been counted twice.
        if not club.live(channel):
            await club.slash(ann, "new", channel)
    assert sum(bool(club.live(channel)) for channel in channels) == 25

    assert "25 tables" in club.said(await club.slash(ann, "join"))
    assert "25 tables" in club.said(await club.slash(ann, "new", thread=True))
    await club.click(
        ann, await club.options(ann, club.public(next(filter(club.live, channels)))[-1]), "Cancel"
    )
    await club.slash(ann, "join")
    assert not club.live().table.seats[1].invited


async def test_opening_is_limited_for_that_person_until_the_time_given(club, monkeypatch):
    monkeypatch.setattr(limits, "OPENINGS", limits.OPENINGS._replace(most=2))
    await club.slash(club.ann, "new", computers=1)
    await club.slash(club.ann, "new")  # The channel is busy, and that costs nothing.
    await club.leave(club.ann)
    await club.click(club.ann, club.table(), "Rematch")
    await club.leave(club.ann)

    wait = wait_in(club.said(await club.slash(club.ann, "new")))
    await club.slash(club.bob, "new", thread=True)
    assert len(club.registry.tables) == 1
    await club.wait(wait - 10)
    assert wait_in(club.said(await club.slash(club.ann, "new"))) <= 10
    await club.wait(10)
    await club.slash(club.ann, "new")
    assert club.live()


async def test_posts_reviews_and_exports_are_limited_and_moves_are_not(club, monkeypatch):
    reviews = limits.REVIEWS._replace(most=1)  # Each is slow.
    monkeypatch.setattr(coach_actions, "REVIEWS", reviews)

    async def refusal_after(rate, ask):
        for _ in range(rate.most):
            assert "Try again" not in text(club.answer(await ask()))
        assert 0 < wait_in(club.said(await ask())) <= rate.seconds + 1

    ann = club.ann
    await club.start()
    await refusal_after(limits.POSTS, lambda: club.slash(ann, "table"))
    await club.move()
    assert club.live().move_number
    await club.slash(club.mod, "fives-admin end")
    privacy, table = club.answer(await club.slash(ann, "privacy")), club.table()
    await refusal_after(limits.EXPORTS, lambda: club.click(ann, privacy, "Export"))

    def review_afresh():
        club.registry.thinker._answers.clear()
        return club.click(ann, table, "af:review:1")

    await refusal_after(reviews, review_afresh)
